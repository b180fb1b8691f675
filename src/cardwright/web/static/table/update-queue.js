// Plays updates in order, faster the further behind it is, and not at all when the player is ready to move on.

import { animationsOf } from "./animations.js";
import { spokenText } from "./log.js";
import { Motion } from "./motion.js";
import { sameQuestion } from "./offers.js";
import { Sketch } from "./sketch.js";

const SPEEDS = { slow: 0.75, normal: 1, fast: 2.2, instant: Infinity };
const LONGEST_MS = 6500; // for one update, at normal pace
const MOST_BEHIND = 4;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export class UpdateQueue {
  pace = "normal";
  #waiting = [];
  #playing = null;
  #skipping = false;
  #squeeze = 1;
  #hold = null;

  /** `settled(picture)` is called whenever the table has caught up with the server. */
  constructor(scene, settled) {
    this.scene = scene;
    this.settled = settled;
    this.motion = new Motion(scene.stage);
    scene.hand.element.addEventListener("pointerdown", () => this.#skipToMove());
    scene.prompt.element.addEventListener("pointerdown", () => this.#skipToMove());
    addEventListener("keydown", () => this.#skipToMove(), { signal: scene.closing });
    scene.closing.addEventListener("abort", () => this.skip());
  }

  /** False if nobody would see things move, or wants to. */
  get isWatched() {
    return this.pace !== "instant" && !document.hidden && !stillness.matches;
  }

  /** Play nothing until this promise is kept. */
  holdFor(hold) {
    this.#hold = hold;
  }

  /** `update` has `reports`, and the `picture` that they lead to. */
  play(update) {
    this.scene.log.speak(spokenText(update.reports));
    this.#waiting.push(update);
    this.latest = update.picture;
    this.#setSpeed();
    this.#playing ??= this.#catchUp();
  }

  async #catchUp() {
    await this.#hold;
    while (this.#waiting.length) await this.#perform(this.#waiting.shift()).catch(reportError);
    this.#playing = null;
    this.#skipping = false;
    if (this.scene.closing.aborted) return;
    this.scene.draw(this.latest);
    this.settled(this.latest);
  }

  /** Drop whatever is playing, and show this picture with `reports` as the whole log. */
  async cutTo(picture, reports) {
    this.skip();
    this.latest = picture;
    if (this.#playing) await this.#playing;
    if (this.latest !== picture) return;
    this.scene.log.clear();
    this.scene.log.add(reports);
    this.scene.draw(picture);
  }

  skip() {
    this.#skipping = Boolean(this.#playing);
    this.#setSpeed();
  }

  #skipToMove() {
    if (this.latest?.question && !this.scene.chooser.question) this.skip();
  }

  async #perform({ reports, picture }) {
    const { scene } = this;
    // A question that still stands can be answered while others' moves are shown. One that has gone goes at once.
    const standing = sameQuestion(scene.picture.question, this.latest.question) ? scene.picture.question : null;
    const sketch = new Sketch(scene.kit, { ...scene.picture, question: standing }, picture);
    if (scene.chooser.question && !standing) scene.draw(sketch.picture, true);
    const animations = animationsOf(reports, scene, sketch, this.motion);
    this.#squeeze = Math.max(1, animations.reduce((sum, { ms }) => sum + ms, 0) / LONGEST_MS);
    this.#setSpeed();
    while (animations.length && this.motion.speed !== Infinity) {
      const animation = animations.shift();
      scene.log.add(animation.reports);
      await animation.play();
    }
    scene.log.add(animations.flatMap((animation) => animation.reports));
    if (this.#waiting.length && reports.length) scene.draw({ ...picture, question: standing }, true);
  }

  #setSpeed() {
    const behind = this.#waiting.filter(({ reports }) => reports.length).length;
    const unwatched = this.#skipping || !this.isWatched || behind >= MOST_BEHIND;
    this.motion.speed = unwatched ? Infinity : SPEEDS[this.pace] * this.#squeeze * (1 + behind * 0.8);
  }
}
