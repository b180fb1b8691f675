// A menu that drops from a button, or opens at a point.

import { el } from "../../dom.js";

/** `groups` are lists of `{ label, act, checked, disabled, keys }`, perhaps led by a heading. `at` is a DOMRect. */
export function openMenu(name, at, groups) {
  const opener = document.activeElement;

  function close() {
    if (menu.contains(document.activeElement)) opener.focus({ preventScroll: true });
    menu.remove();
  }

  function item({ label, act, checked, disabled, keys }) {
    const role = checked === undefined ? "menuitem" : "menuitemradio";
    const onclick = () => {
      close();
      act();
    };
    return el("button", { type: "button", role, tabIndex: -1, disabled, "aria-checked": checked, onclick }, el("span", label), keys && el("kbd", { "aria-hidden": true }, keys));
  }

  function group(entries) {
    const heading = typeof entries[0] === "string" ? entries[0] : null;
    const items = entries.filter((each) => each?.label).map(item);
    return items.length > 0 && el(`div${heading ? ".choices" : ""}`, { role: "group", "aria-label": heading }, heading && el("small", { "aria-hidden": true }, heading), items);
  }

  function onkeydown(event) {
    const items = [...menu.querySelectorAll("button:enabled")];
    const now = items.indexOf(document.activeElement);
    const next = { ArrowDown: (now + 1) % items.length, ArrowUp: now - 1, Home: 0, End: -1 }[event.key];
    if (next === undefined && !["Escape", "Tab"].includes(event.key)) return;
    event.preventDefault();
    if (next === undefined) close();
    else items.at(next).focus();
  }

  const menu = el(".paper.cards-menu", { role: "menu", "aria-label": name, popover: "auto", onkeydown, oncontextmenu: () => false }, groups.map(group));
  menu.addEventListener("toggle", ({ newState }) => newState === "closed" && close());
  (opener.closest("main") ?? document.body).append(menu);
  menu.showPopover();
  const within = (wanted, most) => `${Math.max(8, Math.min(wanted, most - 8))}px`;
  Object.assign(menu.style, { left: within(at.left, innerWidth - menu.offsetWidth), top: within(at.bottom + 2, innerHeight - menu.offsetHeight) });
  menu.querySelector("button:enabled")?.focus({ preventScroll: true });
}
