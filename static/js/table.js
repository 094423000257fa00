// A live page: shows each update, and says when the table is out of reach or taps are waiting.

import { askAgain } from "./asking.js";
import { keepSpare } from "./copy.js";
import { paintCopies, paintDials } from "./dials.js";
import { ask, dialog, openDialog } from "./dialogs.js";
import { fit } from "./frame.js";
import { answered, controlsIn, hold, holdAll } from "./guard.js";
import { absence, ifThere, sayAway } from "./host.js";
import { Outbox } from "./outbox.js";
import { paintPad } from "./pad.js";
import { facts, inParts, setText, showParts, staysPut } from "./parts.js";
import { clearProblem, showProblem } from "./problems.js";
import { me, paintSeat } from "./seat.js";
import { keepSetting, paintChoices, setting } from "./settings.js";
import { follow } from "./stream.js";
import { listenForTaps } from "./taps.js";
import { undoing } from "./undo.js";
import { _ } from "./words.js";

const { body } = document;
const { table, seat } = body.dataset;
const SLOW = 600;
const RESULT_NOTICED = 1500;
let online = true;
let trouble = "";
let looksAgain = 0;
let marked = [];

const page = {
  seq: () => facts.seq,
  stamp: () => facts.stamp,
  entryOf: (id) => facts.taps[id],
  ahead: () => undo.ahead(),
  show,
  refresh: () => poll(),
  refused: showProblem,
  changed: () => paint(false),
};

/** What this phone adds to the server's parts. */
function paint(guarded) {
  document.getElementById(`seat-${seat}`)?.toggleAttribute("data-ui-me", true);
  if (facts.seq) paintSeat(undo.ahead().taps, guarded);
  paintChoices();
  paintNumbers();
}

/** `figures` are the only numbers that can have changed, if that is known. */
function paintNumbers(figures) {
  paintConnection();
  document.getElementById("panel").dataset.seq = facts.seq;
  if (!facts.seq) return;
  const ahead = undo.ahead();
  paintDials(ahead, figures);
  if (dialog.open) paintCopies();
  document.dispatchEvent(new CustomEvent("numbers", { detail: ahead }));
  paintPad();
  undo.paint();
}

/** All that decides whose tap it is. */
const asked = ({ turn, turns, waiting, phones }) => JSON.stringify([turn, turns, waiting, phones]);

function paintConnection() {
  const { taps } = outbox;
  const waiting = taps.length && (!online || Date.now() - taps[0].at > SLOW);
  const words = [
    absence()?.sign ?? (!online && _("Offline")),
    outbox.trouble && _("Not saved"),
    waiting && _("{count} waiting", { count: taps.length }),
  ];
  clearTimeout(looksAgain);
  if (taps.length && !waiting) looksAgain = setTimeout(paintConnection, SLOW / 2);
  const sign = document.getElementById("connection");
  const text = words.filter(Boolean).join("\n");
  if (sign.textContent !== text) sign.textContent = text;
  body.toggleAttribute("data-ui-offline", !online);
  // A dialog stays open until its form has counted, and covers the sign.
  const unsent = waiting && dialog.querySelector("form[data-ui-sent]");
  if (unsent && !dialog.querySelector(".problem")) sayAway(_("This is kept, and will be sent when it can be."), unsent);
  if (outbox.trouble === trouble) return;
  trouble = outbox.trouble;
  if (trouble) showProblem({ message: `${trouble} ${_("Your tap is kept, and will be sent again.")}` });
  else document.querySelector(".toast")?.remove();
}

/** False if the update builds on a panel that this page does not show. */
function show({ facts: news, since, parts, texts }) {
  const before = { ...facts };
  const [[boot, revision], [bootShown, revisionShown]] = [news, before].map(({ stamp }) => stamp.split("."));
  // Only a restart may take the page back: a backup may have been restored.
  if (boot === bootShown && Number(revision) <= Number(revisionShown)) return true;
  if (since && since !== before.stamp) return false;
  if (!news.seq !== !before.seq || news.release !== before.release) {
    location.reload();
    return true;
  }
  const own = news.seq === before.seq + 1 && outbox.taps.some(({ action }) => news.taps[action.id] === news.seq);
  const [focused, seated] = [document.activeElement, me()];
  const shown = contents(parts);
  const figures = texts.filter(([, , attribute]) => attribute).map(([id]) => document.getElementById(id));
  const moves = !staysPut(parts) || asked(news) !== asked(before);
  Object.assign(facts, news);
  const repaint = () => {
    // A change of numbers alone leaves the board where its player has panned it.
    if (!moves) return paintNumbers(outbox.taps.length ? undefined : figures);
    paint(!own);
    document.dispatchEvent(new CustomEvent("panel", { detail: { own } }));
    if (facts.seq) fit(true);
  };
  showParts({ parts, texts }, repaint, { guarded: !own, moves });
  if (own) answered();
  else if (facts.seq !== before.seq) hold(document.getElementById("undo"));
  const noticed = facts.over && !before.over ? Date.now() + RESULT_NOTICED : undefined;
  if (noticed) holdAll(controlsIn(document.getElementById("ending")), noticed);
  if (moves) askAgain(noticed);
  if (seat && body.matches(".lobby") && !document.getElementById(`seat-${seat}`)) location.reload();
  if (seated && !me()) askWho();
  if (me() && document.getElementById("unseated")) dialog.close();
  if (facts.title !== before.title) {
    document.querySelector("h1").textContent = facts.title;
    document.title = `${facts.title} · Companion`;
  }
  keepSpare(facts);
  if (!facts.unsent && document.getElementById("unsent")) dialog.close();
  if (facts.seq === before.seq) return true;
  const redrawn = [...contents(parts)].filter(([each, content]) => shown.get(each) !== content);
  markChanged([...figures, ...redrawn.map(([each]) => each)]);
  if (!focused.isConnected && !dialog.open) document.querySelector("#prompt p").focus({ preventScroll: true });
  announce();
  return true;
}

function markChanged(changed) {
  for (const each of [...marked, ...changed]) each.toggleAttribute("data-ui-changed", changed.includes(each));
  marked = changed;
}

/** What a cell or counter shows, by which a change is noticed and marked. */
function contents(parts) {
  const watched = (part) => [...part.querySelectorAll("[data-is], .cell .pieces, .cell .what")];
  return new Map(inParts(parts, watched).map((each) => [each, each.dataset.is ?? each.innerHTML]));
}

function announce() {
  const said = ["#headline", ".causes > *", "#prompt p"].flatMap((each) => [...document.querySelectorAll(each)]);
  setText(document.getElementById("announcer"), said.map((each) => each.textContent.trim()).join(". "));
}

/** Taps that were left waiting at another table, such as the one before a rematch. */
async function askAboutOtherTables() {
  const others = () => Outbox.leftWaiting().filter((each) => each !== table);
  await Promise.all(others().map(Outbox.dropCounted));
  outbox.send();
  const [other] = others();
  if (!other) return;
  const wanted = await ask(
    _("This phone made taps in an earlier game that were never sent. They may change its result."),
    _("Go back to it"),
    _("Discard them")
  );
  if (wanted) ifThere(body, () => location.assign(other));
  if (wanted === false) Outbox.discard(other);
}

/** A browser with no seat is asked once. One whose player's joining was taken back is asked until it answers. */
function askWho() {
  if (me() || !body.matches(".play")) return;
  if (!body.dataset.me && (setting("asked") || body.hasAttribute("data-hosting"))) return;
  if (dialog.open) return dialog.addEventListener("close", askWho, { once: true });
  dialog.addEventListener("filled", () => keepSetting("asked", 1), { once: true });
  openDialog("dialogs/who");
}

/** The table came from a guest's copy. Each browser is told once what that brought along. */
function offerUnsent() {
  dialog.addEventListener("filled", () => keepSetting("offered", 1), { once: true });
  dialog.addEventListener("close", askWho, { once: true });
  openDialog("unsent");
}

const outbox = new Outbox(table, page);
const undo = undoing(outbox, page);
let gone = false;
const poll = follow(table, {
  stamp: page.stamp,
  onUpdate: show,
  onOnline(reached) {
    if (reached && gone) clearProblem();
    gone &&= !reached;
    if (online === reached) return;
    online = reached;
    paintConnection();
    if (reached) keepSpare(facts);
  },
  onClosed(message) {
    if (!gone) showProblem({ message });
    [gone, online] = [true, false];
    paintConnection();
  },
});

function refit() {
  paint(false);
  if (facts.seq) fit(false);
}

// A name that is typed and not yet added would be left out of the game.
document.addEventListener("htmx:before:request", (event) => {
  const field = [...document.querySelectorAll("main .field [name=name]")].find((each) => each.value.trim());
  if (event.detail.ctx.sourceElement.id !== "start" || !field) return;
  event.preventDefault();
  showProblem(
    { message: _("{name} is not at the table yet. Add the name, or clear it.", { name: field.value }) },
    field
  );
});

dialog.addEventListener("filled", paintCopies);
document.addEventListener("host", paintConnection);
document.addEventListener("settings", refit);
addEventListener("resize", refit);
document.addEventListener("animationend", ({ target }) => target.removeAttribute("data-ui-changed"));
setTimeout(() => body.toggleAttribute("data-ui-waited", true), 30_000);

listenForTaps(outbox, undo, page);
refit();
outbox.send();
keepSpare(facts);
askAboutOtherTables();
if (location.hash === "#fix") {
  history.replaceState(null, "", table);
  openDialog("dialogs/fix");
} else if (facts.unsent && !setting("offered") && !body.matches(".display")) offerUnsent();
else askWho();
body.toggleAttribute("data-ui-ready", true);
