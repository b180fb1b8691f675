// Reading cards in full: in a dialog when one is pressed, and beside the pointer when it rests on a small one.

import { cardFace } from "../card.js";
import { openDialog } from "../dialog.js";
import { el, fill } from "../dom.js";
import { plural } from "../words.js";
import { hiddenIn } from "./kit.js";

const PEEK_WIDTH = 230;
const READABLE_WIDTH = 120;
const MARGIN = 12;

export function readCard(kit, key) {
  openDialog(".reader.single", kit.name(key), spread(kit, [key]));
}

export function readZone(kit, zone, title, contents) {
  const hidden = hiddenIn(contents);
  const keys = zone.look === "pile" ? contents.cards.toReversed() : contents.cards;
  const notes = [
    zone.look === "pile" && keys.length > 1 && "The top card comes first.",
    zone.look === "deck" && keys.length > 0 && "You know that these cards are here, face down.",
    hidden > 0 && `${plural(hidden, keys.length ? "other card" : "card")} that you cannot see.`,
  ].filter(Boolean);
  const kind = new Set(keys).size > 1 ? ".reader" : ".reader.single";
  openDialog(kind, title, notes.length > 0 && el("p", notes.join(" ")), keys.length > 0 && spread(kit, keys));
}

function spread(kit, keys) {
  const copies = new Map();
  for (const key of keys) copies.set(key, (copies.get(key) ?? 0) + 1);
  const item = ([key, count]) => {
    const legend = kit.legend?.find(({ name }) => name === kit.name(key));
    const note = [count > 1 && `× ${count}`, legend && `Stands for ${legend.stands_for}`].filter(Boolean).join(" · ");
    return el("li", cardFace(kit.faces[key]), note && el("b", note));
  };
  return el("ul.reader-cards", [...copies].map(item));
}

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
    show(card?.matches(".held *") && card.offsetWidth >= READABLE_WIDTH ? undefined : card);
  });
  for (const type of ["pointerleave", "pointerdown"]) within.addEventListener(type, () => show());
  return peek;
}
