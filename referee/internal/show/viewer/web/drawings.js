// The shapes of a bot's own drawings. They take their colour from the group that they are put in.
import { svg } from "./dom.js";
import { compareBelief } from "./thoughts.js";

/** @import { Belief, CentreOf, Drawing } from "./types.js" */

const HEAT_RADIUS = 0.46;
const FAINTEST_HEAT = 0.08;
const STRONGEST_HEAT = 0.75;
const RING_RADIUS = 0.38;
const BELIEF_RADIUS = 0.13;

/**
 * Returns the shapes of one layer, with the heat map lowest and the labels on top.
 * @param {Drawing[]} drawings
 * @param {CentreOf} centreOf
 * @returns {SVGElement[]}
 */
export function layerShapes(drawings, centreOf) {
  /** @type {(shape: Drawing["shape"]) => Drawing[]} */
  const all = (shape) => drawings.filter((drawing) => drawing.shape === shape);
  const paths = all("path").map(({ cells }) => {
    const points = cells.map((cell) => centreOf(cell).join(",")).join(" ");
    return svg("polyline", { class: "drawn-path", points });
  });
  const marked = all("mark").flatMap(({ cells }) => cells);
  const rings = marked.map((cell) => disc("drawn-mark", cell, RING_RADIUS, centreOf));
  const labels = all("label").map(({ cells, text = "" }) => {
    const [x, y] = centreOf(cells[0]);
    return svg("text", { class: "drawn-label", x, y }, text);
  });
  return [...heatShapes(all("heat"), centreOf), ...paths, ...rings, ...labels];
}

/**
 * All of a layer's heat in a turn has one scale, from 0 or its lowest value to its highest.
 * @param {Drawing[]} drawings
 * @param {CentreOf} centreOf
 * @returns {SVGElement[]}
 */
function heatShapes(drawings, centreOf) {
  const cells = drawings.flatMap((drawing) => drawing.cells);
  const values = drawings.flatMap((drawing) => drawing.values ?? []);
  const lowest = Math.min(0, ...values);
  const range = Math.max(...values) - lowest;
  return cells.map((cell, i) => {
    const strength = range === 0 ? 0 : (values[i] - lowest) / range;
    const shape = disc("drawn-heat", cell, HEAT_RADIUS, centreOf);
    shape.setAttribute("opacity", String(FAINTEST_HEAT + strength * (STRONGEST_HEAT - FAINTEST_HEAT)));
    shape.append(svg("title", {}, String(values[i])));
    return shape;
  });
}

/**
 * @param {Belief} belief
 * @param {CentreOf} centreOf
 * @returns {SVGElement[]}
 */
export function beliefShapes(belief, centreOf) {
  const { both, bot, tracker } = compareBelief(belief);
  return [
    ...both.map((cell) => disc("believed-by-both", cell, BELIEF_RADIUS, centreOf)),
    ...bot.map((cell) => disc("believed-by-bot", cell, BELIEF_RADIUS, centreOf)),
    ...tracker.map((cell) => {
      const [x, y] = centreOf(cell);
      const cross = `M${x - 0.14} ${y - 0.14}l.28.28m0-.28l-.28.28`;
      return svg("path", { class: "believed-by-tracker", "data-cell": cell, d: cross });
    }),
  ];
}

/** @type {(className: string, cell: number, radius: number, centreOf: CentreOf) => SVGElement} */
function disc(className, cell, radius, centreOf) {
  const [cx, cy] = centreOf(cell);
  return svg("circle", { class: className, "data-cell": cell, cx, cy, r: radius });
}
