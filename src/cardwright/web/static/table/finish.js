// The end of a game at a table: its result, and the way to a rematch.

import { button, el, icon } from "../dom.js";
import { openEnding } from "./ending.js";

export class Finish {
  #dialog = null;
  #wantsRematch = false;

  /** `play` has the `table`, `you`, `send` and the `scene`, as they now stand. */
  constructor(play) {
    this.play = play;
  }

  settled({ result }) {
    if (result && !this.#dialog) this.#show();
  }

  rematchCalled() {
    if (this.#wantsRematch) this.#goToRematch();
    else if (this.#dialog?.open) this.#show();
  }

  buttons() {
    return [this.#rematchButton(), button("", () => this.#show(), "See the result")].filter(Boolean);
  }

  close() {
    this.#dialog?.close();
  }

  #show() {
    const { table, you, scene } = this.play;
    this.close();
    this.#dialog = openEnding(scene.picture.result, table.seats, you.seat, scene.kit.layout, [
      this.#rematchButton(),
      el("a.button", { href: `replay?id=${table.id}` }, "Watch the replay"),
      el("a.button", { href: `api/tables/${table.id}/record`, download: "" }, icon("glyphs/download"), "Record"),
      el("a.button", { href: "./" }, "All games"),
    ]);
  }

  #rematchButton() {
    const { table, you, send } = this.play;
    const seated = you.seat >= 0;
    if (table.rematch) return button(".primary", () => this.#goToRematch(), seated ? "Join the rematch" : "Watch the rematch");
    const call = () => {
      this.#wantsRematch = true;
      send({ type: "rematch" });
    };
    return (seated || you.host) && button(".primary", call, "Play again");
  }

  #goToRematch() {
    location.assign(`table?id=${this.play.table.rematch}`);
  }
}
