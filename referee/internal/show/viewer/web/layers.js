// The bots' own drawings on the board, and the switches for their layers.
import { colourOf, html, letterOf, sees, svg } from "./dom.js";
import { beliefShapes, layerShapes } from "./drawings.js";
import { thoughtAt } from "./thoughts.js";

/** @import { CentreOf, Match, Mind, Viewpoint } from "./types.js" */

/** The layer of what a bot believes. No bot's own layer can have a space in its name. */
const BELIEF_LAYER = "enemy cells";
const BELIEF_LEGEND = "Enemy cells: ● for both the bot and the tracker, ○ only for the bot, ✕ only for the tracker";

export class Layers {
  group = svg("g", { id: "overlay" });
  /** @type {CentreOf} */
  centreOf = () => [0, 0];
  turn = 0;
  /** @type {Viewpoint} */
  viewpoint = null;

  /**
   * @param {HTMLElement} container
   * @param {Match} match
   * @param {(turn: number) => void} seek
   */
  constructor(container, match, seek) {
    this.container = container;
    const seats = match.minds.map((mind, seat) => new SeatLayers(mind, seat, seek));
    this.seats = seats.filter((each) => each.hasContent);
    // Two bots' drawings would hide each other, so only the first's are on at the start.
    this.seats.at(0)?.switchOn();
    container.append(...this.seats.map((each) => each.row));
    if (this.seats.some((each) => each.switches.has(BELIEF_LAYER))) {
      container.append(html("p", { class: "legend" }, BELIEF_LEGEND));
    }
    container.addEventListener("change", () => this.show(this.turn, this.viewpoint));
  }

  /**
   * @param {CentreOf} centreOf
   * @returns {SVGElement}
   */
  overlay(centreOf) {
    this.centreOf = centreOf;
    return this.group;
  }

  /**
   * @param {number} turn
   * @param {Viewpoint} viewpoint
   */
  show(turn, viewpoint) {
    this.turn = turn;
    this.viewpoint = viewpoint;
    const visible = this.seats.filter((each) => sees(viewpoint, each.seat));
    for (const each of this.seats) {
      each.row.hidden = !visible.includes(each);
    }
    this.container.hidden = visible.length === 0;
    this.group.replaceChildren(...visible.map((each) => each.shapes(turn, this.centreOf)));
    this.placeLabels();
  }

  /** Puts each label above all shapes, and moves it as far as it takes to keep it on the board. */
  placeLabels() {
    const board = this.group.ownerSVGElement?.viewBox.baseVal;
    if (!board) {
      return;
    }
    for (const label of this.group.querySelectorAll("text")) {
      this.group.append(label);
      const { x, width } = label.getBBox();
      const shift = Math.max(0, board.x - x) + Math.min(0, board.x + board.width - (x + width));
      label.setAttribute("dx", String(shift));
    }
  }
}

/** The layers of one seat. */
class SeatLayers {
  /** @type {Map<string, HTMLInputElement>} */
  switches = new Map();

  /**
   * @param {Mind} mind
   * @param {number} seat
   * @param {(turn: number) => void} seek
   */
  constructor(mind, seat, seek) {
    this.mind = mind;
    this.seat = seat;
    const badge = html("span", { class: "badge" }, letterOf(seat));
    const attributes = { class: `layer-row ${colourOf(seat)}`, role: "group", "aria-label": `${letterOf(seat)} draws` };
    this.row = html("div", attributes, badge);

    const thoughts = mind.thoughts ?? [];
    for (const name of mind.layers ?? []) {
      this.addSwitch(name);
    }
    if (thoughts.some((thought) => thought.belief)) {
      this.addSwitch(BELIEF_LAYER);
    }
    const firstNoted = thoughts.find((thought) => thought.notes);
    if (firstNoted) {
      this.addJump("A line was not drawn on turn", firstNoted.turn, seek);
    }
    if (mind.first_mistake !== undefined) {
      this.addJump("⊘ It first ruled out the truth on turn", mind.first_mistake, seek);
    }
    this.hasContent = this.switches.size > 0 || firstNoted !== undefined;
  }

  /** @param {string} name */
  addSwitch(name) {
    const checkbox = /** @type {HTMLInputElement} */ (html("input", { type: "checkbox", value: name }));
    this.switches.set(name, checkbox);
    this.row.append(html("label", {}, checkbox, html("bdi", {}, name)));
  }

  /**
   * @param {string} text
   * @param {number} turn
   * @param {(turn: number) => void} seek
   */
  addJump(text, turn, seek) {
    const button = html("button", {}, `${text} ${turn}`);
    button.addEventListener("click", () => seek(turn));
    this.row.append(button);
  }

  switchOn() {
    for (const checkbox of this.switches.values()) {
      checkbox.checked = true;
    }
  }

  /**
   * @param {number} turn
   * @param {CentreOf} centreOf
   * @returns {SVGElement}
   */
  shapes(turn, centreOf) {
    const { drawings = [], belief } = thoughtAt(this.mind, turn) ?? {};
    const group = svg("g", { class: colourOf(this.seat) });
    for (const [name, checkbox] of this.switches) {
      if (!checkbox.checked) {
        continue;
      }
      const own = drawings.filter((drawing) => drawing.layer === name);
      const shapes = name === BELIEF_LAYER && belief ? beliefShapes(belief, centreOf) : layerShapes(own, centreOf);
      group.append(svg("g", { "data-layer": name }, ...shapes));
    }
    return group;
  }
}
