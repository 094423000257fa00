// Turns a tap or a submitted form into an action. The templates' `act` and `share` write the parts.

import { burstFor, dialFor, shownValue } from "./dials.js";
import { ask, dialog, openDialog } from "./dialogs.js";
import { sharedBy } from "./page.js";
import { clearProblem, showProblem } from "./problems.js";
import { choice, usedChoice } from "./seat.js";

const DOUBLE_TAP = 400;
let previous = { timeStamp: -Infinity };

function actionOf(element) {
  const action = { ...sharedBy(element), ...JSON.parse(element.dataset.act ?? "{}") };
  for (const name of element.closest("[data-chosen]")?.dataset.chosen.split(" ") ?? []) {
    action[name] = choice(name) ?? action[name];
    usedChoice(name);
  }
  for (const [name, [low, high]] of Object.entries(JSON.parse(element.dataset.random ?? "{}"))) {
    action[name] = low + Math.floor(Math.random() * (high - low + 1));
  }
  return action;
}

/** A form's named fields, typed as they look. What is left empty is left out. */
export function fieldsOf(container, namedBy = "name") {
  const fields = {};
  for (const field of container.querySelectorAll(`[${namedBy}]:is(input, select, textarea):enabled`)) {
    const { type, value, checked } = field;
    const name = field.getAttribute(namedBy);
    if (type === "checkbox") fields[name] = checked;
    else if (value !== "" && (type !== "radio" || checked)) {
      fields[name] = type === "number" ? Number(value) : value;
    }
  }
  return fields;
}

/** The second half of a double tap would land on whatever the first half has brought up. */
function bounced(event, opened) {
  const near = Math.hypot(event.clientX - previous.clientX, event.clientY - previous.clientY) < 24;
  const quick = event.detail > 0 && near && event.timeStamp - previous.timeStamp < DOUBLE_TAP;
  const bounce = quick && (opened !== previous.opened || previous.sending);
  if (!bounce) {
    const { clientX, clientY, timeStamp } = event;
    previous = { clientX, clientY, timeStamp, opened, sending: true };
  }
  return bounce;
}

/** `page` gives: seq(), opened(), waiting() and changed(). */
export function listenForTaps(outbox, page) {
  async function send(action, source) {
    clearProblem();
    // A form is closed only once it has counted, so that a refusal loses nothing that was typed.
    const form = source.closest("form");
    const inDialog = dialog.contains(source);
    if (inDialog && !form) dialog.close();
    if (form?.hasAttribute("data-ui-sending")) return;
    form?.toggleAttribute("data-ui-sending", true);
    source.toggleAttribute("data-ui-sent", true);
    const error = await outbox.add({ seen: page.seq(), ...action });
    form?.removeAttribute("data-ui-sending");
    source.removeAttribute("data-ui-sent");
    if (error) showProblem(error, source, () => send({ ...action, override: true }, source));
    else if (inDialog && source.isConnected) dialog.close();
  }

  document.addEventListener("click", async (event) => {
    const button = event.target.closest("[data-act], [data-by], .dial .value");
    if (!button || (button.form && button.type === "submit")) return;
    const counter = button.closest(".dial")?.dataset.counter;
    if (button.matches(".value")) return openDialog("dialogs/amount", { ...sharedBy(button), counter });
    if (counter) {
      const action = { type: "adjust", ...sharedBy(button), counter, by: Number(button.dataset.by) };
      return send({ ...action, burst: burstFor(action, page.changed) }, button);
    }
    const action = { ...actionOf(button), seen: page.seq() };
    if (!button.closest("[data-repeats]") && bounced(event, page.opened())) return;
    const tap = previous;
    if (!button.dataset.confirm || (await ask(button.dataset.confirm, "Yes"))) await send(action, button);
    tap.sending = false;
  });

  // A drawn map has no real buttons.
  document.addEventListener("keydown", (event) => {
    if (!event.target.matches("g[role=button]") || !["Enter", " "].includes(event.key)) return;
    event.preventDefault();
    event.target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  });

  document.addEventListener("submit", (event) => {
    const { target: form, submitter } = event;
    if (!form.matches("[data-with]")) return;
    event.preventDefault();
    const action = { ...actionOf(submitter ?? form), ...fieldsOf(form) };
    const how = submitter?.dataset.amount;
    if (how === "subtract") action.by = -action.by;
    if (how === "set") action.by -= shownValue(dialFor(action.player, action.counter), page.waiting()).value;
    // A game's own script may shape the action further.
    form.dispatchEvent(new CustomEvent("compose", { bubbles: true, detail: action }));
    send(action, form);
  });
}
