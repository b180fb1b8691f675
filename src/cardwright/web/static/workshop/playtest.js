// The Playtest page: set a game up, start a run, and read what it found.

import { el, fill } from "../dom.js";
import { recall, remember } from "../preferences.js";
import { field, form, segments, select, setupFields } from "../setup.js";
import { arrive, start } from "./jobs.js";
import { showOutcome } from "./outcome.js";
import { fileField, notices } from "./parts.js";
import { runList } from "./runs.js";

const LAB_CHOOSES = { name: "the lab’s choice", summary: "The game’s most careful bot, checked against weaker and stronger play." };
const EFFORTS = {
  quick: ["Quick", "About ten seconds, or more for a long game. It finds only large faults."],
  usual: ["Usual", "About a minute, or up to three if a bot must first teach itself the game."],
  thorough: ["Thorough", "About five minutes, for small effects. It then tries changes to the cards that are out of line."],
};

const part = (id) => document.getElementById(id);

function open({ games, jobs, problems }) {
  const runs = runList(part("runs"), (job, focus) => showOutcome(part("outcome"), job, focus));
  const chooser = select(games.map(({ id, title }) => [id, title]), recall("playtest.game", ""), { onchange: showGame });
  const [basics, extras] = [el(".stack"), el(".folds")];
  const count = el("input", { type: "number", min: 1, max: 100_000_000 });
  const seed = el("input", { type: "number", min: 0, max: 2 ** 32 });
  const effortHelp = el("small");
  let setUp, cards, errata, effort;

  function showGame() {
    const game = games.find(({ id }) => id === chooser.value);
    remember("playtest.game", game.id);
    setUp = setupFields({ ...game, skins: [], bots: [LAB_CHOOSES, ...game.bots], bot: LAB_CHOOSES.name });
    cards = fileField("Another card sheet", "It replaces the game’s own cards.");
    errata = fileField("Errata sheet", "It changes, adds or bans some cards.");
    fill(basics, setUp.basics);
    fill(
      extras,
      setUp.extras,
      el("details", el("summary", "Other cards"), el(".stack", cards.element, errata.element)),
      el("details", el("summary", "Repeat a run"), el(".stack", field("Games", count, "It overrules the effort.", ".inline"), field("Seed", seed, "The same seed gives the same deals.", ".inline"))),
    );
  }

  function setEffort(chosen) {
    effort = chosen;
    count.value = "";
    effortHelp.textContent = EFFORTS[chosen][1];
  }

  async function begin(pressed) {
    element.querySelector(":scope > .problem").textContent = "";
    const { players, options, house_rules, bots } = setUp.read();
    const number = (input) => (input.value ? input.valueAsNumber : undefined);
    const task = { kind: pressed.value, game: chooser.value, players, options, house_rules, effort, games: number(count), seed: number(seed) };
    const files = { cards: await cards.id(), errata: await errata.id() };
    runs.add(await start({ ...task, ...files, bots: bots[0] === LAB_CHOOSES.name ? "" : bots[0] }));
  }

  showGame();
  setEffort("usual");
  const efforts = el(".field", segments("Effort", Object.entries(EFFORTS).map(([name, [words]]) => [name, words]), effort, setEffort), effortHelp);
  const buttons = [el("button.button.primary.wide", { value: "playtest" }, "Start the playtest"), el("button.button.wide", { value: "compare" }, "Compare before and after")];
  const element = form(begin, [field("Game", chooser), basics, efforts, extras], buttons);
  fill(part("plan"), notices(problems), element);
  part("lab").hidden = false;
  runs.restore(jobs.filter(({ kind }) => kind !== "print"));
}

arrive().then(open, (error) => (part("problem").textContent = error.message));
