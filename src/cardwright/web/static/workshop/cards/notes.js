// The reader's errors and warnings as a list, and the line under the grid that sums up the sheet.

import { openDialog } from "../../dialog.js";
import { button, el, fill, icon, keepingFocus, whenChanged } from "../../dom.js";
import { counted } from "../parts.js";

const MOST_LISTED = 200;

/** Pressing a note that is about some cell calls `show(note)`. One that is only a doubt can be answered, with `confirm(note)`. */
export function noteList(notes, show, confirm) {
  const item = (note) => {
    const content = [icon("warning"), el("span", el("span.unseen", note.is_error ? "Error: " : "Warning: "), note.text)];
    const isPlaced = note.rows.length > 0 || note.place !== null;
    const answer = (note.guessed.length > 0 || note.edit) && button(".small", () => confirm(note), "Yes, that is right");
    return el(`li${note.is_error ? ".error" : ""}`, isPlaced ? el("button", { type: "button", onclick: () => show(note) }, content) : el("p", content), answer);
  };
  const more = notes.length > MOST_LISTED && el("li", el("p", `And ${notes.length - MOST_LISTED} more.`));
  return notes.length > 0 && el("ul.cards-notes", notes.slice(0, MOST_LISTED).map(item), more);
}

export function statusLine({ sheet, reader, goTo, confirm }) {
  const [summary, arranged, doubts] = [el("p"), el(".cluster"), el("div")];
  const small = (key, onclick, ...content) => button(".small", onclick, { "data-key": key }, content);

  function openNotes() {
    const leaving = (act) => (note) => {
      dialog.close();
      act(note);
    };
    const only = { label: "Cards to check", test: (row) => reader.about(row).notes.length > 0 };
    const dialog = openDialog(
      ".cards-dialog",
      "What to check",
      noteList(reader.account.notes, leaving((note) => goTo(note.rows.length ? reader.placeOf(note.rows[0]) : 0, note.place)), leaving(confirm)),
      reader.account.notes.some((note) => note.rows.length) && el(".cluster", button("", leaving(() => sheet.arrange({ only })), "Show only these cards")),
    );
  }

  const showDoubts = whenChanged((errors, warnings) => {
    const words = [errors && counted(errors, "error"), warnings && counted(warnings, "warning")].filter(Boolean).join(", ");
    keepingFocus(() => fill(doubts, words && button(`.small.doubts${errors ? ".error" : ""}`, openNotes, { "data-key": "doubts" }, icon("warning"), words)));
  });

  const showArranged = whenChanged((sorted, only, isLocked) =>
    fill(
      arranged,
      only && small("only", () => sheet.arrange({ only: null }), only, icon("glyphs/close"), el("span.unseen", "Show all")),
      sorted && small("sorted", () => sheet.arrange({ sort: null }), `Sorted by ${sorted}`, icon("glyphs/close"), el("span.unseen", "Stop sorting")),
      sorted && !isLocked && small("keep", () => sheet.keepOrder(), "Keep this order"),
    ),
  );

  function draw() {
    showArranged(sheet.sort && sheet.label(sheet.sort.x), sheet.only?.label, sheet.isLocked);
    if (!reader.account) return;
    const cards = Object.values(reader.account.cards).filter((card) => card.copies);
    const copies = cards.reduce((sum, card) => sum + card.copies, 0);
    const shown = sheet.order.length < sheet.rows.length - 1 ? `Showing ${sheet.order.length.toLocaleString("en")} of ` : "";
    const words = `${shown}${counted(new Set(cards.map((card) => card.key)).size, "card")}, ${counted(copies, "copy", "copies")} in all`;
    if (summary.textContent !== words) summary.textContent = words;
    const errors = reader.account.notes.filter((note) => note.is_error).length;
    showDoubts(errors, reader.account.notes.length - errors);
  }

  reader.addEventListener("account", draw);
  sheet.addEventListener("arrange", draw);
  summary.role = "status";
  return el(".status-line", summary, arranged, doubts);
}
