// The turn clock. The panel says how long the turn had run at the newest entry, and when that was
// by the host's clock; this counts on from there. It is loaded by itself, so it imports nothing.

const TRUSTED = 60_000;
const AGAIN = 3000;
const SLOW = 1000;
const PATIENCE = 2500;
/** How far the host's clock is ahead of this device's, once that is known. */
let ahead = null;
let sure = false;
let due = 0;
let drift = 0;
let asking = null;

async function askHost(then) {
  asking?.abort();
  const [control, asked] = [new AbortController(), performance.now()];
  asking = control;
  setTimeout(() => control.abort(), PATIENCE);
  due = asked + AGAIN;
  try {
    const { now } = await (await fetch("/now", { signal: control.signal })).json();
    // An answer may be out by half of what it took, so a slow one is only better than none.
    const took = performance.now() - asked;
    if (took < SLOW || !sure) ahead = now * 1000 + took / 2 - Date.now();
    if (took < SLOW) [sure, due] = [true, asked + TRUSTED];
    then();
  } catch {
    // The page already says when the host is away, and the clock runs on meanwhile.
  }
}

/** It is asked now and then, and at once if this device has slept or had its time changed. */
function keepInStep(then) {
  const was = drift;
  drift = Date.now() - performance.now();
  if (Math.abs(drift - was) > SLOW) [sure, due] = [false, 0];
  if (performance.now() >= due) askHost(then);
}

const twoDigits = (number) => String(number).padStart(2, "0");

/** Five characters are all that there is room for. */
function shown(seconds) {
  const minutes = Math.floor(seconds / 60);
  if (minutes < 60) return `${minutes}:${twoDigits(Math.floor(seconds % 60))}`;
  return `${Math.floor(minutes / 60)}h${twoDigits(minutes % 60)}`;
}

class TurnClock extends HTMLElement {
  static observedAttributes = ["reading"];

  // In a shadow, which an update of the panel leaves alone.
  face = this.attachShadow({ mode: "open" }).appendChild(new Text());
  timer = 0;
  tick = () => {
    clearTimeout(this.timer);
    if (!this.isConnected || document.hidden) return;
    const reading = this.getAttribute("reading");
    if (!reading) return this.show(0, true);
    keepInStep(this.tick);
    const seconds = ahead === null ? 0 : this.count(...reading.split(" ").map(Number));
    this.timer = setTimeout(this.tick, 1000 - ((seconds * 1000) % 1000));
  };

  /** As `Reading.at` does for the recap: once a pause is a break, none of it counts. */
  count(ran, time, longestPause) {
    const pause = Math.max(0, (Date.now() + ahead) / 1000 - time);
    const stopped = pause > longestPause;
    this.show(stopped ? ran : ran + pause, stopped);
    return stopped || !pause ? 0 : ran + pause;
  }

  show(seconds, stopped) {
    if (this.face.data !== shown(seconds)) this.face.data = shown(seconds);
    this.toggleAttribute("data-ui-stopped", stopped);
  }

  connectedCallback() {
    document.addEventListener("visibilitychange", this.tick);
    this.tick();
  }

  disconnectedCallback() {
    document.removeEventListener("visibilitychange", this.tick);
    this.tick();
  }

  attributeChangedCallback() {
    this.tick();
  }
}

customElements.define("turn-clock", TurnClock);
