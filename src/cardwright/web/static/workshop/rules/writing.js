// The side where rules are written: the rulebook, the cards' Does cells and the players' page, and their checking.

import { button, el, icon } from "../../dom.js";
import { Does } from "./does.js";
import { Editor } from "./editor.js";
import { pageView } from "./page.js";
import { problemsView } from "./problems.js";
import { tabs } from "./tabs.js";

const KEYS = "Suggestions appear as you type: Down arrow and Enter take one. Control with a square bracket moves a line in or out. Tab leaves, unless the caret is in an indent that it can change.";

export class Writing {
  review = null; // the server's, of `#reviewed`
  #reviewed = { rules: "", cards: null };

  constructor(project, showGuide) {
    this.project = project;
    const complete = (inCell) => (before) => project.api("rules/completions", { rules: this.#reviewed.rules, before, in_cell: inCell });
    this.rulebook = new Editor(
      { label: "Rulebook", placeholder: "No rules yet. Follow the guide, or type a first line:\nMy Game, for 2 to 4 players", hasHeadings: true },
      { change: (text, group) => project.rules.set(text, { by: "rules", group }), undo: () => project.rules.undo(), redo: () => project.rules.redo(), complete: complete(false) },
    );
    this.does = new Does(project, complete(true));
    this.page = pageView(project);
    this.problems = problemsView({ goTo: (place) => this.goTo(place), placeName: (place) => this.placeName(place), fix: (fix) => this.#fix(fix), guide: showGuide });
    this.tools = this.#makeTools();
    const panels = { rulebook: ["Rulebook", this.rulebook.element], does: ["What cards do", this.does.element], page: ["Players' page", this.page.element] };
    this.tabs = tabs("Rules", panels, () => this.#tabChanged());
    this.element = el("section.writing.paper", { "aria-label": "Writing the rules" }, el("header", this.tabs.bar, this.tools), this.tabs.panels, this.problems.element, el("p", { id: "rules-keys", hidden: true }, KEYS));
    this.rulebook.setText(project.rules.content);
    this.rulebook.input.setSelectionRange(this.rulebook.text.length, this.rulebook.text.length);
    this.tabs.open("rulebook");
    project.rules.addEventListener("change", () => this.rulebook.setText(project.rules.content));
    for (const each of [project.rules, project.cards]) each.addEventListener("change", () => this.#drawTools());
  }

  get inCell() {
    return this.tabs.current === "does";
  }

  /** The one in front, or else the rulebook's, which is brought there. */
  editor() {
    if (!this.inCell) this.tabs.open("rulebook");
    return this.inCell ? this.does.editor : this.rulebook;
  }

  placeName({ row, line }) {
    return row ? this.does.nameOf(row) : `Line ${line}`;
  }

  goTo(place) {
    this.#bringForward(place).goTo(place);
  }

  /** The whole rulebook, changed by something other than typing. */
  rewrite(text) {
    this.tabs.open("rulebook");
    const before = this.rulebook.text.split("\n");
    const changed = this.rulebook.setText(text);
    this.project.rules.set(text, { by: "rules" });
    if (!changed) return;
    const added = text.split("\n").flatMap((line, at) => (line.trim() && !before.includes(line) ? at + 1 : []));
    this.rulebook.layer.mark("pointed", added);
    this.rulebook.reveal(added.at(-1) ?? changed[0]);
  }

  /** False if the rules have been edited since it began, so that its answer is no use. */
  async check() {
    const { project } = this;
    const asked = { rules: project.rules.content, cards: project.cards.content };
    this.rulebook.input.readOnly = Boolean(project.rules.problem);
    const review = project.rules.problem ? new Error(project.rules.problem) : await project.api("rules/review", { rules: asked.rules }).catch((error) => error);
    if (!this.#isCurrent(asked)) return false;
    if (review instanceof Error) {
      this.problems.fail(review.message);
      if (review.status === 400) this.does.setReview({ cards: [], problems: [] }); // their rows are no longer known
      return true;
    }
    [this.review, this.#reviewed] = [review, asked];
    this.rulebook.layer.setNames(review.names);
    this.rulebook.layer.setProblems(review.problems.filter(({ row }) => row === 0));
    this.does.setReview(review);
    this.problems.show(review.problems, asked.rules.trim() ? "No mistakes found" : "Nothing to check yet");
    if (this.tabs.current === "page") this.page.refresh();
    return true;
  }

  /** `running` has the places that are `asking`, that `ran`, and that `failed`. To `follow` is to bring one into sight. */
  markRunning(running, follow) {
    for (const [kind, places] of Object.entries(running)) this.rulebook.layer.mark(kind, places.filter(({ row }) => !row).map(({ line }) => line));
    this.does.setRunning(running);
    const [place] = [...running.failed, ...running.asking];
    if (!follow || !place || this.tabs.current === "page" || this.element.querySelector("textarea:focus")) return;
    this.rulebook.layer.mark("pointed", []);
    this.#bringForward(place).follow(place.line);
  }

  #isCurrent({ rules, cards }) {
    return rules === this.project.rules.content && cards === this.project.cards.content;
  }

  #bringForward({ row }) {
    this.tabs.open(row ? "does" : "rulebook");
    if (row) this.does.open(row);
    return this.editor();
  }

  /** One that was worked out for an earlier text waits for the next check, which is on its way. */
  #fix({ row, line, remove, lines }) {
    if (!this.#isCurrent(this.#reviewed)) return;
    const text = (row ? this.does.read(row) : this.rulebook.text).split("\n").toSpliced(line - 1, remove, ...lines).join("\n");
    if (row) this.does.write(row, text);
    else this.project.rules.set(text, { by: "rules" });
    this.goTo({ row, line: line + Math.max(lines.length - 1, 0) });
  }

  #makeTools() {
    const tool = (label, sign, act) => button(".small.plain", act, { "aria-label": label, title: label, onmousedown: (event) => event.preventDefault() }, sign);
    const inEditor = (act) => () => {
      this.editor().input.focus();
      act(this.editor());
    };
    this.undo = tool("Undo", icon("workshop/rules/glyphs/undo"), () => this.editor().actions.undo());
    this.redo = tool("Redo", icon("workshop/rules/glyphs/redo"), () => this.editor().actions.redo());
    const outdent = tool("Move the line out", icon("workshop/rules/glyphs/outdent"), inEditor((editor) => editor.shift(-1)));
    const indent = tool("Move the line in", icon("workshop/rules/glyphs/indent"), inEditor((editor) => editor.shift(1)));
    const suggest = tool("What could come next?", icon("glyphs/hint"), inEditor((editor) => editor.completer.suggest()));
    return el(".writing-tools", { role: "group", "aria-label": "Editing" }, this.undo, this.redo, outdent, indent, suggest);
  }

  #drawTools() {
    const { canUndo, canRedo } = this.inCell ? this.project.cards : this.project.rules;
    [this.undo.disabled, this.redo.disabled] = [!canUndo, !canRedo];
    this.tools.hidden = this.tabs.current === "page";
  }

  #tabChanged() {
    this.#drawTools();
    if (this.inCell) this.does.open(this.does.row);
    if (this.tabs.current === "page") this.page.refresh();
  }
}
