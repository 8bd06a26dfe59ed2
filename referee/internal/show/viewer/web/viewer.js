// The page of a match. It keeps the current turn and point of view, and knows no game.
import { Charts } from "./charts.js";
import { connectControls } from "./controls.js";
import { detailsOf } from "./details.js";
import { addSeatColours, byId, colourOf, html, letterOf, viewOf } from "./dom.js";
import { Layers } from "./layers.js";
import { marksOf } from "./marks.js";
import { PlayerCard } from "./players.js";

/** @import { Match, Painter, Viewpoint } from "./types.js" */

/** Browsers limit how often the address may change, so it follows the page at most once in this time. */
const ADDRESS_DELAY_MS = 400;
/** No timer has this ID. */
const NO_TIMER = 0;

/**
 * Draws the match that the page holds. The Go side ends the page's script with a call of this.
 * @param {Painter} painter
 */
export function startViewer(painter) {
  try {
    const match = JSON.parse(byId("data").textContent ?? "");
    const viewer = new Viewer(match, painter);
    connectControls(viewer);
    viewer.followAddress();
  } catch (error) {
    const notice = html("p", { class: "problem", role: "alert" }, `The match cannot be drawn: ${error}`);
    document.querySelector("main")?.before(notice);
    throw error;
  }
}

export class Viewer {
  turn = 0;
  /** @type {Viewpoint} */
  viewpoint = null;
  playTimer = NO_TIMER;
  addressTimer = NO_TIMER;
  scrubber = /** @type {HTMLInputElement} */ (byId("scrubber"));
  speed = /** @type {HTMLSelectElement} */ (byId("speed"));

  /**
   * @param {Match} match
   * @param {Painter} painter
   */
  constructor(match, painter) {
    this.match = match;
    this.lastTurn = match.scene.frames.length - 1;
    this.scrubber.max = String(this.lastTurn);
    const seats = [...match.names.keys()];
    addSeatColours(seats.length);

    this.viewpoints = [null, ...seats];
    this.viewpointButtons = this.viewpoints.map((viewpoint) => this.viewpointButton(viewpoint));
    byId("views").append(...this.viewpointButtons);

    this.cards = seats.map((seat) => new PlayerCard(match, seat));
    byId("players").append(...this.cards.map((card) => card.element));

    const panels = this.cards.map((card) => card.panel);
    this.layers = new Layers(byId("layers"), match, (turn) => this.seek(turn));
    const overlay = this.layers.overlay.bind(this.layers);
    const canvas = { board: byId("board"), legend: byId("legend"), panels, overlay };
    this.drawPicture = painter(canvas, match.scene.setting);
    this.charts = new Charts(byId("charts"), match, (turn) => this.seek(turn));
  }

  /**
   * @param {Viewpoint} viewpoint
   * @returns {HTMLElement}
   */
  viewpointButton(viewpoint) {
    const button = html("button", {}, "The truth");
    if (viewpoint !== null) {
      button.className = colourOf(viewpoint);
      button.textContent = `${letterOf(viewpoint)}'s view`;
    }
    button.addEventListener("click", () => this.showViewpoint(viewpoint));
    return button;
  }

  /** @param {Viewpoint} viewpoint */
  showViewpoint(viewpoint) {
    this.viewpoint = viewpoint;
    for (const [i, button] of this.viewpointButtons.entries()) {
      const isChosen = this.viewpoints[i] === viewpoint;
      button.setAttribute("aria-pressed", String(isChosen));
    }
    this.charts.showMatch(viewpoint);
    this.showTurn(this.turn);
  }

  showNextViewpoint() {
    const next = (this.viewpoints.indexOf(this.viewpoint) + 1) % this.viewpoints.length;
    this.showViewpoint(this.viewpoints[next]);
  }

  /** @param {number} wanted A turn outside the match stands for the nearest one within it. */
  showTurn(wanted) {
    this.turn = Math.max(0, Math.min(wanted, this.lastTurn));
    const { match, turn, viewpoint } = this;

    this.scrubber.value = String(turn);
    byId("counter").replaceChildren(String(turn));
    this.drawPicture(viewOf(match.scene.frames[turn], viewpoint).picture);
    this.layers.show(turn, viewpoint);
    this.charts.showTurn(turn);
    byId("heading").replaceChildren(`Turn ${turn} of ${this.lastTurn}`);
    byId("details").replaceChildren(...detailsOf(match, turn, viewpoint));
    for (const card of this.cards) {
      card.showMessage(turn, viewpoint);
    }
    byId("copied").replaceChildren();
    if (this.addressTimer === NO_TIMER) {
      this.addressTimer = window.setTimeout(() => this.updateAddress(), ADDRESS_DELAY_MS);
    }
  }

  /**
   * Shows a turn that the user chose, and so stops playing.
   * @param {number} turn
   */
  seek(turn) {
    this.pause();
    this.showTurn(turn);
  }

  /** @param {number} turns Negative to step back. */
  step(turns) {
    this.seek(this.turn + turns);
  }

  seekNextMark() {
    const later = marksOf(this.match, this.viewpoint).filter((mark) => mark.turn > this.turn);
    this.seek(later.at(0)?.turn ?? this.turn);
  }

  seekPreviousMark() {
    const earlier = marksOf(this.match, this.viewpoint).filter((mark) => mark.turn < this.turn);
    this.seek(earlier.at(-1)?.turn ?? this.turn);
  }

  togglePlay() {
    if (this.playTimer === NO_TIMER) {
      this.play();
    } else {
      this.pause();
    }
  }

  play() {
    if (this.turn === this.lastTurn) {
      this.showTurn(0);
    }
    byId("play").setAttribute("aria-pressed", "true");
    this.scheduleNextTurn();
  }

  scheduleNextTurn() {
    const turnsPerSecond = Number(this.speed.value);
    this.playTimer = window.setTimeout(() => this.playNextTurn(), 1000 / turnsPerSecond);
  }

  playNextTurn() {
    this.showTurn(this.turn + 1);
    if (this.turn < this.lastTurn) {
      this.scheduleNextTurn();
    } else {
      this.pause();
    }
  }

  pause() {
    window.clearTimeout(this.playTimer);
    this.playTimer = NO_TIMER;
    byId("play").setAttribute("aria-pressed", "false");
  }

  /** @param {number} steps How far to move in the list of speeds. Negative is slower. */
  changeSpeed(steps) {
    const fastest = this.speed.length - 1;
    this.speed.selectedIndex = Math.max(0, Math.min(this.speed.selectedIndex + steps, fastest));
  }

  /** Shows what the address asks for, as in #turn=57&seat=1. The defaults are turn 0 and the truth. */
  followAddress() {
    const parameters = new URLSearchParams(location.hash.slice(1));
    const viewpoint = this.viewpoints.find((candidate) => String(candidate) === parameters.get("seat"));
    const turn = Number.parseInt(parameters.get("turn") ?? "", 10);
    this.showViewpoint(viewpoint ?? null);
    this.seek(Number.isNaN(turn) ? 0 : turn);
  }

  updateAddress() {
    let address = `#turn=${this.turn}`;
    if (this.viewpoint !== null) {
      address += `&seat=${this.viewpoint}`;
    }
    window.clearTimeout(this.addressTimer);
    this.addressTimer = NO_TIMER;
    history.replaceState(null, "", address);
  }

  async copyLink() {
    this.pause();
    this.updateAddress();
    try {
      await navigator.clipboard.writeText(location.href);
      byId("copied").replaceChildren("Copied");
    } catch {
      // A page that comes over plain HTTP from another machine has no clipboard.
      byId("copied").replaceChildren("Copy it from the address bar");
    }
  }
}
