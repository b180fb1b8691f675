// Stepping through the cards, and a few of them small, to see a change on more than one.

import { button, el, fill, icon, keepingFocus, whenChanged } from "../../dom.js";
import { printed } from "./printed.js";

const AFTER_MS = 50; // so that the large card is painted first

export function strip(session) {
  const cards = el("ul.strip", { "aria-label": "Other cards" });
  const names = el("select", { "aria-label": "Card", onchange: () => session.show({ card: names.selectedIndex }) });
  const count = () => session.materials.names.length;
  const step = (way, words, by) => button(".small", () => session.show({ card: (session.card + by + count()) % count() }), { "aria-label": words, title: words }, icon(`glyphs/${way}`));
  const fullest = button(".small", () => session.show({ card: session.materials.fullest[0] }), { title: "The card with the most text" }, "Fullest");
  const stepper = el(".stepper", step("back", "Previous card", -1), names, step("forward", "Next card", 1), fullest);
  const nameOf = (card) => session.materials.names[card] || `Card ${card + 1}`;
  const list = whenChanged((all) => fill(names, all.map((_, card) => el("option", nameOf(card)))));
  let drawing = 0;

  function thumbnail({ card, side }) {
    const about = { type: "button", title: nameOf(card), "aria-label": nameOf(card), "data-key": `card ${card}`, "data-card": card, onclick: () => session.show({ card }) };
    return el("li", el("button", about, printed(side, session.view.cut)));
  }

  const draw = whenChanged((sides) => keepingFocus(() => fill(cards, sides.map(thumbnail))));

  function show() {
    if (!session.view) return;
    list(session.materials.names);
    names.selectedIndex = session.card;
    clearTimeout(drawing);
    drawing = setTimeout(() => {
      draw(session.view.strip, session.view.cut);
      for (const each of cards.querySelectorAll("[data-card]")) each.ariaCurrent = Number(each.dataset.card) === session.card;
    }, AFTER_MS);
  }

  session.addEventListener("draw", show);
  return el(".others", stepper, cards);
}
