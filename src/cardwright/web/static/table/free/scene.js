// A free table as one viewer sees it, live or replayed, and what that viewer has picked up.

import { el, keepingFocus } from "../../dom.js";
import { logPanel, logView, spokenText } from "../log.js";
import { peekAtCards } from "../reader.js";
import { barView } from "./bar.js";
import { Board } from "./board.js";
import { dragCards } from "./dragging.js";
import { Flights } from "./flights.js";
import { pressKey } from "./keys.js";
import { cardsOf, topOf } from "./selection.js";

export class FreeScene {
  picture = null;
  piles = new Map();
  picked = null; // a `pile` with some of its `cards`, its `top` card, or all of it: just as an action names them
  drawn = new EventTarget(); // hears "draw" after each new picture
  #listening = new AbortController();
  closing = this.#listening.signal;

  /** `actions` has `act(action)`, and `status(picture)`: what the bar says, or null if the viewer can act. */
  constructor(kit, seat, sitters, actions) {
    Object.assign(this, { kit, seat, sitters, actions });
    this.log = logView(kit, (owner) => this.sitters[owner]?.name);
    this.stage = el(".stage", { "aria-hidden": true });
    this.prompt = barView(this);
    this.board = new Board(this);
    this.flights = new Flights(this);
    const { side, openLog } = logPanel(this.log);
    this.openLog = openLog;

    const top = el(".free-top", el(".felt"), this.board.element, this.prompt.element, this.board.near);
    this.element = el(".scene.free", top, side, this.stage, this.log.voice);
    this.element.append(peekAtCards(kit, this.element));
    this.element.dataset.seats = kit.players;
    this.board.element.addEventListener("click", ({ target }) => target.closest("button") || this.pick(null));
    dragCards(this);
    addEventListener("keydown", (event) => pressKey(this, event), { signal: this.closing });
  }

  close() {
    this.#listening.abort();
    this.element.remove();
  }

  get canAct() {
    return !this.actions.status(this.picture);
  }

  get hand() {
    return this.handOf(this.seat);
  }

  handOf(seat) {
    return this.picture.free.piles.find((pile) => pile.hand && pile.owner === seat);
  }

  /** Show this picture at once, with `reports` as the whole log. */
  cutTo(picture, reports) {
    this.log.clear();
    this.log.add(reports);
    this.#draw(picture);
  }

  play({ picture, reports }) {
    const land = this.flights.takeOff();
    this.log.speak(spokenText(reports));
    this.log.add(reports);
    this.#draw(picture);
    land();
  }

  pick(picked) {
    this.picked = picked;
    this.redraw();
  }

  /** Press one card. In a spread it joins or leaves those already picked. */
  toggle(pile, card) {
    const same = this.picked?.pile === pile.id;
    if (!pile.spread || pile.closed) return this.pick(same && (this.picked.top || this.picked.cards) ? null : topOf(pile));
    const before = (same && this.picked.cards) || [];
    const cards = before.includes(card.id) ? before.filter((id) => id !== card.id) : [...before, card.id];
    this.pick(cards.length ? { pile: pile.id, cards } : null);
  }

  /** What was picked is put down, unless the action is one to `repeat`. */
  act(action, repeat = false) {
    const from = this.picked?.pile;
    const hadFocus = this.prompt.element.contains(document.activeElement);
    this.actions.act(action);
    if (repeat || !this.picked) return;
    this.pick(null);
    if (hadFocus || document.activeElement === document.body) this.board.focus(from);
  }

  redraw() {
    keepingFocus(() => {
      this.board.draw();
      this.prompt.draw();
    });
  }

  #draw(picture) {
    const hadFocus = this.board.pileWithFocus();
    this.picture = picture;
    this.piles = new Map(picture.free.piles.map((pile) => [pile.id, pile]));
    this.picked = this.#stillThere(this.picked);
    this.redraw();
    this.drawn.dispatchEvent(new Event("draw"));
    if (hadFocus !== undefined && document.activeElement === document.body) this.board.focus(hadFocus);
  }

  #stillThere(picked) {
    const pile = this.piles.get(picked?.pile);
    if (!pile || !this.canAct || (picked.top && !pile.count)) return null;
    if (!picked.cards) return picked;
    const cards = cardsOf(pile, picked).map(({ id }) => id);
    return cards.length ? { ...picked, cards } : null;
  }
}
