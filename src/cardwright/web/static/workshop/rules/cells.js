// The cards' Does cells, in the rows of the card list. A row is numbered as a spreadsheet would.

import { bare } from "../cards/roles.js";

const DOES = "Does";

const plain = (cell) => bare(cell).trim().replace(/\s+/g, " ").toLowerCase();
const padded = (row, width) => [...row, ...Array(Math.max(0, width - row.length)).fill("")];

/** Cards that come from a workbook are not in the project's own list. */
export const isEditable = ({ about, cards }) => ["", "cards.csv"].includes(about.sheet) && !cards.problem;

/** It changes nothing: each `with` gives new rows. */
export class Cells {
  /** `headers` says what the list calls Name and Count. Its header row may lie under a title. */
  constructor(rows, headers = {}) {
    this.rows = rows.length ? rows : [[]];
    this.headers = headers;
    const heading = Object.values(headers).map(plain);
    this.top = Math.max(0, this.rows.slice(0, 50).findIndex((row) => row.some((cell) => heading.includes(plain(cell)))));
  }

  does(row) {
    return this.rows[row - 1]?.[this.#column(DOES)] ?? "";
  }

  /** A card's other cells, as [header, cell]. */
  facts(row, name) {
    const facts = (this.rows[row - 1] ?? []).map((cell, at) => [this.rows[this.top][at] ?? "", cell.trim()]);
    return facts.filter(([header, cell]) => header && cell && cell !== name && plain(header) !== plain(DOES));
  }

  withDoes(row, text) {
    const rows = this.#withColumn(this.rows, DOES);
    const column = this.#column(DOES, rows);
    return rows.with(row - 1, padded(rows[row - 1], column + 1).with(column, text));
  }

  /** With a recipe's cards at the end, less any that it has already. */
  withCards([header, ...cards]) {
    const names = header.map((name) => this.headers[name] || name);
    const rows = names.reduce((wider, name) => this.#withColumn(wider, name), this.rows);
    const columns = names.map((name) => this.#column(name, rows));
    const isNew = ([name]) => !rows.some((row) => plain(row[columns[0]] ?? "") === plain(name));
    return [...rows, ...cards.filter(isNew).map((card) => rows[this.top].map((_, at) => card[columns.indexOf(at)] ?? ""))];
  }

  #column(name, rows = this.rows) {
    return rows[this.top].findIndex((header) => plain(header) === plain(name));
  }

  /** A new column goes after all that any row has, so that it heads no stray cell. */
  #withColumn(rows, name) {
    if (this.#column(name, rows) >= 0) return rows;
    const width = rows.reduce((most, row) => Math.max(most, row.length), 0);
    return rows.map((row, at) => [...padded(row, width), at === this.top ? name : ""]);
  }
}
