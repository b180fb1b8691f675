// The rows as the grid has them: which are shown and in what order, what is selected, and every edit.
//
// A cell is at `{ y, x }`. Line 0 is the header, then come the rows that are shown, then an empty line for a new card.

import { toast } from "../../dialog.js";
import { letter, numberIn, range } from "./parts.js";
import { TAB, bare, stating } from "./roles.js";

const [MOST_ROWS, MOST_COLUMNS, MOST_CELLS, LONGEST_CELL] = [20_000, 500, 500_000, 32_767]; // as in sheets/grid.py

const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });
const clamp = (number, most) => Math.max(0, Math.min(number, most));

/** Fires "change" when the rows do, "arrange" when which are shown does, and "select". */
export class Sheet extends EventTarget {
  order = []; // for each line after the header, its place in `rows`
  cursor = { y: 1, x: 0 };
  corner = this.cursor; // of the selection, across from the cursor
  sort = null; // { x, descending }
  search = "";
  only = null; // { label, test(row) }
  columns = []; // as the reader last took them: { role, why }
  #document;
  #borrowed = null;
  #seen; // the rows that `order` is of

  constructor(document) {
    super();
    this.#document = document;
    this.#seen = this.rows;
    this.arrange();
    document.addEventListener("change", ({ detail }) => detail.by === this || this.#follow(detail.by));
  }

  get rows() {
    return this.#borrowed ?? this.#document.content;
  }

  get header() {
    return this.rows[0] ?? [];
  }

  get width() {
    return this.header.length;
  }

  get isLocked() {
    return Boolean(this.#borrowed);
  }

  get lastLine() {
    return this.order.length + (this.isLocked ? 0 : 1);
  }

  get selection() {
    const [top, bottom] = [this.cursor.y, this.corner.y].sort((a, b) => a - b);
    const [left, right] = [this.cursor.x, this.corner.x].sort((a, b) => a - b);
    return { top, bottom, left, right };
  }

  /** The places in `rows` of the cards that the selection touches. */
  get selectedRows() {
    const { top, bottom } = this.selection;
    return this.order.slice(Math.max(0, top - 1), bottom);
  }

  placeOf = (y) => (y === 0 ? 0 : (this.order[y - 1] ?? this.rows.length + y - this.order.length - 1));
  rowAt = (y) => this.rows[this.placeOf(y)];
  at = (y, x) => this.rowAt(y)?.[x] ?? "";
  columnOf = (role) => this.columns.findIndex((column) => column?.role === role);
  label = (x) => bare(this.header[x] ?? "") || `Column ${letter(x)}`;
  nameOf = (row) => row?.[Math.max(0, this.columnOf("name"))] ?? "";

  /** Shows rows that cannot be edited in place of the document's own, or with null goes back to those. */
  borrow(rows) {
    if (JSON.stringify(rows) === JSON.stringify(this.#borrowed)) return;
    this.#borrowed = rows;
    this.#follow();
  }

  select(cursor, corner = cursor) {
    const inside = ({ y, x }) => ({ y: clamp(y, this.lastLine), x: clamp(x, this.width - 1) });
    [this.cursor, this.corner] = [inside(cursor), inside(corner)];
    this.#tell("select");
  }

  /** Selects a row by its place in `rows`, even if a filter hid it. */
  reveal(place, x = this.cursor.x) {
    if (place > 0 && !this.order.includes(place)) this.arrange({ search: "", only: null });
    this.select({ y: this.order.indexOf(place) + 1, x });
  }

  /** Rows stay put while they are edited. This sorts and filters them afresh, and follows the cursor's row. */
  arrange(changes = {}, followed = this.order[this.cursor.y - 1]) {
    Object.assign(this, changes);
    const words = this.search.toLowerCase().split(/\s+/).filter(Boolean);
    const matches = (row) => words.every((word) => row.some((cell) => cell.toLowerCase().includes(word)));
    this.order = range(1, this.rows.length - 1).filter((place) => matches(this.rows[place]) && (this.only?.test(this.rows[place]) ?? true));
    if (this.sort) this.order.sort(this.#comparing(this.sort));
    this.#tell("arrange", { isNew: Object.keys(changes).length > 0 });
    const y = this.cursor.y && (this.order.indexOf(followed) + 1 || ("search" in changes || "only" in changes ? 1 : this.cursor.y));
    this.select({ y, x: this.cursor.x });
  }

  showOnly(x, value) {
    this.arrange({ only: { label: `${this.label(x)}: ${value || "none"}`, test: (row) => (row[x] ?? "").trim() === value.trim() } });
  }

  /** `cells` are `[y, x, text]`, and may lie past the last row or column. Returns whether they fitted. */
  write(cells, group) {
    const lastLine = cells.reduce((most, [y]) => Math.max(most, y), 0);
    const added = range(this.order.length + 1, lastLine).map(this.placeOf);
    const placed = cells.map(([y, x, text]) => [this.placeOf(y), x, text]);
    return this.writeAt(placed, group, [...this.order, ...added]);
  }

  /** The same by places in `rows`, for cards that may not be shown. */
  writeAt(cells, group, order = this.order) {
    const changed = cells.filter(([place, x, text]) => (this.rows[place]?.[x] ?? "") !== text);
    if (!changed.length) return true;
    if (changed.some(([, , text]) => text.length > LONGEST_CELL)) return refuse(`A cell holds up to ${LONGEST_CELL.toLocaleString("en")} characters.`);
    const [height, width] = changed.reduce(([high, wide], [place, x]) => [Math.max(high, place + 1), Math.max(wide, x + 1)], [this.rows.length, this.width]);
    if (!this.#fits(height, width)) return false;
    const widened = (row) => (row.length < width ? [...row, ...Array(width - row.length).fill("")] : row);
    const rows = range(0, height - 1).map((place) => widened(this.rows[place] ?? this.#newRow()));
    for (const [place, x, text] of changed) {
      if (rows[place] === this.rows[place]) rows[place] = [...rows[place]];
      rows[place][x] = text;
    }
    return this.#set(rows, order.filter((place) => place < height), group);
  }

  /** New cards, or copies of these rows, after a line. */
  insertRows(y, rows = [this.#newRow(this.rowAt(Math.max(1, y)))]) {
    const line = Math.min(y, this.order.length);
    const at = line === this.order.length ? this.rows.length : this.placeOf(line) + 1;
    const order = this.order.map((place) => (place >= at ? place + rows.length : place));
    order.splice(line, 0, ...range(at, at + rows.length - 1));
    if (!this.#set(this.rows.toSpliced(at, 0, ...rows.map((row) => [...row])), order)) return;
    this.select({ y: line + 1, x: Math.max(0, this.columnOf("name")) });
  }

  deleteRows(places) {
    const gone = new Set(places);
    const kept = range(0, this.rows.length - 1).filter((place) => !gone.has(place));
    const moved = new Map(kept.map((place, now) => [place, now]));
    this.#set(kept.map((place) => this.rows[place]), this.order.filter((place) => moved.has(place)).map((place) => moved.get(place)));
    this.select({ y: Math.max(1, Math.min(this.selection.top, this.order.length)), x: this.cursor.x });
  }

  /** `places` are the old columns in their new order. A string among them heads a new one. */
  setColumns(places) {
    const cell = (row, place, y) => (typeof place === "string" ? (y ? "" : place) : (row[place] ?? ""));
    const [columns, sorted] = [places.map((place) => this.columns[place]), places.indexOf(this.sort?.x)];
    if (!this.#fits(this.rows.length, places.length)) return;
    Object.assign(this, { columns, sort: sorted < 0 ? null : { ...this.sort, x: sorted } });
    this.#set(this.rows.map((row, y) => places.map((place) => cell(row, place, y))), this.order);
    if (this.only) this.arrange({ only: null });
    this.select(this.cursor);
  }

  /** Has these columns' headers state the roles that were only guessed. */
  confirmRoles(places) {
    this.writeAt(places.filter((x) => this.columns[x]).map((x) => [0, x, stating(this.header[x], this.columns[x].role)]));
  }

  /** Makes the order that is shown the sheet's own. */
  keepOrder() {
    const [header, ...cards] = this.rows;
    const row = this.rowAt(this.cursor.y);
    const rows = [header, ...range(1, cards.length).sort(this.#comparing(this.sort)).map((place) => this.rows[place])];
    this.#set(rows, this.order);
    this.arrange({ sort: null }, rows.indexOf(row));
  }

  replace(rows) {
    this.#set(rows, range(1, rows.length - 1));
  }

  undo() {
    if (this.mayEdit()) this.#document.undo();
  }

  redo() {
    if (this.mayEdit()) this.#document.redo();
  }

  /** If not, it says so. */
  mayEdit() {
    return !this.isLocked || refuse("These cards cannot be edited yet. See the note above them.");
  }

  /** One copy, in the same tab as its neighbour, since each tab is a deck with its own back. */
  #newRow(neighbour = this.rows[Math.max(1, this.rows.length - 1)]) {
    return this.header.map((header, x) => (x === this.columnOf("count") ? "1" : bare(header) === TAB ? (neighbour?.[x] ?? "") : ""));
  }

  /** Empty cells go last either way, and numbers before words. */
  #comparing({ x, descending }) {
    const cells = this.rows.map((row) => (row[x] ?? "").trim());
    const numbers = cells.map(numberIn);
    const rising = (a, b) => numbers[a] - numbers[b] || Number.isNaN(numbers[a]) - Number.isNaN(numbers[b]) || collator.compare(cells[a], cells[b]);
    return (a, b) => !cells[a] - !cells[b] || (descending ? -1 : 1) * rising(a, b);
  }

  #fits(height, width) {
    if (!this.mayEdit()) return false;
    const grows = height > this.rows.length || width > this.width;
    if (!grows || (height <= MOST_ROWS && width <= MOST_COLUMNS && height * width <= MOST_CELLS)) return true;
    const [rows, columns, cells] = [MOST_ROWS, MOST_COLUMNS, MOST_CELLS].map((limit) => limit.toLocaleString("en"));
    return refuse(`That does not fit. A sheet holds up to ${rows} rows, ${columns} columns and ${cells} cells.`);
  }

  #set(rows, order, group) {
    if (!this.#fits(rows.length, rows[0].length)) return false;
    [this.order, this.#seen] = [order, rows];
    this.#document.set(rows, { by: this, group });
    this.#tell("change", { isOwn: true });
    return true;
  }

  /** After a change that was not made here. An undo shows the cell that it changed. */
  #follow(by) {
    const [before, rows] = [this.#seen, (this.#seen = this.rows)];
    const was = JSON.stringify(before[this.order[this.cursor.y - 1]]);
    const here = this.order[this.cursor.y - 1];
    const moved = JSON.stringify(rows[here]) === was ? here : rows.findIndex((row) => JSON.stringify(row) === was);
    const reshaped = before[0]?.length !== this.width;
    this.arrange(reshaped && (this.sort || this.only) ? { sort: null, only: null } : {}, moved > 0 ? moved : here);
    this.#tell("change", { isOwn: false });
    if (by !== "undo" && by !== "redo") return;
    const differs = (place) => rows[place].findIndex((cell, x) => cell !== (before[place]?.[x] ?? ""));
    const place = rows.findIndex((_, each) => differs(each) >= 0);
    if (place >= 0) this.reveal(place, differs(place));
  }

  #tell(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}

function refuse(why) {
  toast(why);
  return false;
}
