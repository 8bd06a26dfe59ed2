// The part of Sonar's board that never changes: its hexagonal cells and their labels.
import { svg } from "../../show/viewer/web/dom.js";

/** @import { SonarSetting } from "./picture.js" */
/** @typedef {[x: number, y: number]} SonarPoint */

/** The distance between two rows of hexagons. */
const SONAR_ROW_HEIGHT = Math.sqrt(3) / 2;
/** On a phone, the labels' height as a share of the board's width. */
const SONAR_PHONE_LABEL_SHARE = 1 / 30;
/** The room that a label of two digits needs, as a multiple of its height. */
const SONAR_LABEL_ROOM = 1.9;
const SONAR_LABEL_SIZE = 0.56;

/** The cells, which are numbered along the rows from the bottom. */
export class SonarSea {
  /** @param {SonarSetting} setting */
  constructor({ size, names }) {
    this.rows = size;
    this.cellsPerRow = 2 * size;
    this.names = names;
  }

  /**
   * Every other row is shifted half a cell to the east.
   * @param {number} cell
   * @returns {SonarPoint}
   */
  centreOf(cell) {
    const row = Math.floor(cell / this.cellsPerRow);
    const x = (cell % this.cellsPerRow) + (row % 2) / 2;
    const y = (this.rows - 1 - row) * SONAR_ROW_HEIGHT;
    return [x, y];
  }

  /** The box leaves room for the labels on the left, above and below. */
  viewBox() {
    const width = this.cellsPerRow + 2.2;
    const height = (this.rows - 1) * SONAR_ROW_HEIGHT + 3;
    return `-1.6 -1.5 ${width} ${height}`;
  }

  drawCells() {
    return this.names.map((name, cell) => {
      const tooltip = svg("title", {}, name);
      return svg("path", { class: "hex", d: sonarHexagon(this.centreOf(cell)) }, tooltip);
    });
  }

  /**
   * A row's letter stands on its left, and a column's number wherever its diagonal leaves the sea.
   * A phone shows them larger, and so only some.
   */
  drawLabels() {
    const phoneSize = Math.max(SONAR_LABEL_SIZE, (this.cellsPerRow + 2) * SONAR_PHONE_LABEL_SHARE);
    const phoneStep = Math.ceil(phoneSize * SONAR_LABEL_ROOM);
    const labels = svg("g");
    labels.style.setProperty("--phone-size", `${phoneSize}px`);
    for (const [cell, name] of this.names.entries()) {
      const [x, y] = this.centreOf(cell);
      const rowLetter = name[0];
      const columnNumber = name.slice(1);
      const row = Math.floor(cell / this.cellsPerRow);
      const fitsPhone = (cell % this.cellsPerRow) % phoneStep === 0;
      if (cell % this.cellsPerRow === 0) {
        labels.append(sonarLabel(rowLetter, [-1.1, y], row % phoneStep === 0));
      }
      if (row === 0) {
        labels.append(sonarLabel(columnNumber, [x - 0.5, y + 1], fitsPhone));
      }
      if (row === this.rows - 1) {
        labels.append(sonarLabel(columnNumber, [x + 0.5, y - 1], fitsPhone));
      }
    }
    return labels;
  }
}

/** @type {(text: string, centre: SonarPoint, fitsPhone: boolean) => SVGElement} */
function sonarLabel(text, [x, y], fitsPhone) {
  return svg("text", { class: fitsPhone ? "tick" : "tick crowded", "font-size": SONAR_LABEL_SIZE, x, y }, text);
}

/**
 * Returns the outline of a cell, clockwise from its top corner.
 * @type {(centre: SonarPoint) => string}
 */
export function sonarHexagon([x, y]) {
  return `M${x} ${y - 0.577}l.5 .289v.577l-.5 .289l-.5-.289v-.577z`;
}
