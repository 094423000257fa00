// Counters as this phone shows them: the server's value, plus the taps that are still on their way.

import { newId } from "./outbox.js";

const BURST = 2000;
let burst = null;

const keyOf = (player, counter) => `${player ?? ""} ${counter}`;

export function dialFor(player, counter) {
  const dials = document.querySelectorAll(`#${player ?? "shared"} .dial`);
  return [...dials].find((dial) => dial.dataset.counter === counter);
}

/** The value with waiting taps applied, each within the floor and cap as the server will. */
export function shownValue(dial, waiting) {
  // A missing floor or cap is written as None, which no comparison holds for.
  const [value, floor, cap] = dial.dataset.is.split(",").map(Number);
  const key = keyOf(dial.closest(".player")?.id, dial.dataset.counter);
  const mine = waiting.filter((tap) => tap.type === "adjust" && keyOf(tap.player, tap.counter) === key);
  const clamp = (n) => (n < floor ? floor : n > cap ? cap : n);
  return { value: mine.reduce((sum, tap) => clamp(sum + tap.by), value), pending: mine.length > 0 };
}

export function paintDials(waiting) {
  for (const dial of document.querySelectorAll("#panel .dial")) {
    const { value, pending } = shownValue(dial, waiting);
    dial.querySelector(".value b").textContent = String(value).replace("-", "−");
    dial.toggleAttribute("data-ui-pending", pending);
    const running = burst?.key === keyOf(dial.closest(".player")?.id, dial.dataset.counter);
    if (running) dial.querySelector(".value").dataset.uiTotal = burst.text;
    else delete dial.querySelector(".value").dataset.uiTotal;
  }
}

/** Quick taps on one counter share a burst, and show their running total until it ends. */
export function burstFor({ player, counter, by }, onEnd) {
  const key = keyOf(player, counter);
  clearTimeout(burst?.timer);
  if (burst?.key !== key) burst = { key, id: newId(), total: 0 };
  burst.total += by;
  burst.text = `${burst.total < 0 ? "−" : "+"}${Math.abs(burst.total)}`;
  burst.timer = setTimeout(() => {
    burst = null;
    onEnd();
  }, BURST);
  return burst.id;
}
