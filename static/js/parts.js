// Brings the page's parts into line with what the server sends, and guards what that has changed.

import { controlsIn, hold } from "./guard.js";
import { sharedBy } from "./page.js";

/** What the server last said of the table; see `Panel` in web/live/panel.py. */
export const facts = JSON.parse(document.body.dataset.facts);

// What the phone itself has set.
const OURS = /^(data-ui-|data-htmx-|aria-(disabled|pressed|expanded)$|style$)/;
const alike = (a, b) =>
  a.nodeName === b.nodeName && a.id === b.id && a.getAttribute?.("hx-post") === b.getAttribute?.("hx-post");

/**
 * An element that stays keeps its focus, its scroll and a finger that is on it. htmx's morph
 * cannot take a part of a drawing, and yields before the guard has seen the result.
 */
export function morph(old, fresh) {
  if (old.isEqualNode(fresh) || (old.dataset?.source && old.dataset.source === fresh.dataset.source)) return;
  if (old.nodeType !== Node.ELEMENT_NODE) {
    old.data = fresh.data;
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !OURS.test(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  const spare = [...old.childNodes];
  const wanted = [...fresh.childNodes].map((child) => {
    const index = spare.findIndex((each) => alike(each, child));
    if (index < 0) return child;
    const [kept] = spare.splice(index, 1);
    morph(kept, child);
    return kept;
  });
  for (const gone of spare) gone.remove();
  for (const [index, child] of wanted.entries()) {
    if (old.childNodes[index] !== child) old.insertBefore(child, old.childNodes[index]);
  }
}

/** It keeps the text's node. A new one would make Chromium work out every style near a `:has` again. */
export function setText(element, text) {
  if (!element.firstChild) element.append(text);
  else if (element.firstChild.data !== text) element.firstChild.data = text;
}

const idOf = (html) => html.match(/id="([^"]+)"/)[1];

function replace(html) {
  const old = document.getElementById(idOf(html));
  const range = document.createRange();
  range.selectNode(old);
  const fresh = range.createContextualFragment(html).firstElementChild;
  if (alike(old, fresh)) morph(old, fresh);
  else old.replaceWith(fresh);
  if (html.includes("hx-post")) htmx.process(document.getElementById(idOf(html)));
}

/** See `PlainText` in web/live/parts.py. */
function write([id, text, attribute]) {
  const element = document.getElementById(id);
  if (attribute) element.setAttribute(attribute, text);
  else setText(element, text);
}

function placeOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x, y, width, height].map(Math.round).join();
}

function meaningOf(control) {
  const own = Object.entries(control.dataset).filter(([name]) => !name.startsWith("ui"));
  return JSON.stringify([own, sharedBy(control), control.disabled]);
}

/** Whether they are only lines of words. Those have fixed room, as all plain texts have, so nothing else moves. */
export const staysPut = (parts) => parts.every((html) => /^<(span|\w+ id="(latest|redo)")[ >]/.test(html));

export const inParts = (parts, find) => parts.flatMap((html) => find(document.getElementById(idOf(html))));

/** `paint` is the phone's own share of the change. Another's change is `guarded`, as is what it `moves`. */
export function showParts({ parts, texts }, paint, { guarded, moves }) {
  // Asking where something is makes the browser lay the page out, which a slow phone feels.
  const sense = (control) => meaningOf(control) + (moves ? placeOf(control) : "");
  const zones = guarded && moves ? [...document.querySelectorAll("#board, #others, #stage, #panel .card")] : [];
  const places = zones.map(placeOf);
  const meant = new Map(guarded ? inParts(parts, controlsIn).map((each) => [each, sense(each)]) : []);
  parts.forEach(replace);
  texts.forEach(write);
  paint();
  if (!guarded) return;
  const moved = zones.filter((zone, index) => placeOf(zone) !== places[index]);
  const changed = inParts(parts, controlsIn).filter((each) => meant.get(each) !== sense(each));
  for (const each of [...changed, ...moved.flatMap(controlsIn)]) hold(each);
}
