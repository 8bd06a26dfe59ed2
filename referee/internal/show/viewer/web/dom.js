// Builds elements. They are only ever made of nodes and text, so nothing that a user wrote can become markup.

/** @import { Frame, View, Viewpoint } from "./types.js" */
/** @typedef {Record<string, string | number>} Attributes */
/** @typedef {Node | string} Child */

const SVG_NAMESPACE = "http://www.w3.org/2000/svg";
const ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
/** How many seat colours base.css defines. */
const SEAT_COLOURS = 4;
/** The hues of the next seats lie between those: olive, violet, teal and red. */
const FURTHER_HUES = [108, 295, 205, 25];
/** Each further round of seats turns those hues by this many degrees, which never brings one back. */
const HUE_SHIFT = 37;
/** A gauge with a larger range lets each pip stand for more than one unit. */
const MOST_PIPS = 12;

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 * @returns {E}
 */
function populate(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, String(value));
  }
  element.append(...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 * @returns {HTMLElement}
 */
export function html(tag, attributes = {}, ...children) {
  return populate(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 * @returns {SVGElement}
 */
export function svg(tag, attributes = {}, ...children) {
  return populate(document.createElementNS(SVG_NAMESPACE, tag), attributes, children);
}

/**
 * Returns an element that match.html is known to have.
 * @param {string} id
 * @returns {HTMLElement}
 */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {Frame} frame
 * @param {Viewpoint} viewpoint
 * @returns {View}
 */
export function viewOf(frame, viewpoint) {
  const index = viewpoint === null ? 0 : viewpoint + 1;
  return frame.views[index];
}

/**
 * Reports whether a point of view knows all about a seat.
 * @param {Viewpoint} viewpoint
 * @param {number} seat
 * @returns {boolean}
 */
export function sees(viewpoint, seat) {
  return viewpoint === null || viewpoint === seat;
}

/**
 * Returns what the viewer calls a seat: A to Z, and after those its number.
 * @param {number} seat
 * @returns {string}
 */
export function letterOf(seat) {
  return seat < ALPHABET.length ? ALPHABET[seat] : String(seat);
}

/**
 * Returns the CSS class that gives an element a seat's colour.
 * @param {number} seat
 * @returns {string}
 */
export function colourOf(seat) {
  return `seat-${seat}`;
}

/**
 * Defines the classes of the seats that base.css has no colour for.
 * @param {number} seats
 */
export function addSeatColours(seats) {
  const sheet = document.styleSheets[0];
  for (let further = 0; further < seats - SEAT_COLOURS; further++) {
    const round = Math.floor(further / FURTHER_HUES.length);
    const hue = FURTHER_HUES[further % FURTHER_HUES.length] + round * HUE_SHIFT;
    const colour = `oklch(var(--further-seat-lightness) 0.13 ${hue})`;
    sheet.insertRule(`.${colourOf(SEAT_COLOURS + further)} { --seat: ${colour}; }`, sheet.cssRules.length);
  }
}

/**
 * Returns the three elements that make one row of a grid of class "gauges": a name, a bar of pips and a number.
 * @param {string} name
 * @param {number | undefined} value Undefined if this point of view does not know it.
 * @param {number} most The value that fills the bar.
 * @param {boolean} strong Whether the lit pips take the seat's colour.
 * @returns {HTMLElement[]}
 */
export function gauge(name, value, most, strong) {
  const classes = ["pips"];
  if (strong) {
    classes.push("strong");
  }
  if (value === undefined) {
    classes.push("unknown");
  }
  return [
    html("span", {}, name),
    html("span", { class: classes.join(" ") }, ...pipsOf(value, most)),
    html("span", { "data-gauge": name }, String(value ?? "?")),
  ];
}

/**
 * @param {number | undefined} value
 * @param {number} most
 * @returns {HTMLElement[]}
 */
function pipsOf(value, most) {
  const count = Math.max(1, Math.min(most, MOST_PIPS));
  let lit = 0;
  if (value !== undefined) {
    // A device that needs no charges is always full.
    lit = most === 0 ? count : Math.ceil((value * count) / most);
  }
  return Array.from({ length: count }, (_, i) => html("i", { class: i < lit ? "on" : "" }));
}
