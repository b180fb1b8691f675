// The table beside the editor: its controls, the real table's drawing in a frame, and which line is running.

import { button, el, fill, icon, keepingFocus, whenChanged } from "../../dom.js";
import { hasScores, headline } from "../../table/ending.js";
import { spokenText } from "../../table/log.js";
import { figure, plural } from "../../words.js";
import { Game, MOST_MOVES } from "./game.js";
import { logView } from "./log.js";
import { chooseSeats } from "./seats.js";
import { stateOf } from "./state.js";

const BETWEEN_MOVES_MS = 700;
const FRAME = `<!doctype html><html lang="en"><title>The table</title>
  ${["card.css", "base.css", "table/table.css", "workshop/rules/felt.css"].map((sheet) => `<link rel="stylesheet" href="static/${sheet}">`).join("")}
  <script type="module" src="static/workshop/rules/felt.js"></script><body class="at-table"><main></main></body></html>`;

export class Table {
  #running = false;
  #timer;

  /** `lines` has `goTo(place)`, `placeName(place)` and `markRunning(running, follow)`. */
  constructor(project, lines) {
    Object.assign(this, { project, lines });
    this.game = new Game(project, (byPlay) => this.#draw(byPlay));
    this.frame = el("iframe", { title: "The table", srcdoc: FRAME });
    this.frame.addEventListener("ready", ({ detail }) => {
      this.drawFelt = detail;
      this.#drawFelt();
    });
    this.state = el(".table-state", "Dealing…");
    this.voice = el(".unseen", { role: "status" });
    this.log = logView(lines);
    this.botsNote = el("p.bots-note", { id: "bots-note", hidden: true });
    this.element = el(".trial", this.#makeControls(), this.botsNote, this.frame, el(".table-foot", this.state, this.log.element), this.voice);
  }

  stop() {
    clearTimeout(this.#timer);
    this.#running = false;
    this.#drawControls();
  }

  #makeControls() {
    const { game } = this;
    const byHand = (act) => () => {
      this.stop();
      act();
    };
    const tool = (label, glyph, act) => button(".small", act, { "aria-label": label, title: label }, icon(glyph));
    this.buttons = {
      deal: button(".small.primary", byHand(() => game.dealAgain()), "Deal again"),
      back: tool("Back one move", "glyphs/back", byHand(() => game.stepBack())),
      on: tool("Forward one move", "glyphs/forward", byHand(() => game.stepOn())),
      bot: tool("Let a bot make this move", "glyphs/bot", byHand(() => game.letBots(1).then(() => game.letRivals()))),
      run: tool("Let bots play on", "glyphs/play", () => (this.#running ? this.stop() : this.#run(1))),
      end: tool("Let bots play to the end", "glyphs/pace", byHand(() => this.#run(MOST_MOVES))),
      seats: button(".small", byHand(() => chooseSeats(game.view, (choices) => game.dealAgain(choices)))),
    };
    this.who = el("select", { "aria-label": "Who you play", onchange: ({ target: { value } }) => byHand(() => game.sit(Number(value || 0), value !== ""))() });
    const { deal, back, on, bot, run, end, seats } = this.buttons;
    this.#drawControls();
    return el(".table-controls", { role: "group", "aria-label": "The table" }, deal, el("span", back, on), el("span", { role: "group", "aria-label": "Bots", "aria-describedby": this.botsNote.id }, bot, run, end), el("span", this.who, seats));
  }

  async #run(atATime) {
    this.#running = true;
    await this.game.letBots(atATime);
    if (!this.#running || !this.#isWaiting()) return this.stop();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#run(atATime), atATime > 1 ? 0 : BETWEEN_MOVES_MS);
  }

  #isWaiting() {
    const { view, trouble, played } = this.game;
    return !trouble && view?.picture.waiting.length > 0 && played < MOST_MOVES;
  }

  /** A button that cannot be used keeps its place in the order of Tab, so the focus is not dropped at a game's end. */
  #drawControls() {
    const { view, trouble, played, canStepOn, plan } = this.game;
    const [dealt, waiting] = [Boolean(view) && !trouble, this.#isWaiting()];
    const usable = { deal: true, back: dealt && played > 0, on: dealt && canStepOn, bot: waiting, run: waiting, end: waiting, seats: Boolean(view) };
    for (const [name, control] of Object.entries(this.buttons)) {
      if (!usable[name] && document.activeElement === control) this.buttons.deal.focus();
      control.disabled = !usable[name];
    }
    // It comes only when bots have moved. It stays, or the table would change size at every other move.
    if (view?.bots_note) fill(this.botsNote, view.bots_note).hidden = false;
    const { run, seats } = this.buttons;
    run.ariaLabel = run.title = this.#running ? "Pause" : "Let bots play on";
    fill(run, icon(this.#running ? "glyphs/pause" : "glyphs/play"));
    fill(seats, icon("gear"), view ? plural(view.layout.players, "seat") : "Seats", el("span.unseen", " and options"));
    if (this.who.length !== this.game.names.length + 1) fill(this.who, el("option", { value: "" }, "Play every seat"), this.game.names.map((name, seat) => el("option", { value: seat }, `${name}, with bots`)));
    Object.assign(this.who, { value: plan.alone ? plan.seat : "", disabled: !dealt });
  }

  #draw(byPlay) {
    const { view, trouble } = this.game;
    this.element.classList.toggle("held-up", Boolean(trouble));
    this.frame.inert = this.log.element.inert = Boolean(trouble);
    this.#drawControls();
    keepingFocus(() => fill(this.state, stateOf(this.game, this.lines, () => this.project.go("play"))));
    const places = (...each) => (trouble ? [] : each.filter((place) => place?.line));
    this.lines.markRunning({ asking: places(view?.asking), ran: places(...(view?.ran ?? [])), failed: places(view?.fault) }, byPlay);
    if (trouble) return;
    this.#drawChanges({ ...view, faces: view.faces.stamp, followed: 0 });
    if (byPlay && !this.#running) this.voice.textContent = `${spokenText(view.log.filter((entry) => entry.new))} ${this.state.textContent}`;
  }

  // A check that changes nothing must not put back a card that has just been picked.
  #drawChanges = whenChanged(({ log }) => {
    this.log.show(log, this.game.names);
    this.#drawFelt();
  });

  #drawFelt() {
    const { game } = this;
    const move = (name) => {
      this.stop();
      game.move(name);
    };
    if (game.view) this.drawFelt?.(game.view, { move, status: (picture) => this.#prompt(picture) });
  }

  /** What the table's own bar says while the seat has nothing to answer. */
  #prompt({ result, waiting }) {
    const { fault, free, layout } = this.game.view;
    const sitters = this.game.names.map((name) => ({ name }));
    const scores = result && hasScores(result) ? ` Scores: ${result.shown_scores.map(figure).join(", ")}.` : "";
    if (result) return { mood: "over", lead: headline(result, sitters, -1, layout), text: result.story + scores };
    if (fault) return { mood: "over", lead: "The game has stopped." };
    return free ? { lead: layout.zones.length ? "This is what the set-up deals." : "The cards have no places yet." } : { lead: `Waiting for ${this.game.names[waiting[0]]}…` };
  }
}
