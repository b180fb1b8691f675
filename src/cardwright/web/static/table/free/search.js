// Looking through a pile: the cards that the viewer knows, from the top, each of which can be taken.

import { cardFace } from "../../card.js";
import { askFirst, openDialog } from "../../dialog.js";
import { button, el, fill, keepingFocus, setChildren } from "../../dom.js";
import { ordinal, plural } from "../../words.js";
import { pileName } from "./selection.js";
import { whenSeen } from "./when-seen.js";

const MANY = 8; // cards, past which there is a box to find one by

/** With `all`, the viewer first looks at any that they do not know, and everyone is told. */
export function openSearch(scene, id, all = false) {
  const pile = scene.piles.get(id);
  const isHidden = pile.cards.filter(({ card }) => card !== undefined).length < pile.count;
  if (!all || !isHidden) return showKnown(scene, id);
  askFirst(`Search ${pileName(scene, pile)}?`, "You will see all its cards, in order, until it is shuffled. Everyone is told.", "Search", () => {
    scene.act({ do: "look", pile: id });
    showKnown(scene, id);
  });
}

export function showKnown(scene, id) {
  const { kit } = scene;
  const items = new Map();
  const note = el("p", { role: "status" });
  const list = el("ul.reader-cards");
  const find = el("input", { type: "search", placeholder: "Find a card", "aria-label": "Find a card", oninput: () => draw() });
  const shuffle = button(".primary", () => (scene.act({ do: "shuffle", pile: id }), dialog.close()), "Shuffle and close");

  function item(card) {
    const name = kit.name(card.card);
    const [face, depth] = [el(".search-card"), el("b")];
    const move = (words, to) => button(".small", () => scene.act({ do: "move", pile: id, cards: [card.id], ...to }), { "aria-label": `${words}: ${name}`, "data-key": `${words} ${card.id}` }, words);
    const pile = scene.piles.get(id);
    const moves = scene.canAct && card.id && !pile.hand && el(".cluster", move("Take", { to: scene.hand.id }), !pile.spread && [move("Top", { to: id }), move("Bottom", { to: id, under: true })]);
    whenSeen(face, () => fill(face, cardFace(kit.faces[card.card])));
    return { element: el("li", face, el("span.unseen", name), depth, moves), depth };
  }

  function draw() {
    const pile = scene.piles.get(id);
    if (!pile) return dialog.close();
    const known = pile.cards.filter(({ card }) => card !== undefined).reverse();
    const wanted = find.value.trim().toLowerCase();
    const fits = ({ card }) => !wanted || `${kit.name(card)} ${kit.faces[card].type} ${kit.wording(card)}`.toLowerCase().includes(wanted);
    const shown = known.filter(fits).map((card, at) => {
      const key = `${card.id ?? at} ${card.card}`;
      if (!items.has(key)) items.set(key, item(card));
      items.get(key).depth.textContent = card.depth === undefined ? "" : card.depth ? `${ordinal(card.depth + 1)} from the top` : "On top";
      return items.get(key).element;
    });
    const hadFocus = list.contains(document.activeElement);
    keepingFocus(() => setChildren(list, shown));
    if (hadFocus && !list.contains(document.activeElement)) list.parentNode.focus({ preventScroll: true });
    const unseen = pile.count - known.length;
    note.textContent = unseen ? `${plural(unseen, known.length ? "other card" : "card")} that you have not seen.` : `${wanted ? `${shown.length} of ` : ""}${plural(pile.count, "card")}.`;
    find.hidden = known.length <= MANY;
    shuffle.hidden = !scene.canAct || pile.up || pile.spread || pile.closed;
  }

  const dialog = openDialog(".reader.free-search", pileName(scene, scene.piles.get(id)), el(".cluster", note, find, shuffle), list);
  scene.drawn.addEventListener("draw", draw);
  dialog.addEventListener("close", () => scene.drawn.removeEventListener("draw", draw));
  draw();
}
