// Dice and coins.

import { el } from "../dom.js";

// Which of a three-by-three grid's places hold a pip.
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

export function die(number, sides = 6) {
  const element = el("span.die", { role: "img", "aria-label": String(number) });
  if (sides > PIPS.length) element.append(el("b", number));
  else element.append(...PIPS[number - 1].map((place) => el("i", { "--row": Math.floor(place / 3) + 1, "--column": (place % 3) + 1 })));
  return element;
}

/** The side that lands faces the viewer. */
export function coin(heads) {
  const [up, down] = heads ? ["Heads", "Tails"] : ["Tails", "Heads"];
  return el("span.coin", el("b", up), el("b", down));
}
