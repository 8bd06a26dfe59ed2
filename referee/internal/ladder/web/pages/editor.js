// The form that submits a bot. What its editor shows is what is sent.

import { ask, warn } from "./offline.js";

const maxSourceBytes = 1 << 20;
const indent = "    ";

const form = /** @type {HTMLFormElement} */ (document.getElementById("editor"));
const source = /** @type {HTMLTextAreaElement} */ (form.source);
const language = /** @type {HTMLSelectElement} */ (form.language);
const fileChooser = /** @type {HTMLInputElement} */ (form.file);
const gutter = /** @type {HTMLElement} */ (form.querySelector(".editor pre"));

/** @returns {void} */
function numberLines() {
  const count = source.value.split("\n").length;
  gutter.textContent = Array.from({ length: count }, (_, index) => index + 1).join("\n");
  gutter.scrollTop = source.scrollTop;
}

/**
 * @param {string} filename
 * @returns {void}
 */
function chooseLanguageOf(filename) {
  const extension = filename.slice(filename.lastIndexOf(".")).toLowerCase();
  const option = [...language.options].find((choice) => choice.dataset.extensions?.split(" ").includes(extension));
  language.value = option?.value ?? "";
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
  chooseLanguageOf(file.name);
  const text = await readText(file);
  source.value = text ?? "";
  if (text === null) {
    source.placeholder = `${file.name} cannot be shown here, and will be sent as it is. Typing here drops it.`;
  } else {
    form.filename.value = file.name;
    fileChooser.value = "";
  }
  numberLines();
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
    hasAnswered = true;
    form.requestSubmit();
    hasAnswered = false;
  });
}

source.addEventListener("input", () => {
  fileChooser.value = "";
  numberLines();
});
document.getElementById("begin")?.addEventListener("click", (event) => {
  // A starter must not take the place of what has been typed.
  if (event.target instanceof HTMLAnchorElement && source.value !== "") event.target.target = "_blank";
});
source.addEventListener("scroll", () => {
  gutter.scrollTop = source.scrollTop;
});
fileChooser.addEventListener("change", loadFile);
// A browser that goes back fills the editor in again, with no input event.
addEventListener("pageshow", numberLines);
gutter.hidden = false;
numberLines();
enableIndenting();
checkServerBeforeSending();
