// Connects the page's buttons, the keyboard and the address bar to the viewer.
import { byId } from "./dom.js";

/** @import { Viewer } from "./viewer.js" */

/** How many turns an arrow key steps while Shift is held. */
const LONG_STEP = 10;

/** @param {Viewer} viewer */
export function connectControls(viewer) {
  byId("first").addEventListener("click", () => viewer.seek(0));
  byId("back").addEventListener("click", () => viewer.step(-1));
  byId("play").addEventListener("click", () => viewer.togglePlay());
  byId("forward").addEventListener("click", () => viewer.step(1));
  byId("last").addEventListener("click", () => viewer.seek(viewer.lastTurn));
  byId("link").addEventListener("click", () => viewer.copyLink());
  viewer.scrubber.addEventListener("input", () => viewer.seek(viewer.scrubber.valueAsNumber));
  for (const link of document.querySelectorAll("#failures a")) {
    link.addEventListener("click", showFailure);
  }
  document.addEventListener("keydown", (event) => handleKey(viewer, event));
  window.addEventListener("hashchange", () => viewer.followAddress());
}

/** Brings the details into sight, once the link has led to its turn and so given them their height. */
function showFailure() {
  const scroll = () => byId("heading").scrollIntoView({ block: "center" });
  window.requestAnimationFrame(() => window.setTimeout(scroll));
}

/**
 * @param {Viewer} viewer
 * @param {KeyboardEvent} event
 */
function handleKey(viewer, event) {
  const isBrowserShortcut = event.ctrlKey || event.metaKey || event.altKey;
  if (isBrowserShortcut || belongsToFocus(event)) {
    return;
  }
  const turns = event.shiftKey ? LONG_STEP : 1;
  /** @type {Record<string, (() => void) | undefined>} */
  const actions = {
    " ": () => viewer.togglePlay(),
    arrowleft: () => viewer.step(-turns),
    arrowright: () => viewer.step(turns),
    home: () => viewer.seek(0),
    end: () => viewer.seek(viewer.lastTurn),
    n: () => viewer.seekNextMark(),
    p: () => viewer.seekPreviousMark(),
    v: () => viewer.showNextViewpoint(),
    "+": () => viewer.changeSpeed(1),
    "-": () => viewer.changeSpeed(-1),
  };
  const action = actions[event.key.toLowerCase()];
  if (action !== undefined) {
    event.preventDefault();
    action();
  }
}

/**
 * Reports whether the focused element has its own use for a key.
 * @param {KeyboardEvent} event
 * @returns {boolean}
 */
function belongsToFocus({ key, target }) {
  if (!(target instanceof Element)) {
    return false;
  }
  const isInText = target.closest("#details, #players") !== null;
  const isInList = target.matches("select");
  switch (key) {
    case " ":
      // A mark has the focus only because it was clicked, and pressing it again would do nothing.
      return isInText || isInList || target.matches("button:not(.marks *), summary, [type=checkbox]");
    case "Home":
    case "End":
      return isInText || isInList;
    default:
      return false;
  }
}
