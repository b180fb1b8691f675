// The table part-way through an update. It is only for show: the server's picture replaces it at the end.

import { sizeOf } from "./kit.js";

export class Sketch {
  /** `after` is the picture that the update leads to. */
  constructor(kit, picture, after = picture) {
    Object.assign(this, { kit, after });
    this.picture = { ...structuredClone(picture), result: null, waiting: [] };
  }

  /** The table before `reports` led to `picture`, so that the deal can be watched. */
  static before(kit, picture, reports) {
    const sketch = new Sketch(kit, picture);
    for (const report of reports.toReversed()) {
      if (report.kind === "count") sketch.picture.counters[report.source] = report.total - report.amount;
      if (report.kind !== "deal" && report.kind !== "give") continue;
      sketch.take({ ...report, source: report.to });
      sketch.put({ ...report, source: report.to, to: report.source, card: kit.zones.get(report.source).look === "deck" ? undefined : report.card });
    }
    return sketch.picture;
  }

  take({ source, card, back }) {
    const { cards, backs, places } = this.#contents(source);
    delete this.#contents(source).order;
    if (places) this.#lift(this.kit.zones.get(source), places, card);
    if (cards.includes(card)) cards.splice(cards.lastIndexOf(card), 1);
    else if (!backs[back]) cards.pop();
    else if (--backs[back] === 0) delete backs[back];
  }

  put({ source, to, card, back }) {
    const { cards, backs, places } = this.#contents(to);
    if (places) this.#lay({ source, to, card, back }, places);
    if (card !== undefined) cards.push(card);
    else backs[back] = (backs[back] ?? 0) + 1;
  }

  /** A report names only the zone. The place is the first that the coming picture has this card in, and the sketch not yet. */
  landing({ to, card = null }) {
    const height = (id) => this.picture.zones[to]?.places?.find((place) => place.id === id)?.cards.length ?? 0;
    return this.after.zones[to]?.places?.find(({ id, cards }) => cards[height(id)] && (card === null || cards[height(id)].card === card));
  }

  #lay(move, places) {
    const landing = this.landing(move);
    const place = places.find(({ id }) => id === landing?.id);
    const guess = { card: move.card ?? null, back: move.back, up: move.card !== undefined };
    const card = move.card === undefined ? guess : (landing?.cards[place?.cards.length ?? 0] ?? guess);
    if (place) place.cards.push(card);
    else if (this.kit.zones.get(move.to).look !== "grid") places.push({ seat: this.kit.zones.get(move.source)?.owner, ...landing, id: `${move.to}#${places.length + 1}`, cards: [card] });
    else if (landing) places.push({ ...landing, cards: [card] });
  }

  #lift(zone, places, card) {
    const holding = (key) => places.findLast((place) => place.cards.some((each) => each.card === key));
    const place = holding(card) ?? holding(null) ?? places.at(-1);
    place?.cards.splice(place.cards.findLastIndex((each) => each.card === card), 1);
    if (place?.cards.length === 0) places.splice(places.indexOf(place), 1);
    if (zone.look !== "grid") places.forEach((each, index) => (each.id = `${zone.id}#${index + 1}`));
  }

  /** Turn a whole zone face down onto a deck. Returns the names of its cards' backs. */
  gather({ source, to }) {
    const contents = this.#contents(source);
    const backs = [
      ...contents.cards.map((key) => this.kit.faces[key].back),
      ...Object.entries(contents.backs).flatMap(([name, count]) => Array(count).fill(name)),
    ];
    delete this.picture.zones[source];
    for (const back of backs) this.put({ source, to, back });
    return backs;
  }

  reveal({ source, cards }) {
    if (!this.kit.zones.get(source).places && cards?.length === sizeOf(this.#contents(source))) this.picture.zones[source] = { cards: [...cards], backs: {} };
  }

  #contents(id) {
    return (this.picture.zones[id] ??= { cards: [], backs: {}, places: this.kit.zones.get(id).places ? [] : undefined });
  }
}
