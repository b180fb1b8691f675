// The game so far. Each sentence leads to the line that made it.

import { seatColour } from "../../avatar.js";
import { el, fill } from "../../dom.js";
import { sentence } from "../../table/log.js";

export function logView(lines) {
  const element = el(".trace", { tabIndex: 0, role: "group", "aria-label": "The game so far", onkeydown });

  function entry({ kind, words, seat, amount, place, new: isNew }, names) {
    if (kind === "turn") return el("h3", { "--seat": amount ? seatColour(seat) : null }, amount ? `Turn ${amount} · ${names[seat]}` : "Setting up");
    const said = words && el("span", [...sentence(words).childNodes]);
    const about = { type: "button", tabIndex: -1, onclick: () => lines.goTo(place) };
    return said && (place ? el(`button${isNew ? ".fresh" : ""}`, about, said, el("small", lines.placeName(place))) : el("p", said));
  }

  // Hundreds of stops would bury Tab, so the arrows move among them.
  function onkeydown(event) {
    const way = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const entries = [...element.querySelectorAll("button")];
    if (!way || !entries.length) return;
    event.preventDefault();
    (entries.includes(event.target) ? entries[entries.indexOf(event.target) + way] : entries.at(-1))?.focus();
  }

  function show(log, names) {
    fill(element, log.map((each) => entry(each, names)));
    toEnd();
  }

  const toEnd = () => (element.scrollTop = element.scrollHeight);
  return { element, show, toEnd };
}
