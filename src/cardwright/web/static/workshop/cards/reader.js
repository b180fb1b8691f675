// What the server makes of the rows: the columns' roles, its doubts about cells, and the cards as drawn.
//
// All that is known of a row is kept by the row itself, so it moves with it and goes when the row is edited.

import { oneAtATime, range } from "./parts.js";

const LIGHT_ROWS = 150; // a longer sheet is read whole only when typing pauses
const HEAVY_ROWS = 1500; // and a longer one still does not keep its first card waiting
const PAUSE_MS = 450;
const SAMPLE_ROWS = 40;
const MOST_DRAWN = 200; // in one request
const UNREAD = { notes: [] };

/** Fires "account" when the whole sheet has been read, and "drawn" when there are new faces. */
export class Reader extends EventTarget {
  account = null;
  icons = [];
  trouble = "";
  edits = []; // numbers that were typed over, which a card's text may still have: { card, column, was }
  #sheet;
  #api;
  #facts = new WeakMap();
  #drawn = new WeakMap();
  #read = null; // the rows that `account` is of
  #wanted = new Map(); // rows' places, by who wants them drawn
  #timer = 0;

  constructor(sheet, api) {
    super();
    [this.#sheet, this.#api] = [sheet, api];
  }

  /** `{ key, copies, art, skipped, notes }`, as far as they apply. */
  about = (row) => this.#facts.get(row) ?? UNREAD;

  /** `{ face, back }` or `{ problem }`; null if the row is not a card; undefined if that is not known yet. */
  sides = (row) => this.#drawn.get(row);

  /** The row that a note's number meant, as a place in today's rows. */
  placeOf = (number) => this.#sheet.rows.indexOf(this.#read[number - 1]);

  async whenRead() {
    if (this.#read !== this.#sheet.rows) await new Promise((resolve) => this.addEventListener("account", resolve, { once: true }));
  }

  want(who, places) {
    this.#wanted.set(who, places);
    if (this.#read === this.#sheet.rows) this.#drawMissing();
    else if (this.#timer) this.#glance();
  }

  forget({ card, column }) {
    this.edits = this.edits.filter((each) => each.card !== card || each.column !== column);
    this.refresh();
  }

  /** After an edit, or a change to the art or the look. */
  refresh() {
    clearTimeout(this.#timer);
    if (this.#sheet.rows.length <= (this.account ? LIGHT_ROWS : HEAVY_ROWS)) return this.#readWhole();
    this.#timer = setTimeout(this.#readWhole, this.account ? PAUSE_MS : 0);
    this.#glance();
  }

  #readWhole = oneAtATime(async () => {
    const { rows } = this.#sheet;
    const places = this.#places().slice(0, MOST_DRAWN);
    const answer = await this.#ask(rows, places, true);
    if (answer) {
      const glanced = this.#places().map((place) => this.#sheet.rows[place]).map((row) => [row, this.#drawn.get(row)]);
      this.#drawn = new WeakMap(rows === this.#sheet.rows ? [] : glanced.filter(([, sides]) => sides));
      this.#take(rows, answer);
      this.#hang(rows, places, answer);
      this.#drawMissing();
    }
    this.dispatchEvent(new Event("account"));
  });

  #drawMissing = oneAtATime(async () => {
    const { rows } = this.#sheet;
    const places = this.#places().filter((place) => !this.#drawn.has(rows[place])).slice(0, MOST_DRAWN);
    const answer = places.length > 0 && rows === this.#read && (await this.#ask(rows, places, false));
    if (answer && rows === this.#read) this.#hang(rows, places, answer);
  });

  /** The cursor's card, read among just enough others to give it the same columns and colours. */
  #glance = oneAtATime(async () => {
    const sheet = this.#sheet;
    const row = sheet.rowAt(sheet.cursor.y);
    if (!row || !sheet.cursor.y || this.#drawn.has(row)) return;
    const kindOf = (each) => ["type", "back"].map((role) => each[sheet.columnOf(role)]).join("\n");
    const kinds = new Set();
    const isNew = (each) => kinds.size < SAMPLE_ROWS && !kinds.has(kindOf(each)) && kinds.add(kindOf(each));
    const sample = sheet.rows.filter((each, place) => isNew(each) || place <= SAMPLE_ROWS || each === row);
    const places = [sample.indexOf(row)];
    const answer = await this.#ask(sample, places, false);
    if (answer && !this.#drawn.has(row)) this.#hang(sample, places, answer);
  });

  #places() {
    return [...new Set([...this.#wanted.values()].flat())].filter((place) => place > 0 && place < this.#sheet.rows.length);
  }

  async #ask(rows, places, account) {
    try {
      const answer = await this.#api("cards/reading", { rows, draw: places.map((place) => place + 1), account, edits: this.edits });
      this.trouble = "";
      return answer;
    } catch (error) {
      this.trouble = error.message;
      this.dispatchEvent(new Event("drawn"));
      return null;
    }
  }

  #hang(rows, places, { drawn }) {
    for (const place of places) this.#drawn.set(rows[place], drawn[place + 1] ?? null);
    this.dispatchEvent(new Event("drawn"));
  }

  #take(rows, { account, icons }) {
    if (this.#sheet.isLocked) account.notes = []; // its pictures are not in the project yet, and nothing can be mended
    const facts = range(1, rows.length).map((number) => ({ ...account.cards[number], skipped: account.skipped[number], notes: [] }));
    for (const note of account.notes) {
      const ofColumn = note.place !== null && !note.rows.length;
      for (const number of ofColumn ? [1] : note.rows) facts[number - 1]?.notes.push(note);
    }
    this.#facts = new WeakMap(rows.map((row, place) => [row, facts[place]]));
    Object.assign(this, { account, icons });
    this.#read = rows;
    if (rows[0]?.length === this.#sheet.width) this.#sheet.columns = account.header_row === 1 ? account.columns : [];
  }
}
