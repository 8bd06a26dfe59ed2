// Replaces the parts of a page that are marked data-live. Each has an ID. The ladder's pages use this too.

/** @returns {boolean} whether an update would take away the reader's selection, or what they are clicking. */
export function isReaderBusy() {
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

/**
 * @param {Document} page is the same page, fetched again.
 * @returns {void}
 */
export function swapLiveParts(page) {
  for (const stale of document.querySelectorAll("[data-live]")) {
    const fresh = page.getElementById(stale.id);
    if (fresh && !fresh.isEqualNode(stale)) replaceKeepingFocus(stale, fresh);
  }
}
