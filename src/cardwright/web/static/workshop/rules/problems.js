// The checker's findings, under the editor: each leads to its words, and some mend them in one press.

import { button, el, fill } from "../../dom.js";
import { plural } from "../../words.js";

/** `actions` has `goTo(place)`, `placeName(place)`, `fix(fix)` and `guide()`. */
export function problemsView(actions) {
  const summary = el("p.problems-summary", { role: "status" }, "Checking…");
  const list = el("ul", { "aria-label": "Problems" });
  const element = el("section.problems", { "aria-label": "What the checker found" }, summary, list);

  function item(problem) {
    const where = problem.line && el("button.place-link", { type: "button", onclick: () => actions.goTo(problem) }, actions.placeName(problem));
    const fixes = problem.fixes.map((fix, at) => button(at ? ".small" : ".small.primary", () => actions.fix(fix), fix.label));
    if (problem.unwritten) fixes.push(button(".small", actions.guide, "Show me how"));
    return el(`li.is-${problem.severity}`, el("p", where, " ", problem.message), fixes.length > 0 && el(".cluster", fixes));
  }

  function say(mood, words, problems = []) {
    element.dataset.mood = mood;
    if (summary.textContent !== words) summary.textContent = words;
    fill(list, problems.map(item));
  }

  /** `whenSound` is what to say if there is nothing wrong. */
  function show(problems, whenSound) {
    const errors = problems.filter(({ severity }) => severity === "error").length;
    const doubts = problems.length - errors;
    const counts = [errors ? plural(errors, "mistake") : whenSound, doubts > 0 && `${plural(doubts, "thing")} to look at`];
    say(errors ? "error" : "sound", counts.filter(Boolean).join(" · "), problems);
  }

  return { element, show, fail: (message) => say("error", `The rules could not be checked. ${message}`) };
}
