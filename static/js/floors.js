// A map is shown a floor at a time: that of the turn, until this phone picks another.

import { facts } from "./parts.js";
import { choice, makeChoice } from "./settings.js";

let followed = null;

function paintFloors() {
  const maps = [...document.querySelectorAll("[data-floor]")];
  const away = (map) => map.dataset.floor !== choice("floor");
  const changed = maps.filter((map) => map.hasAttribute("data-ui-away") !== away(map));
  for (const map of changed) map.toggleAttribute("data-ui-away", away(map));
  if (!changed.length) return;
  document.querySelector('#floors [aria-pressed="true"]')?.scrollIntoView({ block: "nearest" });
  document.dispatchEvent(new Event("settings"));
}

function followTurn() {
  const now = `${facts.turns} ${document.getElementById("floors").dataset.default}`;
  const stays =
    now === followed &&
    [...document.querySelectorAll("[data-floor]")].some((map) => map.dataset.floor === choice("floor"));
  followed = now;
  if (stays) paintFloors();
  else makeChoice("floor", undefined);
}

document.addEventListener("click", ({ target }) => {
  const stairs = target.closest("[data-leads-to]");
  if (stairs) makeChoice("floor", stairs.dataset.leadsTo);
});
document.addEventListener("chosen", paintFloors);
document.addEventListener("panel", followTurn);
followTurn();
