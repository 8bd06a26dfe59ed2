// Keeps the page of an arena or a tuning run up to date. It asks for the page again only once something has changed.

import { isReaderBusy, swapLiveParts } from "./swap.js";

const shortestPauseMS = 1000;
// The server gets this many times as long to rest as it took for the page, so that a slow page leaves the games a core.
const restFactor = 10;

/**
 * @param {string} address
 * @returns {Promise<string>}
 */
async function fetchText(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`status ${response.status}`);
  return response.text();
}

/** @returns {Promise<void>} */
async function update() {
  const revision = await fetchText("/revision");
  if (revision === document.querySelector("main")?.dataset.revision) return;
  const page = new DOMParser().parseFromString(await fetchText(location.href), "text/html");
  if (isReaderBusy()) return;

  const scrolled = [...document.querySelectorAll(".wide")].map((card) => ({ id: card.id, left: card.scrollLeft }));
  swapLiveParts(page);
  for (const { id, left } of scrolled) document.getElementById(id)?.scrollTo({ left });
}

/** @returns {Promise<void>} */
async function watch() {
  const start = performance.now();
  let hasFailed = false;
  try {
    if (!document.hidden) await update();
  } catch {
    hasFailed = true;
  }
  document.getElementById("stale")?.toggleAttribute("hidden", !hasFailed);
  setTimeout(watch, Math.max(shortestPauseMS, restFactor * (performance.now() - start)));
}

setTimeout(watch, shortestPauseMS);
