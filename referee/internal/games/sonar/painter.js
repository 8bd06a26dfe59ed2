// Draws Sonar. The unit is the distance between neighbouring cells. The data comes from stage.go.
// The page joins all its modules into one script, so the top-level names in this folder start with the game's.
import { gauge, html, svg } from "../../show/viewer/web/dom.js";
import { legendItem } from "../../show/viewer/web/shapes.js";
import { sonarMarks, sonarWound } from "./marks.js";
import { sonarHexagon, SonarSea } from "./sea.js";

/** @import { SonarPicture, SonarSetting, SonarSub } from "./picture.js" */

/** @type {import("../../show/viewer/web/types.js").Painter} */
export function paint({ board, legend, panels, overlay }, /** @type {SonarSetting} */ setting) {
  const sea = new SonarSea(setting);
  const marks = svg("g", { "pointer-events": "none" });
  const botDrawings = overlay((cell) => sea.centreOf(cell));
  board.setAttribute("viewBox", sea.viewBox());
  board.append(svg("g", { class: "board" }, ...sea.drawCells(), sea.drawLabels(), botDrawings, marks));
  board.closest("main")?.classList.add("broad");
  legend.append(...sonarLegend());

  return (/** @type {SonarPicture} */ picture) => {
    marks.replaceChildren(...sonarMarks(sea, picture));
    panels.forEach((panel, seat) => {
      const fleet = picture.subs.filter((sub) => sub.seat === seat);
      const isOut = picture.out?.includes(seat);
      panel.replaceChildren(isOut ? html("p", { class: "fault" }, "Out of the game") : sonarPanel(sea, fleet));
    });
  };
}

/** @type {() => HTMLElement[]} */
function sonarLegend() {
  const miss = svg("g", { class: "reading" }, svg("circle", { cx: 0.5, cy: 0.5, r: 0.33 }));
  const ring = svg("path", { class: "ring", d: sonarHexagon([0, 0]), transform: "translate(.5 .5) scale(.68)" });
  return [
    legendItem(0, sonarWound([0.5, 0.5]), "damaged segment"),
    legendItem(0, miss, "miss, with the distance to the nearest submarine"),
    legendItem(0, ring, "cells at that distance"),
  ];
}

/**
 * Shows a gauge of undamaged segments for each submarine, which goes by the cell of its bow.
 * @type {(sea: SonarSea, fleet: SonarSub[]) => HTMLElement}
 */
function sonarPanel(sea, fleet) {
  if (fleet.length === 0) {
    return html("p", { class: "muted" }, "None in sight");
  }
  const gauges = fleet.flatMap(({ cells, damaged }) => {
    const undamaged = damaged.filter((isDamaged) => !isDamaged).length;
    return gauge(sea.names[cells[0]], undamaged, cells.length, true);
  });
  return html("div", { class: "gauges fleet" }, ...gauges);
}
