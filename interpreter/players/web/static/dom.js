// Helpers that build elements. Text only ever becomes a text node.

/** `el("p.note", { id, onclick }, "text", child)`. Lists are flattened; false and null are left out. */
export function el(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value == null) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

export function button(label, onclick, attributes = {}) {
  return el("button.button", { type: "button", onclick, ...attributes }, label);
}

export function mainButton(label, onclick, attributes = {}) {
  return button(label, onclick, { "data-main": true, ...attributes });
}

/** `options` are pairs of a value and its label. */
export function select(options, chosen, attributes = {}) {
  const items = options.map(([value, label]) =>
    el("option", { value: String(value), selected: value === chosen }, label),
  );
  return el("select", attributes, items);
}
