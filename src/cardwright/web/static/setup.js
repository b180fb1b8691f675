// The form that sets a game up: seats, bots, house rules, options and twists.

import { api } from "./connection.js";
import { button, el, fill, whenChanged } from "./dom.js";
import { capital, titled } from "./words.js";

const MIXED = "*";
const TYPING_MS = 250;
const LEVELS = { random: "Easy", learned: "Self-taught", search: "Hard" };

export const FREE_TABLE = "This game has no rules for a turn yet, so it is played at a free table: anyone may draw, deal and move cards at any time, and hands stay secret.";

export const botName = (name) => (LEVELS[name] ? `${LEVELS[name]} (${name})` : titled(name));
export const field = (label, input, help, kind = "") => el(`label.field${kind}`, el("span", label), input, help && el("small", help));

export function select(choices, value, properties = {}) {
  return el("select", properties, choices.map(([each, words]) => el("option", { value: each, selected: String(each) === String(value) }, words)));
}

export function segments(legend, choices, value, onchange) {
  const radio = ([each, words]) =>
    el("label", el("input", { type: "radio", name: legend, checked: each === value, onchange: () => onchange(each) }), words);
  return el("fieldset", el("legend", legend), el(".segments", choices.map(radio)));
}

/**
 * `now` may hold the `players`, `options`, `skin` and `bots` to start from, and `isTaken(seat)` for seats that need no bot.
 * `read()` gives what the server takes. With `forget(name)`, house rules that were saved can be deleted.
 */
export function setupFields(game, now = {}, forget = null) {
  let players = now.players ?? game.players;
  const counts = Array.from({ length: game.max_players - game.min_players + 1 }, (_, more) => game.min_players + more);
  const seats = counts.length > 1 && segments("Seats", counts.map((count) => [count, String(count)]), players, (count) => (players = count));
  const bots = botFields(game, now, () => players);
  const skin = select([["", "The game's own"], ...game.skins.map(({ id, title }) => [id, title])], now.skin ?? "");

  const inputs = new Map(game.options.map((option) => [option, optionInput(option)]));
  const setOptions = (values) => inputs.forEach((input, option) => setInput(input, values?.[option.name] ?? option.default));
  const options = () => Object.fromEntries([...inputs].map(([{ name }, input]) => [name, readInput(input)]));
  setOptions(now.options);
  const house = houseRulesField(game, options, setOptions, forget);

  const group = (title, twist) => {
    const fields = [...inputs].filter(([option]) => Boolean(option.twist) === twist && !(game.free && option.name === "losers_win"));
    const lines = fields.map(([option, input]) => field(titled(option.name), input, option.help, ".inline"));
    return lines.length > 0 && el("details", el("summary", title), el(".stack", lines));
  };

  const read = () => ({ players, bots: bots.read(), house_rules: house.read(), skin: skin.value, options: options() });
  const reword = (text) => inLabels(text, game.options.map(({ name }) => name));
  const warnings = el(".stack.warnings", { role: "status" });
  const warn = (texts) => fill(warnings, texts.map((text) => el("p.advice", reword(text))));
  let asking = 0;

  async function checkSetUp() {
    if (![...inputs.values()].every((input) => input.validity.valid)) return;
    const mine = ++asking;
    const answer = await api(`games/${encodeURIComponent(game.id)}/warnings`, { players, options: options() }).catch((error) => ({ warnings: [error.message] }));
    if (mine === asking) warn(answer.warnings);
  }

  let waiting;
  function refresh() {
    bots.refresh();
    house.refresh();
    clearTimeout(waiting);
    waiting = setTimeout(() => warnings.isConnected && checkSetUp(), TYPING_MS);
  }

  const basics = el(".stack", { onchange: refresh }, seats, !game.free && bots.element, house.element, game.skins.length > 0 && field("Cards", skin));
  const extras = el("", { oninput: refresh }, group("Options", false), group(game.free ? "Twists" : "Play it wrong", true));
  warn(now.warnings ?? game.warnings);
  return { basics, extras, warnings, read, refresh, reword };
}

/** The server calls an option by its name in the rules, and the form by its label. */
export function inLabels(text, names) {
  const label = (whole, called, word, equals) => (names.includes(word) && (called || equals || word.includes("_")) ? `“${titled(word)}”${equals ? " at " : ""}` : whole);
  return text.replace(/(\b[Tt]he option )?\b(\w+)\b(=)?/g, label);
}

function botFields(game, { bots: before = [game.bot], isTaken = () => false }, players) {
  const kinds = [...new Set([...game.bots.map(({ name }) => name), ...before])].map((name) => [name, botName(name)]);
  const free = before.filter((_, seat) => !isTaken(seat));
  let usual = free[0] ?? before[0];
  const all = select([...kinds, [MIXED, "A mix: choose for each seat"]], new Set(free).size > 1 ? MIXED : usual);
  const own = before.length > 1 ? before.map((bot) => select(kinds, bot)) : [];
  const each = el(".seat-bots");
  const help = el("small");
  const seats = () => Array.from({ length: players() }, (_, seat) => (own[seat] ??= select(kinds, usual)));
  const draw = whenChanged((shown) => fill(each, shown.map((seat) => field(`Seat ${seat + 1}`, own[seat]))));

  function refresh() {
    const mixed = all.value === MIXED;
    if (!mixed) usual = all.value;
    if (!mixed) for (const one of own) one.value = usual;
    fill(help, game.bots.find(({ name }) => name === all.value)?.summary);
    draw(mixed ? [...seats().keys()].filter((seat) => !isTaken(seat)) : []);
  }

  refresh();
  const read = () => (all.value === MIXED ? seats().map((one) => one.value) : [all.value]);
  return { element: [el("label.field", el("span", "Bots"), all, help), each], read, refresh };
}

/** It names a set only for as long as the options are that set's. */
function houseRulesField(game, options, setOptions, forget) {
  const house = select([], "");
  const line = field("House rules", house);
  const note = el(".one-line.set-up-note");
  const isInForce = (rules) => game.options.every((option) => String(options()[option.name]) === String(rules.options[option.name] ?? option.default));
  const changes = (rules) => Object.entries(rules.options).map(([name, value]) => `${titled(name)}: ${{ true: "yes", false: "no" }[value] ?? titled(value).toLowerCase()}`);
  let chosen = "";

  const draw = whenChanged((names, rules, altered) => {
    fill(house, el("option", { value: "" }, altered ? "None: your own options" : "None"), names.map((value) => el("option", { value }, capital(value))));
    line.hidden = !names.length;
    const remove = rules?.saved && forget && button(".small", () => forget(rules.name), { "aria-label": `Delete the house rules ${rules.name}` }, "Delete");
    fill(note, rules && el("span", rules.summary || changes(rules).join(" · ")), remove);
  });

  function refresh() {
    const fitting = game.house_rules.filter(isInForce);
    const rules = fitting.find(({ name }) => name === chosen) ?? fitting[0];
    chosen = rules?.name ?? "";
    draw(game.house_rules.map(({ name }) => name), rules, !rules && !isInForce({ options: {} }));
    house.value = chosen;
  }

  house.addEventListener("change", () => {
    chosen = house.value;
    setOptions(game.house_rules.find(({ name }) => name === chosen)?.options);
  });
  refresh();
  return { element: [line, note], read: () => chosen, refresh };
}

function optionInput({ kind, low, high, choices }) {
  if (kind === "flag") return el("input", { type: "checkbox" });
  if (kind === "number") return el("input", { type: "number", min: low, max: high, required: true });
  return select(choices.map((choice) => [choice, titled(choice)]));
}

const setInput = (input, value) => (input[input.type === "checkbox" ? "checked" : "value"] = value);
const readInput = (input) => (input.type === "checkbox" ? input.checked : input.value);

/** A form whose `submit(button)` may fail: the reason is shown in the form, and nothing typed is lost. */
export function form(submit, fields, buttons, reword = (text) => text) {
  const problem = el("p.problem", { role: "alert" });
  let busy = false;

  async function onsubmit(event) {
    event.preventDefault();
    if (busy) return;
    busy = true;
    try {
      await submit(event.submitter);
    } catch (error) {
      problem.textContent = reword(error.message);
      problem.scrollIntoView({ block: "center" });
    }
    busy = false;
  }

  const element = el("form.stack", { onsubmit }, fields, problem, el(".cluster", buttons));
  // The browser cannot point at a bad field inside a closed section.
  element.addEventListener("invalid", ({ target }) => target.closest("details")?.setAttribute("open", ""), true);
  return element;
}
