// The list of what could be typed next. Nothing is taken from it unless it is picked.

import { el, fill } from "../../dom.js";
import { plural } from "../../words.js";
import { oneAtATime } from "./pacing.js";

const PAUSE_MS = 60;
const KINDS = { number: "number", place: "place", column: "column", card: "card", word: "on a card", term: "your term", option: "option", action: "your action" };
let made = 0;

export class Completer {
  #found = [];
  #chosen = -1;
  #madeFor = null; // the text before the caret
  #isWanted = false;
  #timer;

  constructor(editor, complete) {
    Object.assign(this, { editor, complete });
    this.list = el("ul", { id: `completions-${++made}`, role: "listbox", tabIndex: 0, "aria-label": "What could come next" });
    this.hint = el("p");
    this.popup = el(".completions", { hidden: true, onmousedown: (event) => event.preventDefault() }, this.hint, this.list);
    this.voice = el(".unseen", { role: "status" });
    this.element = el("div", this.popup, this.voice);
    editor.input.setAttribute("aria-autocomplete", "list");
    editor.input.setAttribute("aria-controls", this.list.id);
    for (const event of ["blur", "pointerdown"]) editor.input.addEventListener(event, () => this.close());
    for (const event of ["wheel", "touchmove"]) editor.input.addEventListener(event, () => this.close(), { passive: true });
  }

  get isOpen() {
    return !this.popup.hidden;
  }

  suggest() {
    clearTimeout(this.#timer);
    this.#choose(-1);
    this.#isWanted = true;
    this.#timer = setTimeout(this.#ask, PAUSE_MS);
  }

  #ask = oneAtATime(async () => {
    const { before } = this.editor;
    const answer = this.#isWanted && (await this.complete(before).catch(() => null)); // the checker says why
    if (!answer) this.close();
    else if (this.#isWanted && before === this.editor.before) this.#open(before, answer);
  });

  close() {
    clearTimeout(this.#timer);
    this.#isWanted = false;
    this.#choose(-1);
    this.popup.hidden = true;
    this.voice.textContent = "";
  }

  /** What this key does to the list, if anything. */
  actionFor({ key, shiftKey }) {
    if (/^(Arrow(Left|Right)|Home|End|Page)/.test(key) || (!this.isOpen && /^(Arrow|Escape|Tab)/.test(key))) this.close();
    if (!this.isOpen) return undefined;
    const count = this.#found.length;
    if (key === "Escape") return () => this.close();
    if (key === "ArrowDown" && count) return () => this.#choose((this.#chosen + 1) % count);
    if (key === "ArrowUp" && this.#chosen >= 0) return () => this.#choose(this.#chosen - 1);
    if ((key === "Enter" || key === "Tab") && this.#chosen >= 0) return () => this.#take(this.#found[this.#chosen]);
    if (key === "Tab" && !shiftKey && this.#found[0]?.typed) return () => this.#take(this.#found[0]);
    if (/^(Arrow|Tab)/.test(key)) this.close();
    return undefined;
  }

  #open(before, { completions, hints }) {
    if (!completions.length && !hints.length) return this.close();
    this.#choose(-1);
    [this.#found, this.#madeFor] = [completions, before];
    const option = (each, at) =>
      el("li", { id: `${this.list.id}-${at}`, role: "option", onclick: () => this.#take(each) }, el(`b.as-${each.kind || "keyword"}`, each.text), " ", el("small", KINDS[each.kind] ?? (each.example !== each.text && each.example)));
    fill(this.list, completions.map(option)).hidden = !completions.length;
    fill(this.hint, `Type ${hints.join(", or ")}${completions.length ? ", or pick:" : "."}`).hidden = !hints.length;
    if (!this.isOpen && completions.length) this.voice.textContent = `${plural(completions.length, "suggestion")}. Down arrow to pick one.`;
    this.popup.hidden = false;
    this.list.scrollTop = 0;
    this.place();
  }

  /** Under the words that it would complete, or over them if it would cover the problems or go off the screen. */
  place() {
    if (!this.isOpen) return;
    const { left, top, bottom } = this.editor.layer.rectAt(this.#madeFor.length - (this.#found[0]?.typed.length ?? 0));
    const { offsetWidth: width, offsetHeight: height, style } = this.popup;
    const floor = Math.min(visualViewport.offsetTop + visualViewport.height, this.editor.element.getBoundingClientRect().bottom);
    const fitsBelow = bottom + height + 8 < floor;
    style.left = `${Math.max(4, Math.min(left - 10, innerWidth - width - 8))}px`;
    style.top = `${fitsBelow || top < height ? bottom + 4 : top - height - 4}px`;
  }

  #choose(at) {
    this.list.children[this.#chosen]?.removeAttribute("aria-selected");
    this.#chosen = at;
    const option = this.list.children[at];
    if (!option) return this.editor.input.removeAttribute("aria-activedescendant");
    option.setAttribute("aria-selected", true);
    option.scrollIntoView({ block: "nearest" });
    this.editor.input.setAttribute("aria-activedescendant", option.id);
  }

  /** More of it may have been typed since the list was made. */
  #take({ text, typed }) {
    const { before } = this.editor;
    const start = this.#madeFor.length - typed.length;
    const fits = before.startsWith(this.#madeFor.slice(0, start)) && text.toLowerCase().startsWith(before.slice(start).toLowerCase());
    this.close();
    if (fits) this.editor.replace(start, before.length, text);
  }
}
