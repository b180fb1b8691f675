// A first rulebook, a piece at a time. It goes by what the rulebook has, so typing a piece counts as much as picking one.

import { button, el, fill, keepingFocus, whenChanged } from "../../dom.js";
import { prose } from "./page.js";
import { recipeView } from "./recipe.js";

const PARTS = ["title", "pieces", "set-up", "turn", "ending"]; // of a rulebook, one for each step

const isWhole = (review) => Boolean(review?.parts.includes("turn") && !review.problems.some(({ unwritten }) => unwritten));

export function guideView(steps, writing, showTable) {
  const element = el(".guide.stack");
  const picked = steps.map(() => 0);
  let opened = null; // until someone opens a step, it is the first that is not done

  const isDone = (step) => writing.review?.parts.includes(PARTS[step]);

  function go(step, focus) {
    opened = step;
    draw();
    if (focus) element.querySelector("h3").focus();
  }

  function stepView(step) {
    const { title, html, recipes } = steps[step];
    const pick = (at) => {
      picked[step] = at;
      go(step);
    };
    const choice = (recipe, at) => el("label", el("input", { type: "radio", name: "guide", "data-key": `guide-${at}`, checked: at === picked[step], onchange: () => pick(at) }), recipe.title);
    return [
      el("h3", { tabIndex: -1 }, `${step + 1}. ${title}`),
      prose(html),
      el(".guide-choices", { role: "radiogroup", "aria-label": title }, recipes.map(choice)),
      recipeView(recipes[picked[step]], writing, { replaces: true, added: () => writing.check().then(() => go(steps[step + 1] ? step + 1 : null, true)) }),
    ];
  }

  const finished = () => [
    el("h3", { tabIndex: -1 }, "That is a whole game"),
    el("p", "Try it, then make it yours: change any number or word in the rulebook, and the table plays the same deal again."),
    el(".cluster", button(".primary", showTable, "Try it at the table"), button("", () => writing.tabs.open("does"), "Say what cards do")),
    el("p.quiet", "Recipes has auctions, drafting, hidden roles and more. Phrases lists everything that a rule can say."),
  ];

  function draw() {
    // A new project's first line is not yet its designer's choice.
    const isBegun = steps.some((_, each) => each > 0 && isDone(each));
    const step = opened ?? (isWhole(writing.review) ? -1 : steps.findIndex((_, each) => !isBegun || !isDone(each)));
    const stop = ({ title }, at) =>
      el("li", el(`button${isDone(at) ? ".done" : ""}`, { type: "button", "data-key": `guide-step-${at}`, "aria-current": at === step ? "step" : null, onclick: () => go(at) }, title, isDone(at) && el("span.unseen", ", done")));
    keepingFocus(() => fill(element, el("ol.guide-steps", steps.map(stop)), step < 0 ? finished() : stepView(step)));
  }

  const redraw = whenChanged(draw);
  return { element, refresh: () => redraw(isWhole(writing.review), writing.review?.parts, writing.review?.columns) };
}
