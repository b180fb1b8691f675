// One recipe: its lines, which of the designer's columns it should read, and a button that adds it.

import { toast } from "../../dialog.js";
import { button, el, fill } from "../../dom.js";
import { field, select } from "../../setup.js";
import { listed } from "../../words.js";
import { isEditable } from "./cells.js";
import { listing } from "./highlight.js";
import { prose } from "./page.js";

const PRICE = /cost|price|mana|energy/i;
const CLASHING = ["set-up", "turn", "ending"];

function likeliest(wanted, columns) {
  return columns.find((name) => name === wanted) ?? columns.find((name) => PRICE.test(name) === PRICE.test(wanted)) ?? columns[0];
}

/** `added()` is called once it is in the rulebook. A step of the guide `replaces` whatever was there. */
export function recipeView(recipe, writing, { replaces = false, added = () => {} } = {}) {
  const { project, review } = writing;
  const own = (kind) => review?.columns[kind] ?? [];
  const wanted = Object.entries(recipe.columns);
  const columns = Object.fromEntries(wanted.map(([name, kind]) => [name, likeliest(name, own(kind)) ?? name]));
  const lacking = wanted.filter(([, kind]) => !own(kind).length);
  const clashes = () => CLASHING.filter((part) => recipe.parts.includes(part) && writing.review?.parts.includes(part));
  const lines = el("div");
  const footer = el("footer.cluster");
  const problem = el("p.problem", { role: "alert" });
  const withItsCards = el("input", { type: "checkbox", checked: isEditable(project), disabled: !isEditable(project) });
  const drawLines = () => fill(lines, recipe.rules && listing(recipe.rules.replace(/\w+/g, (word) => (Object.hasOwn(columns, word) ? columns[word] : word)).replace(/^Sketch/, () => project.about.title)));

  async function add(clash) {
    try {
      if (recipe.cards.length && withItsCards.checked) project.cards.set(writing.does.cells.withCards(recipe.cards), { by: "rules" });
      await project.saved();
      const before = project.rules.content;
      const { rules } = await project.api("rules/insert", { rules: before, recipe: recipe.title, title: project.about.title, columns, clash });
      if (project.rules.content !== before) throw new Error("The rulebook changed meanwhile. Press again.");
      writing.rewrite(rules);
      problem.textContent = "";
      if (!replaces) toast(rules === before && !recipe.cards.length ? "Your rulebook has all of that already." : `Added “${recipe.title}”. Undo takes it out again.`);
      added();
    } catch (error) {
      problem.textContent = error.message;
    }
  }

  function columnField([name, kind]) {
    const onchange = ({ target }) => {
      columns[name] = target.value;
      drawLines();
    };
    return own(kind).length > 1 && field(`Which column says ${recipe.meanings[name]}?`, select(own(kind).map((each) => [each, each]), columns[name], { onchange }), "", ".inline");
  }

  function buttons() {
    // A rule may have been written since the button was drawn, and nothing is replaced unasked.
    const addOrAsk = () => (clashes().length ? fill(footer, buttons()).firstChild.focus() : add("replace"));
    if (!clashes().length) return button(".small.primary", addOrAsk, recipe.rules ? "Put this in my rulebook" : "Put this in my game");
    return [!replaces && button(".small", () => add("extend"), "Add after mine"), button(replaces ? ".small.primary" : ".small", () => add("replace"), `Use in place of my ${listed(clashes())}`)];
  }

  drawLines();
  return el(
    ".recipe.stack",
    recipe.html && prose(recipe.html),
    lines,
    recipe.cards.length > 0 && [cardTable(recipe.cards, writing), el("label.cluster", withItsCards, "Add these cards to my card list")],
    wanted.map(columnField),
    lacking.length > 0 && el("p.advice", `Your cards need a column of numbers for ${listed(lacking.map(([name]) => `${recipe.meanings[name]} (${name})`))}. `, button(".small", () => project.go("cards"), "Go to Cards")),
    recipe.words.length > 0 && el("p.quiet", `Afterwards, change ${listed(recipe.words)} to a word that is on your own cards.`),
    problem,
    fill(footer, buttons()),
  );
}

/** While a card's cell is open, any of these can be copied into it. */
export function cardTable([header, ...cards], writing) {
  const does = header.indexOf("Does");
  const copy = (text) => {
    if (!writing.inCell) {
      writing.tabs.open("does");
      return toast("Pick one of your cards, then press Copy again.");
    }
    const { editor } = writing.does;
    return editor.replace(editor.text.length, editor.text.length, (editor.text.trim() ? "\n" : "") + text);
  };
  const card = (cells) =>
    el(
      "li",
      el("p", el("b", cells[0]), " ", el("span.quiet", header.flatMap((name, at) => (at && at !== does ? `${name}: ${cells[at]}` : [])).join(" · "))),
      cells[does] && [listing(cells[does], { headings: false }), button(".small", () => copy(cells[does]), { "aria-label": `Copy what ${cells[0]} does to your open card` }, "Copy")],
    );
  return el("ul.recipe-cards", cards.map(card));
}
