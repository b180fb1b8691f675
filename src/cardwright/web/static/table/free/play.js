// A free table in progress: joins the server's messages to the scene, and the player's actions to the server.

import { toast } from "../../dialog.js";
import { button } from "../../dom.js";
import { callPlayer } from "../attention.js";
import { headline } from "../ending.js";
import { Finish } from "../finish.js";
import { askName } from "./asking.js";
import { FreeScene } from "./scene.js";

export class FreePlay {
  #waiting = []; // actions, or functions that make one, while an earlier action is on its way

  constructor(kit, line, send, { table, you, picture, reports }, parent) {
    Object.assign(this, { line, send, table, you });
    this.finish = new Finish(this);
    this.scene = new FreeScene(kit, you.seat, table.seats, { act: (action) => this.#act(action), status: (shown) => this.#status(shown) });
    parent.replaceChildren(this.scene.element);
    callPlayer(table.title, false);
    this.scene.cutTo(picture, reports);
    this.finish.settled(picture);
  }

  close() {
    if (this.#waiting.length) toast("The connection was lost, so your last few presses were not made.");
    this.scene.close();
    this.finish.close();
  }

  update(update) {
    this.scene.play(update);
    this.finish.settled(update.picture);
    this.#sendNext();
  }

  change({ table, you }) {
    const rematchCalled = table.rematch && !this.table.rematch;
    Object.assign(this, { table, you });
    this.scene.sitters = table.seats;
    this.scene.redraw();
    if (rematchCalled) this.finish.rematchCalled();
  }

  /** What was to follow may have counted on it. */
  refused() {
    this.#waiting = [];
    this.scene.redraw();
  }

  #act(action) {
    this.#waiting.push(action);
    this.#sendNext();
  }

  #sendNext() {
    const { question } = this.scene.picture;
    if (!question) this.#waiting = [];
    while (this.#waiting.length && !this.line.pending) {
      const next = this.#waiting.shift();
      const action = typeof next === "function" ? next() : next;
      if (action) this.line.move(question, JSON.stringify(action));
    }
  }

  /** Null while this visitor can act. */
  #status({ result }) {
    const { seats, status, trouble } = this.table;
    if (status === "stopped") return { lead: "This game has stopped.", text: trouble };
    if (result) return { lead: headline(result, seats, this.you.seat, this.scene.kit.layout), buttons: this.finish.buttons() };
    if (this.you.seat >= 0) return null;
    const sit = this.you.may_sit && button(".primary", () => askName(this.send), "Take a seat");
    return { lead: "You are watching.", text: sit ? "There is a seat free." : "", buttons: [sit] };
  }
}
