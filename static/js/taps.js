// Turns a tap or a submitted form into an action. The templates' `act`, `play` and `share` write the parts.

import { burstFor, dialsOf, endBurst, reading } from "./dials.js";
import { ask, dialog, doneWith } from "./dialogs.js";
import { hold, repeats } from "./guard.js";
import { openPad } from "./pad.js";
import { fieldsOf, sharedBy } from "./page.js";
import { facts } from "./parts.js";
import { clearProblem, showProblem } from "./problems.js";
import { actor, me, nameOf, played, standsInFor } from "./seat.js";
import { choice } from "./settings.js";
import { shown } from "./sums.js";

const SLOW_ANSWER = 2000;
let lastPlay = null;

function actionOf(element) {
  const action = { ...sharedBy(element), ...JSON.parse(element.dataset.act ?? "{}") };
  if (element.dataset.chosen) action[element.dataset.chosen] = choice(element.dataset.chosen);
  for (const [name, [low, high]] of Object.entries(JSON.parse(element.dataset.random ?? "{}"))) {
    action[name] = low + Math.floor(Math.random() * (high - low + 1));
  }
  return action;
}

const labelOf = (element) => element.getAttribute("aria-label") ?? element.innerText?.replace(/\s+/g, " ").trim() ?? "your last tap";
const whose = (player) => (player ? nameOf(player) : "Table");
const counterWords = (player, label) => `${whose(player)}: ${label.replace(/^\p{Lu}(?=\P{Lu}+$)/u, (first) => first.toLowerCase())}`;

/** A turn that ends by itself leaves a finger on its way to "End turn", which is now another's. */
function doubtAbout({ type, player }) {
  const passed = lastPlay?.type !== "end_turn" && lastPlay?.turns === facts.turns - 1 && lastPlay.player !== player;
  if (type !== "end_turn" || !passed || player === me() || standsInFor(player)) return null;
  return `${nameOf(lastPlay.player)}’s turn has already ended. End ${nameOf(player)}’s too?`;
}

/** `page` gives: seq(), ahead() and changed(). */
export function listenForTaps(outbox, undo, page) {
  async function send(action, source, words) {
    clearProblem();
    if (!action.burst) endBurst();
    if (action.player && action.player === facts.turn && action.type !== "adjust") lastPlay = { ...action, turns: facts.turns };
    // A form is closed only once it has counted, so that a refusal loses nothing that was typed.
    const form = source.closest("form");
    const inDialog = dialog.contains(source);
    if (inDialog && !form) doneWith(source);
    const single = !form && !repeats(source);
    if (single) hold(source, Date.now() + SLOW_ANSWER);
    (form ?? source).toggleAttribute("data-ui-sent", true);
    const error = await outbox.add({ seen: page.seq(), ...action }, { words });
    (form ?? source).removeAttribute("data-ui-sent");
    if (single) hold(source);
    if (error) showProblem(error, source, () => send({ ...action, override: true }, source, words));
    else if (form?.isConnected) {
      form.dispatchEvent(new CustomEvent("recorded", { bubbles: true, detail: action }));
      if (inDialog) doneWith(form);
    }
  }

  function count(button) {
    const dial = button.closest(".dial");
    const action = { type: "adjust", ...sharedBy(button), counter: dial?.dataset.counter, by: Number(button.dataset.by) };
    const words = dial ? counterWords(action.player, labelOf(dial)) : labelOf(button.parentElement);
    send({ ...action, burst: burstFor(action, page.changed) }, button, words);
  }

  function askAmount(source, counter, tap) {
    const { player } = sharedBy(source);
    const dials = dialsOf(player);
    const dial = dials.find((each) => each.dataset.counter === counter);
    const offers = (number) => {
      const { value, clamp } = reading(dial.querySelector("[data-is]"), page.ahead());
      const offer = (words, by, usable) => {
        const said = `${counterWords(player, labelOf(dial))} ${shown(by, true)}`;
        const take = () => send({ type: "adjust", player, counter, by }, source, said);
        return usable && by ? { words, outcome: `${shown(value)} to ${shown(clamp(value + by))}`, take } : { words };
      };
      // A sum below zero is a subtraction already.
      const set = { outcome: `now ${shown(value)}`, ...offer("Set", number - value, true), rare: true };
      return [offer("Subtract", -Math.abs(number), true), set, offer("Add", number, number > 0)];
    };
    // A cap has no place of its own on a crowded card.
    const others = dials.filter((each) => each !== dial && (each.hidden || (dial.hidden && each.matches(".main"))));
    openPad({
      title: `${whose(player)}: ${labelOf(dial)}`,
      offers,
      others: others.map((each) => ({ words: labelOf(each), take: () => askAmount(source, each.dataset.counter) })),
      facing: Number(source.closest("[data-ui-facing]")?.dataset.uiFacing ?? 0),
      tap,
    });
  }

  document.addEventListener("click", async (event) => {
    const button = event.target.closest("[data-act], [data-by], [data-pad], #undo");
    if (!button || (button.form && button.type === "submit")) return;
    if (button.matches("[data-pad]")) return askAmount(button, button.closest("[data-counter]").dataset.counter, event);
    if (button.matches("[data-by]")) return count(button);
    if (button.matches("#undo")) {
      clearProblem();
      endBurst();
      const error = await undo.take();
      return error && showProblem(error);
    }
    const action = { ...actionOf(button), seen: page.seq() };
    if (button.matches("[data-asked]")) action.player = actor(page.ahead().taps);
    const question = button.dataset.confirm ?? doubtAbout(action);
    const words = action.player ? `${nameOf(action.player)}: ${labelOf(button)}` : labelOf(button);
    if (question && !(await ask(question, "Yes"))) return;
    if (button.matches("[data-asked]")) played();
    send(action, button, words);
  });

  // A drawn map has no real buttons.
  document.addEventListener("keydown", (event) => {
    if (!event.target.matches("g[role=button]") || !["Enter", " "].includes(event.key)) return;
    event.preventDefault();
    event.target.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
  });

  document.addEventListener("submit", (event) => {
    const { target: form, submitter } = event;
    if (!form.matches("[data-with]")) return;
    event.preventDefault();
    const action = { ...actionOf(submitter ?? form), ...fieldsOf(form) };
    // A game's own script may shape the action further.
    form.dispatchEvent(new CustomEvent("compose", { bubbles: true, detail: action }));
    send(action, form, labelOf(submitter ?? form));
  });
}
