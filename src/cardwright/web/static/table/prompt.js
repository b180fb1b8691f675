// The bar that always says what to do now.

import { el, fill } from "../dom.js";

export function promptView() {
  const words = el("p.prompt-words", { tabIndex: -1 });
  const actions = el(".prompt-actions");
  const clock = el("span.prompt-clock", { hidden: true, role: "timer" });
  const bar = el(".prompt-bar", words, actions, clock);
  const element = el("section.prompt", { "aria-label": "What to do now" }, bar);

  /** `mood` is "asking", "waiting" or "over". */
  function show({ mood = "waiting", lead, text, buttons = [] }) {
    const hadFocus = actions.contains(document.activeElement);
    element.dataset.mood = mood;
    bar.classList.toggle("paper", mood !== "waiting");
    fill(words, el("strong", lead), " ", text && el("span", text));
    fill(actions, buttons);
    if (hadFocus) focus();
  }

  const focus = () => words.focus({ preventScroll: true });
  return { element, clock, show, focus, keep: (controls) => bar.append(controls) };
}
