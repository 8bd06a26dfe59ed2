// The marks under the charts, which point out the turns with damage, a warning, a fault or a bot's first mistake.
import { html, letterOf, sees, viewOf } from "./dom.js";

/** @import { Match, Viewpoint } from "./types.js" */

/**
 * @typedef {object} Mark
 * @property {"damage" | "warning" | "fault" | "mistake"} kind
 * @property {number} turn
 * @property {number} seat
 */

const MARK_SYMBOLS = { damage: "▼", warning: "◆", fault: "✕", mistake: "⊘" };

/**
 * Returns the marks that a point of view knows of, in the order of their turns.
 * @param {Match} match
 * @param {Viewpoint} viewpoint
 * @returns {Mark[]}
 */
export function marksOf(match, viewpoint) {
  /** @type {Mark[]} */
  const marks = [];
  for (const [turn, frame] of match.scene.frames.entries()) {
    for (const seat of viewOf(frame, viewpoint).hurt ?? []) {
      marks.push({ kind: "damage", turn, seat });
    }
  }
  for (const { turn, seat, warnings } of match.answers) {
    // A seat never learns of another's warnings.
    if (warnings && sees(viewpoint, seat)) {
      marks.push({ kind: "warning", turn, seat });
    }
  }
  for (const { turn, seat } of match.faults) {
    marks.push({ kind: "fault", turn, seat });
  }
  for (const [seat, { first_mistake: turn }] of match.minds.entries()) {
    if (turn !== undefined && sees(viewpoint, seat)) {
      marks.push({ kind: "mistake", turn, seat });
    }
  }
  return marks.sort((a, b) => a.turn - b.turn);
}

/**
 * Returns a mark's button. The Tab key skips it, since there may be hundreds. The N and P keys step through them.
 * @param {Mark} mark
 * @returns {HTMLElement}
 */
export function markButton({ kind, turn, seat }) {
  const what = kind === "mistake" ? `${letterOf(seat)} first rules out the truth` : `${kind} for ${letterOf(seat)}`;
  const title = `Turn ${turn}: ${what}`;
  const attributes = { class: `mark-${kind}`, title, "aria-label": title, tabindex: -1 };
  return html("button", attributes, MARK_SYMBOLS[kind]);
}
