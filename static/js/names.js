// Players' names in the sentences that a phone makes itself, as `engine/wording.py` does for the host's.

/** A name that runs from right to left, marked so that it moves no word around it. */
export const isolated = (name) =>
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u202b\u202e\u200f]/.test(name) ? `\u2068${name}\u2069` : name;
