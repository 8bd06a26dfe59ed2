// Draws SubSim. The unit is one square, and square x|y has its centre at (x, y). The data comes from stage.go.
// The page joins all its modules into one script, so the top-level names in this folder start with the game's.
import { legendItem, mineOutline } from "../../show/viewer/web/shapes.js";
import { html, svg } from "../../show/viewer/web/dom.js";
import { subSimContact, subSimEffect, subSimFleet } from "./marks.js";
import { subSimPanel } from "./panel.js";

/** @import { SubSimPicture } from "./picture.js" */

/**
 * @typedef {object} SubSimZoom
 * @property {number} left How many columns are out of sight to the west.
 * @property {number} top How many rows are out of sight to the north.
 * @property {number} factor The magnification, which is 1 for the whole map.
 */

/** The map's north-west corner is half a square from the centre of square 1|1. */
const SUBSIM_EDGE = 0.5;
/** With more squares than this across the view, marks stop shrinking with the squares. */
const SUBSIM_FULL_SIZE_SQUARES = 24;
/** A map with more squares across than this can be zoomed, and then shows about this many. */
const SUBSIM_ZOOMED_SQUARES = 30;
/** With more squares than this across the view, the grid is hidden. */
const SUBSIM_DENSE_SQUARES = 60;
/** The most numbers along one axis. */
const SUBSIM_MOST_TICKS = 20;

/** @type {import("../../show/viewer/web/types.js").Painter} */
export function paint({ board, legend, panels, overlay }, /** @type {{map: string[]}} */ { map }) {
  const width = map[0].length;
  const botDrawings = overlay((cell) => [1 + (cell % width), 1 + Math.floor(cell / width)]);
  const sea = new SubSimSea(/** @type {SVGSVGElement} */ (board), map, botDrawings);
  legend.append(...subSimLegend(sea.isZoomable));

  return (/** @type {SubSimPicture} */ picture) => {
    sea.show(picture);
    panels.forEach((panel, seat) => panel.replaceChildren(...subSimPanel(picture.fleets[seat])));
  };
}

/** The map with its axes. It remembers its picture, to draw it again after a zoom. */
class SubSimSea {
  /**
   * @param {SVGSVGElement} board
   * @param {string[]} map
   * @param {SVGElement} botDrawings
   */
  constructor(board, map, botDrawings) {
    this.board = board;
    this.width = map[0].length;
    this.height = map.length;
    this.longerSide = Math.max(this.width, this.height);
    this.isZoomable = this.longerSide > SUBSIM_ZOOMED_SQUARES;
    /** The room for the axes, which grows with the map so that their numbers keep their size on the screen. */
    this.margin = this.longerSide / 22;
    /** @type {SubSimZoom} */
    this.zoom = { left: 0, top: 0, factor: 1 };
    /** @type {SubSimPicture} */
    this.picture = { fleets: {} };

    this.marks = svg("g");
    this.axes = svg("g");
    this.axes.style.setProperty("--phone-size", `${this.margin * 0.64}px`);
    const bounds = { x: SUBSIM_EDGE, y: SUBSIM_EDGE, width: this.width, height: this.height };
    this.viewport = svg("svg", bounds, ...subSimTerrain(map), botDrawings, this.marks);

    const corner = SUBSIM_EDGE - this.margin;
    const outerWidth = this.longerSide + 1.5 * this.margin;
    const outerHeight = this.height + 1.2 * this.margin;
    board.setAttribute("viewBox", `${corner} ${corner} ${outerWidth} ${outerHeight}`);
    board.append(svg("g", { class: "board" }, this.viewport, this.axes));
    if (this.isZoomable) {
      board.classList.add("zoomable");
      board.addEventListener("click", (event) => this.toggleZoom(event));
    }
    this.applyZoom();
  }

  /** How many squares the view has along its longer side. */
  get squaresInView() {
    return this.longerSide / this.zoom.factor;
  }

  /** @param {SubSimPicture} picture */
  show(picture) {
    this.picture = picture;
    const { fleets, effects = [], contacts = [] } = picture;
    const scale = Math.max(1, this.squaresInView / SUBSIM_FULL_SIZE_SQUARES);
    this.marks.replaceChildren(
      ...effects.map((effect) => subSimEffect(effect, scale)),
      ...contacts.map((contact) => subSimContact(contact, scale)),
      ...Object.entries(fleets).map(([seat, fleet]) => subSimFleet(Number(seat), fleet, scale)),
    );
  }

  /**
   * Zooms in around a click, or back out.
   * @param {MouseEvent} click
   */
  toggleZoom(click) {
    const screenToBoard = this.board.getScreenCTM()?.inverse();
    const centre = new DOMPoint(click.clientX, click.clientY).matrixTransform(screenToBoard);
    const factor = this.zoom.factor === 1 ? Math.ceil(this.longerSide / SUBSIM_ZOOMED_SQUARES) : 1;
    this.zoom = {
      left: subSimViewStart(centre.x, this.width, factor),
      top: subSimViewStart(centre.y, this.height, factor),
      factor,
    };
    this.applyZoom();
  }

  applyZoom() {
    const { left, top, factor } = this.zoom;
    const inView = [left + SUBSIM_EDGE, top + SUBSIM_EDGE, this.width / factor, this.height / factor];
    this.viewport.setAttribute("viewBox", inView.join(" "));
    this.viewport.classList.toggle("dense", this.squaresInView > SUBSIM_DENSE_SQUARES);
    this.drawAxes();
    this.show(this.picture);
  }

  drawAxes() {
    const style = { class: "tick", "font-size": this.margin * 0.48 };
    const midMargin = SUBSIM_EDGE - this.margin / 2;
    const columns = this.ticks(this.width, this.zoom.left);
    const rows = this.ticks(this.height, this.zoom.top);
    this.axes.replaceChildren(
      ...columns.map(({ label, position }) => svg("text", { ...style, x: position, y: midMargin }, label)),
      ...rows.map(({ label, position }) => svg("text", { ...style, x: midMargin, y: position }, label)),
    );
  }

  /**
   * Returns the numbers that are in view along one axis.
   * @param {number} length The squares along that axis.
   * @param {number} hidden How many of them the zoom hides at its start.
   */
  ticks(length, hidden) {
    const steps = [1, 2, 5, 10, 20];
    const step = steps.find((each) => this.squaresInView / each <= SUBSIM_MOST_TICKS) ?? Math.max(...steps);
    const ticks = [];
    for (let square = step; square <= length; square += step) {
      const position = (square - hidden - SUBSIM_EDGE) * this.zoom.factor + SUBSIM_EDGE;
      if (position > SUBSIM_EDGE && position < length + SUBSIM_EDGE) {
        ticks.push({ label: String(square), position });
      }
    }
    return ticks;
  }
}

/**
 * Returns where a zoomed view starts along one axis: around a centre, but never beyond the map.
 * @type {(centre: number, length: number, factor: number) => number}
 */
function subSimViewStart(centre, length, factor) {
  const inView = length / factor;
  const centred = Math.round(centre - inView / 2);
  return Math.max(0, Math.min(centred, length - inView));
}

/** @type {(isZoomable: boolean) => HTMLElement[]} */
function subSimLegend(isZoomable) {
  const diamond = "M.5.15l.35.35-.35.35-.35-.35z";
  const items = [
    legendItem(0, svg("path", { class: "mine", d: mineOutline([0.5, 0.5], 0) }), "mine"),
    legendItem(0, svg("path", { class: "sweep", d: diamond }), "a ping's greatest reach"),
    legendItem(0, svg("circle", { class: "contact", cx: 0.5, cy: 0.5, r: 0.3 }), "sonar contact, with its size"),
  ];
  if (isZoomable) {
    items.push(html("span", {}, "Click the board to zoom in or out"));
  }
  return items;
}

/**
 * Draws the water, the grid and the obstacles. Each is one element, however large the map is.
 * @type {(map: string[]) => SVGElement[]}
 */
function subSimTerrain(map) {
  const width = map[0].length;
  const height = map.length;
  let grid = "";
  for (let column = 1; column < width; column++) {
    grid += `M${column + SUBSIM_EDGE} .5v${height}`;
  }
  for (let row = 1; row < height; row++) {
    grid += `M.5 ${row + SUBSIM_EDGE}h${width}`;
  }
  let obstacles = "";
  for (const [y, row] of map.entries()) {
    for (const run of row.matchAll(/x+/g)) {
      const length = run[0].length;
      obstacles += `M${run.index + SUBSIM_EDGE} ${y + SUBSIM_EDGE}h${length}v1h${-length}z`;
    }
  }
  return [
    svg("rect", { class: "sea", x: SUBSIM_EDGE, y: SUBSIM_EDGE, width, height }),
    svg("path", { class: "grid", d: grid }),
    svg("path", { class: "land", d: obstacles }),
  ];
}
