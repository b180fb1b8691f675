// The Rules view: rules are written on one side, and played or looked up on the other.

import { el, fill } from "../../dom.js";
import { guideView } from "./guide.js";
import { examplesView, phrasesView, recipesView } from "./lessons.js";
import { oneAtATime } from "./pacing.js";
import { pageView, prose } from "./page.js";
import { Table } from "./table.js";
import { tabs } from "./tabs.js";
import { Writing } from "./writing.js";

const PAUSE_MS = 400; // in typing, before the rules are checked and played again
const LESSONS = { guide: "Guide", recipes: "Recipes", phrases: "Phrases", basics: "Basics", examples: "Examples" };

export function mount(root, project) {
  let parts;
  let isShown = false;
  let timer;

  function build() {
    const inPython = project.about.rules === "python";
    if (parts?.inPython === inPython) return;
    parts?.table.stop();
    parts = { inPython, ...(inPython ? forPython : forRulebook)(root, project) };
  }

  function changed({ target }) {
    clearTimeout(timer);
    if (!isShown) return;
    build();
    if (target !== project) parts.table.stop();
    timer = setTimeout(() => parts.refresh(), PAUSE_MS);
  }

  for (const source of [project, project.rules, project.cards]) source.addEventListener("change", changed);
  return {
    async show(target) {
      isShown = true;
      build();
      await parts.refresh();
      if (target) parts.goTo?.(target);
    },
    hide() {
      isShown = false;
      parts?.table.stop();
    },
  };
}

function forRulebook(root, project) {
  const writing = new Writing(project, () => beside.open("guide"));
  const table = new Table(project, writing);
  const lessons = Object.fromEntries(Object.entries(LESSONS).map(([name, label]) => [name, [label, el(".lesson.paper", { tabIndex: 0, role: "group", "aria-label": label })]]));
  const beside = tabs("Beside the rules", { table: ["Table", table.element], ...lessons }, (name) => (name === "table" ? table.log.toEnd() : teach(name)));
  let taught;
  let guide;
  writing.page.refresh(); // which opens the game in the table's worker, while the checker's is still starting
  fill(root, writing.element, el("section.beside", { "aria-label": "Trying and learning" }, beside.bar, beside.panels));

  async function teach(name) {
    const panel = lessons[name][1];
    table.stop();
    try {
      const all = await (taught ??= project.api("rules/lessons"));
      const views = {
        guide: () => (guide = guideView(all.guide, writing, () => beside.open("table"))).element,
        recipes: () => recipesView(all.recipes, writing),
        phrases: () => phrasesView(all, writing),
        basics: () => prose(all.basics),
        examples: () => examplesView(all.games, writing),
      };
      if (!panel.querySelector(":scope > :not(.problem)")) fill(panel, views[name]());
      guide?.refresh();
    } catch (error) {
      taught = null;
      fill(panel, el("p.problem", error.message));
    }
  }

  async function refresh() {
    await project.saved().catch(() => {}); // the header says why, and the rulebook can be checked all the same
    const isCurrent = await writing.check();
    if (!beside.current) beside.open(writing.review?.parts.includes("turn") === false ? "guide" : "table");
    guide?.refresh();
    if (isCurrent) table.game.refresh();
  }

  function goTo({ line, card, row = writing.does.rowOf(card) }) {
    if (row || line) writing.goTo({ row, line });
  }

  return { table, refresh: oneAtATime(refresh), goTo };
}

function forPython(root, project) {
  const page = pageView(project);
  const table = new Table(project, { markRunning() {} });
  const { based_on: lender, folder } = project.about;
  const where = lender
    ? `This game borrows the rules of “${lender}”, which are written in Python and cannot be edited in the browser.`
    : `This game's rules are written in Python, so they are edited outside the browser: open rules.py in ${folder}. The table follows each save.`;
  const note = el("p.advice", `${where} You can still change the cards, and try seats and options at the table.`);
  fill(root, el("section.writing.paper.in-python", { "aria-label": "The rules" }, note, page.element), el("section.beside", { "aria-label": "Trying the rules" }, el(".rules-panel", table.element)));
  return { table, refresh: oneAtATime(() => Promise.all([page.refresh(), table.game.refresh()])) };
}
