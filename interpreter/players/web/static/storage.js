// What this browser remembers: settings and tokens. It lasts for the page alone if storage is off.

const unsaved = new Map();

export function recall(name, otherwise = null) {
  try {
    return JSON.parse(localStorage.getItem(`cardwright:${name}`)) ?? unsaved.get(name) ?? otherwise;
  } catch {
    return unsaved.get(name) ?? otherwise;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(`cardwright:${name}`, JSON.stringify(value));
  } catch {
    unsaved.set(name, value);
  }
}

const SETTINGS = { autoPass: true, sortHand: true, animate: true };

export const setting = (name) => recall(name, SETTINGS[name]);
