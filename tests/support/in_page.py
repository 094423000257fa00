"""Scripts that a `Phone` runs in its page.

Playwright's locators first load 300 KB of script into each new page, which costs half as much as
the page itself. So the commonest verbs look for themselves, and ask Playwright only on a miss.
"""

IDLE = """() => document.readyState === "complete"
  && !document.querySelector("body:not([data-ui-offline]) [data-ui-sent]")
  && !document.querySelector("[aria-busy], .htmx-request:not([data-quiet])")
  && !document.querySelector("body:not([data-ui-offline]) #undo")?.innerText.includes("Undoing")"""
UNTIL = """async (given) => {{
  for (const began = performance.now(); ; ) {{
    const found = ({condition})(given);
    if (found) return String(found);
    if (performance.now() - began > {patience}) throw new Error("Never true: " + ({condition}));
    await new Promise((go) => setTimeout(go, Math.min(50, 8 + (performance.now() - began) / 5)));
  }}
}}"""
UNGUARDED = """() => !document.querySelector("[aria-disabled]:not([data-ui-barred])")
  && !(Date.now() < JSON.parse(sessionStorage["last tap"] ?? "{}").until)"""
TIDY = """() => {
  for (const each of document.querySelectorAll("dialog")) each.close();
  document.querySelector(".problem")?.remove();
  document.querySelector("[data-ui-open] .shut")?.click();
}"""
HIDE = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""

NO_WORKER = "window.Worker = class extends EventTarget { postMessage() {} }"

_HELPERS = r"""
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const spaced = (text) => text.replace(/\s+/g, " ").trim();
  const nameOf = (each) => spaced(each.ariaLabel ?? (each.labels?.[0] ?? each).innerText);
  const pause = (milliseconds) => new Promise((go) => setTimeout(go, milliseconds));
"""
CONTAINS = f"""([selector, text]) => {{ {_HELPERS}
  const found = all(selector);
  return found.length === 1 && spaced(found[0].innerText).includes(spaced(text));
}}"""
READS = """([selector, texts]) =>
  texts.join() === Array.from(document.querySelectorAll(selector), (e) => e.textContent).join()"""
SELECT_FIELD = f"""(label) => {{ {_HELPERS}
  const fields = all("input:enabled, textarea:enabled").filter((each) => each.checkVisibility());
  const [field, other] = fields.filter((each) => nameOf(each).includes(label));
  if (!field || other || !/text|search/.test(field.type)) return false;
  field.focus();
  field.select();
  return document.activeElement === field;
}}"""
"""Whether the one text field with that label is now ready to be typed over."""

AIM = f"""async (target, mayScroll) => {{ {_HELPERS}
  if (document.readyState !== "complete") await new Promise((go) => addEventListener("load", go));
  async function look() {{
    for (let tries = 0; target.matches("[aria-disabled]:not([data-ui-barred])"); tries++) {{
      if (tries > 400) throw new Error("It stays guarded.");
      await pause(25);
    }}
    const {{ boundingClientRect: box, intersectionRatio }} = await new Promise((resolve) => {{
      const observer = new IntersectionObserver(([entry]) => resolve(entry, observer.disconnect()));
      observer.observe(target);
    }});
    const [x, y] = [box.left + box.width / 2, box.top + box.height / 2];
    const free = target.contains(document.elementFromPoint(x, y));
    const ready = free && !target.matches(":disabled, [aria-disabled]");
    return {{ x, y, ready, inView: box.width > 0 && intersectionRatio >= 0.99 }};
  }}
  let spot = await look();
  if (mayScroll && !(spot.inView && spot.ready)) {{
    target.scrollIntoView({{ block: "center", inline: "center", behavior: "instant" }});
    await new Promise((go) => requestAnimationFrame(() => requestAnimationFrame(go)));
    spot = await look();
  }}
  // Beside the last tap, it would count as a double tap. Only what is right under it says so.
  const last = JSON.parse(sessionStorage["last tap"] ?? "{{}}");
  const near = Math.hypot(spot.x - last.x, spot.y - last.y) < 23;
  if (near && !target.contains(document.elementFromPoint(last.x, last.y))) {{
    await pause(Math.max(450, last.until - Date.now()));
    spot = await look();
  }}
  return spot;
}}"""
"""Waits until a control is no longer guarded, and gives its middle."""

AIM_A_TAP = f"""async (target, mayScroll) => {{
  const spot = await ({AIM})(target, mayScroll);
  const aim = (window.aim = {{ missed: false, over: new AbortController() }});
  const check = (event) => {{
    const guarded = target.matches("[aria-disabled]:not([data-ui-barred])");
    aim.missed = guarded || !target.contains(event.target);
    if (aim.missed) event.stopImmediatePropagation(), event.preventDefault();
  }};
  const how = {{ capture: true, once: true, signal: aim.over.signal }};
  if (spot.ready) addEventListener("click", check, how);
  return spot;
}}"""
"""If the control moves or is guarded again before the finger lands, that tap comes to nothing."""
LANDED = f"""() => {{
  window.aim?.over.abort();
  return window.aim?.missed ? "missed" : ({IDLE})();
}}"""

FIND_AND_AIM = f"""([what, within, mayScroll]) => {{ {_HELPERS}
  const isNamed = (each) =>
    each.matches("summary") ? each.textContent.includes(what) : nameOf(each) === what;
  const named = (scope) =>
    all("summary, button, a[href], [role=button], [type=checkbox]", scope)
      .filter((each) => each.checkVisibility({{ visibilityProperty: true }}) && isNamed(each));
  const found = /^[#.[]/.test(what)
    ? (within ? all(within) : [document]).flatMap((scope) => all(what, scope))
    : (within ? all(within) : all("html, dialog[open]").slice(-1)).flatMap(named);
  return found.length === 1 ? ({AIM_A_TAP})(found[0], mayScroll) : null;
}}"""
"""As `Phone.find` and then `AIM_A_TAP`, or null unless there is just one such control."""
