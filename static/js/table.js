// A live page: shows each new panel, and says when the table is out of reach or taps are waiting.

import { paintDials } from "./dials.js";
import { dialog, openDialog } from "./dialogs.js";
import { Outbox } from "./outbox.js";
import { showProblem } from "./problems.js";
import { paintSeat } from "./seat.js";
import { follow } from "./stream.js";
import { listenForTaps } from "./taps.js";

const { body } = document;
const { table, seat } = body.dataset;
const live = document.getElementById("live");
const panel = () => document.getElementById("panel").dataset;
const SLOW = 600;
let online = true;
let trouble = "";
let showing = Promise.resolve();

const page = {
  seq: () => Number(panel().seq),
  opened: () => panel().opened,
  entryOf: (id) => JSON.parse(panel().taps)[id],
  waiting: () => outbox.taps.map((tap) => tap.action).filter((tap) => !page.entryOf(tap.id)),
  show: (html) => (showing = showing.then(() => swap(html)).catch(console.error)),
  refresh: () => poll(),
  refused: showProblem,
  changed() {
    paintDials(page.waiting());
    paintConnection();
  },
};

function paintConnection() {
  const { taps } = outbox;
  const waiting = taps.length && (!online || Date.now() - taps[0].at > SLOW);
  const words = [!online && "Offline", outbox.trouble && "Not saved", waiting && `${taps.length} waiting`];
  const sign = document.getElementById("connection");
  const text = words.filter(Boolean).join(" · ");
  if (sign.textContent !== text) sign.textContent = text;
  body.toggleAttribute("data-ui-offline", !online);
  if (outbox.trouble === trouble) return;
  trouble = outbox.trouble;
  if (trouble) showProblem({ message: `${trouble} Your tap is kept, and will be sent again.` });
  else document.querySelector(".toast")?.remove();
}

/** What a cell or counter shows, by which a change is noticed and marked with a brief flare. */
function contents() {
  const watched = document.querySelectorAll("#panel :is(.dial, .cell .pieces, .cell .what)");
  return new Map([...watched].map((each) => [each, each.dataset.is ?? each.innerHTML]));
}

async function swap(html) {
  const before = { ...panel() };
  const [boot, revision] = html.match(/data-stamp="(\w+)\.(\d+)"/).slice(1);
  const [bootShown, revisionShown] = before.stamp.split(".");
  // Only a restart may take the page back: a backup may have been restored.
  if (boot === bootShown && Number(revision) <= Number(revisionShown)) return;
  const focused = live.contains(document.activeElement) && document.activeElement;
  const old = contents();
  await htmx.swap({ text: html, target: live, swap: "innerMorph settle:0", sourceElement: live });

  const now = panel();
  const unseated = seat && body.matches(".lobby") && !document.getElementById(`seat-${seat}`);
  if (now.rematch && now.rematch !== before.rematch) {
    location.assign(now.rematch + (body.matches(".display") ? "/display" : ""));
  } else if ((now.seq === "0") !== (before.seq === "0") || now.release !== before.release || unseated) {
    location.reload();
  }
  paintSeat();
  page.changed();
  document.dispatchEvent(new Event("panel"));
  if (now.seq === before.seq) return;
  for (const [each, shown] of contents()) {
    if (old.get(each) !== shown) (each.querySelector(".value b") ?? each).toggleAttribute("data-ui-changed", true);
  }
  if (focused && !focused.isConnected && !dialog.open) document.getElementById("prompt")?.focus({ preventScroll: true });
  if (now.opened !== before.opened || focused) centreBoard();
  announce();
}

function announce() {
  const parts = document.querySelectorAll("#latest > b, #latest :is(.lines, .hands) li");
  const words = [...parts, document.getElementById("prompt")].map((each) => each?.textContent);
  document.getElementById("announcer").textContent = words.join(". ");
}

/** Pan a board that is larger than its frame to whatever the game marks with data-focus. */
function centreBoard() {
  const board = document.getElementById("board");
  const spot = board?.querySelector("[data-focus]")?.getBoundingClientRect();
  if (!spot) return;
  const frame = board.getBoundingClientRect();
  const offset = (start, size) => spot[start] + spot[size] / 2 - frame[start] - frame[size] / 2;
  board.scrollBy(offset("left", "width"), offset("top", "height"));
}

const outbox = new Outbox(table, page);
const poll = follow(table, {
  stamp: () => panel().stamp,
  onPanel: page.show,
  onOnline(reached) {
    online = reached;
    paintConnection();
  },
  onGone() {
    online = false;
    showProblem({ message: "This table was deleted, or has a new code. Ask whoever is hosting." });
    paintConnection();
  },
});

// The screen stays on where the browser allows it, which takes a secure context.
const keepAwake = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
document.addEventListener("visibilitychange", keepAwake);
document.addEventListener("animationend", ({ target }) => target.removeAttribute("data-ui-changed"));
document.addEventListener("click", ({ target }) => target.closest("[data-cycle], [data-toggle]") && centreBoard());
setInterval(paintConnection, SLOW / 2);
setTimeout(() => body.toggleAttribute("data-ui-waited", true), 30_000);

listenForTaps(outbox, page);
keepAwake();
paintSeat();
page.changed();
centreBoard();
outbox.send();
if (location.hash === "#fix") {
  history.replaceState(null, "", table);
  openDialog("dialogs/fix");
}
body.toggleAttribute("data-ui-ready", true);
