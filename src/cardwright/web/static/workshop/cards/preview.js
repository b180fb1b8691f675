// The cursor's card and its back, as the table and the printer draw them, and what the reader doubts about it.

import { cardBack, cardFace } from "../../card.js";
import { button, el, fill, whenChanged } from "../../dom.js";
import { counted } from "../parts.js";
import { noteList } from "./notes.js";
import { glyph, range } from "./parts.js";

const NEIGHBOURS = 8; // on each side, drawn before the cursor gets there

export function preview({ sheet, reader, art, project, goTo, confirm }) {
  const [front, back, caption, notes] = [el(".preview-front"), el(".preview-back"), el("p.preview-caption"), el(".preview-notes")];
  const chooseArt = button(".small", () => art.choose(line), glyph("picture"), "Choose its art");
  const actions = el(".preview-actions", caption, chooseArt, button(".small", () => project.go("look"), "Change the look"));
  let line = 1;

  const showSides = whenChanged(({ face, back: deck, words }) => {
    fill(front, face ? cardFace({ ...face, reverse: undefined }) : el(".no-card", el("p", words)));
    fill(back, face && (face.reverse ? cardFace(face.reverse) : cardBack(deck)));
  });
  const showNotes = whenChanged((found) => fill(notes, noteList(found, (note) => goTo(note.rows.length ? sheet.placeOf(line) : 0, note.place), confirm)));

  function draw() {
    const row = line > 0 && sheet.rowAt(line);
    const [sides, facts] = [row ? reader.sides(row) : null, reader.about(row)];
    chooseArt.disabled = !row || sheet.isLocked;
    if (reader.trouble) return showSides({ words: reader.trouble });
    if (sides === undefined) return; // the last picture stays until the next is here
    const whyNot = facts.skipped ? `This row is not a card: ${facts.skipped}.` : "Give it a name, and the card appears here.";
    const unread = row && reader.account && !reader.account.header_row && reader.account.notes[0]?.text;
    showSides(sides?.face ? sides : { words: sides?.problem ?? (unread || whyNot) });
    if (row && !("skipped" in facts)) return; // it has been drawn, but not yet judged
    caption.textContent = facts.key === undefined ? "" : facts.copies ? counted(facts.copies, "copy", "copies") : "Not in the game";
    showNotes([...facts.notes, ...reader.about(sheet.header).notes.filter((note) => note.guessed.length)]);
  }

  function follow() {
    const { y } = sheet.cursor;
    line = Math.max(1, Math.min(y || line, sheet.order.length)); // on the header or the empty line, a card stays
    reader.want("preview", range(Math.max(1, line - NEIGHBOURS), line + NEIGHBOURS).map(sheet.placeOf));
    draw();
  }

  for (const type of ["select", "change"]) sheet.addEventListener(type, follow);
  for (const type of ["drawn", "account"]) reader.addEventListener(type, draw);
  fill(front, el(".no-card"));
  follow();
  return { element: el("aside.preview", { "aria-label": "Preview" }, front, back, actions, notes), line: () => line };
}
