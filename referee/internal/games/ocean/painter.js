// Draws Ocean of Code. The parts are in the folder painter, where picture.d.ts describes the data.
import { svg } from "../../show/viewer/web/dom.js";
import { effectCaptions, effectShape } from "./painter/effects.js";
import { cellCentre, SEA_SIZE } from "./painter/geometry.js";
import { guesses } from "./painter/guesses.js";
import { mapShapes } from "./painter/map.js";
import { gaugesOf, legendOf } from "./painter/panels.js";
import { moveSubmarine, submarineShape, trailAndMines } from "./painter/submarines.js";

/** @import { Canvas } from "../../show/viewer/web/types.js" */
/** @import { Picture, Setting } from "./painter/picture.js" */

/** The room for the coordinates, above the sea and to its left. */
const AXIS_MARGIN = 0.6;
/** The room on the other two sides, for lines that are drawn along the edge. */
const EDGE_MARGIN = 0.05;

/**
 * Draws the map, and returns the function that draws one picture over it.
 * @param {Canvas} canvas
 * @param {Setting} setting
 * @returns {(picture: Picture) => void}
 */
export function paint({ board, legend, panels, overlay }, setting) {
  const lowerLayer = svg("g");
  // The submarines' shapes are kept from turn to turn, so that CSS can animate their moves.
  const submarines = panels.map((_, seat) => submarineShape(seat));
  const captionLayer = svg("g");

  const side = AXIS_MARGIN + SEA_SIZE + EDGE_MARGIN;
  board.setAttribute("viewBox", `${-AXIS_MARGIN} ${-AXIS_MARGIN} ${side} ${side}`);
  const layers = [...mapShapes(setting.map), lowerLayer, overlay(cellCentre), ...submarines, captionLayer];
  board.append(svg("g", { class: "board" }, ...layers));

  return ({ subs, effects = [] }) => {
    lowerLayer.replaceChildren(...subs.map(guesses), ...subs.map(trailAndMines), ...effects.map(effectShape));
    captionLayer.replaceChildren(...effectCaptions(effects));
    for (const [seat, submarine] of subs.entries()) {
      moveSubmarine(submarines[seat], subs, seat);
      panels[seat].replaceChildren(gaugesOf(submarine, setting));
    }
    legend.replaceChildren(...legendOf(subs, setting));
  };
}
