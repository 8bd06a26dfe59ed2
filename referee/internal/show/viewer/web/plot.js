// One chart, with a line for each seat. In its drawing x is the turn, and y runs from 0 at the top to 1.
import { colourOf, html, letterOf, svg } from "./dom.js";

/** @import { Chart } from "./types.js" */
/** @typedef {(number | undefined)[]} Series One seat's value on each turn, or undefined where that is not known. */

const SIGNIFICANT_DIGITS = 4;

export class Plot {
  /** @type {(Series | undefined)[]} */
  bySeat = [];

  /**
   * @param {Chart} chart
   * @param {string[]} names The players' names, by seat.
   * @param {number} span How many turns the plot's width stands for.
   */
  constructor({ title, logarithmic }, names, span) {
    this.logarithmic = logarithmic;

    this.readouts = names.map((_, seat) => html("b", { class: colourOf(seat) }));
    const label = html("span", {}, logarithmic ? `${title} (log scale)` : title);
    const heading = html("div", { class: "plot-title" }, label, ...this.readouts);

    this.lines = names.map((_, seat) => svg("path", { class: colourOf(seat) }));
    this.cursor = svg("line", { y1: 0, y2: 1 });
    const attributes = {
      class: "plot",
      viewBox: `0 0 ${span} 1`,
      preserveAspectRatio: "none",
      role: "img",
      "aria-label": title,
    };
    this.element = html("div", { "data-chart": title }, heading, svg("svg", attributes, ...this.lines, this.cursor));
  }

  /** @param {(Series | undefined)[]} bySeat A seat with no series has neither a line nor a readout. */
  drawLines(bySeat) {
    this.bySeat = bySeat;
    this.element.hidden = bySeat.every((series) => series === undefined);
    const known = bySeat.flatMap((series) => series ?? []).filter((value) => value !== undefined);
    const scaled = known.map((value) => this.scaled(value));
    const lowest = scaled.reduce((a, b) => Math.min(a, b), 0);
    const highest = scaled.reduce((a, b) => Math.max(a, b), 0);
    const range = highest - lowest || 1;
    for (const [seat, line] of this.lines.entries()) {
      const series = bySeat[seat] ?? [];
      const ys = series.map((value) => (value === undefined ? undefined : 1 - (this.scaled(value) - lowest) / range));
      line.setAttribute("d", stepPath(ys));
    }
  }

  /**
   * @param {number} value
   * @returns {number}
   */
  scaled(value) {
    return this.logarithmic ? Math.log(Math.max(value, 1)) : value;
  }

  /** @param {number} turn */
  showTurn(turn) {
    this.cursor.setAttribute("transform", `translate(${turn})`);
    for (const [seat, readout] of this.readouts.entries()) {
      const series = this.bySeat[seat];
      readout.hidden = series === undefined;
      readout.replaceChildren(`${letterOf(seat)} ${formatReading(series?.[turn])}`);
    }
  }
}

/**
 * @param {number | undefined} value
 * @returns {string}
 */
function formatReading(value) {
  if (value === undefined) {
    return "?";
  }
  return String(Number.isInteger(value) ? value : Number(value.toPrecision(SIGNIFICANT_DIGITS)));
}

/**
 * Returns the path data of a line that stays level from one turn to the next, and then steps up or down.
 * @param {Series} ys
 * @returns {string}
 */
function stepPath(ys) {
  let path = "";
  for (const [turn, y] of ys.entries()) {
    if (y !== undefined) {
      path += path === "" ? `M${turn} ${y}` : `H${turn}V${y}`;
    }
  }
  return path;
}
