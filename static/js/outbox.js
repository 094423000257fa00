// Taps wait here until the server has them. Each has an id, so sending it twice counts it once;
// they go one at a time, in order, and they survive a reload.

import { ask } from "./dialogs.js";
import { errorIn } from "./problems.js";
import { load, save } from "./storage.js";
import { within } from "./stream.js";

const OLD = 60_000;

/** crypto.randomUUID needs a secure context, which a phone on the Wi-Fi does not have. */
export function newId() {
  return [...crypto.getRandomValues(new Uint32Array(2))].map((n) => n.toString(36)).join("");
}

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export class Outbox {
  #table;
  #page;
  #sending = false;
  #waiters = new Map();
  #trouble = "";

  /** `page` gives: seq(), entryOf(id), show(html), refresh(), changed() and refused(error). */
  constructor(table, page) {
    this.#table = table;
    this.#page = page;
  }

  get taps() {
    return load(`outbox ${this.#table}`, []);
  }

  /** Why the first tap is still waiting, if the server has said. */
  get trouble() {
    return this.#trouble;
  }

  #keep(taps) {
    save(`outbox ${this.#table}`, taps);
    this.#page.changed();
  }

  /** Resolves to null once the tap has counted, or to the error that refused it. */
  add(action) {
    const tap = { action: { ...action, id: newId() }, at: Date.now() };
    const before = this.taps;
    // An undo behind waiting taps means the last of them, whose entry has no number yet.
    if (action.type === "undo" && before.length) tap.undoes = before.at(-1).action.id;
    this.#keep([...before, tap]);
    const settled = new Promise((resolve) => this.#waiters.set(tap.action.id, resolve));
    this.send();
    return settled;
  }

  async send() {
    if (this.#sending) return;
    this.#sending = true;
    let failures = 0;
    while (this.taps.length) {
      const [tap] = this.taps;
      if (this.#page.entryOf(tap.action.id)) this.#settle(tap, null);
      else if (failures && !(await this.#page.refresh())) await pause(500);
      else if (this.#doubtful(tap)) failures = (await this.#askAbout()) ? 0 : 1;
      else if (await this.#post(tap)) failures = 0;
      else await pause(Math.min(100 * 2 ** failures++, 2000));
    }
    this.#sending = false;
  }

  /** It is old, or was made at a later entry than the server has: a backup was restored. */
  #doubtful(tap) {
    return Date.now() - tap.at > OLD || (!tap.approved && tap.action.seen > this.#page.seq());
  }

  async #askAbout() {
    if (!(await this.#page.refresh())) return false;
    const taps = this.taps.filter((tap) => !this.#page.entryOf(tap.action.id));
    if (!taps.length) return true;
    const some = taps.length === 1 ? "A tap was" : `${taps.length} taps were`;
    const text = `${some} not sent, and the table may have changed since. Send now?`;
    const wanted = await ask(text, "Send", "Discard");
    if (wanted) this.#keep(this.taps.map((tap) => ({ ...tap, at: Date.now(), approved: true })));
    if (wanted === false) taps.forEach((tap) => this.#settle(tap, null));
    return true;
  }

  /** Resolves to false if the tap has to be sent again. */
  async #post(tap) {
    const action = { ...tap.action };
    if (tap.undoes) {
      action.entry = this.#page.entryOf(tap.undoes);
      if (!action.entry) {
        this.#settle(tap, { message: "Nothing was undone. Look at the table, and tap Undo again." });
        return true;
      }
    }
    try {
      const answer = await fetch(`${this.#table}/act`, {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify(action),
        signal: within(8000),
      });
      const text = await answer.text();
      const error = answer.ok ? null : errorIn(text, answer.status);
      if (answer.status === 429 || answer.status >= 500) {
        this.#trouble = error.message;
        this.#page.changed();
        return false;
      }
      if (answer.ok) await this.#page.show(text);
      this.#settle(tap, error);
      return true;
    } catch {
      return false;
    }
  }

  #settle({ action }, error) {
    this.#trouble = "";
    this.#keep(this.taps.filter((tap) => tap.action.id !== action.id));
    const waiter = this.#waiters.get(action.id);
    this.#waiters.delete(action.id);
    if (waiter) waiter(error);
    else if (error) this.#page.refused(error);
  }
}
