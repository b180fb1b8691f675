// One pile of a free table, stacked or spread, and the cards in it.

import { el, fill, icon, setChildren } from "../../dom.js";
import { capital, figure, plural } from "../../words.js";
import { readCard } from "../reader.js";
import { openSearch } from "./search.js";
import { cardName, isStack, pileName } from "./selection.js";
import { usualAction } from "./commands.js";
import { whenSeen } from "./when-seen.js";

const MOST_BACKS = 14; // drawn for a hand that is somebody else's
const MANY = 30; // cards, past which each is drawn only once it is scrolled to

export function pileView(scene) {
  let pile;
  let slots = new Map();
  const cards = el(".pile-cards");
  const count = el("span.zone-count", { "aria-hidden": true });
  const place = el("button.pile-place", { type: "button", tabIndex: -1, "aria-hidden": true, onclick: pressLabel });
  const label = el("button.pile-label", { type: "button", onclick: pressLabel });
  const element = el(".pile", { role: "group" }, cards, count, label);

  /** With cards picked elsewhere it is where they go. Otherwise it stands for the whole pile. */
  function pressLabel() {
    const { picked } = scene;
    if (!scene.canAct) openSearch(scene, pile.id);
    else if (isTarget()) scene.act({ do: "move", ...picked, to: pile.id });
    else scene.pick(picked?.pile === pile.id && !picked.cards && !picked.top ? null : { pile: pile.id });
  }

  const isTarget = () => Boolean(scene.picked) && scene.picked.pile !== pile.id && scene.piles.get(scene.picked.pile).count > 0;

  function shownCards() {
    if (pile.closed) return pile.cards.filter((card, at) => card.card !== undefined || at < (pile.spread ? MOST_BACKS : 2));
    return pile.spread ? pile.cards : pile.cards.filter(({ depth }) => depth < 2);
  }

  function draw(latest) {
    pile = latest;
    const name = pileName(scene, pile);
    const picked = scene.picked?.pile === pile.id ? scene.picked : null;
    const shown = shownCards();
    const keys = shown.map((card, at) => card.id ?? `at ${at}`);
    slots = new Map(keys.map((key) => [key, slots.get(key) ?? slotView(scene)]));
    const reached = [...slots.values()].find((slot) => slot.element === document.activeElement);
    const isSingle = !pile.spread || pile.closed; // so that only its top card is a button
    shown.forEach((card, at) => {
      const slot = slots.get(keys[at]);
      const isTop = at === shown.length - 1;
      const isPicked = Boolean(picked?.cards?.includes(card.id) || (picked?.top && isTop));
      slot.draw(pile, card, { isPicked, isLazy: shown.length > MANY, isUnder: isSingle && !isTop, name });
      slot.element.tabIndex = (reached ? slot === reached : isSingle ? isTop : at === 0) ? 0 : -1;
    });
    setChildren(cards, shown.length ? [...slots.values()].map((slot) => slot.element) : [place]);

    const kinds = { spread: pile.spread, stacked: !pile.spread, empty: !pile.count, loose: !pile.name, closed: pile.closed, "in-hand": pile.hand };
    const states = { whole: picked && !picked.cards && !picked.top, target: isTarget(), many: pile.spread && shown.length > MANY };
    for (const [kind, is] of Object.entries({ ...kinds, ...states })) element.classList.toggle(kind, Boolean(is));
    element.style.setProperty("--size", pile.count);
    Object.assign(element.dataset, { pile: pile.id, drop: pile.id });
    element.ariaLabel = `${name}, ${plural(pile.count, "card")}`;
    Object.assign(count, { textContent: pile.count, hidden: pile.count < (pile.closed || pile.hand ? 1 : pile.spread ? 6 : 2) });
    label.textContent = capital(pile.name) || (states.target ? "Here" : "• • •");
    Object.assign(label, { title: name, ariaLabel: states.target ? `Move to ${name}` : `${name}: the whole pile` });
    label.dataset.key = `pile ${pile.id}`;
  }

  return { element, cards, label, draw };
}

function slotView(scene) {
  let pile, card, drawn;
  const body = el("span.piece-body", { "aria-hidden": true });
  const notes = el("span.piece-notes", { "aria-hidden": true });
  const element = el("button.piece", { type: "button", onclick: press }, body, notes);

  // Two taps of a finger are as likely a change of mind, and a card that has been played has been seen.
  element.onpointerdown = ({ pointerType }) => (element.ondblclick = pointerType === "mouse" ? () => usualAction(scene, pile, card) : null);

  function press() {
    if (scene.canAct) scene.toggle(pile, card);
    else if (isStack(pile) || pile.closed) openSearch(scene, pile.id);
    else if (card.card !== undefined) readCard(scene.kit, card.card);
  }

  function draw(inPile, latest, { isPicked, isLazy, isUnder, name }) {
    [pile, card] = [inPile, latest];
    const shows = card.card !== undefined && (card.up || pile.closed || pile.hand);
    const side = shows ? `face ${card.card}` : `back ${card.back ?? ""}`;
    if (side !== element.dataset.side) {
      element.dataset.side = side;
      const paint = () => fill(body, shows ? scene.kit.face(card.card) : scene.kit.back(card.back ?? ""));
      if (isLazy) whenSeen(element, paint);
      else paint();
    }
    const said = JSON.stringify([shows, card.card, card.marks, card.seen_by, isUnder]);
    if (said !== drawn) fill(notes, !isUnder && notesOn(scene, card, shows));
    drawn = said;
    element.style.setProperty("--quarters", card.turned ?? 0);
    element.classList.toggle("sideways", card.turned % 2 === 1);
    element.classList.toggle("under", isUnder);
    element.dataset.id = card.id ?? "";
    element.ariaHidden = isUnder ? "true" : null;
    element.ariaPressed = scene.canAct ? String(isPicked) : null;
    element.ariaLabel = pile.closed ? `A card of ${name}` : `${cardName(scene, card)}${isStack(pile) ? `, on top of ${name}` : ""}`;
  }

  return { element, draw };
}

/** Its counters and, if it is face down, who has seen it. */
function notesOn({ kit, seat }, card, shows) {
  const marks = Object.entries(card.marks ?? {}).map(([name, count]) => el("span.piece-mark", el("b", figure(count)), el("span", name)));
  const isKnown = !shows && card.card !== undefined;
  if (isKnown) return [marks, el("span.piece-known", { "data-card": card.card }, icon("eye"), el("span", kit.name(card.card)))];
  return [marks, !shows && card.seen_by?.some((each) => each !== seat) && el("span.piece-known", icon("eye"))];
}
