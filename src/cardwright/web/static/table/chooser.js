// Making a move, a step at a time: what to play, then where, then whatever is left to choose.
//
// A press on a card only ever picks it or reads it. A move takes a button that says what it does,
// or a lit space with nothing in it to read.

import { capital } from "../words.js";
import { askingPrompt } from "./choices.js";
import { seatNamed } from "./kit.js";
import { offerOf, sameQuestion } from "./offers.js";

const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

export class Chooser {
  question = null;
  offer = null;
  asked = 0; // how many questions there have been
  changes = 0; // and how many steps towards their answers

  /** `chosen` is [{name, id}]: each source picked, and the spot that was pressed for it, if one was. */
  pick = { chosen: [], aim: undefined, hint: undefined, thinking: false };
  #spots = [];
  #untouched = true;

  /** `actions` has `move(question, name)` and `hint()`. */
  constructor(scene, actions) {
    this.scene = scene;
    this.actions = actions;
  }

  ask(question) {
    if (sameQuestion(question, this.question)) return;
    this.question = question;
    this.offer = question && offerOf(this.scene.kit, question, (keys, likely) => this.scene.locate(keys, likely));
    this.pick = { chosen: [] };
    this.#untouched = true;
    this.asked++;
  }

  askForHint() {
    this.#change({ ...this.pick, thinking: true });
    this.actions.hint();
  }

  /** A hint is wanted only until the player does something else. */
  dropHint() {
    if (this.pick.thinking) this.#change({ ...this.pick, thinking: false });
  }

  suggest({ number, move: name }) {
    if (!this.pick.thinking || this.question.number !== number) return;
    const hint = this.offer.find(name);
    if (hint) this.#change({ chosen: hint.sources.map((source) => ({ name: source })), aim: hint.aim, hint }, true);
    else this.dropHint();
  }

  get canCancel() {
    const { chosen, aim, hint } = this.pick;
    return Boolean(this.question) && (chosen.length > this.offer.given.length || aim !== undefined || hint !== undefined);
  }

  cancel() {
    if (!this.canCancel) return this.dropHint();
    const [first] = this.picked;
    this.#change(this.#firstPick());
    (first?.element ?? this.scene.prompt).focus();
  }

  make(move) {
    this.actions.move(this.question, move.name);
    this.scene.prompt.focus();
  }

  pressKey(event) {
    if (!this.question || document.querySelector("dialog[open]") || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "Enter" && event.repeat) event.preventDefault(); // held down, it would pick a card and play it
    if (event.key === "Escape") this.cancel();
    if (!(event.key in ARROWS) || event.target.matches("input, select, .log, .log *")) return;
    event.preventDefault();
    const next = this.#nextSteps().filter((choice) => !choice.matches("input"));
    const cards = this.#spots.map(({ element }) => element).filter(({ dataset }) => dataset.choice === "card");
    const choices = this.canCancel && !cards.includes(event.target) && !this.#more.size ? next : [...cards, ...next];
    const place = choices.indexOf(event.target);
    choices.at(place < 0 ? 0 : (place + ARROWS[event.key]) % choices.length)?.focus();
  }

  /** Light up whichever of these spots, and of the seats, can be pressed next. See zones.js for what a spot is. */
  mark(spots) {
    this.#spots = spots;
    if (this.question && this.#untouched) this.#begin();
    this.picked = this.#findPicked();
    this.next = this.#findNext();
    // A card that adds to the pick comes before one that starts it afresh.
    const pressable = this.question ? [...this.#more, ...this.offer.fresh] : [];
    const byId = new Map(spots.map((spot) => [spot.id, spot]));
    for (const spot of spots) {
      spot.zone = byId.get(spot.within);
      spot.lit = this.next.aims.has(spot.id);
      spot.source = pressable.find((name) => spot.names.includes(name));
    }
    for (const spot of spots) this.#dress(spot);
    this.spotAt = (id) => byId.get(id);
    this.aimed = byId.get(this.pick.aim);
    this.scene.board.seats.forEach((view, seat) => view.offer(this.#seatOffer(seat)));
  }

  /** What the prompt should say, or null if nothing is asked. */
  prompt() {
    return this.question && askingPrompt(this);
  }

  get #more() {
    return this.offer.besides(this.pick.chosen.map(({ name }) => name));
  }

  #begin() {
    const names = new Set(this.#spots.flatMap((spot) => spot.names));
    const aims = new Set([...this.#spots.map(({ id }) => id), ...this.scene.board.seats.map((_, seat) => seatNamed(seat))]);
    this.offer.limitTo((name) => names.has(name), (aim) => aims.has(aim));
    this.pick = this.#firstPick();
    this.#untouched = false;
  }

  #firstPick() {
    return { chosen: this.offer.given.map((name) => ({ name })) };
  }

  /** A spot for each source: the one that was pressed, or else a copy. */
  #findPicked() {
    const picked = [];
    for (const { name, id } of this.pick.chosen) {
      const copies = this.#spots.filter((spot) => spot.names.includes(name) && !picked.includes(spot));
      picked.push(copies.find((spot) => spot.id === id) ?? copies.at(-1));
    }
    return picked;
  }

  #findNext() {
    const { chosen, aim, hint } = this.pick;
    if (!this.question || hint) return { aims: new Map(), ready: hint ? [hint] : [], ranges: [] };
    return this.offer.next(chosen.map(({ name }) => name), aim);
  }

  #dress(spot) {
    const { element, lit, source, zone: within } = spot;
    const order = this.picked.indexOf(spot) + 1;
    const pressed = order > 0 || spot.id === this.pick.aim;
    const choice = lit ? "target" : (order ? this.canCancel : source !== undefined) && !within?.lit ? "card" : undefined;
    if (choice) element.dataset.choice = choice;
    else delete element.dataset.choice;
    if (order && this.offer.ordered) element.dataset.order = order;
    else delete element.dataset.order;
    element.ariaPressed = choice || pressed ? pressed : null;
    element.disabled = spot.empty && !choice && !within?.lit;
    element.tabIndex = within && !choice ? -1 : 0; // the zone's own button reads all its cards
    element.onclick = (event) => this.#press(spot, event.detail === 0);
  }

  #press(spot, byKey) {
    const { zone: within } = spot;
    const index = this.picked.indexOf(spot);
    if (spot.lit) this.#aimAt(spot.id, spot.empty, byKey);
    else if (index >= 0 && this.canCancel) this.#putBack(index);
    else if (index < 0 && within?.lit) this.#aimAt(within.id, false, byKey);
    else if (index < 0 && spot.source !== undefined) this.#take(spot, byKey);
    else if (index < 0 && within?.source !== undefined) this.#press(within, byKey);
    else spot.read();
  }

  #take({ source, id }, byKey) {
    const kept = this.#more.has(source) && !this.pick.hint ? this.pick.chosen : [];
    const chosen = [...kept, { name: source, id }];
    this.#change({ chosen }, byKey && !this.offer.besides(chosen.map(({ name }) => name)).size);
  }

  #putBack(index) {
    const chosen = this.pick.chosen.toSpliced(index, 1);
    this.#change(chosen.length ? { chosen } : this.#firstPick());
  }

  #aimAt(aim, atOnce, byKey) {
    const moves = this.next.aims.get(aim);
    if (atOnce && moves.length === 1 && this.pick.chosen.length) this.make(moves[0]);
    else this.#change({ chosen: this.pick.chosen, aim }, byKey);
  }

  #seatOffer(seat) {
    const aim = seatNamed(seat);
    const moves = this.next.aims.get(aim);
    const pressed = this.pick.aim === aim;
    if (!moves) return { pressed };
    const verb = moves.every((move) => move.verb === moves[0].verb) ? capital(moves[0].verb) : "Choose";
    const label = moves.length === 1 ? moves[0].label : `${verb}: ${this.scene.objectName(seat)}`;
    return { pressed, verb, label, choose: (event, atOnce) => this.#aimAt(aim, atOnce, event.detail === 0) };
  }

  #change(pick, moveFocus) {
    this.pick = pick;
    this.changes++;
    this.scene.redraw();
    this.scene.log.speak(this.scene.prompt.lead());
    if (moveFocus) this.#nextSteps()[0]?.focus({ preventScroll: true });
  }

  #nextSteps() {
    const { element, prompt } = this.scene;
    const targets = [...element.querySelectorAll('[data-choice="target"]:not([hidden])')];
    const buttons = [...prompt.element.querySelectorAll("[data-choice]")];
    return this.pick.aim === undefined ? [...targets, ...buttons] : [...buttons, ...targets];
  }
}
