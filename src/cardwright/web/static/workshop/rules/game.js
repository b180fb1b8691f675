// The game on the table, which is only a seed and some moves. The server plays it afresh for each view of it.

import { recall, remember } from "../../preferences.js";
import { oneAtATime } from "./pacing.js";

export const MOST_MOVES = 5000;

const newSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];
const seatOf = (move) => Number.parseInt(move);

export class Game {
  view = null; // the last that could be dealt
  trouble = null; // why there is no newer one
  #faces = { stamp: "" };
  #queue = Promise.resolve();

  /** `changed(byPlay)` is called with each new view. */
  constructor(project, changed) {
    Object.assign(this, { project, changed });
    // `moves` outlast `at`, the number that are wanted, so that they come back when a step or an edit is undone.
    this.plan = { seed: newSeed(), players: null, options: {}, moves: [], at: 0, seat: 0, alone: false, ...recall(`rehearsal.${project.id}`, {}) };
  }

  get seats() {
    return Array.from({ length: this.view?.layout.players ?? 0 }, (_, seat) => seat);
  }

  get names() {
    return this.seats.map((seat) => `Player ${seat + 1}`);
  }

  get played() {
    return this.view?.moves.length ?? 0;
  }

  /** How many of the moves that were made no longer fit the rules. */
  get dropped() {
    return Math.max(0, this.plan.at - this.played);
  }

  get canStepOn() {
    return !this.dropped && this.played < this.plan.moves.length;
  }

  refresh = oneAtATime(() => this.#run(() => ({}), false));

  dealAgain(choices = { seed: newSeed() }) {
    const seat = this.plan.alone && this.plan.seat < (choices.players ?? this.seats.length) ? this.plan.seat : 0;
    return this.#run(() => ({ ...choices, seat, moves: [], at: 0, bots: this.#rivals(seat) }));
  }

  /** `alone` leaves the other seats to bots. */
  sit(seat, alone) {
    return this.#run(() => ({ seat, alone, bots: this.#rivals(seat, alone) }));
  }

  letRivals() {
    return this.#run(() => this.plan.alone && { at: this.played, bots: this.#rivals() });
  }

  move(name) {
    const { view } = this;
    return this.#run(() => view.moves.length === this.played && { moves: [...view.moves, `${view.seat}: ${name}`], at: view.moves.length + 1, bots: this.#rivals() });
  }

  /** Among bots, that is to before one's own last move. */
  stepBack() {
    const { alone, seat } = this.plan;
    return this.#run(() => ({ at: Math.max(0, alone ? this.view.moves.findLastIndex((move) => seatOf(move) === seat) : this.played - 1) }));
  }

  stepOn() {
    const { alone, seat, moves } = this.plan;
    const ownNext = () => [...moves, `${seat}`].findIndex((move, at) => at > this.played && seatOf(move) === seat);
    return this.#run(() => this.canStepOn && { at: alone ? ownNext() : this.played + 1 });
  }

  letBots(most) {
    return this.#run(() => ({ at: this.played, bots: this.seats, most }));
  }

  #rivals(seat = this.plan.seat, alone = this.plan.alone) {
    return alone ? Array.from({ length: 12 }, (_, each) => each).filter((each) => each !== seat) : [];
  }

  /** One at a time, each from where the last left off. */
  #run(change, byPlay = true) {
    this.#queue = this.#queue.then(async () => {
      const wanted = change();
      if (!wanted) return;
      await this.#ask(wanted).catch((error) => (this.trouble = { message: error.message }));
      this.changed(byPlay);
    }).catch(reportError);
    return this.#queue;
  }

  async #ask({ bots = [], most = MOST_MOVES, ...change }) {
    const plan = { ...this.plan, ...change };
    const { seed, players, options, seat, alone } = plan;
    await this.project.saved();
    const asked = { seed, players, options, seat, follow: !alone, moves: plan.moves.slice(0, plan.at), bots, bot_moves: most, faces: this.#faces.stamp };
    const view = await this.project.api("rules/table", asked);
    this.trouble = view.picture ? null : { message: view.first, mistakes: view.mistakes };
    if (this.trouble) return;
    if (view.faces.faces) this.#faces = view.faces;
    this.view = { ...view, faces: this.#faces };
    this.plan = { ...plan, seat: view.seat, ...(view.moves.length > view.followed && { moves: view.moves, at: view.moves.length }) };
    remember(`rehearsal.${this.project.id}`, this.plan);
  }
}
