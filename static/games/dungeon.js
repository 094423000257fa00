// "What happened?": turns the form's rows into one action's list of effects.

import { openDialog } from "../js/dialogs.js";
import { fieldsOf } from "../js/taps.js";

const LONG_BREAK = 6 * 3600 * 1000;

document.addEventListener("compose", ({ target: form, detail: action }) => {
  if (!form.matches(".happened")) return;
  // A higher maximum comes first, so that healing in the same entry can reach it.
  const raisesCap = (effect) => effect.counter === "max_health" && effect.by > 0;
  const effects = [...form.querySelectorAll("[data-effects]")]
    .flatMap((row) => JSON.parse(row.dataset.effects).map((each) => ({ ...each, ...fieldsOf(row, "data-field") })))
    .filter((effect) => effect.type !== "adjust" || effect.by);
  action.then = [...effects.filter(raisesCap), ...effects.filter((effect) => !raisesCap(effect))];
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest(".happened button");
  if (!button) return;
  const row = button.closest("[data-effects]");
  if (button.matches("[data-step]")) {
    const input = row.querySelector("input");
    input.value = Number(input.value) + Number(button.dataset.step);
  } else if (button.matches("[data-add]")) {
    const list = button.form.querySelector(".effects");
    list.append(button.querySelector("template").content.cloneNode(true));
    list.lastElementChild.scrollIntoView({ block: "nearest" });
  } else if (button.matches("[data-again]")) {
    for (const [name, value] of Object.entries(JSON.parse(button.dataset.again))) {
      const field = row.querySelector(`[data-field="${name}"]`);
      field[field.type === "checkbox" ? "checked" : "value"] = value ?? "";
    }
  } else if (button.matches("[data-remove]")) row.remove();
});

// A table that comes back after a break is shown where it left off, once in each tab.
const since = document.querySelector(".play #journal")?.dataset.since;
if (Date.now() - Date.parse(since) > LONG_BREAK && history.state?.shown !== since) {
  history.replaceState({ shown: since }, "");
  openDialog("forms/journal");
}
