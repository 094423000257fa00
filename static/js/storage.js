// localStorage where the browser allows it, and otherwise memory until the page closes.

const memory = new Map();

export function load(key, otherwise) {
  try {
    return memory.get(key) ?? JSON.parse(localStorage.getItem(key)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function save(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    memory.delete(key);
  } catch {
    memory.set(key, value);
  }
}
