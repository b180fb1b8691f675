// What came in the game's box: its cards, and the zones and counters of its table.

import { cardBack, cardFace } from "../card.js";
import { capital } from "../words.js";

export const EMPTY = Object.freeze({ cards: [], backs: {} });

export class Kit {
  constructor(box) {
    Object.assign(this, box);
    this.players = box.layout.players;
    this.zones = new Map(box.layout.zones.map((zone) => [zone.id, zone]));
    this.counters = new Map(box.layout.counters.map((counter) => [counter.id, counter]));
    this.order = new Map(Object.keys(box.faces).map((key, place) => [key, place]));
    this.hasTypes = new Set(Object.values(box.faces).map(({ type }) => type)).size > 1;
  }

  zonesOf(owner) {
    return this.layout.zones.filter((zone) => zone.owner === owner);
  }

  countersOf(owner) {
    return this.layout.counters.filter((counter) => counter.owner === owner);
  }

  /** A card that can be read at a glance by pointing at it: see reader.js. */
  face(key) {
    const card = cardFace(this.faces[key]);
    card.dataset.card = key;
    return card;
  }

  /** The rules know of no back that comes from a tab. Such a card wears its zone's, or else the first deck's. */
  back(name, zone) {
    const lender = [zone, ...this.layout.zones].find((each) => each?.back);
    return cardBack(this.backs[name || lender?.back || ""] ?? Object.values(this.backs)[0]);
  }

  name(key) {
    return this.faces[key].name || key;
  }

  /** A card's name, with the number that it bears, as in "Late Night (−2)". */
  nameAndSize(key) {
    const { name, headline } = this.faces[key];
    return headline && !name.includes(headline) ? `${name} (${headline})` : name;
  }

  /** The figures that a card's seal does not show, each with its `label` and its `value` as plain text. */
  figures(key) {
    return this.faces[key].figures.map(({ label, value }) => ({ label, value: plain(value) }));
  }

  price(key) {
    return this.figures(key).find(({ label }) => /^(cost|price)$/i.test(label))?.value;
  }

  /** What a card says, as plain text. */
  wording(key) {
    const { text, headline, headline_label: label } = this.faces[key];
    const figures = [...(headline && label ? [{ label, value: headline }] : []), ...this.figures(key)];
    return [...figures.map((each) => `${capital(each.label)} ${each.value}.`), ...text.map(plain)].join(" ");
  }
}

const plain = (runs) => runs.map((run) => run.text).join("");

// A move points at a place or a zone by its id, and at these by a name that no id can have.
export const cardIn = (zone, key) => `${zone}\n${key}`;
export const seatNamed = (seat) => `\n${seat}`;

export const hiddenIn = (contents) => Object.values(contents.backs).reduce((sum, count) => sum + count, 0);
export const sizeOf = (contents) => contents.cards.length + hiddenIn(contents);
