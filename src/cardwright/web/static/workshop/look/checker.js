// Goes through every card in the background, to find what would disappoint in print.

import { el } from "../../dom.js";
import { printed, settle } from "./printed.js";

const AFTER_MS = 500; // of quiet
const AT_ONCE = 20; // cards: an edit may have to wait for so many to be drawn
const SLICE_MS = 12; // of measuring, before the page has its turn
const PICTURE = "static/logo.svg"; // any will do to take up the room
const MOST_REMEMBERED = 30_000;

/** Fires "change" as it learns more. */
export class Checker extends EventTarget {
  bench = el(".bench", { "aria-hidden": true }); // where cards are measured, out of sight
  sides = new Map(); // each side's { card, back, faults }. A fault is its kind and what it is about.
  warnings = []; // about the look as a whole
  checked = 0; // cards, since the last change
  trouble = "";
  #session;
  #run = 0;
  #subject; // what was last checked, or is being
  #fits = new Map(); // most edits leave most words where they were

  constructor(session) {
    super();
    this.#session = session;
    document.fonts.addEventListener("loadingdone", () => {
      this.#fits.clear();
      if (this.#subject) this.start(true);
    });
  }

  /** The card in hand needs no waiting for. */
  note({ card, back, stage }, overfull) {
    this.#keep(card, back, stage.side, [...overfull.map((box) => ["overfull", box]), ...stage.faults]);
    this.dispatchEvent(new Event("change"));
  }

  start(afresh = false) {
    const { draft, materials } = this.#session;
    const before = this.#subject;
    if (!afresh && before?.text === draft.text && before.size === draft.size && before.materials === materials) return;
    const run = ++this.#run;
    [this.#subject, this.checked, this.trouble] = [{ ...draft, materials }, 0, ""];
    setTimeout(() => this.#check(run).catch((error) => run === this.#run && this.#failed(error)), AFTER_MS);
  }

  stop() {
    this.#run++;
    this.#subject = undefined;
  }

  async #check(run) {
    if (run !== this.#run) return;
    const { materials, ...draft } = this.#subject;
    const faulty = [...this.sides.values()].filter(({ faults }) => faults.length).map(({ card }) => card);
    const order = [...new Set([...faulty, ...materials.fullest])].filter((card) => card < materials.names.length);
    const seen = new Set();
    for (let done = 0; done < order.length; done += AT_ONCE) {
      const { sides, warnings, cut } = await this.#session.project.api("look/check", { ...draft, cards: order.slice(done, done + AT_ONCE), backs: !done });
      let since = performance.now();
      for (const { card, back, side, faults } of sides) {
        if (performance.now() - since > SLICE_MS) since = await new Promise((resolve) => setTimeout(() => resolve(performance.now())));
        if (run !== this.#run) return;
        seen.add(this.#keep(card, back, side, [...this.#overfull(side, cut).map((box) => ["overfull", box]), ...faults]));
      }
      if (run !== this.#run) return;
      if (!done) this.warnings = warnings;
      this.checked = Math.min(order.length, done + AT_ONCE);
      if (this.checked === order.length) for (const key of this.sides.keys()) if (!seen.has(key)) this.sides.delete(key);
      this.dispatchEvent(new Event("change"));
    }
  }

  #keep(card, back, side, faults) {
    const key = "text" in side ? `${back} ${card}` : `deck ${side.name} ${side.colours.main}`;
    this.sides.set(key, { card, back, faults });
    return key;
  }

  #overfull(side, cut) {
    if (!side.drawing) return this.#measured({ ...side, art: side.art && PICTURE, colours: {}, reverse: undefined }, cut);
    const { fonts, font_files, rtl, language, hyphenate, drawing: { width, height } } = side;
    const alone = (piece) => ({ colours: {}, fonts, font_files, rtl, language, hyphenate, drawing: { width, height, pieces: [{ ...piece, x: 0, y: 0, colour: "" }] } });
    return side.drawing.pieces.filter(({ kind }) => kind === "text").flatMap((piece) => this.#measured(alone(piece), cut));
  }

  #measured(side, cut) {
    const key = JSON.stringify([side, cut]);
    if (this.#fits.size > MOST_REMEMBERED) this.#fits.clear();
    if (!this.#fits.has(key)) {
      const card = this.bench.appendChild(printed(side, cut));
      this.#fits.set(key, settle(card));
      card.remove();
    }
    return this.#fits.get(key);
  }

  #failed(error) {
    [this.trouble, this.#subject] = [error.message, undefined];
    this.dispatchEvent(new Event("change"));
  }
}
