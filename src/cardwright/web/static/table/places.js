// One place on the table: its top card, those tucked under it, and the counters on it.

import { seatColour } from "../avatar.js";
import { el, icon } from "../dom.js";
import { figure, listed, plural } from "../words.js";

const MOST_TUCKED = 2;
const MOST_FIGURES = 3;
const SHORT_NAME = 4; // as in "10♥", which says all
const CHIP_COLOURS = ["#a3271b", "#1d559c", "#6a3a9e", "#1c6b35", "#7a4b00"];
const PLAIN_CHIP = "#23201a";

/** A zone's cards as places. Where it has none of its own, each card makes one with no id, the unseen ones first. */
export function placesIn(contents, most = Infinity) {
  if (contents.places) return contents.places;
  const faces = contents.cards.slice(-most).map((card) => ({ card, up: true }));
  const backs = Object.entries(contents.backs).flatMap(([back, count]) => Array(Math.min(count, most)).fill({ card: null, back, up: false }));
  return [...backs.slice(0, most - faces.length), ...faces].map((card) => ({ cards: [card] }));
}

/** The key of the top card, if there is one and the viewer knows it. */
export const topOf = (place) => place.cards.at(-1)?.card ?? undefined;

/** `layer` is the name of whoever laid the card, where that should show. */
export function drawPlace(kit, zone, place, layer) {
  const { cards, turned, seat } = place;
  // A card in a hand lies face down to the table, and still faces whoever can see it.
  const showsFace = ({ card, up }) => card !== null && (up || zone?.look === "hand");
  const side = (each) => (showsFace(each) ? kit.face(each.card) : kit.back(each.back, zone));
  const top = cards.at(-1);
  const tucked = cards.slice(-1 - MOST_TUCKED, -1).map((each, index, all) => el("span.tucked", { "--depth": all.length - index }, side(each)));
  const element = el(
    "span.laid",
    { "aria-hidden": true },
    el("span.laid-cards", tucked, showsFace(top) ? withFigures(kit, top.card) : side(top), !showsFace(top) && top.card !== null && knownCards(kit, [top.card])),
    zone?.look === "fan" && showsFace(top) && strip(kit.faces[top.card]),
    showsFace(top) && priceTag(kit, zone, top.card),
    cards.length > 1 && el("span.zone-count", cards.length),
    countsOn(place).length > 0 && el("span.chips", countsOn(place).map(([name, count]) => chip(zone, name, count))),
    layer && el("span.layer", { "--seat": seatColour(seat) }, layer),
  );
  element.classList.toggle("turned", Boolean(turned));
  element.classList.toggle("face-down", !showsFace(top));
  element.classList.toggle("alike", cards.every(({ card }) => card === top.card));
  return element;
}

/** Cards for sale are often too small to read, so what they cost is shown beside them. */
export function priceTag(kit, zone, key) {
  const price = zone?.owner === null && (zone.look === "grid" || zone.name === kit.name(key) || (zone.look === "row" && zone.places)) && kit.price(key);
  return price && el("b.price", price);
}

/** Cards that lie face down, and that the viewer knows. */
export function knownCards(kit, keys) {
  return el("small.known", icon("eye"), keys.map((key) => el("span.slot", kit.face(key))));
}

/** A place in words, as in "Wolf, turned, Damage: 2, over Axe". */
export function placeWords(kit, zone, place, layer) {
  if (!place.cards.length) return "empty";
  const inHand = zone?.look === "hand";
  const name = ({ card, up }) => (card === null ? "a hidden card" : kit.name(card) + (up || inHand ? "" : " (face down)"));
  const [top, ...under] = place.cards.toReversed();
  const over = under.length > MOST_TUCKED || under.some(({ card }) => card === null) ? plural(under.length, "more card") : listed(under.map(name));
  return [name(top), ...placeNotes(place, layer), under.length > 0 && `over ${over}`].filter(Boolean).join(", ");
}

export function placeNotes(place, layer) {
  return [place.turned && "turned", ...countsOn(place).map(([name, count]) => `${name}: ${figure(count)}`), layer && `from ${layer}`].filter(Boolean);
}

const countsOn = (place) => Object.entries(place.counts ?? {}).filter(([, count]) => count);

/** A single counter is a mark, and needs no number. One that is named after a colour has that colour. */
function chip({ counters }, name, count) {
  const isColour = (word) => /^[a-z]+$/i.test(word) && CSS.supports("color", word);
  const usual = counters.some(isColour) ? PLAIN_CHIP : CHIP_COLOURS[counters.indexOf(name) % CHIP_COLOURS.length];
  const colour = isColour(name) ? `color-mix(in srgb, ${name} 45%, #111)` : usual;
  return el("span.chip", { "--chip": colour }, count !== 1 && el("b", figure(count)), el("span", name));
}

/** A small card has no room for its text. If its seal bears no number, its figures show by their initials. */
function withFigures(kit, key) {
  const card = kit.face(key);
  const { headline, drawing } = kit.faces[key];
  const numbers = headline || drawing ? [] : kit.figures(key).filter(({ value }) => /^[-+−]?\d{1,2}$/.test(value));
  const initialled = ({ label, value }) => el("span", el("small", [...label][0]), value);
  if (numbers.length && numbers.length <= MOST_FIGURES) card.append(el("span.small-figures", numbers.map(initialled)));
  return card;
}

/** All that shows of a covered card in a fan. */
function strip({ name, headline, mark, colours }) {
  return el("span.strip", { "--ink": colours.deep }, name.length <= SHORT_NAME ? el("b", name) : [headline && [el("b", headline), icon(mark)], el("span", name)]);
}
