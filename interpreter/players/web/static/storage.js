// What this browser remembers: settings and tokens. It lasts for the page alone if storage is off.

const unsaved = new Map();

export function recall(name, otherwise = null) {
  if (unsaved.has(name)) return unsaved.get(name) ?? otherwise; // Full storage may hold an older one.
  try {
    return JSON.parse(localStorage.getItem(`cardwright:${name}`)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(`cardwright:${name}`, JSON.stringify(value));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, value);
  }
}

const SETTINGS = { autoPass: true, autoPassAmongPeople: false, sortHand: true, animate: true };

export const setting = (name) => recall(name, SETTINGS[name]);
