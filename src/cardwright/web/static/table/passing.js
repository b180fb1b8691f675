// "Always pass": declines every chance to react. The wait never varies, so it tells nobody what the hand holds.

import { el } from "../dom.js";
import { recall, remember } from "../preferences.js";
import { sameQuestion } from "./offers.js";

const DELAY_MS = 1000;

export class AlwaysPass {
  #question = null;
  #timer;

  /** The setting lasts for one table. `pass(question)` sends the move, and `changed()` hears of the switch. */
  constructor(table, pass, changed) {
    this.pass = pass;
    this.box = el("input", { type: "checkbox", checked: recall("passing", null) === table });
    this.box.onchange = () => {
      remember("passing", this.box.checked ? table : "");
      this.#restart();
      changed();
    };
    this.element = el("label.always-pass", { hidden: !this.box.checked, title: "Decline every chance to react, until you switch this off" }, this.box, "Always pass");
  }

  covers(question) {
    return this.box.checked && Boolean(question?.pass);
  }

  /** Called with the open question, or null, as each picture arrives. */
  consider(question) {
    if (sameQuestion(question, this.#question)) return;
    this.#question = question;
    this.#restart();
  }

  stop() {
    clearTimeout(this.#timer);
  }

  #restart() {
    const question = this.#question;
    this.stop();
    this.element.hidden = !this.box.checked && !question?.pass;
    if (this.covers(question)) this.#timer = setTimeout(() => this.pass(question), DELAY_MS);
  }
}
