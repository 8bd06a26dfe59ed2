// The details of one turn: what happened, and what each bot read, answered and logged.
import { colourOf, html, letterOf, sees, viewOf } from "./dom.js";
import { describeBelief, isDrawingLine, thoughtAt } from "./thoughts.js";

/** @import { Child } from "./dom.js" */
/** @import { Answer, Fault, Match, Thought, Viewpoint } from "./types.js" */

/**
 * Returns a list of the turn's faults and events, followed by one list for each answer.
 * @param {Match} match
 * @param {number} turn
 * @param {Viewpoint} viewpoint
 * @returns {HTMLElement[]}
 */
export function detailsOf(match, turn, viewpoint) {
  const lists = [summaryList(match, turn, viewpoint)];
  const hasTimes = match.answers.some((answer) => answer.ms > 0);
  const seatsSoFar = new Set();
  for (const answer of match.answers.filter((each) => each.turn === turn)) {
    // A seat may answer several times in a turn, but has one thought.
    const thought = seatsSoFar.has(answer.seat) ? undefined : thoughtAt(match.minds[answer.seat], turn);
    seatsSoFar.add(answer.seat);
    const isSeen = sees(viewpoint, answer.seat);
    lists.push(isSeen ? answerList(answer, thought, hasTimes) : hiddenAnswerList(answer.seat));
  }
  return lists;
}

/**
 * @param {Match} match
 * @param {number} turn
 * @param {Viewpoint} viewpoint
 * @returns {HTMLElement}
 */
function summaryList(match, turn, viewpoint) {
  const faults = match.faults.filter((fault) => fault.turn === turn);
  const faultLines = faults.map((fault) => faultLine(fault, viewpoint));
  const story = viewOf(match.scene.frames[turn], viewpoint).story ?? [];
  const storyLines = story.map((line) => html("p", {}, line));
  const ownFaults = faults.filter((fault) => sees(viewpoint, fault.seat));
  const errors = ownFaults.flatMap((fault) => stderrBlocks(fault.stderr ?? ""));
  const rows = [...fact("Fault", faultLines), ...fact("Error", errors), ...fact("Events", storyLines)];
  return html("dl", { class: "facts" }, ...rows);
}

/**
 * Other seats see only the kind of a fault, since its text may quote the bot's answer.
 * @param {Fault} fault
 * @param {Viewpoint} viewpoint
 * @returns {HTMLElement}
 */
function faultLine({ seat, kind, text }, viewpoint) {
  const description = sees(viewpoint, seat) ? `${kind}, ${text}` : kind;
  return html("p", { class: "fault" }, `${letterOf(seat)}: ${description}`);
}

/**
 * @param {Answer} answer
 * @param {Thought | undefined} thought
 * @param {boolean} hasTimes False for an imported game.
 * @returns {HTMLElement}
 */
function answerList(answer, thought, hasTimes) {
  const noteLines = (thought?.notes ?? []).map((note) => html("p", {}, note));
  const warnings = answer.warnings ?? [];
  const warningLines = warnings.map((warning) => html("p", {}, `◆ ${warning.text}`));
  const line = answer.forfeit ? "None that could be played" : html("pre", {}, answer.line);
  return html(
    "dl",
    { class: "facts" },
    seatTerm(answer.seat),
    html("dd", { "data-fact": "Time" }, ...(hasTimes ? timeTaken(answer) : ["The time was not recorded"])),
    ...fact("Warnings", warningLines),
    ...fact("Answer", [line]),
    ...fact("Belief", describeBelief(thought?.belief)),
    ...fact("Not drawn", noteLines),
    ...fact("Input", preformatted(answer.input)),
    ...fact("stderr", stderrBlocks(answer.stderr ?? "")),
  );
}

/**
 * Folds the lines that draw on the board away, since they would bury the rest.
 * @param {string} stderr
 * @returns {HTMLElement[]}
 */
function stderrBlocks(stderr) {
  const lines = stderr.split(/(?<=\n)/);
  const blocks = preformatted(lines.filter((line) => !isDrawingLine(line)).join(""));
  const drawingLines = lines.filter(isDrawingLine);
  if (drawingLines.length > 0) {
    const summary = html("summary", {}, `Lines that draw: ${drawingLines.length}`);
    blocks.push(html("details", {}, summary, ...preformatted(drawingLines.join(""))));
  }
  return blocks;
}

/**
 * @param {number} seat
 * @returns {HTMLElement}
 */
function hiddenAnswerList(seat) {
  const notice = html("dd", {}, "Its input, answer and stderr are hidden from this seat.");
  return html("dl", { class: "facts muted" }, seatTerm(seat), notice);
}

/**
 * Returns the badge that opens the list of a seat's answer.
 * @param {number} seat
 * @returns {HTMLElement}
 */
function seatTerm(seat) {
  const badge = html("span", { class: `badge ${colourOf(seat)}` }, letterOf(seat));
  return html("dt", {}, badge);
}

/**
 * @param {Answer} answer
 * @returns {Child[]}
 */
function timeTaken({ ms, limit_ms: limit }) {
  if (limit === 0) {
    return [`${ms.toFixed(2)} ms, with no limit`];
  }
  return [html("meter", { max: limit, value: ms }), `${ms.toFixed(2)} of ${limit} ms`];
}

/**
 * Returns one row of a list, or nothing if it would have no content.
 * @param {string} name
 * @param {Child[]} content
 * @returns {HTMLElement[]}
 */
function fact(name, content) {
  if (content.length === 0) {
    return [];
  }
  return [html("dt", {}, name), html("dd", { "data-fact": name }, ...content)];
}

/**
 * Returns a block that shows a text exactly, or nothing if there is no text.
 * @param {string | undefined} text
 * @returns {HTMLElement[]}
 */
function preformatted(text) {
  return text ? [html("pre", {}, text)] : [];
}
