// Typing in a cell. Each keystroke goes straight to the document, so there is never anything to lose.

import { el } from "../../dom.js";
import { bare, endingOf } from "./roles.js";

const COMFORTABLE = 300; // pixels across, for a cell of words

let sessions = 0;

/** Fires "close". */
export class Editor extends EventTarget {
  #sheet;
  #grid;
  #open = null; // { y, x, before, ending, group, rowsBefore }

  constructor(sheet, grid) {
    super();
    [this.#sheet, this.#grid] = [sheet, grid];
    this.field = el("textarea.cell-editor", { hidden: true, rows: 1, dir: "auto", oninput: () => this.#write(), onblur: () => document.hasFocus() && this.close() });
    grid.scroller.append(this.field);
    sheet.addEventListener("select", () => this.isOpen && this.#follow());
  }

  get isOpen() {
    return Boolean(this.#open);
  }

  /** With `afresh`, the first key replaces what the cell had. */
  open({ afresh = false } = {}) {
    const sheet = this.#sheet;
    const { y, x } = sheet.cursor;
    if (this.isOpen || !sheet.width || !sheet.mayEdit()) return this.isOpen;
    sheet.select({ y, x });
    this.#grid.scrollTo({ y, x });
    const before = sheet.at(y, x);
    this.#open = { y, x, before, ending: y ? "" : endingOf(before), group: `typing ${++sessions}`, rowsBefore: sheet.rows };
    const whose = y ? `${sheet.label(x)} of ${sheet.nameOf(sheet.rowAt(y)) || "the new card"}` : "The column's header";
    Object.assign(this.field, { value: y ? before : bare(before), hidden: false, ariaLabel: whose, spellcheck: ["text", "flavour"].includes(sheet.columns[x]?.role) });
    this.#place();
    this.field.focus({ preventScroll: true });
    this.field.setSelectionRange(afresh ? 0 : this.field.value.length, this.field.value.length);
    return true;
  }

  close() {
    if (!this.isOpen) return;
    this.#open = null;
    if (document.activeElement === this.field) this.#grid.focus();
    this.field.hidden = true;
    queueMicrotask(() => this.dispatchEvent(new Event("close"))); // by when a cancelled edit is taken back
  }

  cancel() {
    const { y, x, before, group, rowsBefore } = this.#open;
    this.close();
    if (rowsBefore && rowsBefore !== this.#sheet.rows) this.#sheet.undo();
    else this.#sheet.write([[y, x, before]], group);
    this.#sheet.select({ y, x });
  }

  /** Puts text in place of what is selected. */
  insert(text) {
    this.field.setRangeText(text, this.field.selectionStart, this.field.selectionEnd, "end");
    this.#write();
  }

  /** `change(text, start, end)` gives all three anew. */
  rewrite(change) {
    const [text, start, end] = change(this.field.value, this.field.selectionStart, this.field.selectionEnd);
    this.field.value = text;
    this.field.setSelectionRange(start, end);
    this.#write();
  }

  #write() {
    const { y, x, ending, group } = this.#open;
    this.#sheet.write([[y, x, this.field.value + (this.field.value && ending)]], group);
    this.#place();
  }

  /** An edit from elsewhere may move the row that is being typed in, or overwrite the cell. */
  #follow() {
    const { y, x } = this.#sheet.cursor;
    if (x !== this.#open.x || this.#sheet.at(y, x) !== this.field.value + this.#open.ending) return this.close();
    Object.assign(this.#open, { y, rowsBefore: null });
    this.#place();
  }

  #place() {
    const { scroller } = this.#grid;
    const [cell, frame] = [this.#grid.cell(this.#open), scroller].map((each) => each.getBoundingClientRect());
    const width = Math.min(this.field.value.length > 24 ? Math.max(cell.width, COMFORTABLE) : cell.width, scroller.clientWidth);
    const left = Math.max(0, Math.min(cell.left - frame.left, scroller.clientWidth - width)) + scroller.scrollLeft;
    const { style } = this.field;
    Object.assign(style, { left: `${left}px`, top: `${cell.top - frame.top + scroller.scrollTop}px`, width: `${width}px`, height: "0" });
    style.height = `${Math.max(cell.height, Math.min(this.field.scrollHeight + 4, 240))}px`;
  }
}
