// What the forms and buttons gain from a script. Every form works without it too.

import { loadDraft, saveDraft } from "./draft.js";

// A form that has been sent ignores its button for this long, in case the next page never comes.
const sendingMS = 10000;

/**
 * A double click would otherwise do a step twice, and hide the links or the token that the first one made.
 * @param {SubmitEvent} event
 * @returns {void}
 */
function sendOnce(event) {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (event.defaultPrevented || form.method !== "post") return;
  if (form.ariaBusy === "true") {
    event.preventDefault();
    return;
  }
  const allowAgain = () => form.removeAttribute("aria-busy");
  form.ariaBusy = "true";
  setTimeout(allowAgain, sendingMS);
  addEventListener("pageshow", allowAgain, { once: true });
}

/**
 * @param {string} selector finds buttons that are hidden, since they need a script.
 * @param {(button: HTMLElement) => void} act
 * @returns {void}
 */
function enableButtons(selector, act) {
  for (const button of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector))) {
    button.hidden = false;
    button.addEventListener("click", () => act(button));
  }
}

/**
 * @param {HTMLElement} button
 * @returns {Promise<void>}
 */
async function copy(button) {
  try {
    await navigator.clipboard.writeText(button.dataset.copy ?? "");
    button.textContent = "Copied";
  } catch {
    // A page on plain HTTP has no clipboard. The text is selected instead, for the reader to copy.
    const text = button.previousElementSibling;
    if (text) getSelection()?.selectAllChildren(text);
    button.textContent = "Selected";
  }
}

/**
 * Has the operator give the deadline in their own time zone, and not in UTC.
 * @returns {void}
 */
function useLocalDeadline() {
  const form = document.getElementById("deadline-form");
  if (!(form instanceof HTMLFormElement)) return;
  const zone = form.querySelector("[data-zone]");
  if (zone) zone.textContent = Intl.DateTimeFormat().resolvedOptions().timeZone;
  form.addEventListener("submit", () => {
    form.at.value = new Date(form.utc.value).toISOString();
  });
}

/**
 * Keeps a text area's text while other forms of its page are sent.
 * @param {HTMLTextAreaElement} area
 * @returns {void}
 */
function keepText(area) {
  area.value = loadDraft(area.name)?.text ?? area.value;
  area.addEventListener("input", () => saveDraft(area.name, { text: area.value }));
  area.form?.addEventListener("submit", () => saveDraft(area.name, null));
}

for (const area of document.querySelectorAll("textarea")) {
  if ("keep" in area.dataset) keepText(area);
}
document.addEventListener("submit", sendOnce);
enableButtons("[data-copy]", copy);
enableButtons("[data-print]", () => print());
enableButtons("[data-back]", () => history.back());
useLocalDeadline();
