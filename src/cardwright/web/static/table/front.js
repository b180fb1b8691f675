// Which cards are in front of the player: their hands, and any on offer that cannot be pressed where they lie.

import { groupBy } from "../lists.js";
import { cardIn, EMPTY } from "./kit.js";
import { placesIn, topOf } from "./places.js";

/**
 * `spots` are those on the table. Returns the ids of the hands that are `held`, the names of the cards
 * `fetched` from elsewhere, and all the `cards`, each as {id, zone, place, names, tag}.
 */
export function cardsInFront({ kit, picture, seat, sitters }, offer, spots) {
  const hands = kit.zonesOf(seat).filter(({ look }) => look === "hand");
  const wanted = mostWanted(offer?.cards ?? []);
  const copies = groupBy(spots.flatMap((spot) => spot.names), (name) => name);
  const inHand = ({ zone, key, count }) => hands.some(({ id }) => id === zone) && picture.zones[zone]?.cards.filter((each) => each === key).length >= count;
  const hidden = new Set(wanted.filter((card) => !inHand(card) && (copies.get(card.name)?.length ?? 0) < card.count).map(({ zone }) => zone));
  const fetched = wanted.filter((card) => hidden.has(card.zone) && !inHand(card));

  // A hand with nothing to play makes way for cards that are only passing through.
  const offers = ({ id }) => wanted.some(({ zone }) => zone === id);
  const crowded = fetched.length > 0 || hands.some((hand) => hand.fleeting && offers(hand));
  const held = hands.filter((hand) => !crowded || offers(hand) || hand.places);

  function title(zone) {
    if (!zone || zone === hands[0]) return "";
    return zone.owner === null || zone.owner === seat ? zone.name : `${sitters[zone.owner].name}'s ${zone.name.toLowerCase()}`;
  }

  function laid(id, contents, isHeld) {
    const zone = kit.zones.get(id);
    const depth = (key) => contents.order?.find(({ card }) => card === key)?.depth ?? Number.MAX_SAFE_INTEGER;
    const sorted = { ...contents, cards: contents.cards.toSorted((a, b) => depth(a) - depth(b) || kit.order.get(a) - kit.order.get(b)) };
    return placesIn(sorted).map((place, index, all) => {
      const key = topOf(place);
      const copy = index - all.findIndex((other) => topOf(other) === key);
      const names = [place.id, key !== undefined && cardIn(id, key), isHeld && id].filter(Boolean);
      return { id: place.id ?? JSON.stringify([id, key, copy]), zone, place, names, tag: title(zone) };
    });
  }

  const lent = [...groupBy(fetched, ({ zone }) => zone)].flatMap(([id, cards]) =>
    laid(id, { cards: cards.flatMap(({ key, count }) => Array(count).fill(key)), backs: {}, order: picture.zones[id]?.order }),
  );
  return {
    held: held.map(({ id }) => id),
    fetched: new Set(fetched.map(({ name }) => name)),
    cards: [...lent, ...held.flatMap(({ id }) => laid(id, picture.zones[id] ?? EMPTY, true))],
  };
}

/** Each card that some choice names, with the most copies of it that any one choice needs. */
function mostWanted(choices) {
  const wanted = new Map();
  for (const cards of choices) {
    for (const [name, same] of groupBy(cards, ({ zone, key }) => cardIn(zone, key))) {
      if (same.length > (wanted.get(name)?.count ?? 0)) wanted.set(name, { ...same[0], name, count: same.length });
    }
  }
  return [...wanted.values()];
}
