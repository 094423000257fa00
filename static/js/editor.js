// The sheet editor: spare rows, options that follow the names typed above them, the preview and the draft.

import { dropDraft, keepDraft } from "./drafts.js";

const form = document.getElementById("sheet");
const saveDraft = keepDraft(form, document.getElementById("editor"));

function edited() {
  for (const option of form.querySelectorAll("[data-names]")) {
    const name = form.elements[option.dataset.names].value.trim();
    option.textContent = option.dataset.words + (name || "(removed)");
    option.hidden = !name;
    option.disabled = !name && !option.selected;
  }
  for (const rows of form.querySelectorAll(".rows")) {
    rows.querySelector("[data-add]").hidden = !rows.querySelector("[data-row][hidden]");
  }
  document.getElementById("preview").dispatchEvent(new Event("edited"));
}

function changed() {
  edited();
  saveDraft();
}

form.addEventListener("click", ({ target }) => {
  if (target.closest("[data-add]")) {
    const row = target.closest(".rows").querySelector("[data-row][hidden]");
    row.hidden = false;
    row.querySelector("label input").focus();
  } else if (target.closest("[data-remove]")) {
    const row = target.closest("[data-row]");
    for (const input of row.querySelectorAll("input:not([type=checkbox], [name$=_value])")) input.value = "";
    row.hidden = true;
  } else return;
  changed();
});

// A phone's "Go" key would save the sheet halfway through.
form.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("input")) event.preventDefault();
});
form.addEventListener("input", edited);
document.addEventListener("htmx:after:swap", ({ detail }) => detail.ctx?.target?.id === "editor" && changed());
document.getElementById("starts")?.addEventListener("click", dropDraft);
edited();
