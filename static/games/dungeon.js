// What the dungeon adds to a phone: the "What happened?" form, and two small courtesies.

import { openDialog } from "../js/dialogs.js";
import { fieldsOf } from "../js/taps.js";

const DESCRIBING = 40_000;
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

// The turn passes as soon as a room is entered. While this phone describes that room, the buttons
// under the map stay with it, even if the next player has gone on to another.
let entered = null;

document.addEventListener("click", ({ target }) => {
  const explored = target.closest("#explore") && document.querySelector(".room[data-focus]");
  const room = explored || target.closest(".room.lit");
  if (room) entered = room.matches(".dark") ? { name: room.getAttribute("aria-label") } : null;
  if (entered && (room || target.closest("#survey"))) entered.until = Date.now() + DESCRIBING;
});

document.addEventListener("panel", () => {
  const survey = document.getElementById("survey");
  const known = [...document.querySelectorAll(".room:not(.dark)")].map((room) => room.getAttribute("aria-label"));
  if (!survey || !known.includes(entered?.name) || Date.now() > entered.until) return;
  const [open, addRoom, addPoint] = survey.children;
  survey.classList.add("asking");
  open.querySelector("bdi").textContent = entered.name;
  open.dataset.with = JSON.stringify({ at: entered.name });
  addRoom.dataset.act = JSON.stringify({ type: "reveal", next_to: entered.name });
  addPoint.dataset.act = JSON.stringify({ type: "add_poi", at: entered.name });
});

// A table that comes back after a break is shown where it left off, once in each tab.
const since = document.querySelector(".play #journal")?.dataset.since;
if (Date.now() - Date.parse(since) > LONG_BREAK && history.state?.shown !== since) {
  history.replaceState({ shown: since }, "");
  openDialog("forms/journal");
}
