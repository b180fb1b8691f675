// Reading cards in full: in a dialog when one is pressed, and beside the pointer when it rests on a small one.

import { cardFace } from "../card.js";
import { openDialog } from "../dialog.js";
import { el, fill } from "../dom.js";
import { groupBy } from "../lists.js";
import { capital, ordinal, plural } from "../words.js";
import { hiddenIn } from "./kit.js";
import { placeNotes, topOf } from "./places.js";

const PEEK_WIDTH = 230;
const READABLE_WIDTH = 120;
const MARGIN = 12;

export function readCard(kit, key) {
  openDialog(".reader.single", kit.name(key), spread([cardItem(kit, key)]));
}

/** `layer` is the name of whoever laid it, where that matters. */
export function readPlace(kit, zone, place, layer) {
  const key = topOf(place);
  open(key === undefined ? "A hidden card" : kit.name(key), [], placeItems(kit, zone, place, layer));
}

export function readZone(kit, zone, title, contents, viewer) {
  if (contents.places) {
    const items = (place) => placeItems(kit, zone, place, zone.look === "trick" && viewer.nameOf(place.seat));
    const known = contents.places.filter((place) => topOf(place) !== undefined || placeNotes(place).length);
    const unseen = contents.places.filter((place) => !known.includes(place)).flatMap(({ cards }) => cards).length;
    return open(title, [unseenWords(unseen, known.length)], known.flatMap(items));
  }
  const { order = [] } = contents;
  const isPile = zone.look === "pile" && !hiddenIn(contents);
  const loose = isPile ? contents.cards.toReversed() : [...contents.cards];
  for (const { card } of order) loose.splice(loose.indexOf(card), 1);
  const notes = [
    isPile && new Set(loose).size > 1 && "The top card comes first.",
    zone.look === "deck" && contents.cards.length > 0 && "You know that these cards are here, face down.",
    unseenWords(hiddenIn(contents), contents.cards.length),
  ];
  const placed = order.map(({ card, depth }) => cardItem(kit, card, depth ? `${ordinal(depth + 1)} from the top` : "On top"));
  open(title, notes, [...placed, ...[...groupBy(loose, (key) => key)].map(([key, copies]) => cardItem(kit, key, times(copies)))]);
}

function open(title, notes, items) {
  const text = notes.filter(Boolean).join(" ");
  openDialog(items.length > 1 ? ".reader" : ".reader.single", title, text && el("p", text), items.length > 0 && spread(items));
}

/** A place from the top down, with copies that lie together shown once. */
function placeItems(kit, zone, place, layer) {
  const kinds = groupBy(place.cards.toReversed(), (each) => JSON.stringify(each));
  return [...kinds.values()].map((copies, depth) => {
    const [{ card, back, up }] = copies;
    const notes = [times(copies), !up && zone?.look !== "hand" && "face down", ...(depth ? ["underneath"] : placeNotes(place, layer))];
    return card === null ? item(kit.back(back, zone), notes) : cardItem(kit, card, ...notes);
  });
}

function cardItem(kit, key, ...notes) {
  const legend = kit.legend?.find(({ name }) => name === kit.name(key));
  return item(cardFace(kit.faces[key]), [...notes, legend && `Stands for ${legend.stands_for}`]);
}

function item(card, notes) {
  const note = capital(notes.filter(Boolean).join(" · "));
  return el("li", card, note && el("b", note));
}

const spread = (items) => el("ul.reader-cards", items);
const times = (copies) => copies.length > 1 && `× ${copies.length}`;
const unseenWords = (unseen, seen) => unseen > 0 && `${plural(unseen, seen ? "other card" : "card")} that you cannot see.`;

/** Returns the element that shows the card. It looks through whatever lies over one, such as a lit seat. */
export function peekAtCards(kit, within) {
  const peek = el(".peek", { hidden: true, "aria-hidden": true, "--card-width": `${PEEK_WIDTH}px` });
  let shown;

  function show(small) {
    if (small === shown) return;
    shown = small;
    peek.hidden = !small;
    if (!small) return;
    const { left, right, top, height } = small.getBoundingClientRect();
    const tall = PEEK_WIDTH * 1.4;
    const x = right + PEEK_WIDTH + 2 * MARGIN < within.clientWidth ? right + MARGIN : left - PEEK_WIDTH - MARGIN;
    const y = Math.min(Math.max(top + (height - tall) / 2, MARGIN), innerHeight - tall - MARGIN);
    fill(peek, cardFace(kit.faces[small.dataset.card])).style.translate = `${Math.max(x, MARGIN)}px ${y}px`;
  }

  within.addEventListener("pointermove", (event) => {
    if (event.pointerType !== "mouse") return;
    const card = document.elementsFromPoint(event.clientX, event.clientY).find((under) => under.dataset.card !== undefined);
    show(card?.matches(".laid *, .slot *") && card.offsetWidth >= READABLE_WIDTH && !card.closest(".look-fan") ? undefined : card);
  });
  for (const type of ["pointerleave", "pointerdown"]) within.addEventListener(type, () => show());
  return peek;
}
