// What this device has chosen: the menu's switches, and a choice such as a brush.

import { keepAwake } from "./awake.js";
import { dialog } from "./dialogs.js";
import { device } from "./storage.js";

const { body } = document;
const CYCLES = { rotation: 4, zoom: 3 };
const EVERY_TABLE = ["chime", "buzz", "awake"];
const DEFAULTS = { awake: Number("wakeLock" in navigator) };
const chosen = new Map();
let sound = null;

const keyOf = (name) => (EVERY_TABLE.includes(name) ? name : `${name} ${body.dataset.table}`);
export const setting = (name) => device.load(keyOf(name), DEFAULTS[name] ?? 0);
export const keepSetting = (name, value) => device.save(keyOf(name), value);

export function choice(name) {
  return chosen.get(name) ?? document.querySelector(`[data-choose="${name}"]`)?.dataset.default;
}

export function makeChoice(name, value) {
  chosen.set(name, value);
  paintChoices();
  document.dispatchEvent(new Event("chosen"));
}

export function paintChoices() {
  for (const button of document.querySelectorAll("[data-choose] [data-value]")) {
    button.setAttribute("aria-pressed", button.dataset.value === choice(button.parentElement.dataset.choose));
  }
}

function paintSettings() {
  body.toggleAttribute("data-ui-plain", Boolean(setting("plain")));
  for (const name in CYCLES) body.setAttribute(`data-ui-${name}`, setting(name));
  for (const toggle of document.querySelectorAll("[data-toggle]")) {
    toggle.setAttribute("aria-pressed", Boolean(setting(toggle.dataset.toggle)));
  }
}

/** It has become this phone's turn. */
export function nudge() {
  if (setting("buzz")) navigator.vibrate?.([90, 60, 90]);
  if (!setting("chime") || !sound) return;
  // iOS leaves it interrupted after the screen was locked.
  sound.resume();
  const tone = new OscillatorNode(sound, { frequency: 880 });
  const volume = new GainNode(sound, { gain: 0.2 });
  volume.gain.setTargetAtTime(0, sound.currentTime + 0.05, 0.15);
  tone.connect(volume).connect(sound.destination);
  tone.start();
  tone.stop(sound.currentTime + 1);
}

document.addEventListener("click", ({ target, isTrusted }) => {
  const button = target.closest("button");
  const { toggle, cycle, value } = button?.dataset ?? {};
  if (toggle) keepSetting(toggle, setting(toggle) ? 0 : 1);
  if (cycle) keepSetting(cycle, (setting(cycle) + 1) % CYCLES[cycle]);
  // A browser lets a page make sound only once it has been touched.
  if (setting("chime") && isTrusted) {
    sound ??= new AudioContext();
    sound.resume();
  }
  if (["chime", "buzz"].includes(toggle) && setting(toggle)) nudge();
  keepAwake(setting("awake"));
  if (value !== undefined) makeChoice(button.parentElement.dataset.choose, value);
  if (!toggle && !cycle) return;
  if (cycle || toggle === "plain") dialog.close();
  paintSettings();
  document.dispatchEvent(new Event("settings"));
});

document.addEventListener("visibilitychange", () => keepAwake(setting("awake")));
dialog.addEventListener("filled", paintSettings);
paintSettings();
keepAwake(setting("awake"));
