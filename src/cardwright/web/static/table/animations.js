// Turns an update's reports into animations: things to watch, one after another.

import { el } from "../dom.js";
import { signed } from "../words.js";
import { token } from "./counters.js";
import { sentence } from "./log.js";
import { spotOf } from "./motion.js";

const FLIGHT = 380;
const LOOK = 850; // at a card held up for all to see
const LOOK_AT_OWN = 250;
const READ = 420;
const MOST_TOKENS = 6;

const isMove = (report) => report?.kind === "deal" || report?.kind === "give";

/** Each animation has the `reports` that it shows, about how many `ms` it takes, and a `play` function. */
export function animationsOf(reports, scene, sketch, motion) {
  const show = new Show(scene, sketch, motion);
  const left = [...reports];
  const animations = [];
  while (left.length) {
    const [count, ms, play] = show.next(left);
    const shown = left.splice(0, count);
    animations.push({ reports: shown, ms, play: () => play(...shown) });
  }
  return animations;
}

class Show {
  constructor(scene, sketch, motion) {
    Object.assign(this, { scene, sketch, motion, kit: scene.kit });
  }

  /** How many of these reports make the next animation, how long it takes, and how it is played. */
  next(reports) {
    const [first, second] = reports;
    if (first.kind === "announce" && first.card !== undefined && isMove(second) && second.card === first.card) {
      return [2, 2 * FLIGHT + LOOK, (said, move) => this.holdUp(move, said)];
    }
    if (this.#turnsUp(first)) {
      const told = second?.words && second.card === first.card;
      return [told ? 2 : 1, 2 * FLIGHT + LOOK, (move, said) => this.holdUp(move, said)];
    }
    if (isMove(first)) {
      const end = reports.findIndex((report) => !isMove(report) || this.#turnsUp(report));
      const count = end < 0 ? reports.length : end;
      return [count, FLIGHT + this.#stagger(count) * count, (...moves) => this.deal(moves)];
    }
    if (first.kind === "count") {
      const paid = second?.kind === "count" && first.amount < 0 && second.amount === -first.amount;
      return [paid ? 2 : 1, FLIGHT, (from, to) => this.count(from, to)];
    }
    if (first.kind === "roll") return [1, 1250, () => this.motion.roll(first.amount, first.total, this.#centre())];
    if (first.kind === "flip") return [1, 1300, () => this.motion.flip(first.amount === 1, this.#centre())];
    if (first.kind === "shuffle" || first.kind === "stack") return [1, FLIGHT, () => this.gather(first)];
    if (first.kind === "show") return [1, 0, () => this.#change(() => this.sketch.reveal(first))];
    if (first.kind === "turn") return [1, 0, () => this.#change((picture) => Object.assign(picture, { active: first.seat, turn: first.amount }))];
    return [1, READ, () => this.motion.pause(READ)];
  }

  /** A card rises large over the table, then goes to the seat it was aimed at, and on to where it stays. */
  holdUp(move, said) {
    const { motion, scene } = this;
    const from = this.#place(move.source, move.card);
    const words = said && el(".flier-words", sentence(said.words));
    const own = said?.kind === "announce" && said.seat === scene.seat;
    this.#change(() => this.sketch.take(move));
    return motion.with([this.kit.face(move.card), words], from, async (flier) => {
      await motion.glide(flier, this.#centre(), FLIGHT);
      flier.classList.add("held-up");
      await motion.pause(own ? LOOK_AT_OWN : LOOK);
      flier.classList.remove("held-up");
      if (said?.target !== undefined && said.target !== this.kit.zones.get(move.to).owner) {
        const { element } = scene.board.seats[said.target];
        await motion.glide(flier, spotOf(element, Math.min(element.offsetHeight * 0.6, 100)), FLIGHT);
        motion.bump(element);
        await motion.pause(160);
      }
      await this.#land(flier, move);
    });
  }

  deal(moves) {
    const flights = moves.map(async (move, place) => {
      await this.motion.pause(place * this.#stagger(moves.length));
      const from = this.#place(move.source, move.card);
      this.#change(() => this.sketch.take(move));
      const card = move.card === undefined ? this.kit.back(move.back, this.kit.zones.get(move.source)) : this.kit.face(move.card);
      await this.motion.with(card, from, (flier) => this.#land(flier, move));
    });
    return Promise.all(flights);
  }

  async gather(report) {
    const { motion } = this;
    const [from, to] = [this.#place(report.source), this.#place(report.to)];
    const backs = this.#change(() => this.sketch.gather(report)).slice(0, 4);
    const riffle = (back, place) =>
      motion.with(this.kit.back(back, this.kit.zones.get(report.to)), from, async (flier) => {
        await motion.pause(place * 50);
        if (report.source === report.to) await motion.glide(flier, { ...to, x: to.x + to.width * (place % 2 ? 0.6 : -0.6) }, 200);
        await motion.glide(flier, to, 260);
      });
    await Promise.all(backs.map(riffle));
  }

  /** One counter changes, or pays another. Tokens go to and from the middle of the table. */
  async count(first, second) {
    const counter = this.kit.counters.get(first.source);
    const apply = ({ source, amount, total }) => {
      this.#change((picture) => (picture.counters[source] = total));
      this.motion.float(signed(amount), amount > 0, this.#place(source));
    };
    const paying = first.amount < 0 && !counter.track;
    if (paying) apply(first);
    if (counter.tokens.length && first.total - (paying ? first.amount : 0) !== 0) {
      const here = this.#place(first.source);
      const there = second ? this.#place(second.source) : this.#centre();
      const [from, to] = (paying ? [here, there] : [there, here]).map((spot) => ({ ...spot, width: 0 }));
      const toss = async (_, place) => {
        await this.motion.pause(place * 35);
        await this.motion.fly(token(counter, paying ? 1 : first.amount), from, to, 300);
      };
      await Promise.all(Array.from({ length: Math.min(Math.abs(first.amount), MOST_TOKENS) }, toss));
    }
    if (!paying) apply(first);
    if (second) apply(second);
  }

  async #land(flier, move) {
    const zone = this.kit.zones.get(move.to);
    await this.motion.glide(flier, this.#place(move.to, undefined, this.sketch.landing(move)?.id), FLIGHT);
    this.#change(() => this.sketch.put(move));
    if (zone.look === "tally" && zone.owner !== null) this.motion.bump(this.scene.board.seats[zone.owner].element);
  }

  #turnsUp(report) {
    const { zones } = this.kit;
    return report.kind === "deal" && report.card !== undefined && zones.get(report.source).look === "deck"
      && zones.get(report.to).look !== "hand" && !zones.get(report.to).places && this.sketch.picture.turn > 0;
  }

  #stagger(count) {
    return Math.min(110, 1100 / count);
  }

  #change(edit) {
    const result = edit(this.sketch.picture);
    if (this.motion.speed !== Infinity) this.scene.draw(this.sketch.picture, true);
    return result;
  }

  #centre() {
    return spotOf(this.scene.board.piles, 0);
  }

  /** Where a zone or a counter is on the screen. One that is not drawn just now is at its owner's seat. */
  #place(id, card, place) {
    const { board, hand, held } = this.scene;
    if (held.includes(id)) {
      const button = hand.find(card);
      return button ? spotOf(button) : spotOf(hand.element, hand.element.firstChild?.offsetWidth ?? 90);
    }
    const view = board.views.get(id);
    const { owner } = view.zone ?? view.counter;
    if (!view.element.offsetParent) return spotOf(owner === null ? board.piles : board.seats[owner].element, 60);
    const slots = [...(view.cards?.querySelectorAll(":scope > .slot") ?? [])];
    const at = slots.find(({ dataset }) => place && dataset.place === place) ?? slots.findLast((each) => card && each.querySelector(`[data-card="${CSS.escape(card)}"]`)) ?? slots.at(-1);
    const slot = at?.querySelector(".card-face, .card-back") ?? at;
    return spotOf(slot ?? view.cards ?? view.element, slot?.offsetWidth ?? Math.min(view.element.offsetHeight * 0.6, 90));
  }
}
