// Two edits to the same place, side by side, for the designer to choose between.

import { openDialog } from "../../dialog.js";
import { button, el } from "../../dom.js";
import { form } from "../../setup.js";

const MOST_SHOWN = 60; // lines or rows on one side of one clash
const SIDES = { mine: "Typed here", theirs: "Changed elsewhere" };

export function openConflict(file) {
  const { conflict } = file;
  const isText = typeof file.content === "string";
  const clashes = conflict.parts.filter((part) => !part.agreed);
  const header = isText ? null : (conflict.parts[0].agreed?.[0] ?? null);
  const chosen = new Map(clashes.map((part) => [part, "mine"]));
  const firstOf = (part) => 1 + conflict.parts.slice(0, conflict.parts.indexOf(part)).reduce((sum, each) => sum + (each.agreed ?? each.mine).length, 0);

  function clash(part, place) {
    const side = (name, other) =>
      el(
        ".side",
        el("label.tick", el("input", { type: "radio", name: `clash-${place}`, value: name, checked: name === "mine", onchange: () => chosen.set(part, name) }), el("b", SIDES[name])),
        el(".side-content", { tabIndex: 0, role: "group", "aria-label": SIDES[name] }, (isText ? lines : rows)(...differing(part[name], part[other]), header)),
      );
    return el("fieldset.clash", el("legend", `${isText ? "Line" : "Row"} ${firstOf(part)}`), el(".sides", side("mine", "theirs"), side("theirs", "mine")));
  }

  function settle() {
    const units = conflict.parts.flatMap((part) => part.agreed ?? part[chosen.get(part)]);
    if (file.conflict === conflict) file.settle(isText ? units.join("\n") : units);
    dialog.close();
  }

  const all = (side) => button(".small", () => dialog.querySelectorAll(`input[value="${side}"]`).forEach((input) => input.click()), `All ${SIDES[side].toLowerCase()}`);
  const dialog = openDialog(
    ".conflict",
    `${file.name} was changed in two places`,
    el("p", "Another tab or another program saved it while you were editing. Choose what stands. Whichever you leave out stays in Versions."),
    form(settle, [clashes.length > 1 && el(".cluster", all("mine"), all("theirs")), clashes.map(clash)], el("button.button.primary", "Keep what I chose")),
  );
}

/** Of a long stretch, only what the other side lacks. */
function differing(own, other) {
  if (Math.max(own.length, other.length) <= MOST_SHOWN) return [own, other];
  const lacking = (these, those) => {
    const known = new Set(those.map((unit) => JSON.stringify(unit)));
    return these.filter((unit) => !known.has(JSON.stringify(unit)));
  };
  const [mine, theirs] = [lacking(own, other), lacking(other, own)];
  return mine.length || theirs.length ? [mine, theirs] : [own, other];
}

const more = (units) => units.length > MOST_SHOWN && el("p.quiet", `and ${units.length - MOST_SHOWN} more`);
const nothing = () => el("p.quiet", "Nothing: it was deleted.");
const marked = (text, differs) => (differs ? el("mark", text || " ") : text);

function lines(own, other) {
  return own.length ? [el("pre", own.slice(0, MOST_SHOWN).map((line) => [marked(line, !other.includes(line)), "\n"])), more(own)] : nothing();
}

function rows(own, other, header) {
  const row = (cells, place) => el("tr", cells.map((cell, at) => el("td", marked(cell, cell !== other[place]?.[at]))));
  return own.length ? [el("table", header && el("tr", header.map((name) => el("th", name))), own.slice(0, MOST_SHOWN).map(row)), more(own)] : nothing();
}
