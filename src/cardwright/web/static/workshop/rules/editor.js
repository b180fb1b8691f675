// An editor for rules: a real textarea, for the sake of screen readers and tablets, over a coloured copy.

import { el } from "../../dom.js";
import { Completer } from "./completer.js";
import { indentAfter, indentOf, isDeepest, shifted } from "./indents.js";
import { Layer, shared, spanOf } from "./layer.js";

const ONE_UNDO_MS = 1000; // typing with no longer pause is undone together
const MARGIN = 48;

export class Editor {
  #group;
  #typedAt = 0;
  #tabIndents = false; // only once someone has typed or pressed here, so that Tab can pass straight through

  /** `actions` has `change(text, group)`, `undo()`, `redo()`, and `complete(textBeforeTheCaret)`. */
  constructor({ label, placeholder, hasHeadings }, actions) {
    this.actions = actions;
    this.layer = new Layer(hasHeadings);
    this.input = el("textarea", { "aria-label": label, "aria-describedby": "rules-keys", placeholder, spellcheck: false, autocapitalize: "off", autocomplete: "off" });
    this.input.setAttribute("autocorrect", "off");
    this.completer = new Completer(this, actions.complete);
    this.element = el(".editor", el(".editor-sheet", this.layer.element, this.input), this.completer.element);
    this.input.addEventListener("input", (event) => this.#typed(event));
    this.input.addEventListener("beforeinput", (event) => this.#beforeTyping(event));
    this.input.addEventListener("keydown", (event) => this.#pressKey(event));
    this.input.addEventListener("pointerdown", () => (this.#tabIndents = true));
    this.input.addEventListener("blur", () => (this.#tabIndents = false));
    this.element.addEventListener("scroll", () => this.completer.place());
    this.layer.show("");
    // The list of problems, or a tablet's keyboard, may take the room where the caret was.
    new ResizeObserver(() => this.input.matches(":focus") && this.#revealCaret()).observe(this.element);
  }

  get text() {
    return this.input.value;
  }

  get before() {
    return this.text.slice(0, this.input.selectionStart);
  }

  /** For a change made elsewhere. Returns the first and last line that differ. */
  setText(given) {
    const text = given.replace(/\r\n?/g, "\n");
    if (text === this.text) return null;
    const [head, tail] = shared(this.text, text);
    this.input.setRangeText(text.slice(head, text.length - tail), head, this.text.length - tail, "preserve");
    this.layer.show(text);
    this.completer.close();
    this.changedTo = text.length - tail;
    return [head, this.changedTo].map((offset) => text.slice(0, offset).split("\n").length);
  }

  /** An edit of the user's, which is one step to undo. */
  replace(start, end, text) {
    if (this.input.readOnly) return;
    this.input.setRangeText(text, start, end, "end");
    this.#typedAt = 0;
    this.#changed();
    this.#typedAt = 0;
    this.#revealCaret();
  }

  /** On a line of its own, after the caret's. A heading goes after the whole rule that the caret is in. */
  insertLine(words, asHeading) {
    const lines = this.text.split("\n");
    let count = this.before.split("\n").length;
    while (asHeading && /^\s+\S/.test(lines[count] ?? "")) count++;
    const end = lines.slice(0, count).join("\n").length;
    const indent = asHeading ? "" : indentAfter(lines.slice(0, count), this.layer.hasHeadings);
    if (lines[count - 1].trim()) this.replace(end, end, `\n${indent}${words}`);
    else this.replace(end - lines[count - 1].length, end, indent + words);
    this.input.focus({ preventScroll: true });
  }

  /** Puts the caret on a line, around its problem's words if it has any. */
  goTo(place) {
    const lines = this.text.split("\n");
    const number = Math.min(Math.max(place.line ?? 1, 1), lines.length);
    const line = lines[number - 1];
    const offset = lines.slice(0, number).join("\n").length - line.length;
    const { start, end } = (place.words && spanOf(line, place)) || { start: line.length, end: line.length };
    this.input.setSelectionRange(offset + start, offset + end);
    this.input.focus({ preventScroll: true });
    this.layer.mark("pointed", [number]);
    this.reveal(number);
    this.layer.row(number).scrollIntoView({ block: "nearest" });
  }

  /** Scrolls the editor alone, and not the page around it. */
  reveal(number) {
    const row = this.layer.row(number);
    if (!row) return;
    const { scrollTop, clientHeight } = this.element;
    const margin = Math.min(MARGIN, clientHeight / 4);
    this.element.scrollTop = Math.min(Math.max(scrollTop, row.offsetTop + row.offsetHeight + margin - clientHeight), row.offsetTop - margin);
  }

  /** With room under it, where a question's options are. */
  follow(number) {
    const { scrollTop, clientHeight } = this.element;
    const down = (this.layer.row(number)?.offsetTop ?? scrollTop) - scrollTop;
    if (down < 0 || down > clientHeight * 0.7) this.element.scrollTop += down - clientHeight * 0.25;
  }

  /** Moves the selected lines in (1) or out (-1). */
  shift(way) {
    const { selectionStart: from, selectionEnd: to } = this.input;
    const start = this.before.lastIndexOf("\n") + 1;
    const end = `${this.text}\n`.indexOf("\n", Math.max(from, to - 1));
    const old = this.text.slice(start, end);
    const text = old.split("\n").map((line) => (line || from === to ? shifted(line, way) : line)).join("\n");
    this.replace(start, end, text);
    const caret = Math.max(start, from + text.length - old.length);
    this.input.setSelectionRange(...(from === to ? [caret, caret] : [start, start + text.length]));
  }

  #revealCaret() {
    this.reveal(this.before.split("\n").length);
  }

  #changed() {
    if (performance.now() - this.#typedAt > ONE_UNDO_MS || !this.#typedAt) this.#group = `typing ${performance.now()}`;
    this.#typedAt = performance.now();
    this.layer.show(this.text);
    this.layer.mark("pointed", []);
    this.input.scrollTop = 0;
    this.actions.change(this.text, this.#group);
  }

  #typed({ inputType }) {
    this.#tabIndents = true;
    this.#changed();
    if (/^insert(Composition)?Text$/.test(inputType) || this.completer.isOpen) this.completer.suggest();
  }

  // A tablet's keyboard sends no keys that can be relied on, but it does send these.
  #beforeTyping(event) {
    const { selectionStart: start, selectionEnd: end } = this.input;
    const lines = this.before.split("\n");
    const inIndent = start === end && /^ +$/.test(lines.at(-1));
    const act = {
      historyUndo: () => this.#travel("undo"),
      historyRedo: () => this.#travel("redo"),
      insertLineBreak: () => this.#breakLine(lines),
      deleteContentBackward: inIndent && (() => this.shift(-1)),
    }[event.inputType];
    if (!act || !event.cancelable) return;
    event.preventDefault();
    this.completer.close();
    this.#tabIndents = true;
    act();
  }

  /** On a line with nothing but its indent, that ends the rule. */
  #breakLine(lines) {
    const { selectionStart: start, selectionEnd: end } = this.input;
    const [last, [rest]] = [lines.at(-1), this.text.slice(end).split("\n", 1)];
    if (last.trim()) this.replace(start, end + indentOf(rest).length, `\n${indentAfter(lines, this.layer.hasHeadings)}`);
    else this.replace(start - last.length, end, rest.trim() ? `\n${last}` : "\n");
  }

  #travel(way) {
    this.changedTo = null;
    this.#typedAt = 0;
    this.actions[way]();
    if (this.changedTo === null) return;
    this.input.setSelectionRange(this.changedTo, this.changedTo);
    this.#revealCaret();
  }

  #pressKey(event) {
    if (event.isComposing) return;
    const act = this.completer.actionFor(event) ?? this.#actionFor(event);
    if (!act) return;
    event.preventDefault();
    event.stopPropagation();
    act();
  }

  #actionFor({ key, ctrlKey, metaKey, shiftKey, altKey }) {
    if (key === "Escape") this.#tabIndents = false;
    if (key === "Tab") return this.#tabIndents && this.#tabAction(shiftKey ? -1 : 1);
    if (!(ctrlKey || metaKey) || altKey) return null;
    return {
      z: () => this.#travel(shiftKey ? "redo" : "undo"),
      y: () => this.#travel("redo"),
      "]": () => this.shift(1),
      "[": () => this.shift(-1),
      " ": () => this.completer.suggest(),
    }[key.toLowerCase()];
  }

  /** Tab moves a line only as far as that could mean something, and then leaves, so it never traps. */
  #tabAction(way) {
    const { selectionStart: start, selectionEnd: end } = this.input;
    const lines = this.before.split("\n");
    const line = lines.at(-1) + this.text.slice(start).split("\n", 1)[0];
    if (lines.at(-1).trim() && !this.text.slice(start, end).includes("\n")) return null;
    if (way > 0 ? !isDeepest([...lines.slice(0, -1), line]) : indentOf(line)) return () => this.shift(way);
    // A Tab out of habit, on a line that has just indented itself, is let go once.
    return way > 0 && /^\s+$/.test(line) && (() => (this.#tabIndents = false));
  }
}
