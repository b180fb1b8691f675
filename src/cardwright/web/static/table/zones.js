// A zone on the table: squared up into one stack, or spread so that each of its places can be pressed.

import { el, fill, icon, setChildren, whenChanged } from "../dom.js";
import { listed, plural } from "../words.js";
import { cardIn, EMPTY, hiddenIn, sizeOf } from "./kit.js";
import { drawPlace, knownCards, placesIn, placeWords, priceTag, topOf } from "./places.js";
import { readPlace, readZone } from "./reader.js";

const MOST_IN_HAND = 12;
const MOST_IN_ROW = 40;
const MOST_KNOWN = 4;
const MOST_PIPS = 7;
const MOST_NAMED = 6;
const COMPASS = [3, 4]; // with this many seats, each card of a trick lies towards whoever played it

/**
 * `viewer` has the `seat` at the near edge and `nameOf(seat)`.
 *
 * `spots()` is whatever can be pressed. Each has an `id`, an `element`, the `names` by which a move
 * may point at it, the `key` of its card, `words()`, `read()`, a zone's `title`, and the id of the spot that it lies `within`.
 */
export function zoneView(kit, zone, viewer) {
  const look = zone.look === "tally" && zone.owner === null ? "pile" : zone.look;
  const spread = zone.places || look === "row";
  const cards = el("span.zone-cards", { "aria-hidden": spread ? null : true, "--columns": zone.columns || null });
  const count = el("span.zone-count", { "aria-hidden": true });
  const whole = { id: zone.id, element: el("button.zone-whole", { type: "button" }) };
  const element = el(`.zone.look-${look}`, whole.element, cards, el("span.zone-name", { "aria-hidden": true, title: zone.name }, zone.name), count);
  element.dataset.zone = zone.id;
  element.classList.toggle("spread", spread);
  element.classList.toggle("placed", Boolean(zone.places));
  let slots = [];

  const draw = whenChanged((contents, title) => {
    const size = sizeOf(contents);
    const key = look === "pile" && !hiddenIn(contents) ? contents.cards.at(-1) : undefined;
    Object.assign(whole, {
      key,
      title: zone.owner === viewer.seat ? zone.name : title,
      empty: !size,
      names: key === undefined ? [zone.id] : [zone.id, cardIn(zone.id, key)],
      words: () => (key === undefined ? title : kit.name(key)),
      read: () => readZone(kit, zone, title, contents, viewer),
    });
    if (spread) layOut(contents, title);
    else fill(cards, STACKS[look === "pile" && hiddenIn(contents) ? "deck" : look](dealer(kit, zone, cards), contents, zone));
    count.textContent = zone.goal ? `${size}/${zone.goal}` : size;
    element.style.setProperty("--size", size);
    element.classList.toggle("empty", !size);
    element.classList.toggle("namesake", key !== undefined && kit.name(key) === zone.name);
    element.classList.toggle("several", size > 2);
    element.classList.toggle("glimpsed", contents.cards.length > 0 && hiddenIn(contents) > 0);
    element.classList.toggle("pipped", zone.goal > 0 && zone.goal <= MOST_PIPS);
    element.hidden = zone.fleeting && !size;
    whole.element.ariaLabel = `${title}: ${summary(kit, zone, contents)}`;
  });

  /** A slot that shows the same as before is used again: it keeps the focus, and a new card is slow to set. */
  function layOut(contents, title) {
    const places = look === "grid" ? cellsOf(zone, contents) : placesIn(contents, MOST_IN_ROW);
    const spare = slots;
    slots = places.map((place, index) => {
      const layer = look === "trick" && viewer.nameOf(place.seat);
      const showing = JSON.stringify([place.cards, place.turned, place.counts, layer]);
      const found = spare.findIndex((slot) => slot.showing === showing);
      const button = found < 0 ? slotButton(place, layer) : spare.splice(found, 1)[0].element;
      const key = topOf(place);
      const where = look === "grid" ? `Row ${Math.floor(index / zone.columns) + 1}, column ${(index % zone.columns) + 1}` : `${index + 1} of ${places.length}`;
      button.ariaLabel = `${placeWords(kit, zone, place, layer)}. ${title}, ${where.toLowerCase()}`;
      button.classList.toggle("copy", !place.id && key === topOf(places[index + 1] ?? { cards: [{ card: "" }] }));
      if (place.id) button.dataset.place = place.id;
      return {
        id: place.id ?? `${zone.id}#${index + 1}`,
        element: button,
        showing,
        key,
        empty: !place.cards.length,
        within: zone.id,
        names: [place.id, key !== undefined && cardIn(zone.id, key)].filter(Boolean),
        words: () => (key === undefined ? `${title}, ${where.toLowerCase()}` : kit.name(key)),
        read: () => (place.id && look !== "fan" ? readPlace(kit, zone, place, layer) : whole.read()),
      };
    });
    setChildren(cards, slots.map((slot) => slot.element));
    if (look === "trick") faceTheirSeats(places);
  }

  function slotButton(place, layer) {
    return el(place.cards.length ? "button.slot" : "button.slot.vacant", { type: "button" }, place.cards.length > 0 && drawPlace(kit, zone, place, layer));
  }

  function faceTheirSeats(places) {
    const seats = new Set(places.map(({ seat }) => seat ?? null));
    element.classList.toggle("compass", COMPASS.includes(kit.players) && seats.size === places.length && !seats.has(null));
    places.forEach(({ seat }, index) => {
      const angle = (2 * Math.PI * (seat - viewer.seat)) / kit.players;
      slots[index].element.style.setProperty("--east", -Math.sin(angle).toFixed(2));
      slots[index].element.style.setProperty("--south", Math.cos(angle).toFixed(2));
    });
  }

  return {
    zone,
    element,
    cards,
    draw: (picture) => draw(picture.zones[zone.id] ?? EMPTY, zoneTitle(zone, viewer), zone.look === "trick" && viewer.names()),
    spots: () => (element.hidden || !element.parentNode ? [] : [whole, ...slots]),
  };
}

export const zoneTitle = ({ owner, name }, viewer) => (owner === null ? name : `${viewer.nameOf(owner)}, ${name}`);

/** Every cell of a grid, the empty ones too. */
function cellsOf(zone, contents) {
  const filled = new Map(contents.places?.map((place) => [place.id, place]));
  const ids = Array.from({ length: zone.rows * zone.columns }, (_, index) => `${zone.id}#${index + 1}`);
  return ids.map((id) => filled.get(id) ?? { id, cards: [] });
}

/** Hands out cards in their slots, using again those already in `holder`. */
function dealer(kit, zone, holder) {
  const spare = [...holder.querySelectorAll(":scope > .slot")];
  const slot = (side) => (key) => {
    const place = spare.findIndex(({ dataset }) => dataset[side] === key);
    return place < 0 ? el("span.slot", { [`data-${side}`]: key }, kit[side](key, zone)) : spare.splice(place, 1)[0];
  };
  return { kit, face: slot("face"), back: slot("back") };
}

const STACKS = {
  hand: ({ face, back }, contents) => placesIn(contents, MOST_IN_HAND).map(({ cards: [each] }) => (each.up ? face(each.card) : back(each.back))),
  pile: ({ kit, face }, { cards }, zone) => [cards.slice(new Set(cards).size > 1 ? -3 : -1).map(face), cards.length > 0 && priceTag(kit, zone, cards.at(-1))],

  deck({ kit, back }, contents) {
    if (!sizeOf(contents)) return [];
    const known = (contents.order?.length ? contents.order.map(({ card }) => card) : contents.cards).slice(0, MOST_KNOWN);
    const cover = back(Object.keys(contents.backs)[0] ?? kit.faces[known[0]].back);
    if (contents.order?.[0]?.depth !== 0) return [cover, known.length > 0 && knownCards(kit, known)];
    // A top card that has been turned up or looked at is often what the next question is about.
    return [cover, el("div.known-top", kit.face(known[0])), knownCards(kit, known.slice(1))];
  },

  tally(_, contents, { goal }) {
    const pips = goal > 0 && goal <= MOST_PIPS ? goal : 1;
    return Array.from({ length: pips }, (_, place) => el(place < sizeOf(contents) ? "span.pip.won" : "span.pip", icon("trophy")));
  },
};

function summary(kit, zone, contents) {
  const size = sizeOf(contents);
  const names = contents.cards.map((key) => kit.name(key));
  if (zone.goal) return `${size} of ${zone.goal}`;
  if (!size) return "empty";
  if (zone.look === "pile" && !hiddenIn(contents)) return `${plural(size, "card")}, with ${names.at(-1)} on top`;
  if (!names.length || names.length > MOST_NAMED) return plural(size, "card");
  return hiddenIn(contents) || zone.look === "deck" ? `${plural(size, "card")}, among them ${listed(names)}` : listed(names);
}
