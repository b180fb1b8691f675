// What cards do: an editor for one card's Does cell, over a list of them all.

import { toast } from "../../dialog.js";
import { button, el, fill, keepingFocus } from "../../dom.js";
import { plural } from "../../words.js";
import { Cells, isEditable } from "./cells.js";
import { Editor } from "./editor.js";

const AT_A_TIME = 100;

export class Does {
  row = 0; // of the card that is open
  #cards = [];
  #headers;
  #problems = [];
  #running = {};
  #listed = AT_A_TIME;

  constructor(project, complete) {
    this.project = project;
    this.editor = new Editor(
      { label: "What the card does", placeholder: "Nothing yet. Try: draw 2 cards", hasHeadings: false },
      { change: (text, group) => this.write(this.row, text, group), undo: () => project.cards.undo(), redo: () => project.cards.redo(), complete },
    );
    this.heading = el(".does-card");
    this.search = el("input", { type: "search", placeholder: "Find a card, or what it does", "aria-label": "Find a card", oninput: () => this.#filter() });
    this.count = el("span.quiet", { role: "status" });
    this.list = el("ul.does-list", { "aria-label": "Cards", onkeydown: (event) => this.#pressKey(event) });
    this.element = el(".does", this.heading, this.editor.element, el(".does-search", this.search, this.count), this.list);
    project.cards.addEventListener("change", () => this.element.offsetParent && this.#draw());
  }

  get cells() {
    return new Cells(this.project.cards.content, this.#headers);
  }

  get card() {
    return this.#cards.find(({ row }) => row === this.row);
  }

  nameOf(row) {
    return this.#cards.find((card) => card.row === row)?.name ?? `Row ${row}`;
  }

  rowOf(name) {
    return (this.#cards.find(({ key }) => key === name) ?? this.#cards.find((card) => card.name === name))?.row;
  }

  read(row) {
    return isEditable(this.project) ? this.cells.does(row) : (this.#cards.find((card) => card.row === row)?.does ?? "");
  }

  write(row, text, group) {
    if (!isEditable(this.project)) return toast(this.#whyNot());
    return this.project.cards.set(this.cells.withDoes(row, text), { by: "rules", group: group && `${group} in ${row}` });
  }

  /** `review` is the server's. The open card stays open if its row has moved. */
  setReview({ cards, problems, names, headers }) {
    const moved = cards.find(({ key }) => key === this.card?.key);
    this.#cards = cards;
    this.#headers = headers;
    this.#problems = problems;
    this.row = moved?.row ?? this.card?.row ?? cards[0]?.row ?? 0;
    this.editor.layer.setNames(names);
    this.#draw();
    this.#mark();
  }

  /** `running` has the places that are `asking`, that `ran`, and that `failed`. */
  setRunning(running) {
    this.#running = running;
    this.#drawList();
    this.#mark();
  }

  open(row) {
    this.row = row;
    if (!this.#matching().includes(this.card)) this.search.value = "";
    this.#draw();
    this.editor.layer.mark("pointed", []);
    this.#mark();
    const item = this.list.querySelector('[aria-current="true"]');
    if (item) this.list.scrollTop = Math.min(Math.max(this.list.scrollTop, item.offsetTop + item.offsetHeight - this.list.clientHeight), item.offsetTop);
  }

  #whyNot() {
    const { about, cards } = this.project;
    return cards.problem || `The cards come from ${about.sheet}, which is never rewritten. To edit them here, import it under Cards.`;
  }

  #mark() {
    const here = (places) => places.filter(({ row }) => row === this.row);
    this.editor.layer.setProblems(here(this.#problems));
    for (const [kind, places] of Object.entries(this.#running)) this.editor.layer.mark(kind, here(places).map(({ line }) => line));
  }

  #filter() {
    this.#listed = AT_A_TIME;
    this.#drawList();
  }

  #matching() {
    const wanted = this.search.value.trim().toLowerCase();
    return wanted ? this.#cards.filter(({ name, row }) => `${name}\n${this.read(row)}`.toLowerCase().includes(wanted)) : this.#cards;
  }

  #draw() {
    const { card, editor, project } = this;
    editor.input.readOnly = !card || !isEditable(project);
    editor.input.ariaLabel = card ? `What ${card.name} does` : "What the card does";
    editor.setText(card ? this.read(card.row) : "");
    const facts = card ? this.cells.facts(card.row, card.name) : [];
    const toCards = button(".small.plain", () => project.go("cards", card && { row: card.row }), { "data-key": "does-to-cards" }, card ? "Edit the card" : "Add cards");
    keepingFocus(() => fill(this.heading, el("h3", card?.name ?? "No cards yet"), toCards, el("p.quiet", isEditable(project) ? facts.map(([header, cell]) => `${header}: ${cell}`).join(" · ") : this.#whyNot())));
    this.#drawList();
  }

  /** Only those near the open card, so that typing stays quick among thousands. */
  #drawList() {
    const matching = this.#matching();
    const at = Math.max(0, matching.indexOf(this.card));
    const first = at < this.#listed ? 0 : Math.max(0, at - at % AT_A_TIME - this.#listed + AT_A_TIME);
    const shown = matching.slice(first, first + this.#listed + 1);
    const stop = shown.includes(this.card) ? this.card : shown[0];
    const more = (words) => el("li", button(".small.plain", () => this.#showMore(), { "data-key": words }, words));
    this.count.textContent = plural(matching.length, "card");
    const { scrollTop } = this.list;
    keepingFocus(() => fill(this.list, first > 0 && more("Show earlier cards"), shown.map((card) => this.#item(card, card === stop)), matching.at(-1) !== shown.at(-1) && more("Show more cards")));
    this.list.scrollTop = scrollTop;
  }

  #showMore() {
    this.#listed += 4 * AT_A_TIME;
    this.#drawList();
  }

  #item({ row, name }, isTabStop) {
    const has = (places = []) => places.some((place) => place.row === row);
    const { asking, ran, failed } = this.#running;
    const tags = [[has(this.#problems) || has(failed), "error", "problem"], [has(asking), "asking", "asking"], [has(ran), "ran", "just ran"]];
    const [, kind, words] = tags.find(([applies]) => applies) ?? [];
    const onclick = () => {
      this.open(row);
      this.editor.input.focus();
    };
    const about = { type: "button", onclick, tabIndex: isTabStop ? 0 : -1, "data-row": row, "data-key": `does-${row}`, "aria-current": row === this.row };
    return el("li", el("button.does-item", about, el("b", name), el("span", this.read(row).replace(/\s*\n\s*/g, " / ")), kind && el(`small.mark-${kind}`, words)));
  }

  #pressKey(event) {
    const way = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const matching = this.#matching();
    const next = way && matching[matching.findIndex(({ row }) => row === Number(event.target.dataset.row)) + way];
    if (!next) return;
    event.preventDefault();
    this.open(next.row);
    this.list.querySelector(`[data-row="${next.row}"]`).focus();
  }
}
