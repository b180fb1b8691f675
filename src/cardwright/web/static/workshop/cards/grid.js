// Draws the sheet as an ARIA grid. Only the rows in sight, and the cursor's, are in the page.

import { el, fill, setChildren } from "../../dom.js";
import { glyph, letter, numberIn, range } from "./parts.js";
import { bare, roleName } from "./roles.js";

const ROW = 42; // pixels, as is every length here
const HEAD = 52;
const GUTTER = 48;
const SPARE_ROWS = 6;
const PINNED_SHARE = 0.4; // the most of the grid's width that the names may keep to themselves
const [NARROWEST, WIDEST, PER_LETTER] = [92, 300, 7.4];
const BY_REASON = { "it is empty": "Empty", "it is for the other face": "Second face" }; // clearer than the role

export class Grid {
  #sheet;
  #reader;
  #fileUrl;
  #lines = new Map(); // by y: { element, drawnFrom }
  #widths = [];
  #dragged = new Map(); // widths, by header
  #measured = "";
  #pinned = -1; // the column that stays in sight
  #head = el(".grid-head", { role: "rowgroup" });
  #body = el(".grid-body", { role: "rowgroup" });

  constructor(sheet, reader, fileUrl) {
    [this.#sheet, this.#reader, this.#fileUrl] = [sheet, reader, fileUrl];
    const about = { role: "grid", tabIndex: 0, "aria-label": "Cards", "aria-multiselectable": true, "--row": `${ROW}px`, "--head": `${HEAD}px` };
    this.element = el(".grid", about, this.#head, this.#body);
    this.scroller = el(".grid-scroller", { onscroll: () => this.draw() }, this.element);
    new ResizeObserver(() => this.draw()).observe(this.scroller);
    sheet.addEventListener("change", ({ detail }) => detail.isOwn || (this.#measured = ""));
    sheet.addEventListener("arrange", ({ detail }) => detail.isNew && (this.scroller.scrollTop = 0));
    for (const type of ["change", "select"]) sheet.addEventListener(type, () => this.draw());
    reader.addEventListener("account", () => this.draw());
  }

  get pageOfRows() {
    return Math.max(1, Math.floor((this.scroller.clientHeight - HEAD) / ROW));
  }

  focus() {
    this.element.focus({ preventScroll: true });
  }

  cell({ y, x }) {
    return this.#lines.get(y)?.element.children[x + 1];
  }

  /** The cell under a point, or the nearest. Its `x` is -1 among the rows' numbers. */
  cellAt({ clientX, clientY }) {
    const frame = this.scroller.getBoundingClientRect();
    const edges = [...this.#lines.get(0).element.children].map((each) => each.getBoundingClientRect().right);
    const x = edges.findIndex((edge) => clientX < edge);
    const isHead = clientY < frame.top + HEAD;
    const y = isHead ? 0 : Math.floor((clientY - frame.top + this.scroller.scrollTop - HEAD) / ROW) + 1;
    return { y, x: (x < 0 ? edges.length - 1 : x) - 1 };
  }

  scrollTo({ y, x }) {
    const { scroller } = this;
    const within = (now, least, most) => Math.min(Math.max(now, least), most);
    if (y) scroller.scrollTop = within(scroller.scrollTop, HEAD + y * ROW - scroller.clientHeight, (y - 1) * ROW);
    const column = this.cell({ y: 0, x });
    const covered = GUTTER + ((x > this.#pinned && this.#pinned >= 0 && this.cell({ y: 0, x: this.#pinned })?.offsetWidth) || 0);
    if (column) scroller.scrollLeft = within(scroller.scrollLeft, column.offsetLeft + column.offsetWidth - scroller.clientWidth, column.offsetLeft - covered);
    this.draw();
  }

  resize(x, width) {
    this.#dragged.set(this.#sheet.header[x], Math.max(56, width));
    this.draw();
  }

  /** Marks the line that something is about to be dropped on. */
  aimAt(y) {
    for (const [each, { element }] of this.#lines) element.classList.toggle("aimed", each === y);
  }

  draw() {
    const sheet = this.#sheet;
    if (!this.scroller.clientHeight) return;
    this.#layOut();
    const first = Math.max(1, Math.floor(this.scroller.scrollTop / ROW) + 1 - SPARE_ROWS);
    const inSight = range(first, Math.min(sheet.lastLine, first + this.pageOfRows + 2 * SPARE_ROWS));
    const wanted = [...new Set([0, sheet.cursor.y, ...inSight])].filter((y) => y <= sheet.lastLine).sort((a, b) => a - b);
    this.#lines = new Map(wanted.map((y) => [y, this.#line(y)]));
    const [head, ...body] = [...this.#lines.values()].map(({ element }) => element);
    setChildren(this.#head, [head]);
    setChildren(this.#body, body);
    this.#showSelection();
  }

  #layOut() {
    const { header, rows, lastLine, width, isLocked } = this.#sheet;
    const shape = JSON.stringify([header, Math.ceil(Math.log2(rows.length + 8))]); // so that typing moves no column
    if (shape !== this.#measured) {
      const sample = rows.slice(1, 200);
      const needs = (x) => Math.max(bare(header[x]).length + 5, ...sample.map((row) => row[x]?.length ?? 0)) * PER_LETTER + (/^art$/i.test(bare(header[x])) ? 64 : 24);
      [this.#measured, this.#widths] = [shape, header.map((_, x) => Math.min(WIDEST, Math.max(NARROWEST, needs(x))))];
    }
    const wordy = this.#sheet.columnOf("text") >= 0 ? this.#sheet.columnOf("text") : this.#widths.lastIndexOf(Math.max(...this.#widths));
    const widths = header.map((each, x) => this.#dragged.get(each) ?? Math.max(this.#widths[x], x === wordy ? 220 : x ? 0 : 140));
    const [names, room] = [this.#sheet.columnOf("name"), Math.round(this.scroller.clientWidth * PINNED_SHARE)];
    if (names >= 0 && !this.#dragged.has(header[names])) widths[names] = Math.min(widths[names], Math.max(NARROWEST, room - GUTTER));
    this.#pinned = widths[names] <= room ? names : -1;
    const tracks = widths.map((each, x) => (x === wordy && !this.#dragged.has(header[x]) ? `minmax(${each}px, 1fr)` : `${each}px`));
    this.element.style.setProperty("--columns", `${GUTTER}px ${tracks.join(" ")}`);
    this.element.style.setProperty("--gutter", `${GUTTER}px`);
    this.element.style.minWidth = `${widths.reduce((sum, each) => sum + each, GUTTER)}px`;
    this.#body.style.height = `${lastLine * ROW}px`;
    Object.assign(this.element, { ariaRowCount: lastLine + 1, ariaColCount: width + 1, ariaReadOnly: isLocked });
  }

  /** Its cells are kept and refilled, since one that is replaced under a finger loses the tap. */
  #line(y) {
    const sheet = this.#sheet;
    const row = sheet.rowAt(y);
    const facts = this.#reader.about(row);
    const drawnFrom = [row, facts, sheet.placeOf(y), sheet.columns, sheet.sort, sheet.header, this.#pinned];
    const line = this.#lines.get(y) ?? { element: el(".grid-row", { role: "row", "aria-rowindex": y + 1, "--y": y - 1 }) };
    if (line.drawnFrom?.every((each, at) => each === drawnFrom[at])) return line;
    const cells = range(-1, sheet.width - 1).map((x) => {
      const role = y === 0 ? "columnheader" : x < 0 ? "rowheader" : "gridcell";
      const cell = line.element.children[x + 1] ?? el(".cell", { role, id: `cell-${y}-${x + 1}` });
      const notes = facts.notes.filter((note) => (note.place ?? -1) === x);
      const content = x < 0 ? this.#number(y) : y === 0 ? this.#heading(x) : this.#content(row, x, facts);
      cell.dataset.note = notes.some((note) => note.is_error) ? "error" : notes.length ? "warning" : "";
      cell.dataset.role = sheet.columns[x]?.role ?? "";
      cell.title = notes.map((note) => note.text).join("\n");
      cell.classList.toggle("pinned", x >= 0 && x === this.#pinned);
      cell.classList.toggle("number", y > 0 && !Number.isNaN(numberIn(row?.[x] ?? "")));
      if (y === 0) cell.ariaSort = sheet.sort?.x === x ? (sheet.sort.descending ? "descending" : "ascending") : null;
      return fill(cell, content, notes.map((note) => el("span.unseen", ` ${note.is_error ? "Error" : "Warning"}: ${note.text}`)));
    });
    setChildren(line.element, cells);
    line.element.classList.toggle("left-out", y > 0 && Boolean(facts.skipped));
    return { element: line.element, drawnFrom };
  }

  #number(y) {
    if (y > this.#sheet.order.length) return [glyph("add"), el("span.unseen", "New card")];
    return y ? String(this.#sheet.placeOf(y) + 1) : el("span.unseen", "Row");
  }

  #heading(x) {
    const { header, columns, sort } = this.#sheet;
    const { role = "", why = "" } = columns[x] ?? {};
    const taken = BY_REASON[why] ?? roleName(role);
    return [
      el("b", bare(header[x]) || el("i", letter(x)), sort?.x === x && el("span", { "aria-hidden": true }, sort.descending ? " ↓" : " ↑")),
      el("small", { title: why && `${taken}: ${why}` }, taken || " "),
      el("span.column-menu", { title: "Sort, rename or change this column" }, glyph("more")),
      el("span.column-edge"),
    ];
  }

  #content(row, x, { art }) {
    if (!row) return x === Math.max(0, this.#sheet.columnOf("name")) && el("span.invitation", "New card…");
    const isArt = art && this.#sheet.columns[x]?.role === "art";
    return [isArt && el("img", { src: this.#fileUrl(art), alt: "", loading: "lazy", draggable: false }), el("span", row[x]?.slice(0, 1000))];
  }

  #showSelection() {
    const { cursor, selection, isLocked } = this.#sheet;
    const { top, bottom, left, right } = selection;
    for (const [y, { element }] of this.#lines) {
      const isWithin = y >= top && y <= bottom;
      element.classList.toggle("current", isWithin);
      [...element.children].slice(1).forEach((cell, x) => {
        cell.ariaSelected = isWithin && x >= left && x <= right;
        cell.classList.toggle("cursor", y === cursor.y && x === cursor.x);
        cell.classList.toggle("fill-corner", y === bottom && x === right && top > 0 && y < this.#sheet.lastLine && !isLocked);
      });
    }
    if (this.cell(cursor)) this.element.setAttribute("aria-activedescendant", this.cell(cursor).id);
    else this.element.removeAttribute("aria-activedescendant");
  }
}
