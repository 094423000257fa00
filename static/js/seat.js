// What this device adds to the panel that everyone shares: its seat, its choices and its settings.

import { dialog } from "./dialogs.js";
import { load, save } from "./storage.js";

const { body } = document;
const { table, me, seat } = body.dataset;
const CYCLES = { rotation: 4, zoom: 3 };
const EVERY_TABLE = ["chime", "buzz"];
const opened = new Map();
const chosen = new Map();
let lastTurn = null;
let sound = null;

const settingKey = (name) => (EVERY_TABLE.includes(name) ? name : `${name} ${table}`);
const setting = (name) => load(settingKey(name), 0);

function paintSettings() {
  for (const name of ["plain", "seatless", "helping"]) {
    body.toggleAttribute(`data-ui-${name}`, Boolean(setting(name)));
  }
  for (const name in CYCLES) body.setAttribute(`data-ui-${name}`, setting(name));
  for (const toggle of dialog.querySelectorAll("[data-toggle]")) {
    toggle.setAttribute("aria-pressed", Boolean(setting(toggle.dataset.toggle)));
  }
}

/** What a chooser stands at: the last tap on it, else this phone's player, else its default. */
export function choice(name) {
  const chooser = document.querySelector(`#panel [data-choose="${name}"]`);
  const offered = [...(chooser?.querySelectorAll("[data-value]") ?? [])].map((b) => b.dataset.value);
  return [chosen.get(name), me, chooser?.dataset.default].find((value) => offered.includes(value));
}

export function usedChoice(name) {
  if (document.querySelector(`[data-choose="${name}"][data-once]`)) chosen.delete(name);
}

export function paintSeat() {
  const { turn } = document.getElementById("panel").dataset;
  const watching = body.matches(".display");
  const featured = watching ? null : me || turn;
  const everyone = !watching && (setting("plain") || (!featured && !document.getElementById("board")));
  for (const card of document.querySelectorAll(".player")) {
    const open = opened.get(card.id) ?? Boolean(everyone || card.id === featured);
    card.toggleAttribute("data-ui-open", open);
    card.toggleAttribute("data-ui-mine", card.id === featured && Boolean(me || !everyone));
    card.querySelector(".who").setAttribute("aria-expanded", open);
  }
  document.getElementById("shared")?.toggleAttribute("data-ui-open", !watching);
  document.getElementById(`seat-${seat}`)?.toggleAttribute("data-ui-mine", true);
  // Morphing may have turned a chooser's button into some other button.
  for (const button of document.querySelectorAll("#panel :is([data-value], [aria-pressed])")) {
    const name = button.closest("[data-choose]")?.dataset.choose;
    if (name) button.setAttribute("aria-pressed", button.dataset.value === choice(name));
    else button.removeAttribute("aria-pressed");
  }
  body.toggleAttribute("data-ui-my-turn", Boolean(turn) && turn === featured);
  if (me && turn === me && lastTurn !== null && lastTurn !== me) nudge();
  lastTurn = turn ?? null;
}

function nudge() {
  if (setting("buzz")) navigator.vibrate?.([90, 60, 90]);
  if (!setting("chime") || !sound) return;
  const tone = new OscillatorNode(sound, { frequency: 880 });
  const volume = new GainNode(sound, { gain: 0.2 });
  volume.gain.setTargetAtTime(0, sound.currentTime + 0.05, 0.15);
  tone.connect(volume).connect(sound.destination);
  tone.start();
  tone.stop(sound.currentTime + 1);
}

document.addEventListener("click", ({ target }) => {
  const { toggle, cycle, value } = target.closest("button")?.dataset ?? {};
  if (toggle) save(settingKey(toggle), setting(toggle) ? 0 : 1);
  if (cycle) save(settingKey(cycle), (setting(cycle) + 1) % CYCLES[cycle]);
  // A browser lets a page make sound only once it has been touched.
  if (setting("chime")) sound ??= new AudioContext();
  if (EVERY_TABLE.includes(toggle) && setting(toggle)) nudge();
  if (cycle || toggle === "plain") dialog.close();
  if (toggle === "plain") opened.clear();

  const chooser = target.closest("#panel [data-choose]");
  if (chooser && value) chosen.set(chooser.dataset.choose, value);
  const card = target.closest(".who")?.closest(".player");
  if (card) {
    // A card that is tapped twice goes back to following the seat and the turn.
    const open = !card.hasAttribute("data-ui-open");
    if (!opened.delete(card.id)) opened.set(card.id, open);
  }
  paintSettings();
  paintSeat();
  card?.scrollIntoView({ block: "nearest" });
});

dialog.addEventListener("filled", paintSettings);
paintSettings();
