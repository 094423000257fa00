// The middle of the table: a panel for each player, clockwise in seating order, turned to face them.
// What does not fit along a panel's foot is behind "More", which opens the panel over all the others.

const zone = document.getElementById("cards");
const IN_FOOT = ".dial:not(.main, [hidden]), .main > .steps, .buttons > button";
const TURNED_LISTS = "[data-ui-open] .tray, #keypad .results";
let fitted = "";
let finger = null;

const cards = () => [...zone.querySelectorAll(':scope > [id^="p"]')];

/** Each seat's left, top, width and height as fractions of an upright screen, and how it is turned. */
function seats(count) {
  if (count < 3)
    return [
      [0, 1 - 1 / count, 1, 1 / count, 0],
      [0, 0, 1, 0.5, 180],
    ];
  // An odd one out sits at the end, which needs less room than a place at the side.
  const aSide = Math.floor(count / 2);
  const end = count % 2 ? 0.28 : 0;
  const long = (1 - end) / aSide;
  const side = (left, turn) => Array.from({ length: aSide }, (_, n) => [left, n * long, 0.5, long, turn]);
  return [...(end ? [[0, 1 - end, 1, end, 0]] : []), ...side(0, 90).reverse(), ...side(0.5, 270)];
}

/** The lower, the longer it stays in a foot that is too short. */
function rank(item) {
  if (item.matches('.buttons > :first-child:not(.switch), [aria-checked="true"]')) return 0;
  if (!item.matches(".dial")) return item.matches(".quiet") ? 5 : item.matches(".switch") ? 3 : 2;
  if (!item.matches(".small")) return 1;
  // Of the small counters, a high one is the likelier to decide the game.
  const digits = item.querySelector("[data-is]").textContent.replace(/^0$/, "").length;
  return digits ? 1 + 0.5 / digits : 4;
}

function fitFoot(card) {
  const tray = card.querySelector(".tray");
  const items = [...card.querySelectorAll(IN_FOOT)];
  const spills = () => tray.scrollWidth > tray.clientWidth + 1;
  for (const each of [card, ...items]) each.removeAttribute("data-ui-crowded");
  if (card.hasAttribute("data-ui-open") || !spills()) return;
  card.toggleAttribute("data-ui-crowded", true);
  items.sort((one, other) => rank(one) - rank(other));
  while (items.length && spills()) items.pop().toggleAttribute("data-ui-crowded", true);
}

const ranks = () => [...zone.querySelectorAll(IN_FOOT)].map(rank).join();

function arrange() {
  const { clientWidth, clientHeight } = zone;
  const places = seats(cards().length);
  cards().forEach((card, index) => {
    let [left, top, width, height, turn] = places[index];
    // The same places on a device that lies on its side.
    if (clientWidth > clientHeight)
      [left, top, width, height, turn] = [top, 1 - left - width, height, width, (turn + 270) % 360];
    if (card.hasAttribute("data-ui-open")) [left, top, width, height] = [0, 0, 1, 1];
    const sides = [width * clientWidth - 4, height * clientHeight - 4];
    const [wide, tall] = turn % 180 ? sides.reverse() : sides;
    const sizes = { x: (left + width / 2) * clientWidth, y: (top + height / 2) * clientHeight, wide, tall };
    for (const [name, pixels] of Object.entries(sizes)) card.style.setProperty(`--${name}`, `${pixels}px`);
    card.dataset.uiFacing = turn;
  });
  cards().forEach(fitFoot);
  fitted = ranks();
}

// Chromium does not scroll by touch what is turned on its side, so a long list follows the finger here.
addEventListener("pointerdown", ({ target, pointerId, clientX, clientY }) => {
  const list = target.closest(TURNED_LISTS);
  if (!list) return;
  const { uiFacing, facing = uiFacing } = list.closest("[data-ui-facing], [data-facing]").dataset;
  finger = { list, pointerId, clientX, clientY, from: list.scrollTop, angle: (facing * Math.PI) / 180 };
});
addEventListener("pointermove", ({ pointerId, buttons, clientX, clientY }) => {
  if (pointerId !== finger?.pointerId || !buttons) return;
  const down =
    (clientY - finger.clientY) * Math.cos(finger.angle) - (clientX - finger.clientX) * Math.sin(finger.angle);
  finger.list.scrollTop = finger.from - down;
});
addEventListener("pointerup", () => (finger = null));

new ResizeObserver(arrange).observe(zone);
document.addEventListener("panel", arrange);
document.addEventListener("settings", arrange);
document.addEventListener("numbers", () => ranks() !== fitted && arrange());
arrange();
