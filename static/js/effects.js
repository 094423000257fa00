// "What happened?": the one form for a list of effects, whether it records an entry or mends one.

import { fieldsOf } from "./page.js";
import { readSum } from "./sums.js";

function effectsIn(form) {
  return [...form.querySelectorAll("[data-effects]")]
    .flatMap((row) => JSON.parse(row.dataset.effects).map((each) => ({ ...each, ...fieldsOf(row, "data-field") })))
    .filter((effect) => effect.type !== "adjust" || effect.by);
}

document.addEventListener("compose", ({ target: form, detail: action }) => {
  if (form.matches(".happened")) action.then = effectsIn(form);
});

/** In a mend, they are listed under the entry's action, or else are the replacement themselves. */
function fillInMend({ target: form }) {
  if (!form.matches("[data-mends]")) return;
  const [head, then] = [form.querySelector("[data-head]"), effectsIn(form)];
  form.elements.with.value = JSON.stringify(
    head ? [{ ...JSON.parse(head.dataset.head), ...fieldsOf(head, "data-field"), then }] : then
  );
}

document.addEventListener("submit", fillInMend, true);

document.addEventListener("click", ({ target }) => {
  const button = target.closest(".happened button");
  if (!button) return;
  const row = button.closest("[data-effects]");
  if (button.matches("[data-step]")) {
    const input = row.querySelector("input");
    input.value = (readSum(input.value).value ?? 0) + Number(button.dataset.step);
  } else if (button.matches("[data-add-effect]")) {
    const list = button.form.querySelector(".effects");
    list.append(button.querySelector("template").content.cloneNode(true));
    for (const each of [button.parentElement, list.lastElementChild]) each.scrollIntoView({ block: "nearest" });
  } else if (button.matches("[data-again]")) {
    for (const [name, value] of Object.entries(JSON.parse(button.dataset.again))) {
      const field = row.querySelector(`[data-field="${name}"]`);
      field[field.type === "checkbox" ? "checked" : "value"] = value ?? "";
    }
  } else if (button.matches("[data-remove]")) row.remove();
});
