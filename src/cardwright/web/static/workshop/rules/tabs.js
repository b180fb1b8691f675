// A row of tabs over their panels.

import { el } from "../../dom.js";

/** `panels` is { name: [label, element] }. `shown(name)` is told of each that comes to the front. */
export function tabs(label, panels, shown = () => {}) {
  const buttons = {};
  const self = { current: null, open, bar: el(".rules-tabs", { role: "tablist", "aria-label": label, onkeydown }), panels: [] };
  for (const [name, [words, content]] of Object.entries(panels)) {
    const id = `rules-${name}`;
    buttons[name] = el("button", { type: "button", id: `${id}-tab`, role: "tab", "aria-controls": id, onclick: () => open(name) }, words);
    self.bar.append(buttons[name]);
    self.panels.push(el(".rules-panel", { id, role: "tabpanel", "aria-labelledby": `${id}-tab`, hidden: true }, content));
  }

  function open(name) {
    if (name === self.current) return;
    self.current = name;
    Object.entries(buttons).forEach(([each, button], at) => {
      button.setAttribute("aria-selected", each === name);
      button.tabIndex = each === name ? 0 : -1;
      self.panels[at].hidden = each !== name;
    });
    shown(name);
  }

  function onkeydown(event) {
    const names = Object.keys(buttons);
    const at = names.indexOf(self.current);
    const next = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    open(names.at(next % names.length));
    buttons[self.current].focus();
  }

  return self;
}
