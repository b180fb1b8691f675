// Naming the cards and piles of a free table, to the server and to people.

import { capital, plural } from "../../words.js";

const TURNS = ["", "sideways", "upside down", "sideways"];

export const isStack = (pile) => !pile.spread && pile.count > 1;

/** Whoever reaches for a deck gets its top card, whichever that is by then. A face that was chosen is that card or none. */
export function topOf(pile) {
  const top = pile.cards.at(-1);
  return pile.closed || (isStack(pile) && !top.up) ? { pile: pile.id, top: 1 } : { pile: pile.id, cards: [top.id] };
}

/** Those of the picked cards that the picture lists. */
export function cardsOf(pile, { cards, top }) {
  return cards ? pile.cards.filter(({ id }) => cards.includes(id)) : pile.cards.slice(-(top ?? pile.cards.length));
}

export const countOf = (pile, { cards, top }) => cards?.length ?? top ?? pile.count;

export function pileName({ kit, seat, sitters, picture }, pile) {
  const space = pile.columns && picture.free.piles.filter((each) => each.group === pile.group && each.owner === pile.owner).indexOf(pile) + 1;
  const top = pile.cards.at(-1);
  const loose = top?.card === undefined ? (pile.count > 1 ? "face-down pile" : "face-down card") : `pile with ${kit.name(top.card)}`;
  const name = pile.name || (space ? `${pile.group} ${space}` : loose);
  return capital(pile.owner === null ? name : `${pile.owner === seat ? "your" : `${sitters[pile.owner].name}'s`} ${name}`);
}

export function cardName({ kit, seat, sitters }, card) {
  const name = card.card === undefined ? `${card.back ? `${card.back} card` : "Card"}` : kit.name(card.card);
  const others = (card.seen_by ?? []).filter((each) => each !== seat).map((each) => sitters[each].name);
  const marks = Object.entries(card.marks ?? {}).map(([mark, count]) => `${count} ${mark}`);
  const seen = others.length > 0 && `seen by ${others.join(" and ")}`;
  return [name, !card.up && card.id && "face down", TURNS[card.turned ?? 0], ...marks, seen].filter(Boolean).join(", ");
}

export function pickedName(scene) {
  const { picked, kit } = scene;
  const pile = scene.piles.get(picked.pile);
  if (!picked.cards || isStack(pile)) return `${pileName(scene, pile)}: ${plural(pile.count, "card")}`;
  const [first, ...more] = cardsOf(pile, picked);
  return more.length ? plural(more.length + 1, "card") : first.card === undefined ? "A face-down card" : kit.name(first.card);
}
