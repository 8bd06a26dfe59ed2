// The panel of one SubSim player: its score, and a table of its submarines.
import { html } from "../../show/viewer/web/dom.js";

/** @import { SubSimFleet, SubSimSub } from "./picture.js" */

/** The columns of a fleet's table. */
const SUBSIM_COLUMNS = [
  { label: "sub", title: "Submarine" },
  { label: "shld", title: "Shields" },
  { label: "reac", title: "Reactor damage" },
  { label: "son", title: "Sonar charge" },
  { label: "torp", title: "Torpedo charge" },
  { label: "mine", title: "Mine charge" },
  { label: "spr", title: "Sprint charge" },
];

/** @type {(fleet: SubSimFleet | undefined) => HTMLElement[]} */
export function subSimPanel(fleet) {
  if (fleet === undefined) {
    return [html("p", { class: "muted" }, "Hidden from this seat")];
  }
  const score = html("p", { "data-gauge": "score" }, fleet.removed ? "Removed" : `Score ${fleet.score}`);
  const heading = html("tr", {}, ...SUBSIM_COLUMNS.map(({ label, title }) => html("th", { title }, label)));
  const table = html("table", {}, heading, ...fleet.subs.map(subSimRow));
  return [score, html("div", { class: "fleet" }, table)];
}

/** @type {(sub: SubSimSub, id: number) => HTMLElement} */
function subSimRow({ shields, reactor = 0, charges, sunk }, id) {
  const name = html("th", {}, String(id));
  if (sunk) {
    return html("tr", {}, name, html("td", { colspan: SUBSIM_COLUMNS.length - 1, class: "muted" }, "sunk"));
  }
  const numbers = [shields, reactor, ...charges];
  return html("tr", {}, name, ...numbers.map((number) => html("td", {}, String(number))));
}
