// Small courtesies that the dungeon adds to a phone.

import { dialog, openDialog } from "../js/dialogs.js";
import { holdAll } from "../js/guard.js";
import { facts } from "../js/parts.js";

const DESCRIBING = 40_000;
const LONG_BREAK = 6 * 3600 * 1000;

// The turn passes as soon as a room is entered. While this phone describes that room, the buttons
// under the map stay with it, even if the next player has gone on to another.
let entered = null;

document.addEventListener("click", ({ target }) => {
  const explored = target.closest("#explore") && document.querySelector(".room[data-focus]");
  const room = explored || target.closest(".room.lit");
  if (room) entered = room.matches(".dark") ? { name: room.dataset.to ?? room.getAttribute("aria-label") } : null;
  if (entered && (room || target.closest("#survey"))) entered.until = Date.now() + DESCRIBING;
});

function paintSurvey(guarded) {
  const survey = document.querySelector("#survey[data-room]");
  if (!survey) return;
  const known = () => [...document.querySelectorAll(".room:not(.dark)")].map((room) => room.getAttribute("aria-label"));
  const ours = Date.now() < entered?.until && known().includes(entered.name);
  const name = ours ? entered.name : survey.dataset.room;
  const [open, addRoom, addPoint] = survey.children;
  if (guarded && name !== survey.dataset.uiRoom) holdAll([open, addRoom, addPoint]);
  survey.dataset.uiRoom = open.querySelector("bdi").textContent = name;
  survey.toggleAttribute("data-ui-asking", ours || "fresh" in survey.dataset);
  open.dataset.with = addPoint.dataset.with = JSON.stringify({ at: name });
  addRoom.dataset.with = JSON.stringify({ next_to: name });
}

document.addEventListener("panel", ({ detail }) => paintSurvey(!detail.own));
paintSurvey(false);

// A dialog that stays open after a renaming goes on under the new name.
document.addEventListener("recorded", ({ detail: { type, name, to } }) => {
  if (type !== "rename") return;
  const title = document.getElementById("dialog-title");
  if (title.textContent === name) title.textContent = to;
  for (const each of dialog.querySelectorAll("[data-with], [data-act]")) {
    for (const key of ["with", "act"].filter((key) => key in each.dataset)) {
      const renamed = (field, value) => (value === name && field !== "type" && field !== "player" ? to : value);
      each.dataset[key] = JSON.stringify(JSON.parse(each.dataset[key]), renamed);
    }
  }
});

// A table that comes back after a break is shown where it left off, once in each tab.
if (
  document.body.matches(".play") &&
  Date.now() - facts.time * 1000 > LONG_BREAK &&
  history.state?.shown !== facts.time
) {
  history.replaceState({ shown: facts.time }, "");
  if (dialog.hasAttribute("aria-busy"))
    dialog.addEventListener("close", () => openDialog("forms/journal"), { once: true });
  else openDialog("forms/journal");
}
