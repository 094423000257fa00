// "Save a copy": the table as a file with which another host can go on, with this phone's waiting
// taps, and the name of whatever it lacks.

import { dialog } from "./dialogs.js";
import { absence, isThere, sayAway } from "./host.js";
import { Outbox } from "./outbox.js";
import { element, showNotice } from "./problems.js";
import { asFile, catchUp, followTo, readSpare, spare } from "./spare.js";
import { _, plural } from "./words.js";

const { body } = document;
const { table } = body.dataset;
const AFTER_LOADING = 1000;
const MOST_NAMED = 20;
const LONGEST_WORDS = 300;
const GO_ON = _("To play on with another host, choose “Import a file” on its home page.");
const STAY = _("Keep this page open, and it will carry on by itself.");
// The words of the latest entries that the page has shown, by their numbers.
const shown = new Map();
let live = null;
let loaded = false;
let told = false;

/** For a live page to call with its `facts`: at first, after each change, and when the host is back. */
export function keepSpare(facts) {
  if (facts.seq) shown.set(facts.seq, document.getElementById("headline").textContent);
  if (shown.size > MOST_NAMED) shown.delete(shown.keys().next().value);
  if (loaded) followTo(facts.stamp);
  else if (!live) setTimeout(beginSpare, AFTER_LOADING);
  live = facts;
}

function beginSpare() {
  loaded = true;
  followTo(live.stamp);
}

function lacking() {
  const missing = Array.from(
    { length: Math.max(0, (live?.seq ?? 0) - spare().through) },
    (_each, n) => spare().through + n + 1
  );
  const named = missing
    .slice(0, MOST_NAMED)
    .map((seq) =>
      shown.has(seq)
        ? _("Entry {seq}: {words}", { seq, words: shown.get(seq).slice(0, LONGEST_WORDS) })
        : _("Entry {seq}", { seq })
    );
  return missing.length > MOST_NAMED
    ? [...named, _("Entries {first} to {last}", { first: missing[MOST_NAMED], last: missing.at(-1) })]
    : named;
}

/** Less those that the copy has as entries, and any that a waiting undo takes back. */
function waiting() {
  const taps = Outbox.at(table).filter(({ action }) => !spare().ids.includes(action.id));
  const cancel = (one, other) => one.undoes === other.action.id || other.undoes === one.action.id;
  const standing = taps.filter((tap) => !taps.some((other) => cancel(tap, other)));
  return standing.map(({ action, words }) => ({ action, words: words?.slice(0, LONGEST_WORDS) || _("A tap") }));
}

function aboutSpare() {
  if (!spare()) return _("This device has no copy of the table, but another may.");
  const [lacks, taps, seq] = [lacking(), waiting().length, spare().through];
  const has = taps
    ? plural(
        "This device has a copy up to entry {seq}, with one waiting tap.",
        "This device has a copy up to entry {seq}, with {count} waiting taps.",
        { seq, count: taps }
      )
    : _("This device has a copy up to entry {seq}.", { seq });
  if (lacks.length) return `${has} ${_("It lacks: {entries}.", { entries: lacks.join("; ") })}`;
  return `${has} ${live ? _("Whatever other phones have waiting is not in it.") : _("Whatever came later is not in it.")}`;
}

async function download(about) {
  const { kind, through, damaged } = spare();
  const name = `${kind}-entry-${through}${damaged ? "-damaged" : ""}.json`;
  const href = URL.createObjectURL(await asFile({ waiting: waiting(), lacks: lacking() }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  showNotice(`${about} ${_("Look for {name} in your downloads.", { name })} ${GO_ON}`);
}

/** If the host cannot bring the spare up to date, the spare is still worth having. */
async function save(button) {
  button?.setAttribute("aria-busy", true);
  await readSpare();
  const there = await isThere();
  const failure = there ? await catchUp() : "";
  if (spare()) await download(there && !failure && !waiting().length ? "" : `${failure} ${aboutSpare()}`);
  else if (there) showNotice(failure);
  else sayAway(aboutSpare());
  button?.removeAttribute("aria-busy");
}

function paintMenu() {
  const line = document.getElementById("absence");
  if (!line) return;
  const { sign, words, why = "" } = absence() ?? {};
  line.hidden = !sign;
  line.textContent = sign ? `${words} ${why} ${_("What is dimmed needs the host.")} ${aboutSpare()}` : "";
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
    if (spare()) sayAway(STAY, null, { [_("Save a copy")]: save });
    else sayAway(`${STAY} ${aboutSpare()}`);
  }
  told = gone;
});
