// Things in the air above the table. Everything here can be hurried, or finished at once.

import { el, fill } from "../dom.js";
import { coin, die } from "./dice.js";

const GLIDE = "cubic-bezier(0.3, 0, 0.2, 1)";

export class Motion {
  #running = new Set();
  #speed = 1;

  constructor(stage) {
    this.stage = stage;
  }

  /** Infinity finishes what is moving, and all that follows takes no time. */
  set speed(speed) {
    this.#speed = speed;
    for (const animation of this.#running) {
      if (speed === Infinity) animation.finish();
      else animation.playbackRate = speed;
    }
  }

  get speed() {
    return this.#speed;
  }

  async animate(element, frames, duration, easing = GLIDE) {
    if (this.#speed === Infinity) return;
    const animation = element.animate(frames, { duration, easing });
    animation.playbackRate = this.#speed;
    this.#running.add(animation);
    await animation.finished;
    this.#running.delete(animation);
  }

  pause(duration) {
    return this.animate(this.stage, [], duration);
  }

  /** Put something on the stage at a spot ({x, y, width}) for as long as `act` takes with it. */
  async with(thing, spot, act) {
    const flier = el(".flier", thing);
    this.stage.append(flier);
    flier.style.transform = placed(flier, spot);
    try {
      await act(flier);
    } finally {
      flier.remove();
    }
  }

  glide(flier, spot, duration) {
    const from = flier.style.transform;
    flier.style.transform = placed(flier, spot);
    return this.animate(flier, { transform: [from, flier.style.transform] }, duration);
  }

  fly(thing, from, to, duration) {
    return this.with(thing, from, (flier) => this.glide(flier, to, duration));
  }

  bump(element) {
    return this.animate(element, { scale: [1, 1.07, 1], filter: ["none", "brightness(1.5)", "none"] }, 380, "ease-out");
  }

  float(text, isGain, spot) {
    const number = el(isGain ? "b.change.gain" : "b.change", text);
    const frames = { translate: ["0 0", "0 -22px", "0 -30px", "0 -40px"], opacity: [0, 1, 1, 0] };
    return this.with(number, { ...spot, width: 0 }, () => this.animate(number, frames, 1100, "ease-out"));
  }

  roll(number, sides, spot) {
    const cube = el("span.rolling", die(number, sides));
    const path = { translate: ["-150px -70px", "-60px 14px", "-25px -22px", "0 0"], rotate: ["-560deg", "0deg"] };
    return this.with(cube, { ...spot, width: 0 }, async () => {
      const tumbling = this.animate(cube, path, 650, "ease-out");
      for (let turn = 5; turn >= 0; turn--) {
        fill(cube, die(((number - 1 + turn * 5) % sides) + 1, sides));
        await this.pause(90);
      }
      await tumbling;
      await this.pause(600);
    });
  }

  flip(heads, spot) {
    const piece = coin(heads);
    const path = { transform: ["translateY(30px) rotateX(-1440deg)", "translateY(-90px) rotateX(-720deg)", "translateY(0) rotateX(0deg)"] };
    return this.with(piece, { ...spot, width: 0 }, async () => {
      await this.animate(piece, path, 750, "ease-out");
      await this.pause(550);
    });
  }
}

/** The middle of an element on the screen. A thing sent there takes its `width`, or keeps its own if that is 0. */
export function spotOf(element, width = element.offsetWidth) {
  const box = element.getBoundingClientRect();
  return { x: box.left + box.width / 2, y: box.top + box.height / 2, width };
}

function placed(flier, { x, y, width }) {
  return `translate(${x}px, ${y}px) translate(-50%, -50%) scale(${width ? width / flier.offsetWidth : 1})`;
}
