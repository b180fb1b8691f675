// The language, for someone who has only the browser: recipes, every phrase, the basics, and whole games.

import { button, el, fill } from "../../dom.js";
import { field, select } from "../../setup.js";
import { listing } from "./highlight.js";
import { prose } from "./page.js";
import { cardTable, recipeView } from "./recipe.js";

/** `groups` is [{ heading, items: [{ element, words }] }]. An item shows if it has every word that is typed. */
function searchable(label, groups) {
  const found = el("p.quiet", { role: "status" });
  const sections = groups.map(({ heading, items }) => el("section", heading, items.map(({ element }) => element)));

  function oninput({ target }) {
    const wanted = target.value.toLowerCase().split(/\s+/).filter(Boolean).map((word) => word.replace(/(?<=...)(s|ing)$/, ""));
    let count = 0;
    groups.forEach(({ items }, at) => {
      for (const { element, words } of items) element.hidden = !wanted.every((word) => words.toLowerCase().includes(word));
      const shown = items.filter(({ element }) => !element.hidden).length;
      sections[at].hidden = !shown;
      count += shown;
    });
    found.textContent = wanted.length ? (count ? `${count} found` : "Nothing has all those words. Try fewer, or another way to say it.") : "";
  }

  return el(".searchable", el("header", el("input", { type: "search", placeholder: label, "aria-label": label, oninput }), found), sections);
}

export function recipesView(chapters, writing) {
  const item = (chapter, recipe) => {
    const body = el("div");
    const draw = () => fill(body, element.open && recipeView(recipe, writing));
    const element = el("details", { name: "recipe", ontoggle: draw }, el("summary", recipe.title), body);
    return { element, words: [chapter.title, recipe.title, prose(recipe.html).textContent, recipe.rules, recipe.cards].join(" ") };
  };
  return searchable("Search the recipes", chapters.map((chapter) => ({ heading: el("h3", chapter.title), items: chapter.recipes.map((recipe) => item(chapter, recipe)) })));
}

export function phrasesView({ phrases, synonyms }, writing) {
  const phrase = (section, { text, html }) => {
    const insert = () => {
      if (section.is_heading) writing.tabs.open("rulebook");
      writing.editor().insertLine(text, section.is_heading);
    };
    const element = el(".phrase", listing(text, { headings: false }), prose(html), section.is_line && button(".small", insert, { "aria-label": `Insert “${text}”` }, "Insert"));
    return { element, words: `${section.title} ${text} ${prose(html).textContent}` };
  };
  const groups = phrases.map((section) => ({ heading: [el("h3", section.title), section.html && prose(section.html, ".quiet")], items: section.examples.map((each) => phrase(section, each)) }));
  const alike = synonyms.map((html) => prose(html, ".phrase")).map((element) => ({ element, words: element.textContent }));
  return searchable("Search every phrase", [...groups, { heading: el("h3", "Words that mean the same"), items: alike }]);
}

export function examplesView(games, writing) {
  const shown = el(".stack");
  const show = ({ rules, does }) => fill(shown, listing(rules), does.length > 0 && [el("h3", "What its cards do"), cardTable([["Name", "Does"], ...does], writing)]);
  const choices = games.map(({ title, kind }, at) => [at, kind ? `${title} (${kind.toLowerCase()})` : title]);
  show(games[0]);
  return el(".stack", field("A rulebook from the shelf", select(choices, 0, { onchange: ({ target }) => show(games[target.value]) })), shown);
}
