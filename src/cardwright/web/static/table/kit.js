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

  back(name) {
    return cardBack(this.backs[name] ?? Object.values(this.backs)[0]);
  }

  name(key) {
    return this.faces[key].name;
  }

  /** What a card says, as plain text. */
  wording(key) {
    const { figures, text } = this.faces[key];
    const plain = (runs) => runs.map((run) => run.text).join("");
    return [...figures.map(({ label, value }) => `${capital(label)} ${plain(value)}.`), ...text.map(plain)].join(" ");
  }
}

export const hiddenIn = (contents) => Object.values(contents.backs).reduce((sum, count) => sum + count, 0);
export const sizeOf = (contents) => contents.cards.length + hiddenIn(contents);
