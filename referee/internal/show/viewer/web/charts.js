// The charts over the whole match: the game's, a row of marks for each seat, and the bots' own numbers.
import { byId, colourOf, html, sees, viewOf } from "./dom.js";
import { markButton, marksOf } from "./marks.js";
import { Plot } from "./plot.js";
import { numberByTurn, numberKeys } from "./thoughts.js";

/** @import { Mark } from "./marks.js" */
/** @import { Match, Viewpoint } from "./types.js" */

/** The value of PointerEvent.buttons while only the main button, or a finger, is down. */
const MAIN_BUTTON = 1;
/** With more of the bots' own numbers than this, their charts start folded away. */
const MOST_OPEN_CHARTS = 3;

/** All the charts of a match. Dragging over them, or clicking a mark, goes to that turn. */
export class Charts {
  /**
   * @param {HTMLElement} container
   * @param {Match} match
   * @param {(turn: number) => void} seek
   */
  constructor(container, match, seek) {
    this.container = container;
    this.match = match;
    this.seek = seek;
    /** How many turns the width of a chart stands for. */
    this.span = Math.max(match.scene.frames.length - 1, 1);
    this.plots = match.scene.charts.map((chart) => new Plot(chart, match.names, this.span));
    this.markRows = match.names.map((_, seat) => html("div", { class: `marks ${colourOf(seat)}` }));

    this.ownKeys = numberKeys(match.minds);
    this.ownPlots = this.ownKeys.map((title) => new Plot({ title }, match.names, this.span));
    const summary = html("summary", {}, "The bots' own numbers");
    this.ownSection = html("details", {}, summary, ...this.ownPlots.map((plot) => plot.element));
    this.ownSection.toggleAttribute("open", this.ownKeys.length <= MOST_OPEN_CHARTS);

    container.append(...this.plots.map((plot) => plot.element), ...this.markRows, this.ownSection);
    container.addEventListener("pointerdown", (event) => this.scrub(event));
    container.addEventListener("pointermove", (event) => this.scrub(event));
  }

  /** @param {PointerEvent} event */
  scrub(event) {
    const isOnControl = event.target instanceof Element && event.target.matches("button, summary");
    if (event.buttons === MAIN_BUTTON && !isOnControl) {
      this.seek(Math.round(this.turnAt(event)));
    }
  }

  /**
   * @param {MouseEvent} event
   * @returns {number} It need not be whole.
   */
  turnAt(event) {
    const { left, width } = this.container.getBoundingClientRect();
    return ((event.clientX - left) / width) * this.span;
  }

  /**
   * Draws the lines and marks, which change only with the point of view.
   * @param {Viewpoint} viewpoint
   */
  showMatch(viewpoint) {
    const views = this.match.scene.frames.map((frame) => viewOf(frame, viewpoint));
    for (const [chart, plot] of this.plots.entries()) {
      const bySeat = this.match.names.map((_, seat) => views.map((view) => view.readings[chart][seat]));
      plot.drawLines(bySeat.map((series) => series.map((reading) => (reading < 0 ? undefined : reading))));
    }
    this.drawOwnNumbers(viewpoint);
    this.drawMarks(viewpoint);
  }

  /** @param {Viewpoint} viewpoint */
  drawOwnNumbers(viewpoint) {
    for (const [i, key] of this.ownKeys.entries()) {
      const bySeat = this.match.minds.map((mind, seat) => {
        const series = numberByTurn(mind, key, this.match.scene.frames.length);
        const isLogged = series.at(-1) !== undefined;
        return isLogged && sees(viewpoint, seat) ? series : undefined;
      });
      this.ownPlots[i].drawLines(bySeat);
    }
    this.ownSection.hidden = this.ownPlots.every((plot) => plot.element.hidden);
  }

  /** @param {Viewpoint} viewpoint */
  drawMarks(viewpoint) {
    const marks = marksOf(this.match, viewpoint);
    byId("mistake-legend").hidden = !marks.some((mark) => mark.kind === "mistake");
    for (const [seat, row] of this.markRows.entries()) {
      const ownMarks = marks.filter((mark) => mark.seat === seat);
      row.replaceChildren();
      row.hidden = ownMarks.length === 0;
      for (const mark of ownMarks) {
        const button = markButton(mark);
        button.style.left = `${(100 * mark.turn) / this.span}%`;
        button.addEventListener("click", (click) => this.seek(this.meantMark(click, mark, ownMarks).turn));
        row.append(button);
      }
    }
  }

  /**
   * Buttons that are large enough for a finger overlap, so a click means the mark that is nearest to it.
   * @param {MouseEvent} click
   * @param {Mark} clicked
   * @param {Mark[]} row
   * @returns {Mark}
   */
  meantMark(click, clicked, row) {
    const isByPointer = click.detail > 0;
    if (!isByPointer) {
      return clicked;
    }
    const turn = this.turnAt(click);
    return row.reduce((best, mark) => (Math.abs(mark.turn - turn) < Math.abs(best.turn - turn) ? mark : best));
  }

  /** @param {number} turn */
  showTurn(turn) {
    for (const plot of [...this.plots, ...this.ownPlots]) {
      plot.showTurn(turn);
    }
  }
}
