// The whole table as one viewer sees it. A live game and a replay both draw through this.

import { el, whenChanged } from "../dom.js";
import { without } from "../lists.js";
import { boardView } from "./board.js";
import { Chooser } from "./chooser.js";
import { Fitter } from "./fitter.js";
import { cardsInFront } from "./front.js";
import { handView } from "./hand.js";
import { logPanel, logView } from "./log.js";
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
    const viewer = { seat: Math.max(seat, 0), nameOf: (owner) => this.sitters[owner]?.name, names: () => this.sitters.map(({ name }) => name) };
    this.log = logView(kit, viewer.nameOf);
    this.board = boardView(kit, seat, viewer, this.log.caption);
    this.chooser = new Chooser(this, actions);
    this.hand = handView(kit);
    this.prompt = promptView();
    this.stage = el(".stage", { "aria-hidden": true });
    Object.assign(this, logPanel(this.log));

    const top = el(".table-top", el(".felt"), this.board.element, this.board.near, this.prompt.element, this.hand.element);
    this.element = el(".scene", top, this.side, this.stage, this.log.voice);
    this.element.append(peekAtCards(kit, this.element));
    this.element.dataset.seats = kit.players;
    this.element.classList.toggle("crowded", kit.players > 4);
    this.element.classList.toggle("thronged", kit.players > 7);
    this.element.classList.toggle("laden", this.board.isLaden);
    this.fitter = new Fitter(top, this.board);
    this.sizes = new ResizeObserver(() => this.picture && this.fitter.startAfresh());
    this.sizes.observe(top);
    document.fonts.addEventListener("loadingdone", () => this.picture && this.fitter.grow(true), { signal: this.closing });
    addEventListener("keydown", (event) => this.chooser.pressKey(event), { signal: this.closing });
  }

  close() {
    this.#listening.abort();
    this.sizes.disconnect();
    this.fitter.stop();
    this.element.remove();
  }

  /** `passing` is true of a picture that is only on the way to another. */
  draw(picture, passing = false) {
    const { asked } = this.chooser;
    this.picture = picture;
    this.chooser.ask(picture.question && this.actions.mayAnswer(picture.question) ? picture.question : null);
    const isNew = this.chooser.question && this.chooser.asked !== asked;
    this.redraw();
    if (passing) this.fitter.stop();
    else this.fitter.grow(isNew);
    if (!isNew) return;
    this.log.speak(`Your move. ${picture.question.prompt}`);
    if (document.activeElement === document.body) this.prompt.focus();
  }

  redraw() {
    const { board, chooser, hand } = this;
    board.draw(this.picture, this.sitters);
    const { cards, held, fetched } = cardsInFront(this, chooser.offer, board.spots());
    this.held = held;
    board.placeHands(this.picture, held);
    this.element.classList.toggle("handless", !cards.length && !held.length);
    hand.draw(cards);
    const onTable = board.spots().map((spot) => ({ ...spot, names: spot.names.filter((name) => !fetched.has(name)) }));
    chooser.mark([...hand.spots(), ...onTable]);
    const status = chooser.question ? null : this.actions.status(this.picture);
    this.#drawPrompt(chooser.asked, chooser.changes, status && { ...status, buttons: status.buttons?.map(({ textContent }) => textContent) });
    this.fitter.shrink();
  }

  // Only when it changes, so that an amount half chosen and the focus outlast other players' news.
  #drawPrompt = whenChanged(() => this.prompt.show(this.chooser.prompt() ?? this.actions.status(this.picture)));

  /** A seat as the object of a sentence. */
  objectName(seat) {
    return seat === this.seat ? "yourself" : this.sitters[seat].name;
  }

  /**
   * The id of the zone in which to press these cards, or null to lay them out from nowhere. The server
   * knows only that `likely` has such cards, which a hand may have as well as the deck just looked at.
   */
  locate(keys, likely) {
    const { zones } = this.picture;
    const rest = (id) => without(zones[id]?.cards ?? [], keys);
    const peeked = Object.keys(zones).find((id) => without(zones[id].order?.map(({ card }) => card) ?? [], keys)?.length === 0);
    const own = this.kit.zonesOf(this.seat).toSorted((a, b) => (b.look === "hand") - (a.look === "hand"));
    if (rest(likely)?.length === 0) return likely ?? null;
    return peeked ?? [likely, ...own.map(({ id }) => id)].find(rest) ?? null;
  }
}
