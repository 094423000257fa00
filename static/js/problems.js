// Shows why something was refused: inside the form that sent it, or else as a toast.

import { dialog } from "./dialogs.js";

function element(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

export function clearProblem() {
  document.querySelector(".problem")?.remove();
}

/** `source` is what was tapped, and `insist` sends it again with the rule waived. */
export function showProblem({ message, rule, overridable }, source, insist) {
  clearProblem();
  const box = element("div", { className: "problem" });
  box.setAttribute("role", "alert");
  box.append(element("p", { textContent: message }));
  const button = (textContent, className, then) => {
    const onclick = () => {
      box.remove();
      then?.();
    };
    box.append(element("button", { type: "button", textContent, className, onclick }));
  };
  if (overridable && insist) button("Do it anyway", "primary", insist);
  const table = document.body.dataset.table;
  if (rule && table) {
    const href = `${table}/rules#${rule}`;
    box.append(element("a", { className: "button quiet", textContent: "The rule", href }));
  }
  const form = source?.isConnected && !source.closest("#live") && source.closest("form");
  const home = form || (dialog.open && document.getElementById("dialog-body"));
  if (!home) {
    box.classList.add("toast");
    button("OK", "quiet");
  }
  (home || document.querySelector("main")).append(box);
  box.scrollIntoView({ block: "nearest" });
}

/** The error in a failed answer. A proxy's own error page is not JSON. */
export function errorIn(text, status) {
  try {
    return JSON.parse(text).error;
  } catch {
    return { message: `The host answered with error ${status}.` };
  }
}
