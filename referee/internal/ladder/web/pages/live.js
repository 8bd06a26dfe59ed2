// Keeps the parts of a page that are marked data-live up to date, by asking for the page again.

import { ask, warn } from "./offline.js";
import { isReaderBusy, swapLiveParts } from "./swap.js";
import { localiseTimes } from "./times.js";

const refreshIntervalMS = 2000;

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
  swapLiveParts(page);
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
