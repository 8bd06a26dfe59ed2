// Keeps what has been typed and not sent, for as long as the browser's tab is open.

/**
 * @param {string} name
 * @returns {string} a key that no other person at this browser shares.
 */
function keyOf(name) {
  return `${document.getElementById("me")?.textContent}: ${name}`;
}

/**
 * @param {string} name
 * @returns {Record<string, string> | null}
 */
export function loadDraft(name) {
  try {
    return JSON.parse(sessionStorage.getItem(keyOf(name)) ?? "null");
  } catch {
    return null; // The browser allows no storage.
  }
}

/**
 * @param {string} name
 * @param {Record<string, string> | null} draft is null to forget the last.
 * @returns {void}
 */
export function saveDraft(name, draft) {
  try {
    sessionStorage.setItem(keyOf(name), JSON.stringify(draft));
  } catch {
    // The browser allows no storage, or has no room. The form still works.
  }
}
