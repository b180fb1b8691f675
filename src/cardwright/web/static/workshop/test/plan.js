// The form that sets up a playtest or a comparison. Only what it shows is ever sent.

import { el, fill, whenChanged } from "../../dom.js";
import { field, form, segments, select, setupFields } from "../../setup.js";
import { uploadField } from "../files.js";
import { versionName } from "../shell/versions.js";

const LAB_CHOOSES = { name: "the lab’s choice", summary: "The game’s most careful bot, which can judge the most." };
// What each of the bots that play any game costs here, and what it can judge.
const FOR_ANY_GAME = {
  random: "No wait, and the fastest play. It finds crashes, stalls and lucky cards, but cannot judge choices or call anything sound.",
  learned: "Teaches itself the game first. It can judge choices, cards and seats.",
  search: "Looks ahead at every move. The best player, but so slow that few games are played and less is settled.",
};
const TRAINING = {
  short: "First a bot has a short training, of about 20 seconds, unless it already knows this very game. That shows faults, but proves little sound.",
  full: "First a bot teaches itself the game, in a minute or two. It does so again after any change to the cards, rules, seats or options.",
};
const EFFORTS = [["quick", "Quick"], ["usual", "Usual"], ["thorough", "Thorough"], ["exact", "Exact"]];
const TAKES = {
  playtest: {
    quick: "About ten seconds of play, or more for a long game. It finds only large faults.",
    usual: "About a minute and a half of play.",
    thorough: "About five minutes of play, for small effects. It then looks for fixes.",
    exact: "The games, seed and training of an earlier run give the same report again.",
  },
  compare: {
    quick: "2,000 games of each.",
    usual: "10,000 games of each.",
    thorough: "50,000 games of each.",
    exact: "The same seed gives the same deals.",
  },
};

const optional = (input) => (input.value ? Number(input.value) : undefined);

export const versionChoices = (versions) => [["", "As it is now"], ...versions.map((each) => [each.number, versionName(each)])];

/**
 * `start(task)` may fail, and the form then says why. A project has versions, and no need of other cards:
 * `onversion(number)` is told which is to be played, or "" for the game as it is now.
 */
export function planner(start, { onversion = null } = {}) {
  const ofProject = Boolean(onversion);
  const [basics, extras, seatsBefore] = [el(".stack"), el(".folds"), el(".stack")];
  const [before, after] = [select([], ""), select([], "", { onchange: () => onversion(after.value) })];
  const count = el("input", { type: "number", min: 1, max: 100_000_000, required: true });
  const seed = el("input", { type: "number", min: 0, max: 2 ** 32 });
  const short = el("input", { type: "checkbox" });
  const shortChoice = el("label.tick", short, "Short training");
  const exact = el("fieldset.stack", el(".two", field("Games", count), field("Seed", seed)), shortChoice);
  const [beforeField, afterField] = [field("Before", before), field("After", after)];
  const versions = el("", { hidden: !ofProject }, beforeField, afterField);
  const optionsNote = el("p.quiet", `Options${ofProject ? "" : ", house rules and other cards"} change only the After side.`);
  const [takes, training] = [el("small"), el("p.advice")];
  const submit = el("button.button.primary.wide");
  let [kind, effort] = ["playtest", "quick"];
  let game, setUp, seats, cards, errata;

  function setGame(next) {
    const kept = ofProject && game && setUp.read();
    const counts = Array.from({ length: next.max_players - next.min_players + 1 }, (_, more) => next.min_players + more);
    const now = { ...(kept && counts.includes(kept.players) && { players: kept.players, bots: kept.bots }), warnings: [] };
    game = next;
    const offered = game.bots.map(({ name, summary }) => ({ name, summary: FOR_ANY_GAME[name] ?? summary }));
    setUp = setupFields({ ...game, skins: [], bots: [LAB_CHOOSES, ...offered], bot: LAB_CHOOSES.name }, now);
    seats = select([["", "The same"], ...counts.map((each) => [each, String(each)])], "");
    cards = uploadField({ label: "Another card sheet", help: "It replaces the game’s own cards." });
    errata = uploadField({ label: "Errata sheet", help: "It changes, adds or bans some cards." });
    fill(basics, setUp.basics);
    fill(seatsBefore, counts.length > 1 && field("Seats before", seats, "To compare one number of players with another.", ".inline"));
    fill(extras, setUp.extras, !ofProject && el("details", el("summary", "Other cards"), el(".stack", cards.element, errata.element)));
    arrange();
  }

  /** `likely` is the version that the game as it stands is most likely to be set against. */
  const setVersions = whenChanged((all, likely, version) => {
    const options = (chosen) => versionChoices(all).map(([value, words]) => el("option", { value, selected: String(value) === String(chosen) }, words));
    fill(before, options(kind === "compare" ? before.value : (likely ?? all[1]?.number ?? "")));
    fill(after, options(version));
    before.dataset.newest = all[0]?.number ?? "";
  });

  function bots() {
    const own = game.bots.map(({ name }) => name).filter((name) => !(name in FOR_ANY_GAME));
    const careful = own.includes("sensible") ? "sensible" : (own.at(-1) ?? "learned");
    const named = setUp.read().bots.map((name) => (name === LAB_CHOOSES.name ? careful : name));
    return { named, learn: named.includes("learned") || (!own.length && named.includes("search")) };
  }

  function arrange() {
    const comparing = kind === "compare";
    versions.classList.toggle("two", comparing);
    afterField.firstChild.textContent = comparing ? "After" : "Version";
    beforeField.hidden = seatsBefore.hidden = optionsNote.hidden = !comparing;
    exact.hidden = exact.disabled = effort !== "exact";
    takes.textContent = TAKES[kind][effort];
    const isShort = effort === "quick" || (effort === "exact" && short.checked);
    training.textContent = TRAINING[isShort ? "short" : "full"] + (comparing ? " Each side needs its own." : "");
    training.hidden = shortChoice.hidden = !bots().learn;
    submit.textContent = comparing ? "Compare before and after" : "Start the playtest";
  }

  async function begin() {
    element.querySelector(":scope > .problem").textContent = "";
    const { players, options, house_rules, bots: chosen } = setUp.read();
    // Another version of a project has its own usual values, and perhaps other options.
    const changed = game.options.filter(({ name, default: usual }) => !ofProject || String(options[name]) !== String(usual));
    const leftToTheLab = kind === "playtest" && chosen.every((name) => name === LAB_CHOOSES.name);
    await start({
      kind,
      players,
      house_rules,
      options: Object.fromEntries(changed.map(({ name }) => [name, options[name]])),
      bots: leftToTheLab ? "" : bots().named.join(","),
      cards: await cards.arrived().then(cards.id),
      errata: await errata.arrived().then(errata.id),
      ...(effort === "exact" ? { games: optional(count), seed: optional(seed), short_training: short.checked } : { effort }),
      version: optional(after),
      ...(kind === "compare" && sides()),
    });
  }

  function sides() {
    const against = optional(before) ?? (optional(after) && Number(before.dataset.newest));
    return { players_before: optional(seats), against };
  }

  function compareWith(version) {
    kinds.querySelectorAll("input")[1].click();
    before.value = version;
    submit.focus();
  }

  const kinds = segments("What to do", [["playtest", "Playtest"], ["compare", "Compare"]], kind, (chosen) => (kind = chosen));
  const efforts = el(".field", segments("Effort", EFFORTS, effort, (chosen) => (effort = chosen)), takes);
  kinds.firstChild.classList.add("unseen");
  const element = form(begin, [kinds, versions, basics, seatsBefore, efforts, exact, extras, optionsNote], [submit, training]);
  element.addEventListener("change", arrange);
  return { element, setGame, setVersions, compareWith };
}
