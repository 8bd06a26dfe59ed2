// Keeps the parts of a page that are marked data-live up to date, by asking for the page again. Each has an ID.

import { ask, warn } from "./offline.js";
import { localiseTimes } from "./times.js";

const refreshIntervalMS = 2000;

/** @returns {boolean} whether an update would take away the reader's selection, or what they are clicking. */
function isReaderBusy() {
  return getSelection()?.isCollapsed === false || document.querySelector("a:active, button:active") !== null;
}

/**
 * Swaps in the new content. If a link or a button had the keyboard's focus, the same one gets it again.
 * @param {Element} stale
 * @param {Element} fresh
 * @returns {void}
 */
function replaceKeepingFocus(stale, fresh) {
  const focused = stale.contains(document.activeElement) ? document.activeElement : null;
  stale.replaceWith(fresh);
  if (!focused) return;

  const targetOf = (/** @type {Element} */ control) =>
    control.getAttribute("href") ?? control.closest("form")?.getAttribute("action");
  const controls = /** @type {NodeListOf<HTMLElement>} */ (fresh.querySelectorAll("a, button"));
  const same = [...controls].find((control) => targetOf(control) === targetOf(focused));
  same?.focus({ preventScroll: true });
}

/** @returns {Promise<void>} */
async function update() {
  const answer = await ask(location.href);
  if (!answer) {
    warn("The ladder does not answer, so this page may be out of date. It keeps trying.");
    return;
  }
  if (answer.response.redirected) {
    warn("You are not signed in any more, so this page is out of date.");
    return;
  }
  warn("");
  if (!answer.response.ok || isReaderBusy()) return;

  const page = new DOMParser().parseFromString(answer.text, "text/html");
  localiseTimes(page);
  for (const stale of document.querySelectorAll("[data-live]")) {
    const fresh = page.getElementById(stale.id);
    if (fresh && !fresh.isEqualNode(stale)) replaceKeepingFocus(stale, fresh);
  }
}

/**
 * Refreshes the page and sets the timer for the next round, as long as its main part has something live.
 * @returns {Promise<void>}
 */
async function refresh() {
  if (!document.querySelector("main[data-live], main [data-live]")) return;
  if (!document.hidden) await update();
  setTimeout(refresh, refreshIntervalMS);
}

localiseTimes(document);
setTimeout(refresh, refreshIntervalMS);
