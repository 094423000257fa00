// The browser's storage where it allows that, and otherwise memory until the page closes.

function shelf(name) {
  const memory = new Map();
  return {
    load(key, otherwise) {
      try {
        return memory.get(key) ?? JSON.parse(window[name].getItem(key)) ?? otherwise;
      } catch {
        return otherwise;
      }
    },
    /** Saving null forgets. */
    save(key, value) {
      try {
        if (value === null) window[name].removeItem(key);
        else window[name].setItem(key, JSON.stringify(value));
        memory.delete(key);
      } catch {
        memory.set(key, value);
      }
    },
    keys() {
      try {
        return Object.keys(window[name]);
      } catch {
        return [];
      }
    },
  };
}

export const device = shelf("localStorage");
export const tab = shelf("sessionStorage");
