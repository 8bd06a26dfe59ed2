// What the bots said of their own thinking: finding it, and putting it into words and numbers.
import { html } from "./dom.js";

/** @import { Belief, Mind, Thought } from "./types.js" */

/**
 * Returns the thought of a seat's latest answer up to a turn.
 * @param {Mind} mind
 * @param {number} turn
 * @returns {Thought | undefined}
 */
export function thoughtAt(mind, turn) {
  return mind.thoughts?.filter((thought) => thought.turn <= turn).at(-1);
}

/**
 * @param {string} line A line of stderr.
 * @returns {boolean}
 */
export function isDrawingLine(line) {
  return /^\s*\[(DRAW|ENEMY)\]/i.test(line);
}

/**
 * Sorts the cells of a belief by who holds them possible.
 * @param {Belief} belief
 * @returns {{both: number[], bot: number[], tracker: number[]}}
 */
export function compareBelief({ cells, tracker }) {
  return {
    both: cells.filter((cell) => tracker.includes(cell)),
    bot: cells.filter((cell) => !tracker.includes(cell)),
    tracker: tracker.filter((cell) => !cells.includes(cell)),
  };
}

/**
 * @param {Belief | undefined} belief
 * @returns {HTMLElement[]}
 */
export function describeBelief(belief) {
  if (belief === undefined) {
    return [];
  }
  const { bot, tracker } = compareBelief(belief);
  const counts = `Possible cells: ${belief.cells.length} for the bot, ${belief.tracker.length} for the tracker`;
  const lines = [html("p", {}, counts)];
  if (bot.length > 0) {
    lines.push(html("p", {}, `○ Cells that the bot could have ruled out: ${bot.length}`));
  }
  if (tracker.length > 0) {
    lines.push(html("p", {}, `✕ Cells that only the tracker holds possible: ${tracker.length}`));
  }
  if (belief.wrong) {
    lines.push(html("p", { class: "fault" }, "⊘ The bot has ruled out the cell that the enemy is on."));
  }
  return lines;
}

/**
 * Returns the keys of all the numbers that the bots logged.
 * @param {Mind[]} minds
 * @returns {string[]}
 */
export function numberKeys(minds) {
  const thoughts = minds.flatMap((mind) => mind.thoughts ?? []);
  return [...new Set(thoughts.flatMap((thought) => Object.keys(thought.numbers ?? {})))];
}

/**
 * Returns a number's value on each turn. It is undefined until it is first logged, and then stays until it is again.
 * @param {Mind} mind
 * @param {string} key
 * @param {number} turns
 * @returns {(number | undefined)[]}
 */
export function numberByTurn(mind, key, turns) {
  const logged = new Map();
  for (const { turn, numbers = {} } of mind.thoughts ?? []) {
    if (Object.hasOwn(numbers, key)) {
      logged.set(turn, numbers[key]);
    }
  }
  const values = [];
  let latest;
  for (let turn = 0; turn < turns; turn++) {
    latest = logged.get(turn) ?? latest;
    values.push(latest);
  }
  return values;
}
