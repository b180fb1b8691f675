// The whole table as one viewer sees it. A live game and a replay both draw through this.

import { openDialog } from "../dialog.js";
import { el, whenChanged } from "../dom.js";
import { boardView } from "./board.js";
import { Chooser } from "./chooser.js";
import { handView } from "./hand.js";
import { logView } from "./log.js";
import { promptView } from "./prompt.js";
import { peekAtCards } from "./reader.js";

export class Scene {
  picture = null;
  held = []; // the zones that the hand area is showing
  #listening = new AbortController();
  closing = this.#listening.signal;

  /** `actions` has `mayAnswer(question)`, the chooser's `move` and `hint`, and `status(picture)`: the prompt when nothing is asked. */
  constructor(kit, seat, sitters, actions) {
    Object.assign(this, { kit, seat, sitters, actions });
    this.log = logView(kit, (owner) => this.sitters[owner].name);
    this.board = boardView(kit, seat, this.log.caption);
    this.chooser = new Chooser(this, actions);
    this.hand = handView(kit, (held, event) => this.chooser.pressCard(held, event));
    this.prompt = promptView();
    this.stage = el(".stage", { "aria-hidden": true });
    this.side = el("section.side", { "aria-label": "Log" }, el("h2", "The game so far"), this.log.element);

    const top = el(".table-top", el(".felt"), this.board.element, this.board.near, this.prompt.element, this.hand.element);
    this.element = el(".scene", top, this.side, this.stage, this.log.voice);
    this.element.append(peekAtCards(kit, this.element));
    this.element.dataset.seats = kit.players;
    this.element.classList.toggle("crowded", kit.players > 4);
    this.element.classList.toggle("thronged", kit.players > 7);
    this.element.classList.toggle("watching", seat < 0);
    this.fit = () => this.picture && this.board.fit(top);
    this.sizes = new ResizeObserver(this.fit);
    this.sizes.observe(top);
    document.fonts.ready.then(this.fit);
    addEventListener("keydown", (event) => this.chooser.pressKey(event), { signal: this.closing });
  }

  close() {
    this.#listening.abort();
    this.sizes.disconnect();
    this.element.remove();
  }

  draw(picture) {
    const asked = this.chooser.question;
    this.picture = picture;
    this.chooser.ask(picture.question && this.actions.mayAnswer(picture.question) ? picture.question : null);
    this.redraw();
    this.#refit([...this.element.querySelectorAll(".seat-open")].map((line) => line.childElementCount));
    if (!this.chooser.question || this.chooser.question === asked) return;
    this.log.speak(`Your move. ${picture.question.prompt}`);
    if (document.activeElement === document.body) this.prompt.focus();
  }

  redraw() {
    const cards = this.#cardsInFront();
    this.board.draw(this.picture, this.sitters, this.held);
    this.hand.draw(cards, cards.some(({ playable }) => playable));
    const { question, pick } = this.chooser;
    const status = question ? null : this.actions.status(this.picture);
    this.#drawPrompt(question?.number, pick, status && { ...status, buttons: status.buttons?.map(({ textContent }) => textContent) });
  }

  // A hand laid face up is all that changes a seat's height.
  #refit = whenChanged(() => this.fit());

  // Only when it changes, so that an amount half chosen and the focus outlast other players' news.
  #drawPrompt = whenChanged(() => this.prompt.show(this.chooser.draw() ?? this.actions.status(this.picture)));

  /** On a narrow screen the log has no place of its own. */
  openLog() {
    const { element } = this.log;
    openDialog(".log-dialog", "The game so far", element).addEventListener("close", () => this.side.append(element));
    element.scrollTop = element.scrollHeight;
  }

  /** One's own hand, after any cards on offer elsewhere. A hand with nothing to play makes way for those. */
  #cardsInFront() {
    const { kit, picture } = this;
    const { question, pick } = this.chooser;
    const offers = (question?.moves ?? []).filter(({ card }) => card !== undefined);
    const hands = kit.zonesOf(this.seat).filter(({ look }) => look === "hand").map(({ id }) => id);
    const elsewhere = [...new Set(offers.map(({ zone }) => zone))].filter((zone) => !hands.includes(zone));
    this.held = hands.filter((id) => !offers.length || offers.some(({ zone }) => zone === id));

    const cards = [...elsewhere, ...this.held].flatMap((zone) => {
      const offered = new Set(offers.filter((move) => move.zone === zone).map(({ card }) => card));
      const keys = hands.includes(zone) ? (picture.zones[zone]?.cards ?? []) : [...offered];
      const tag = zone === hands[0] ? "" : this.#zoneTitle(zone);
      return keys
        .toSorted((a, b) => kit.order.get(a) - kit.order.get(b))
        .map((key, place, all) => ({ id: JSON.stringify([zone, key, place - all.indexOf(key)]), key, zone, tag, playable: offered.has(key) }));
    });
    const picked = cards.find(({ id }) => id === pick.id) ?? cards.find(({ key, playable }) => playable && key === pick.card);
    return cards.map((card) => ({ ...card, picked: card === picked }));
  }

  #zoneTitle(id) {
    const { name = "", owner = null } = this.kit.zones.get(id) ?? {};
    return owner === null || owner === this.seat ? name : `${this.sitters[owner].name}'s ${name.toLowerCase()}`;
  }
}
