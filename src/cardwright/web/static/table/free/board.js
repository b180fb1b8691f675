// Where everything lies on a free table: the other seats, the middle, and the viewer's own place and hand.

import { avatar, seatColour } from "../../avatar.js";
import { el, fill, setChildren, whenChanged } from "../../dom.js";
import { groupBy } from "../../lists.js";
import { die } from "../dice.js";
import { counterView } from "./counters.js";
import { fit } from "./fit.js";
import { pileView } from "./piles.js";

export class Board {
  #views = new Map(); // of piles, groups and counters, by keys of their own
  #used = new Set();

  constructor(scene) {
    this.scene = scene;
    const { kit, seat } = scene;
    this.home = Math.max(seat, 0);
    this.seats = Array.from({ length: kit.players }, (_, each) => this.#seatView(each));
    const others = this.seats.map((_, step) => this.seats[(this.home + step) % kit.players].element).slice(1);
    this.middle = el(".free-piles");
    this.counters = el(".free-counters");
    this.dice = el(".free-dice");
    this.own = el(".free-piles.free-own", { "--seat": seatColour(this.home) });
    this.hand = el(".free-hand");
    const middle = el("section.free-middle", { "aria-label": "The middle of the table" }, this.middle, el(".free-things", this.counters, this.dice));
    this.element = el(".free-board", { "data-drop": "felt" }, el(".free-seats", others), middle, scene.log.caption, this.own);
    this.near = el(".free-near", this.seats[this.home].element, this.hand);

    const sizes = new ResizeObserver(() => this.#fit());
    sizes.observe(this.element);
    scene.closing.addEventListener("abort", () => sizes.disconnect());
  }

  draw() {
    const { piles, counters, dice } = this.scene.picture.free;
    const owned = (things, owner) => things.filter((thing) => thing.owner === owner);
    const counting = (owner) => owned(counters, owner).map((counter) => this.#drawn(`counter ${counter.id}`, counterView, counter));
    this.#used.clear();
    setChildren(this.middle, this.#laid(owned(piles, null)));
    setChildren(this.counters, counting(null));
    this.seats.forEach((view, seat) => {
      const hand = this.scene.handOf(seat);
      const rest = owned(piles, seat).filter((pile) => pile !== hand);
      view.draw(hand, counting(seat), seat === this.home ? [] : this.#laid([hand, ...rest]));
      if (seat !== this.home) return;
      setChildren(this.own, this.#laid(rest));
      setChildren(this.hand, this.#laid([hand]));
    });
    for (const key of this.#views.keys()) if (!this.#used.has(key)) this.#views.delete(key);
    this.#drawDice(dice);
    const shapes = piles.filter((pile) => pile !== this.scene.handOf(this.home)).map(({ id, spread, count, cards }) => [id, spread && count, cards.filter(({ turned }) => turned).length]);
    this.#fitWhenChanged(shapes, counters.length, dice?.pips.length, this.scene.sitters.map(({ name, person }) => [name, person]));
    this.#uncoverNames();
  }

  viewOf(pile) {
    return this.#views.get(`pile ${pile}`);
  }

  pileWithFocus() {
    const id = document.activeElement.closest(".pile")?.dataset.pile;
    return id && Number(id);
  }

  /** On this pile or, if it has gone, on the hand. */
  focus(pile) {
    const view = this.viewOf(pile) ?? this.viewOf(this.scene.handOf(this.home).id);
    (view.cards.querySelector(".piece[tabindex='0']") ?? view.label).focus({ preventScroll: true });
  }

  #view(key, make) {
    if (!this.#views.has(key)) this.#views.set(key, make(this.scene));
    this.#used.add(key);
    return this.#views.get(key);
  }

  #drawn(key, make, thing) {
    const view = this.#view(key, make);
    view.draw(thing);
    return view.element;
  }

  /** The spaces of a grid keep their rows and columns. */
  #laid(piles) {
    return [...groupBy(piles, (pile) => (pile.columns ? `grid ${pile.owner} ${pile.group}` : pile.id))].map(([key, members]) => {
      const elements = members.map((pile) => this.#drawn(`pile ${pile.id}`, pileView, pile));
      const [{ columns, group }] = members;
      if (!columns) return elements[0];
      const grid = this.#view(key, () => el(".free-group", el(".free-grid", { "--columns": columns }), el("span.zone-name", group)));
      setChildren(grid.firstChild, elements);
      return grid;
    });
  }

  #seatView(seat) {
    const { scene } = this;
    const [who, counters, piles] = [el(".seat-who"), el(".free-counters"), el(".free-piles")];
    const element = el("section.free-seat", { "--seat": seatColour(seat) }, el(".free-plate", who, counters), piles);
    const drawWho = whenChanged(({ name, person, away }) => {
      const mark = seat === scene.seat && person ? "you" : person === false ? "empty" : away && "away";
      fill(who, avatar(seat, name), el("h2.seat-name", { title: name }, name), mark && el(mark === "away" ? "span.tag.away" : "span.tag", mark));
    });

    function draw(hand, ownCounters, ownPiles) {
      drawWho(scene.sitters[seat]);
      element.dataset.drop = hand.id;
      setChildren(counters, ownCounters);
      setChildren(piles, ownPiles);
    }

    return { element, draw };
  }

  #drawDice = whenChanged((dice) => {
    const piece = (pips) => (dice.sides === 2 ? el("span.free-coin", pips === 1 ? "Heads" : "Tails") : die(pips, dice.sides === 6 ? 6 : Infinity));
    fill(this.dice, dice && [dice.pips.map(piece), el("span.zone-name", this.scene.sitters[dice.seat].name)]);
  });

  #fitWhenChanged = whenChanged(() => this.#fit());

  #fit() {
    fit(this.element);
    this.#uncoverNames();
  }

  /** So that an overlapped card in the hand can keep its name in the strip that shows. */
  #uncoverNames() {
    const first = this.hand.querySelector(".piece");
    if (first) this.hand.style.setProperty("--covered", `${Math.max(first.firstChild.offsetWidth - first.offsetWidth, 0)}px`);
  }
}
