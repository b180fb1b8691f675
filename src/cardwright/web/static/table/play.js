// A game in progress: joins the server's messages to the scene, and the player's moves to the server.

import { button } from "../dom.js";
import { recall, remember } from "../preferences.js";
import { listed } from "../words.js";
import { callPlayer, runClock } from "./attention.js";
import { headline } from "./ending.js";
import { Finish } from "./finish.js";
import { sameQuestion } from "./offers.js";
import { AlwaysPass } from "./passing.js";
import { Scene } from "./scene.js";
import { seatingWords, showRoll } from "./seating.js";
import { Sketch } from "./sketch.js";
import { UpdateQueue } from "./update-queue.js";

export class Play {
  #answered = null; // the last question answered
  #hasMoved = false; // until then, the prompt says what the goal is

  constructor(kit, line, send, { table, you, picture, reports, fresh, clock }, parent) {
    Object.assign(this, { kit, line, send, table, you });
    this.finish = new Finish(this);
    this.scene = new Scene(kit, you.seat, table.seats, {
      move: (question, name) => this.#move(question, name),
      hint: () => send({ type: "hint" }),
      status: (shown) => this.#status(shown),
      mayAnswer: (question) => !sameQuestion(question, this.#answered) && !this.passing.covers(question) && this.table.status !== "stopped",
    });
    this.passing = new AlwaysPass(table.id, (question) => this.#move(question, question.pass), () => this.#redraw());
    this.scene.prompt.keep(this.passing.element);
    this.updates = new UpdateQueue(this.scene, (shown) => this.finish.settled(shown));
    this.updates.pace = table.pace;
    parent.replaceChildren(this.scene.element);
    if (line.pending) this.#answered = picture.question;
    this.#hasMoved = you.seat < 0 || recall("moved", "") === table.id;

    if (table.seating && kit.players > 1) this.scene.log.add([{ words: [{ text: seatingWords(table, you) }] }]);
    if (fresh && this.updates.isWatched && picture.turn <= kit.players) {
      this.scene.draw({ ...Sketch.before(kit, picture, reports), turn: 0, question: null });
      if (table.seating?.rounds?.length) this.updates.holdFor(showRoll(table, this.scene.element));
      this.update({ reports, picture, clock });
    } else {
      this.scene.log.add(reports);
      this.scene.draw(picture);
      this.update({ reports: [], picture, clock });
    }
  }

  close() {
    this.passing.stop();
    this.scene.close();
    this.finish.close();
  }

  update(update) {
    runClock(this.scene.prompt.clock, update.clock);
    const { question, result } = update.picture;
    const isMine = !sameQuestion(question, this.#answered) && !this.table.seats[this.you.seat]?.by_bot;
    this.passing.consider(isMine ? question : null);
    this.#hasMoved ||= Boolean(result);
    this.scene.prompt.setGoal(!this.#hasMoved && this.kit.layout.goal);
    callPlayer(this.table.title, Boolean(question) && !this.passing.covers(question));
    this.updates.play(update);
  }

  change({ table, you, clock }) {
    runClock(this.scene.prompt.clock, clock);
    const rematchCalled = table.rematch && !this.table.rematch;
    Object.assign(this, { table, you });
    this.scene.sitters = table.seats;
    this.updates.pace = table.pace;
    this.#redraw();
    if (rematchCalled) this.finish.rematchCalled();
  }

  /** The server would not take the move, so the question stands. */
  refused() {
    this.#answered = null;
    this.#redraw();
  }

  #redraw() {
    this.scene.draw(this.scene.picture, true);
  }

  #move(question, name) {
    this.#answered = question;
    this.#hasMoved = true;
    remember("moved", this.table.id);
    this.line.move(question, name);
    this.scene.prompt.setGoal();
    this.#redraw();
  }

  #status({ result, waiting, active, turn, question }) {
    const { seats, status, trouble } = this.table;
    const { seat } = this.you;
    if (status === "stopped") return { mood: "over", lead: "This game has stopped.", text: trouble };
    if (result) return { mood: "over", lead: headline(result, seats, seat, this.kit.layout), buttons: this.finish.buttons() };
    if (seats[seat]?.by_bot) {
      return { lead: "A bot is playing for you.", buttons: [button(".primary", () => this.send({ type: "take_back", seat }), "Take my seat back")] };
    }
    if (this.passing.covers(question)) return { lead: "Passing for you…", text: question.prompt };
    const others = waiting.filter((each) => each !== seat).map((each) => seats[each].name + (seats[each].away ? " (away)" : ""));
    const text = seat < 0 ? "You are watching." : "";
    if (others.length) return { lead: `Waiting for ${listed(others)}…`, text };
    if (!turn || !seats[active]) return { lead: "Dealing…", text };
    return { lead: active === seat ? "Your turn…" : `${seats[active].name}'s turn…`, text };
  }
}
