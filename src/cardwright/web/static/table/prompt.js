// The bar that always says what to do now.

import { el, fill, keepingFocus } from "../dom.js";

export function promptView() {
  const goal = el("p.prompt-goal", { hidden: true });
  const words = el("p.prompt-words", { tabIndex: -1 });
  const actions = el(".prompt-actions");
  const clock = el("span.prompt-clock", { hidden: true, role: "timer" });
  const bar = el(".prompt-bar", goal, words, actions, clock);
  const element = el("section.prompt", { "aria-label": "What to do now" }, bar);

  /** `mood` is "asking", "waiting" or "over". While a move is `underWay`, the goal makes room for its buttons. */
  function show({ mood = "waiting", underWay = false, lead, text, buttons = [] }) {
    const hadFocus = actions.contains(document.activeElement);
    element.dataset.mood = mood;
    bar.classList.toggle("under-way", underWay);
    bar.classList.toggle("paper", mood !== "waiting");
    fill(words, el("strong", lead), " ", text && el("span", text));
    keepingFocus(() => fill(actions, buttons));
    if (hadFocus && !actions.contains(document.activeElement)) focus();
  }

  /** Say what the game is played for, or with nothing stop saying it. */
  function setGoal(text) {
    fill(goal, el("b", "The goal: "), text).hidden = !text;
  }

  const focus = () => words.focus({ preventScroll: true });
  return { element, clock, show, setGoal, focus, lead: () => words.firstChild.textContent, keep: (controls) => bar.append(controls) };
}
