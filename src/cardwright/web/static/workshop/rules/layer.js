// What lies behind an editor's see-through textarea: the same text, numbered, coloured and marked.

import { el, fill } from "../../dom.js";
import { isHeading, nameFinder, painted } from "./highlight.js";

/** How many items two lists, or letters two texts, share at the start and then at the end. */
export function shared(one, other) {
  const most = Math.min(one.length, other.length);
  let [head, tail] = [0, 0];
  while (head < most && one[head] === other[head]) head++;
  while (head + tail < most && one.at(-1 - tail) === other.at(-1 - tail)) tail++;
  return [head, tail];
}

/** Where a problem's words are. The server counts letters differently where there are emoji. */
export function spanOf(line, { start, words }) {
  const found = line.indexOf(words, start);
  return found < 0 ? null : { start: found, end: found + words.length };
}

export class Layer {
  element = el(".editor-layer", { "aria-hidden": true });
  #lines = [];
  #names = nameFinder();
  #spelled = "";

  constructor(hasHeadings) {
    this.hasHeadings = hasHeadings;
  }

  row(number) {
    return this.element.children[number - 1];
  }

  /** Lines that have not changed keep their rows, and so their marks, wherever they have moved to. */
  show(text) {
    const lines = text.split("\n");
    const [head, tail] = shared(this.#lines, lines);
    for (let left = this.#lines.length - head - tail; left > 0; left--) this.element.children[head].remove();
    const rows = document.createDocumentFragment();
    for (const line of lines.slice(head, lines.length - tail)) rows.append(this.#paint(el("div"), line));
    this.element.insertBefore(rows, this.element.children[head] ?? null);
    this.#lines = lines;
  }

  setNames(names) {
    if (this.#spelled === JSON.stringify(names)) return;
    this.#spelled = JSON.stringify(names);
    this.#names = nameFinder(names);
    this.#lines.forEach((line, at) => this.#paint(this.row(at + 1), line));
  }

  setProblems(problems) {
    this.#lines.forEach((line, at) => {
      const row = this.row(at + 1);
      const own = problems.filter((problem) => problem.line === at + 1);
      if (own.length || row.dataset.problem) this.#paint(row, line, own);
    });
  }

  /** Gives these lines a class, and takes it from any others. */
  mark(kind, numbers) {
    for (const row of this.element.querySelectorAll(`.${kind}`)) row.classList.remove(kind);
    for (const number of numbers) this.row(number)?.classList.add(kind);
  }

  /** Where a letter of the text is on the screen. */
  rectAt(offset) {
    const above = this.#lines.join("\n").slice(0, offset).split("\n");
    const row = this.row(above.length);
    const walker = document.createTreeWalker(row, NodeFilter.SHOW_TEXT);
    for (let left = above.at(-1).length; walker.nextNode(); left -= walker.currentNode.length) {
      if (left > walker.currentNode.length) continue;
      const range = document.createRange();
      range.setStart(walker.currentNode, left);
      if (range.getClientRects().length) return range.getClientRects()[0];
    }
    const { left, top, height } = row.getBoundingClientRect();
    return new DOMRect(left + parseFloat(getComputedStyle(row).paddingLeft), top, 0, height);
  }

  #paint(row, line, problems = []) {
    const underlined = problems.flatMap((problem) => (spanOf(line, problem) ? { ...spanOf(line, problem), kind: problem.severity } : []));
    row.classList.toggle("heading", this.hasHeadings && isHeading(line));
    row.dataset.problem = problems[0]?.severity ?? "";
    return fill(row, painted(line, this.#names, underlined));
  }
}
