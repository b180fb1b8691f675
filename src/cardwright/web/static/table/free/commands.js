// What can be done now: to the cards that are picked, or else to the table. The likeliest come first.

import { askFirst } from "../../dialog.js";
import { readCard } from "../reader.js";
import * as ask from "./asking.js";
import { openSearch } from "./search.js";
import { cardsOf, isStack, topOf } from "./selection.js";

const ours = (name) => `table/free/${name}`;

/** Each has `words`, an `icon`, a function to `run`, and perhaps the `key` that runs it. */
export function commandsFor(scene) {
  const pile = scene.piles.get(scene.picked?.pile);
  return (pile ? onPicked(scene, pile) : onTable(scene)).filter(Boolean);
}

/** What a double click does: draw from a deck, play from the hand, and flip anything else. */
export function usualAction(scene, pile, card) {
  if (!scene.canAct || pile.closed) return;
  const one = { pile: pile.id, cards: [card.id] };
  if (pile === scene.hand) scene.act({ do: "move", ...one, to: playArea(scene)?.id });
  else if (isStack(pile) || pile.hand || (pile.fixed && !pile.spread && !pile.columns)) scene.act({ do: "move", ...topOf(pile), to: scene.hand.id });
  else scene.act({ do: "flip", ...one, up: !card.up });
}

export function undo(scene) {
  scene.act(() => scene.picture.free.undo && { do: "undo", action: scene.picture.free.undo.action });
}

const playArea = ({ picture, seat }) => picture.free.piles.find((pile) => pile.owner === seat && pile.spread && !pile.hand);

function discards({ picture, seat }) {
  const open = picture.free.piles.filter((pile) => pile.name && pile.up && !pile.spread && !pile.closed);
  const near = [...open.filter(({ owner }) => owner === seat), ...open.filter(({ owner }) => owner === null)];
  return near.find(({ name }) => /discard/i.test(name)) ?? near[0];
}

function onTable(scene) {
  const { undo: last, piles } = scene.picture.free;
  const whose = last && (last.seat === scene.seat ? "your" : `${scene.sitters[last.seat].name}'s`);
  const decks = piles.filter((pile) => pile.name && !pile.up && !pile.spread && pile.count && [null, scene.seat].includes(pile.owner));
  const again = () => askFirst("Deal again?", "All the cards are gathered and shuffled, as at the start. Counters keep their values.", "Deal again", () => scene.act({ do: "deal_again" }));
  return [
    decks.length === 1 && { words: "Draw", icon: ours("draw"), run: () => scene.act({ do: "move", pile: decks[0].id, top: 1, to: scene.hand.id }) },
    { words: "Undo", help: last ? `Undo ${whose} ${last.what}` : "Undo", icon: ours("undo"), idle: !last, run: () => undo(scene) },
    { words: "Roll", icon: "die", run: () => ask.askRoll(scene) },
    { words: "Pile", help: "Add a pile", icon: "plus", run: () => ask.askPile(scene) },
    { words: "Counter", help: "Add a counter", icon: "coin", run: () => ask.askCounter(scene) },
    { words: "Sort", help: "Sort your hand", icon: ours("sort"), idle: scene.hand.count < 2, run: () => scene.act({ do: "sort", pile: scene.hand.id }) },
    { words: "Deal again", icon: ours("shuffle"), seldom: true, run: again },
    { words: "End the game", icon: "flag", seldom: true, run: () => ask.askEnd(scene) },
  ];
}

function onPicked(scene, pile) {
  const { picked } = scene;
  const cards = cardsOf(pile, picked);
  const isAll = !picked.cards && !picked.top;
  const command = (words, icon, action, key, repeat) => ({ words, icon, key, run: () => scene.act({ ...action }, repeat) });
  const asking = (words, icon, open, key) => ({ words, icon, key, run: () => open(scene, pile, picked) });
  const moving = (words, icon, to, more, key) => to?.id !== pile.id && command(words, icon, { do: "move", ...picked, to: to?.id, ...more }, key);
  const arrange = [
    !pile.hand && !pile.columns && command(pile.spread ? "Stack up" : "Spread out", ours("spread"), { do: "arrange", pile: pile.id, spread: !pile.spread }),
    !pile.hand && !pile.columns && asking(pile.name ? "Rename" : "Name", ours("name"), ask.askPileName),
    !pile.fixed && !pile.count && command("Take away", "glyphs/close", { do: "remove_pile", pile: pile.id }),
  ];
  const known = { words: "See", help: "See the cards that you know", icon: "glyphs/read", run: () => openSearch(scene, pile.id) };
  if (!pile.count) return pile.closed ? [] : arrange;
  if (pile.closed) return [command("Take one at random", ours("draw"), { do: "move", pile: pile.id, top: 1, to: scene.hand.id }), cards.length > 0 && pile.cards.some((each) => each.card) && known];

  const top = cards.at(-1);
  const read = !isAll && cards.length === 1 && top.card !== undefined && { words: "Read", icon: "glyphs/read", run: () => readCard(scene.kit, top.card) };
  const move = asking("Move", ours("move"), ask.askMove, "m");
  const show = asking("Show", "eye", ask.askShow);
  const discard = discards(scene) && moving("Discard", ours("discard"), discards(scene));
  const take = moving("Take", ours("draw"), scene.hand, {}, "d");
  const deal = asking("Deal", ours("deal"), ask.askDeal);
  if (pile.hand) {
    const area = playArea(scene);
    return [take, moving("Play", ours("play"), area, { up: true }, "p"), moving("Face down", ours("down"), area, { up: false }), discard, show, move, read, isAll && deal];
  }

  const flip = command(isAll && isStack(pile) ? "Turn over" : "Flip", ours("flip"), { do: "flip", ...picked, up: !top.up }, "f", !isAll);
  const quarters = (by) => ({ do: "turn", ...picked, quarters: ((top.turned ?? 0) + by) % 4 });
  const turn = command("Turn", "turn", { ...quarters(1), ...(top.turned && { quarters: 0 }) }, "r", true);
  const upsideDown = command("Turn half round", "turn", quarters(2), undefined, true);
  const mark = asking("Counter", "coin", ask.askMark);
  const shuffle = pile.count > 1 && command("Shuffle", ours("shuffle"), { do: "shuffle", pile: pile.id }, "s");
  const shuffleInto = asking("Shuffle into", ours("shuffle"), ask.askShuffleInto);
  const split = pile.count > 1 && scene.kit.hasTypes && command("Split by type", ours("sort"), { do: "split", pile: pile.id });
  if (isStack(pile)) {
    const draw = isAll ? take && { ...take, words: "Take all" } : command("Draw", ours("draw"), { do: "move", ...topOf(pile), to: scene.hand.id }, "d", !top.up);
    const search = { words: "Search", icon: ours("search"), run: () => openSearch(scene, pile.id, true) };
    const peek = !top.up && asking("Look at the top", "eye", ask.askLook);
    const usual = pile.up ? [draw, search, shuffleInto, move, flip, shuffle, deal] : [draw, deal, shuffle, search, flip, move, shuffleInto];
    return [...usual, split, peek, discard, show, read, turn, mark, ...arrange];
  }
  const look = cards.some((each) => each.card === undefined) && command("Look", "eye", { do: "look", ...picked }, undefined, true);
  const rest = [discard, move, look || read, cards.some((each) => !each.up) && show, upsideDown];
  return isAll ? [take, flip, turn, shuffle, ...rest, shuffleInto, split, deal, mark, ...arrange] : [take, flip, turn, mark, ...rest, ...arrange];
}
