// A finished game from one viewpoint, with the controls that move through it.

import { button, el, fill, icon } from "../dom.js";
import { headline, openEnding } from "../table/ending.js";
import { FreeScene } from "../table/free/scene.js";
import { Scene } from "../table/scene.js";
import { UpdateQueue } from "../table/update-queue.js";
import { openTakeOver } from "../tables.js";

const BETWEEN_MOVES_MS = 700;

export class Viewer {
  #running = false;
  #timer;

  constructor(kit, id, { names, seat, frames }, step, parent) {
    Object.assign(this, { id, names, seat, frames, last: frames.length - 1 });
    this.sitters = names.map((name) => ({ name }));
    this.#makeControls();
    this.isFree = Boolean(kit.layout.free);
    this.scene = new (this.isFree ? FreeScene : Scene)(kit, seat, this.sitters, { mayAnswer: () => false, status: (picture) => this.#status(picture) });
    this.updates = this.isFree ? this.scene : new UpdateQueue(this.scene, () => this.#settled());
    if (this.isFree) fillInPiles(frames);
    parent.replaceChildren(this.scene.element);
    this.scene.prompt.keep(this.controls);
    this.jumpTo(step);
    addEventListener("keydown", (event) => this.#pressKey(event), { signal: this.scene.closing });
  }

  close() {
    this.#run(false);
    this.scene.close();
  }

  jumpTo(step) {
    this.#run(false);
    this.#setStep(step);
    const reports = this.frames.slice(0, this.step + 1).flatMap((frame) => frame.reports);
    this.updates.cutTo(this.frames[this.step].picture, reports);
  }

  forward() {
    if (this.step === this.last) return this.#run(false);
    this.#setStep(this.step + 1);
    this.updates.play(this.frames[this.step]);
    if (this.isFree) this.#settled();
  }

  #makeControls() {
    const control = (glyph, label, press) => button("", press, { "aria-label": label, title: label }, icon(`glyphs/${glyph}`));
    this.slider = el("input", { type: "range", min: 0, max: this.last, "aria-label": "Move", oninput: () => this.jumpTo(this.slider.valueAsNumber) });
    this.toggle = control("play", "Play", () => this.#run(!this.#running));
    this.toggle.classList.add("primary");
    this.action = button(".small", () => this.#act());
    const back = control("back", "Back one move", () => this.jumpTo(this.step - 1));
    this.controls = el(".replay-controls", back, this.toggle, control("forward", "Forward one move", () => this.forward()), this.slider, this.action);
  }

  #act() {
    const { result, turn } = this.frames[this.step].picture;
    this.#run(false);
    if (result) openEnding(result, this.sitters, this.seat, el("a.button", { href: "./" }, "All games"));
    else openTakeOver({ table: this.id }, this.names, Math.max(turn, 1), this.isFree);
  }

  #setStep(step) {
    this.step = Math.min(Math.max(step, 0), this.last);
    this.slider.value = this.step;
    this.action.textContent = this.frames[this.step].picture.result ? "Result" : "Take over";
  }

  #run(running) {
    clearTimeout(this.#timer);
    if (running && this.step === this.last) this.jumpTo(0);
    this.#running = running;
    this.toggle.ariaLabel = this.toggle.title = running ? "Pause" : "Play";
    fill(this.toggle, icon(running ? "glyphs/pause" : "glyphs/play"));
    if (running) this.forward();
  }

  #settled() {
    clearTimeout(this.#timer);
    if (this.#running) this.#timer = setTimeout(() => this.forward(), BETWEEN_MOVES_MS);
  }

  #pressKey({ key, target, altKey }) {
    if (altKey || target.matches("input, select") || document.querySelector("dialog[open]")) return;
    if (key === "ArrowLeft") this.jumpTo(this.step - 1);
    if (key === "ArrowRight") this.forward();
  }

  #status({ result, turn, active }) {
    const lead = result ? headline(result, this.sitters, this.seat, this.scene.kit.layout) : this.isFree ? "Free table" : `Turn ${turn} · ${this.names[active] ?? ""}`;
    return { mood: "over", lead, text: this.step ? `Move ${this.step} of ${this.last}` : "The deal" };
  }
}

/** A pile that has not changed comes as its id alone. */
function fillInPiles(frames) {
  const told = new Map();
  for (const { picture } of frames) {
    picture.free.piles = picture.free.piles.map((pile) => told.get(pile) ?? pile);
    for (const pile of picture.free.piles) told.set(pile.id, pile);
  }
}
