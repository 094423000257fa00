// Plus, minus and the pad's keys follow fingers, not clicks: a browser sends no click while a
// second finger is down, as when two players reach for one device. Holding plus or minus repeats.

const PRESSED = "[data-by], [data-step], [data-key]";
const FIRST_REPEAT = 450;
const NEXT_REPEAT = 110;
const SLIDE = 30;
const fingers = new Map();
let lifted = -Infinity;

/** False if the control is no longer under the finger, or has nothing left to do. */
function fire(finger) {
  const { control, clientX, clientY, fired } = finger;
  finger.fired = true;
  if (!control.contains(document.elementFromPoint(clientX, clientY))) return false;
  if (fired && control.hasAttribute("data-ui-spent")) return false;
  return control.dispatchEvent(
    new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1, clientX, clientY })
  );
}

function lift({ pointerId, timeStamp }) {
  const finger = fingers.get(pointerId);
  if (!finger) return null;
  clearTimeout(finger.timer);
  fingers.delete(pointerId);
  lifted = timeStamp;
  return finger;
}

addEventListener("pointerdown", ({ target, button, pointerId, clientX, clientY }) => {
  const control = target.closest(PRESSED);
  if (!control || button) return;
  const finger = { control, clientX, clientY };
  const repeat = () => {
    if (fire(finger)) finger.timer = setTimeout(repeat, NEXT_REPEAT);
  };
  fingers.set(pointerId, finger);
  if (control.matches("[data-key]")) fire(finger);
  else finger.timer = setTimeout(repeat, FIRST_REPEAT);
});

addEventListener("pointermove", (event) => {
  const finger = fingers.get(event.pointerId);
  if (finger && Math.hypot(event.clientX - finger.clientX, event.clientY - finger.clientY) > SLIDE) lift(event);
});

addEventListener("pointerup", (event) => {
  const finger = lift(event);
  if (finger && !finger.fired) fire(finger);
});

addEventListener("pointercancel", lift);
addEventListener("blur", () => {
  for (const pointerId of fingers.keys()) lift({ pointerId, timeStamp: lifted });
});
addEventListener("contextmenu", (event) => event.target.closest(PRESSED) && event.preventDefault());

// The browser's own click would count the same finger again. A keyboard's is let through.
function swallow(event) {
  const twin = event.isTrusted && event.detail && event.timeStamp - lifted < 1000;
  if (twin && event.target.closest(PRESSED)) event.stopImmediatePropagation();
}

addEventListener("click", swallow, true);
