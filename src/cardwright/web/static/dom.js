// Building elements. A string always becomes text, never markup.

/** `el("button.primary", { onclick, "aria-label": "Go" }, "Go")`. The properties may be left out. */
export function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes);
  const properties = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(properties)) {
    if (value === undefined || value === null) continue;
    if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (name.includes("-") || name === "role") element.setAttribute(name, value);
    else element[name] = value;
  }
  return fill(element, ...children);
}

/** Replace an element's children. Lists are flattened, and null, false and "" are left out. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

/** Make these the element's children, moving as few as it can, since one that is moved loses the focus. */
export function setChildren(element, children) {
  for (const child of [...element.children]) if (!children.includes(child)) child.remove();
  children.forEach((child, place) => {
    if (element.children[place] !== child) element.insertBefore(child, element.children[place] ?? null);
  });
}

/** One of the cards' icons by its name, or one of the pages' own as "glyphs/NAME". */
export function icon(name) {
  const path = name.includes("/") ? name : `icons/${name}`;
  return el("span.icon", { "--icon": `url("${new URL(`${path}.svg`, import.meta.url)}")`, "aria-hidden": true });
}

export function button(kind, onclick, ...children) {
  return Object.assign(el(`button.button${kind}`, ...children), { type: "button", onclick });
}

/** Returns a function that runs `draw` only when its arguments differ from the last time. */
export function whenChanged(draw) {
  let last;
  return (...data) => {
    const now = JSON.stringify(data);
    if (now === last) return;
    last = now;
    draw(...data);
  };
}

/** Run `redraw`, and give the focus back to whatever then has the same `data-key`. */
export function keepingFocus(redraw) {
  const focused = document.activeElement;
  redraw();
  if (!focused?.dataset.key || document.activeElement === focused) return;
  if (document.activeElement !== document.body && focused.isConnected) return;
  document.querySelector(`[data-key="${CSS.escape(focused.dataset.key)}"]`)?.focus({ preventScroll: true });
}
