// The table part-way through an update. It is only for show: the server's picture replaces it at the end.

import { sizeOf } from "./kit.js";

export class Sketch {
  constructor(kit, picture) {
    this.kit = kit;
    this.picture = { ...structuredClone(picture), question: null, result: null, waiting: [] };
  }

  /** The table before `reports` led to `picture`, so that the deal can be watched. */
  static before(kit, picture, reports) {
    const sketch = new Sketch(kit, picture);
    for (const report of reports.toReversed()) {
      if (report.kind === "count") sketch.picture.counters[report.source] = report.total - report.amount;
      if (report.kind !== "deal" && report.kind !== "give") continue;
      sketch.take({ ...report, source: report.to });
      sketch.put({ ...report, to: report.source, card: kit.zones.get(report.source).look === "deck" ? undefined : report.card });
    }
    return sketch.picture;
  }

  take({ source, card, back }) {
    const { cards, backs } = this.#contents(source);
    if (cards.includes(card)) cards.splice(cards.lastIndexOf(card), 1);
    else if (!backs[back]) cards.pop();
    else if (--backs[back] === 0) delete backs[back];
  }

  put({ to, card, back }) {
    const { cards, backs } = this.#contents(to);
    if (card !== undefined) cards.push(card);
    else backs[back] = (backs[back] ?? 0) + 1;
  }

  /** Turn a whole zone face down onto a deck. Returns the names of its cards' backs. */
  gather({ source, to }) {
    const contents = this.#contents(source);
    const backs = [
      ...contents.cards.map((key) => this.kit.faces[key].back),
      ...Object.entries(contents.backs).flatMap(([name, count]) => Array(count).fill(name)),
    ];
    delete this.picture.zones[source];
    for (const back of backs) this.put({ to, back });
    return backs;
  }

  reveal({ source, cards }) {
    if (cards?.length === sizeOf(this.#contents(source))) this.picture.zones[source] = { cards: [...cards], backs: {} };
  }

  #contents(id) {
    return (this.picture.zones[id] ??= { cards: [], backs: {} });
  }
}
