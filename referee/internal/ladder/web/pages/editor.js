// The form that submits a bot. What its editor shows is what is sent.

import { loadDraft, saveDraft } from "./draft.js";
import { ask, warn } from "./offline.js";

const maxSourceBytes = 1 << 20;
const indent = "    ";

const form = /** @type {HTMLFormElement} */ (document.getElementById("editor"));
const source = /** @type {HTMLTextAreaElement} */ (form.source);
const language = /** @type {HTMLSelectElement} */ (form.language);
const fileChooser = /** @type {HTMLInputElement} */ (form.file);
const gutter = /** @type {HTMLElement} */ (form.querySelector(".editor pre"));
const remark = /** @type {HTMLElement} */ (document.getElementById("remark"));
const draftName = `source for ${form.dataset.entrant}`;

/** @returns {Record<string, string>} */
function currentDraft() {
  return { source: source.value, language: language.value, filename: form.filename.value, query: location.search };
}

/**
 * @param {Record<string, string>} draft
 * @returns {void}
 */
function showDraft(draft) {
  source.value = draft.source;
  language.value = draft.language;
  form.filename.value = draft.filename;
  fileChooser.value = "";
  numberLines();
  saveDraft(draftName, currentDraft());
}

/**
 * Says what has happened to the editor's text.
 * @param {string} text
 * @param {{label: string, draft: Record<string, string>}} [offer] is another text that a button puts there.
 * @returns {void}
 */
function showRemark(text, offer) {
  remark.replaceChildren(`${text} `);
  remark.hidden = false;
  if (!offer) return;
  const button = document.createElement("button");
  button.type = "button";
  button.textContent = offer.label;
  button.addEventListener("click", () => {
    showDraft(offer.draft);
    remark.hidden = true;
  });
  remark.append(button);
}

/**
 * Brings back edits that were left unsent. It only offers them if the reader has since asked for another source.
 * @returns {void}
 */
function recoverDraft() {
  const served = currentDraft();
  const unsent = loadDraft(draftName);
  if (document.getElementById("problem")) {
    saveDraft(draftName, served);
    return;
  }
  if (!unsent?.source || unsent.source === served.source) return;
  if (served.source !== "" && unsent.query !== served.query) {
    showRemark("You have other edits that you did not submit.", { label: "Open those instead", draft: unsent });
    return;
  }
  showDraft(unsent);
  showRemark("These are the edits that you did not submit.", { label: "Discard them", draft: served });
}

/** @returns {void} */
function numberLines() {
  const count = source.value.split("\n").length;
  gutter.textContent = Array.from({ length: count }, (_, index) => index + 1).join("\n");
  gutter.scrollTop = source.scrollTop;
}

/**
 * @param {string} filename
 * @returns {string | undefined}
 */
function languageOf(filename) {
  const extension = filename.slice(filename.lastIndexOf(".")).toLowerCase();
  return [...language.options].find((choice) => choice.dataset.extensions?.split(" ").includes(extension))?.value;
}

/**
 * @param {File} file
 * @returns {Promise<string | null>} null for a file that is too large, or is not UTF-8 text.
 */
async function readText(file) {
  if (file.size > maxSourceBytes) return null;
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
    return text.includes("\0") ? null : text;
  } catch {
    return null;
  }
}

/**
 * Moves a chosen file into the editor. One that cannot be shown stays chosen, for the server to read or to refuse.
 * @returns {Promise<void>}
 */
async function loadFile() {
  const file = fileChooser.files?.[0];
  if (!file) return;
  const before = currentDraft();
  const undo = before.source === "" ? undefined : { label: "Undo", draft: before };
  const fileLanguage = languageOf(file.name);
  const text = await readText(file);
  if (text !== null) {
    showDraft({ source: text, language: fileLanguage ?? before.language, filename: file.name });
    showRemark(`The editor now has ${file.name}.`, undo);
  } else if (fileLanguage) {
    source.value = "";
    language.value = fileLanguage;
    numberLines();
    showRemark(`${file.name} cannot be shown here, and will be sent as it is. Typing in the editor drops it.`, undo);
  } else {
    fileChooser.value = "";
    showRemark(`${file.name} is no source file, and was not loaded.`);
  }
}

/** @returns {void} */
function enableIndenting() {
  let isLeaving = false;
  source.addEventListener("keydown", (event) => {
    const wasLeaving = isLeaving;
    isLeaving = event.key === "Escape";
    if (event.key !== "Tab" || event.shiftKey || wasLeaving) return;
    event.preventDefault();
    const text = /^\t/m.test(source.value) ? "\t" : indent;
    source.selectionEnd = source.selectionStart;
    // This is the only way to insert text that Ctrl-Z can undo.
    document.execCommand("insertText", false, text);
  });
  document.getElementById("tab-hint")?.removeAttribute("hidden");
}

/**
 * Sends the form only if the server answers, since the browser's own error page would take the code away.
 * @returns {void}
 */
function checkServerBeforeSending() {
  let hasAnswered = false;
  form.addEventListener("submit", async (event) => {
    if (hasAnswered) return;
    event.preventDefault();
    if (!(await ask("/api/v1/status"))) {
      warn("The ladder does not answer, so nothing was submitted. Your code is still here: try again in a moment.");
      return;
    }
    saveDraft(draftName, null);
    hasAnswered = true;
    form.requestSubmit();
    hasAnswered = false;
  });
}

source.addEventListener("input", () => {
  fileChooser.value = "";
  numberLines();
  saveDraft(draftName, currentDraft());
});
source.addEventListener("scroll", () => {
  gutter.scrollTop = source.scrollTop;
});
fileChooser.addEventListener("change", loadFile);
// A browser that goes back fills the editor in again, with no input event.
addEventListener("pageshow", numberLines);
gutter.hidden = false;
numberLines();
recoverDraft();
enableIndenting();
checkServerBeforeSending();
