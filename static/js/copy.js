// "Save a copy": the table as a file with which another host can go on, with this phone's waiting
// taps, and the name of whatever it lacks.

import { dialog } from "./dialogs.js";
import { absence, isThere, sayAway } from "./host.js";
import { Outbox } from "./outbox.js";
import { element, showNotice } from "./problems.js";
import { asFile, catchUp, readSpare, spare } from "./spare.js";

const { body } = document;
const { table } = body.dataset;
const AFTER_LOADING = 1000;
const GATHERING = 150; // Quick taps share one request.
const AFTER_FAILING = 3000;
const MOST_NAMED = 20;
const LONGEST_WORDS = 300;
const GO_ON = "To play on with another host, choose “Import a table” on its home page.";
const STAY = "Keep this page open, and it will carry on by itself.";
// The words of each entry that the page has shown and the spare has yet to fetch, by its number.
const shownOnly = new Map();
let live = null;
let fetchedAt = null;
let timer = null;
let told = false;

const counted = (count, one, many) => (count === 1 ? `one ${one}` : `${count} ${many}`);

async function refresh() {
  const { stamp } = live;
  let rest = GATHERING;
  if (!absence())
    await catchUp().then(
      () => (fetchedAt = stamp),
      () => (rest = AFTER_FAILING)
    );
  for (const seq of shownOnly.keys()) if (seq <= spare()?.through) shownOnly.delete(seq);
  timer = fetchedAt === live.stamp || absence() || body.matches("[data-ui-offline]") ? null : setTimeout(refresh, rest);
}

/** For a live page to call with its `facts`: at first, after each change, and when the host is back. */
export function keepSpare(facts) {
  if (fetchedAt === facts.stamp) return;
  if (facts.seq) shownOnly.set(facts.seq, document.querySelector("#latest b").textContent);
  if (timer === null) timer = setTimeout(refresh, live ? GATHERING : AFTER_LOADING);
  live = facts;
}

function lacking() {
  const missing = Array.from(
    { length: Math.max(0, (live?.seq ?? 0) - spare().through) },
    (_, n) => spare().through + n + 1
  );
  const named = missing
    .slice(0, MOST_NAMED)
    .map((seq) =>
      shownOnly.has(seq) ? `Entry ${seq}: ${shownOnly.get(seq).slice(0, LONGEST_WORDS)}` : `Entry ${seq}`
    );
  return missing.length > MOST_NAMED ? [...named, `Entries ${missing[MOST_NAMED]} to ${missing.at(-1)}`] : named;
}

/** Less those that the copy has as entries, and any that a waiting undo takes back. */
function waiting() {
  const taps = Outbox.at(table).filter(({ action }) => !spare().ids.includes(action.id));
  const cancel = (one, other) => one.undoes === other.action.id || other.undoes === one.action.id;
  const standing = taps.filter((tap) => !taps.some((other) => cancel(tap, other)));
  return standing.map(({ action, words }) => ({ action, words: words?.slice(0, LONGEST_WORDS) || "A tap" }));
}

function aboutSpare() {
  if (!spare()) return "This device has no copy of the table, but another may.";
  const [lacks, taps] = [lacking(), waiting().length];
  const has = `This device has a copy up to entry ${spare().through}${taps ? `, with ${counted(taps, "waiting tap", "waiting taps")}` : ""}.`;
  if (lacks.length) return `${has} It lacks: ${lacks.join("; ")}.`;
  return `${has} Whatever ${live ? "other phones have waiting" : "came later"} is not in it.`;
}

function download(about) {
  const { header, through, damaged } = spare();
  const name = `${header.sheet ? "sheet" : header.game}-entry-${through}${damaged.length ? "-damaged" : ""}.json`;
  const href = URL.createObjectURL(asFile({ waiting: waiting(), lacks: lacking() }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  showNotice(`${about} Look for ${name} in your downloads. ${GO_ON}`);
}

/** If the host cannot bring the spare up to date, the spare is still worth having. */
async function save(button) {
  button?.setAttribute("aria-busy", true);
  await readSpare();
  const there = await isThere();
  const failure = there
    ? await catchUp().then(
        () => "",
        ({ refusal = "The host’s answer was cut short." }) => refusal
      )
    : "";
  if (spare()) download(there && !failure && !waiting().length ? "" : `${failure} ${aboutSpare()}`);
  else if (there) showNotice(failure);
  else sayAway(aboutSpare());
  button?.removeAttribute("aria-busy");
}

function paintMenu() {
  const line = document.getElementById("absence");
  if (!line) return;
  const { sign, words } = absence() ?? {};
  const why = sign === "Host gone" ? "It may be off, asleep or on another Wi-Fi." : "";
  line.hidden = !sign;
  line.textContent = sign ? `${words} ${why} What is dimmed needs the host. ${aboutSpare()}` : "";
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-copy]:not([aria-busy])");
  if (button) save(button);
});

dialog.addEventListener("filled", paintMenu);
document.addEventListener("host", async () => {
  if (!table) return;
  await readSpare();
  paintMenu();
  const gone = Boolean(absence()?.gone);
  if (gone && !told && !document.getElementById("absence")) {
    if (spare()) sayAway(STAY, null, { "Save a copy": save });
    else sayAway(`${STAY} ${aboutSpare()}`);
  }
  told = gone;
});
