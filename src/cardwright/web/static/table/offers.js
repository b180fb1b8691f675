// What a question offers: which things can be picked, and what is left to choose once some are.
//
// A move's `sources` are the names of what is pressed to begin it: places, zones, or cards in zones.
// Its `aim` is the name of the place, zone or seat that it is then pointed at.

import { groupBy, without } from "../lists.js";
import { capital, figure, listed, plural } from "../words.js";
import { cardIn, seatNamed } from "./kit.js";

const MOST_AMOUNT_BUTTONS = 4;
const MOST_LISTED = 3;
const NOTHING = Object.freeze({ aims: new Map(), ready: [], ranges: [] });

/** Two questions with one number can differ, when somebody else has answered the first. */
export const sameQuestion = (one, other) => one === other || JSON.stringify(one) === JSON.stringify(other);

/** `locate(keys, likely)` is the id of the zone in which to press several cards. */
export function offerOf(kit, question, locate) {
  if (!question.pick) return new Moves(kit, question.moves, locate);
  return question.pick.kind === "number" ? new NumberPick(question.pick) : new CardPick(kit, question.pick, locate);
}

/** A list of moves. Some are picked by one card, some by several, and some need only a button. */
class Moves {
  constructor(kit, moves, locate) {
    this.moves = moves.map((move) => {
      const aim = move.to ?? (move.target === undefined ? undefined : seatNamed(move.target));
      return { ...move, aim, ...sourcesOf(kit, move, locate) };
    });
    this.cards = this.moves.map((move) => move.lying);
    this.hasChoice = moves.length > 1;
  }

  /** Whatever cannot be pressed on the table is left to a button, so that no move is out of reach. */
  limitTo(isSource, isAim) {
    for (const move of this.moves) {
      if (!move.sources.every(isSource)) move.sources = [];
      if (!isAim(move.aim)) move.aim = undefined;
    }
  }

  /** With only one thing to act on, there is no need to pick it. */
  get given() {
    const [{ sources }] = this.moves;
    return this.moves.every((move) => same(move.sources, sources)) ? sources : [];
  }

  /** The names that drop what is picked, and begin again. */
  get fresh() {
    return this.besides([]);
  }

  /** The names that could be picked along with these. */
  besides(sources) {
    return new Set(this.moves.flatMap((move) => without(move.sources, sources) ?? []));
  }

  /** `aims` maps each lit name to its moves. `ready` moves need only a press, and `ranges` an amount first. */
  next(sources, aim) {
    const open = this.moves.filter((move) => same(move.sources, sources));
    const aims = groupBy(open.filter((move) => move.aim !== undefined), (move) => move.aim);
    const onlyPlace = (move) => move.to !== undefined && open.every((other) => other.verb !== move.verb || other.aim === move.aim);
    const chosen = open.filter((move) => move.aim === aim || (aim === undefined && onlyPlace(move)));
    const kinds = [...groupBy(chosen, (move) => JSON.stringify([move.verb, move.card, move.target, move.to, move.other, move.choice, move.amount === undefined])).values()];
    const isRange = (kind) => kind.length > MOST_AMOUNT_BUTTONS && kind[0].amount !== undefined;
    const range = (moves) => ({ length: moves.sort((a, b) => a.amount - b.amount).length, at: (index) => moves[index] });
    return { aims, ready: kinds.filter((kind) => !isRange(kind)).flat(), ranges: kinds.filter(isRange).map(range) };
  }

  find(name) {
    return this.moves.find((move) => move.name === name);
  }
}

/** Several cards, chosen one by one and confirmed together. */
class CardPick {
  given = [];
  hasChoice = true;

  constructor(kit, pick, locate) {
    Object.assign(this, { kit, pick, ordered: pick.kind === "order" });
    const zone = locate(pick.cards, pick.zone);
    const lying = pick.cards.map((key) => ({ key, zone }));
    this.cards = [lying];
    this.sources = pick.cards.map((key) => cardIn(zone, key));
  }

  limitTo() {}

  get fresh() {
    return this.pick.most === 1 ? this.sources : [];
  }

  get demand() {
    const { least, most } = this.pick;
    if (this.ordered) return "Press the cards in order, first to last.";
    return `Press ${least === most ? "" : least ? `${least} to ` : "up to "}${plural(most, "card")}, then confirm.`;
  }

  besides(sources) {
    return new Set(sources.length < this.pick.most ? without(this.sources, sources) : []);
  }

  next(sources) {
    return sources.length < this.pick.least ? NOTHING : { ...NOTHING, ready: [this.#move(sources)] };
  }

  find(name) {
    const sources = [];
    for (let rest = name.slice(this.pick.verb.length); rest; ) {
      const key = this.pick.cards.find((each) => `${rest} [`.startsWith(` [${each}] [`));
      if (key === undefined) return undefined;
      sources.push(this.sources[this.pick.cards.indexOf(key)]);
      rest = rest.slice(` [${key}]`.length);
    }
    return this.#move(sources);
  }

  #move(sources) {
    const { verb, cards } = this.pick;
    const keys = sources.map((source) => cards[this.sources.indexOf(source)]);
    const names = keys.map((key) => this.kit.name(key));
    const what = !keys.length ? "none" : keys.length > MOST_LISTED ? plural(keys.length, "card") : this.ordered ? names.join(", then ") : listed(names);
    return { name: verb + keys.map((key) => ` [${key}]`).join(""), label: `${capital(verb)}: ${what}`, verb, sources };
  }
}

class NumberPick {
  given = [];
  cards = [];
  fresh = [];
  hasChoice = true;

  constructor(pick) {
    this.pick = pick;
  }

  limitTo() {}

  besides() {
    return new Set();
  }

  next() {
    const { least, most } = this.pick;
    const range = { length: most - least + 1, at: (index) => this.#move(least + index) };
    return range.length > MOST_AMOUNT_BUTTONS ? { ...NOTHING, ranges: [range] } : { ...NOTHING, ready: Array.from(range, (_, index) => range.at(index)) };
  }

  find(name) {
    return this.#move(Number(name.slice(this.pick.verb.length)));
  }

  #move(amount) {
    const { verb } = this.pick;
    return { name: `${verb} ${amount}`, label: `${capital(verb)} ${figure(amount)}`, verb, amount, sources: [] };
  }
}

/** A move's `sources`, and where those that are cards are `lying`. */
function sourcesOf(kit, { at, zone, card, cards }, locate) {
  const keys = cards?.length ? cards : card === undefined ? [] : [card];
  if (at && (!keys.length || !kit.zones.has(at) || (zone ?? at) !== at)) return { sources: [at], lying: [] };
  const from = at ?? (cards?.length ? locate(keys, zone) : (zone ?? null));
  const lying = keys.map((key) => ({ key, zone: from }));
  return { sources: lying.map((each) => cardIn(each.zone, each.key)), lying };
}

const same = (one, other) => one.length === other.length && without(one, other) !== undefined;
