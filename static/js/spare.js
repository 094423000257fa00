// A spare copy of the table, kept on this device. Once the host has gone it is too late to ask for
// one, so it follows every change, by fetching only what is new. `SparePart` in tables/transfer.py
// describes what comes.

import { within } from "./host.js";
import { errorIn } from "./problems.js";

const { table } = document.body.dataset;
const TABLES_KEPT = 3;
const IDS_KEPT = 20;
const LONGEST = 30_000;
const NOTHING = { through: 0, mark: "", header: null, header_mark: "", state: null, entries: [], ids: [], damaged: [] };
let copy = null;
let database = null;
let working = Promise.resolve();

const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** A table's pieces have the keys [table, after]. Beside them, "tables" lists the latest few. */
const piecesOf = (one) => IDBKeyRange.bound([one, 0], [one, Infinity]);
const shelf = () => database.transaction("pieces", "readwrite").objectStore("pieces");

async function storedPieces() {
  const opening = indexedDB.open("spare", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore("pieces");
  database = await resultOf(opening);
  const others = ((await resultOf(shelf().get("tables"))) ?? []).filter((each) => each !== table);
  for (const old of others.splice(TABLES_KEPT - 1)) shelf().delete(piecesOf(old));
  shelf().put([table, ...others], "tables");
  return resultOf(shelf().getAll(piecesOf(table)));
}

/** Where the browser stores nothing, the copy lasts as long as the page. */
function store(piece) {
  try {
    const pieces = shelf();
    if (!piece.after) pieces.delete(piecesOf(table));
    pieces.put(piece, [table, piece.after]);
  } catch {
    database = null;
  }
}

/** Another tab may have stored a piece that overlaps. One that would leave a gap is passed over. */
function add({ after, through, mark, header, header_mark, state, entries, ids, damaged }) {
  if (!after) copy = { ...NOTHING, entries: [] };
  if (after > copy.through || through < copy.through) return;
  copy.entries.length = after;
  copy.entries.push(...entries);
  if (header) Object.assign(copy, { header, header_mark });
  copy.state ??= state;
  Object.assign(copy, {
    through,
    mark,
    ids: [...copy.ids, ...ids].slice(-IDS_KEPT),
    damaged: [...new Set([...copy.damaged, ...damaged])],
  });
}

async function load() {
  if (copy) return;
  const pieces = await storedPieces().catch(() => []);
  copy = { ...NOTHING, entries: [] };
  pieces.forEach(add);
}

async function fetchPieces() {
  for (let more = true; more; ) {
    const { through, mark, header_mark } = copy;
    const answer = await fetch(`${table}/copy?${new URLSearchParams({ through, mark, header_mark })}`, {
      signal: within(LONGEST),
    });
    const text = await answer.text();
    if (!answer.ok) throw Object.assign(new Error(), { refusal: errorIn(text, answer.status).message });
    const piece = JSON.parse(text);
    if (piece.after && !piece.entries.length && !piece.header) return;
    add(piece);
    store(piece);
    more = piece.more;
  }
}

/** The copy as far as it has come, or null if there is none. */
export const spare = () => (copy?.header ? copy : null);

function inTurn(work) {
  const done = working.then(load).then(work);
  working = done.catch(() => {});
  return done;
}

/** Resolves once what an earlier page had stored is read. */
export const readSpare = () => (copy ? Promise.resolve() : inTurn(() => {}));

/** Rejects with the host's reason as `refusal`, if it gave one. */
export const catchUp = () => inTurn(fetchPieces);

/** The copy as an export. `unsent` has the `waiting` taps, and says what it `lacks`. */
export function asFile(unsent) {
  const { header, entries, state, damaged } = copy;
  const both = (name) => [...(header.unsent?.[name] ?? []), ...unsent[name]];
  const [waiting, lacks] = ["waiting", "lacks"].map(both);
  const opening = {
    ...header,
    unsent: waiting.length || lacks.length ? { waiting, lacks } : undefined,
    damaged: damaged.length ? damaged.slice(0, 20) : undefined,
  };
  const inAscii = JSON.stringify(opening, null, 1).replace(
    /[^\0-\x7f]/g,
    (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`
  );
  const lines = entries.map((each, index) => `${index ? "," : ""}\n  ${each}`);
  const parts = [
    inAscii.slice(0, -2),
    ',\n "entries": [',
    ...lines,
    "\n ]",
    state ? `,\n "state": ${state}` : "",
    "\n}\n",
  ];
  return new Blob(parts, { type: "application/json" });
}
