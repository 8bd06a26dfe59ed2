// Keeps the part of a page that is marked data-live up to date, by asking for the page again.

const pauseMS = 2000;

/** @returns {boolean} whether the reader has text selected, which an update would take away. */
function isSelecting() {
  return getSelection()?.isCollapsed === false;
}

/**
 * @param {Element} live
 * @returns {Promise<void>}
 */
async function refresh(live) {
  const response = await fetch(location.href);
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html").querySelector("main");
  if (!response.ok || !fresh || fresh.isEqualNode(live)) return;
  const focused = live.contains(document.activeElement) ? document.activeElement?.getAttribute("href") : null;
  live.replaceWith(fresh);
  if (focused) [...fresh.querySelectorAll("a")].find((link) => link.getAttribute("href") === focused)?.focus({ preventScroll: true });
}

/** @returns {Promise<void>} */
async function follow() {
  const live = document.querySelector("[data-live]");
  if (!live) return;
  // If the server is away, the next round tries again.
  if (!document.hidden && !isSelecting()) await refresh(live).catch(() => {});
  setTimeout(follow, pauseMS);
}

setTimeout(follow, pauseMS);
