// Whole numbers as people type them, with plus, minus and times. What could mean two things is refused.

const LIMIT = 1e9;

export const shown = (number, signed) => (number < 0 ? "−" : signed ? "+" : "") + Math.abs(number);

/** Gives { value }, or { fault } in words that follow the field's name. Empty text gives {}. */
export function readSum(typed) {
  // Only full-width forms are folded: a general normalisation would read 2² as 22.
  const text = typed
    .replace(/[！-～]/g, (wide) => wide.normalize("NFKC"))
    .replace(/[−‐‑‒–—]/g, "-")
    .replace(/[×xX·]/g, "*")
    .trim();
  if (!text) return {};
  if (/[.,]/.test(text)) return { fault: "must be a whole number, with no comma or point" };
  if (/\d\s+\d/.test(text)) return { fault: "needs a plus or a minus between its numbers" };
  const sum = text.replace(/\s/g, "");
  if (/[^\d+*-]/.test(sum)) return { fault: "takes only digits, plus, minus and times" };
  if (!/^[+-]?\d+(([+-]|\*-?)\d+)*$/.test(sum)) return { fault: "needs a number after each sign", unfinished: true };
  const terms = sum.match(/[+-]?\d+(\*-?\d+)*/g).map((term) => term.split("*").reduce((product, n) => product * n, 1));
  const value = terms.reduce((total, term) => total + term, 0);
  const fits = [value, ...terms].every((each) => Math.abs(each) <= LIMIT);
  return fits ? { value } : { fault: "may be 1,000,000,000 at most" };
}
