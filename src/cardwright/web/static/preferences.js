// Small things that this browser remembers. Without storage they last until the page closes.

const unsaved = new Map();

export function recall(name, usually) {
  try {
    return JSON.parse(localStorage.getItem(`cardwright.${name}`)) ?? unsaved.get(name) ?? usually;
  } catch {
    return unsaved.get(name) ?? usually;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(`cardwright.${name}`, JSON.stringify(value));
  } catch {
    unsaved.set(name, value);
  }
}
