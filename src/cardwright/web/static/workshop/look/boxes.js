// The layout's boxes as a list, topmost first, and adding to them.

import { openDialog } from "../../dialog.js";
import { button, el, fill, icon, keepingFocus } from "../../dom.js";
import { glyph } from "./glyphs.js";
import { boxLabel } from "./naming.js";
import { pickIcon, pickPicture } from "./pickers.js";

const SUITS_A_DISC = /^(?:.{1,2}|\P{L}{3})$/u;
const GROUND = { fill: "paper", colour: "deep", border: "deep" };

export function boxList(session) {
  const list = el("ul.box-list");
  const gone = el("details.group");
  const add = button(".small", () => offerBoxes(session), icon("plus"), "Add a box");
  const element = el("section.boxes.paper", { "aria-label": "Boxes" }, el(".box-title", el("h2", "Boxes"), add), list, gone);
  let carried;
  let hadBox = false;

  const restack = (box, onto) => session.edit({ do: "restack", box: box.name, place: session.view.stage.boxes.findIndex(({ name }) => name === onto.name) });

  function row(box, place, all) {
    const isSelected = box.name === session.selected;
    const label = boxLabel(box.name);
    const shift = (way, words, onto) => button(".small.plain", () => onto && restack(box, onto), { title: words, "aria-label": `${words}: ${label}`, "aria-disabled": !onto, "data-key": words }, glyph(way));
    const name = el("button.box-name", { type: "button", "aria-pressed": isSelected, "aria-describedby": "look-keys", "data-key": `box ${box.name}`, onclick: () => session.select(box.name) }, pictureOf(box.settings), el("span", label), !box.drawn && el("small", "not on this card"));
    const dragging = { draggable: true, ondragstart: () => (carried = box), ondragend: () => (carried = null), ondragover: (event) => carried && event.preventDefault(), ondrop: () => carried !== box && restack(carried, box) };
    return el(`li${isSelected ? ".selected" : ""}`, dragging, name, isSelected && [shift("up", "Bring forward", all[place - 1]), shift("down", "Send back", all[place + 1])]);
  }

  function removedRow({ name }) {
    const restore = () => session.edit({ do: "set", box: name, settings: { hidden: false } }).then(() => session.select(name));
    return el("li", el("span", boxLabel(name)), button(".small", restore, { "aria-label": `Put back ${boxLabel(name)}` }, "Put back"));
  }

  function show() {
    if (!session.view) return;
    const boxes = [...session.view.stage.boxes].reverse();
    const removed = boxes.filter((box) => box.removed);
    keepingFocus(() => fill(list, boxes.filter((box) => !box.removed).map(row)));
    // Whatever had the focus may have gone with the box.
    if (hadBox && !session.box && session.selected && !document.activeElement.offsetParent) add.focus({ preventScroll: true });
    hadBox = Boolean(session.box);
    fill(gone, el("summary", `Deleted (${removed.length})`), el("ul.rows", removed.map(removedRow))).hidden = !removed.length;
    const selected = list.querySelector(".selected");
    if (selected) list.scrollTop = Math.min(Math.max(list.scrollTop, selected.offsetTop + selected.offsetHeight - list.clientHeight), selected.offsetTop);
  }

  for (const event of ["draw", "select"]) session.addEventListener(event, show);
  return element;
}

const pictureOf = ({ text, picture, icon: mark }) => (mark && !text ? icon("star") : glyph(text ? "text" : picture ? "picture" : "panel"));

/** A box that suits what the column holds, in the middle of the card. */
export function addColumn(session, { field, label, sample }) {
  const text = `{${field}}`;
  const wide = { left: "safe + 4", right: "safe + 4" };
  let settings = { text, ...(sample.length > 30 ? { ...wide, height: "30" } : { width: "50", height: "11" }), ...GROUND, radius: "2", padding: "1" };
  if (field === "art" || /\.(png|jpe?g|webp|svg)$/i.test(sample)) settings = { picture: text, ...wide, height: "50" };
  else if (SUITS_A_DISC.test(sample)) settings = { text, font: "title", size: "10", width: "18", height: "18", ...GROUND, radius: "50%", padding: "2" };
  return session.edit({ do: "add", name: label, settings });
}

function offerBoxes(session) {
  const add = (name, settings) => session.edit({ do: "add", name, settings });
  const choice = (picture, words, more, act) => el("button.choice", { type: "button", onclick: () => (dialog.close(), act()) }, picture, el("span", words), more && el("small", more));
  const fields = session.materials.fields.filter(({ field }) => session.view.stage.role !== "back" || field === "name");
  const dialog = openDialog(".look-dialog.picker", "Add a box",
    el("section", el("h3", "Showing a column"), el(".choices.wide", fields.map((each) => choice(null, each.label, each.sample || "empty so far", () => addColumn(session, each))))),
    el("section", el("h3", "The same on every card"), el(".choices.wide",
      choice(glyph("text"), "Words", "", () => add("words", { text: "Your words", width: "60", height: "12" })),
      choice(icon("star"), "Icon", "", () => pickIcon(session, "Add an icon", { ofBox: true }, (name) => add("icon", { icon: name, width: "16", height: "16" }))),
      choice(glyph("picture"), "Picture", "", () => pickPicture(session, "Add a picture", { ofBox: true, none: "Cancel" }, (picture) => picture && add("picture", { picture, width: "50", height: "50" }))),
      choice(icon("card"), "Frame", "a picture over the whole card", () => pickPicture(session, "Add a frame", { none: "Cancel" }, (picture) => picture && add("frame", { picture }))),
      choice(glyph("panel"), "Panel", "", () => add("panel", { fill: "wash", width: "60", height: "24", radius: "2" })),
    )),
  );
}
