// Making a move, a step at a time: a card, then a seat, then whatever is left to choose.

import { button, icon } from "../dom.js";
import { capital } from "../words.js";
import { amountPicker, moveButtons } from "./choices.js";
import { firstPick, narrow } from "./narrowing.js";
import { readCard } from "./reader.js";

const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

export class Chooser {
  question = null;
  pick = {};

  /** `actions` has `move(question, name)` and `hint()`. */
  constructor(scene, actions) {
    this.scene = scene;
    this.actions = actions;
  }

  ask(question) {
    if (question?.number === this.question?.number && Boolean(question) === Boolean(this.question)) return;
    this.question = question;
    this.pick = question ? firstPick(question.moves) : {};
  }

  suggest({ number, move: name }) {
    const move = this.question?.number === number && this.question.moves.find((each) => each.name === name);
    if (move) this.#narrowTo({ card: move.card, move: name }, true);
  }

  pressCard(held, event) {
    if (!held.playable) readCard(this.scene.kit, held.key);
    else if (held.picked && this.#canCancel()) this.cancel();
    else this.#narrowTo({ card: held.key, id: held.id }, event.detail === 0);
  }

  cancel() {
    if (!this.#canCancel()) return;
    const card = this.scene.element.querySelector('.held[aria-pressed="true"]');
    this.#narrowTo(firstPick(this.question.moves), false);
    (card ?? this.scene.prompt).focus();
  }

  pressKey(event) {
    if (!this.question || document.querySelector("dialog[open]") || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "Enter" && event.repeat) event.preventDefault(); // held down, it would pick a card and play it
    if (event.key === "Escape") this.cancel();
    if (!(event.key in ARROWS) || event.target.matches("input, select, .log, .log *")) return;
    event.preventDefault();
    const next = this.#nextSteps().filter((choice) => choice.dataset.choice !== "amount");
    const cards = [...this.scene.hand.element.querySelectorAll("[data-choice]")];
    const choices = this.#canCancel() && !cards.includes(event.target) ? next : [...cards, ...next];
    const place = choices.indexOf(event.target);
    choices.at(place < 0 ? 0 : (place + ARROWS[event.key]) % choices.length)?.focus();
  }

  /** Light the seats that can be aimed at. Returns what the prompt should say, if there is a question. */
  draw() {
    const { kit, board, sitters, seat: mySeat } = this.scene;
    for (const seat of board.seats) seat.offer();
    if (!this.question) return null;

    const { targets, ready, ranges } = narrow(this.question.moves, this.pick);
    const make = (move) => this.#make(move);
    for (const { seat, moves } of targets) {
      const verb = moves.every((move) => move.verb === moves[0].verb) ? capital(moves[0].verb) : "Choose";
      const label = moves.length === 1 ? moves[0].label : `${verb}: ${seat === mySeat ? "yourself" : sitters[seat].name}`;
      board.seats[seat].offer(verb, label, (event) => this.#aimAt(seat, moves, event));
    }
    const { card } = this.pick;
    const tool = (name, label, press) => button(".plain.tool", press, { "aria-label": label, title: label }, icon(name), label);
    return {
      mood: "asking",
      ...this.#wording(targets.length > 0, ready.length + ranges.length, ranges.length > 0),
      buttons: [
        ranges.map((moves) => amountPicker(moves, make)),
        moveButtons(kit, ready, card === undefined || !targets.length, make),
        card !== undefined && !ranges.length && tool("glyphs/read", "Read", () => readCard(kit, card)),
        this.#canCancel() && tool("glyphs/close", "Cancel", () => this.cancel()),
        !this.#canCancel() && this.question.moves.length > 1 && tool("glyphs/hint", "Hint", this.actions.hint),
      ],
    };
  }

  #wording(aiming, buttons, sliding) {
    const { kit, sitters, seat: mySeat } = this.scene;
    const { card, target, move } = this.pick;
    const { prompt, moves } = this.question;
    const aim = aiming ? "Choose a lit seat." : "";
    if (move) return { lead: "Hint: a bot would do this.", text: card === undefined ? "" : kit.wording(card) };
    if (!this.#canCancel()) {
      const cards = card === undefined && moves.some((each) => each.card !== undefined);
      const how = buttons || aiming ? "Or pick a card." : /\bpick\b/i.test(prompt) ? "" : "Pick a card to see what it can do.";
      return { lead: prompt, text: cards ? how : aim };
    }
    const on = target === undefined ? "" : target === mySeat ? "yourself" : sitters[target].name;
    const subject = card === undefined ? capital(on) : kit.name(card) + (on && ` on ${on}`);
    const next = aim || (sliding ? "Choose how many." : buttons > 1 ? "Choose one." : "Confirm, or pick again.");
    return { lead: `${subject}. ${next}`, text: card === undefined ? prompt : kit.wording(card) || prompt };
  }

  #aimAt(target, moves, event) {
    if (moves.length === 1 && this.pick.card !== undefined) this.#make(moves[0]);
    else this.#narrowTo({ ...this.pick, target }, event.detail === 0);
  }

  #canCancel() {
    const { card, target, move } = this.pick;
    return Boolean(this.question) && (card !== firstPick(this.question.moves).card || target !== undefined || move !== undefined);
  }

  #narrowTo(pick, moveFocus) {
    this.pick = pick;
    this.scene.redraw();
    if (moveFocus) this.#nextSteps()[0]?.focus({ preventScroll: true });
  }

  #nextSteps() {
    return [...this.scene.element.querySelectorAll("[data-choice]:not(.held, [hidden])")];
  }

  #make(move) {
    this.actions.move(this.question, move.name);
    this.scene.prompt.focus();
  }
}
