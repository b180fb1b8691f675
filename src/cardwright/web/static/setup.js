// The form that sets a game up: seats, bots, house rules, options and twists.

import { el, fill } from "./dom.js";
import { capital, titled } from "./words.js";

const LEVELS = { random: "Easy", search: "Hard" };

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

/** `now` may hold the `players`, `options`, `skin` and `bot` to start from. `read()` gives what the server takes. */
export function setupFields(game, now = {}) {
  let players = now.players ?? game.players;
  const counts = Array.from({ length: game.max_players - game.min_players + 1 }, (_, more) => game.min_players + more);
  const seats = counts.length > 1 && segments("Seats", counts.map((count) => [count, String(count)]), players, (count) => (players = count));

  const bots = select(game.bots.map(({ name }) => [name, botName(name)]), now.bot ?? game.bot);
  const inputs = new Map(game.options.map((option) => [option, optionInput(option)]));
  const setOptions = (values) => inputs.forEach((input, option) => setInput(input, values?.[option.name] ?? option.default));
  const house = select([["", "None"], ...game.house_rules.map(({ name }) => [name, capital(name)])], "");
  const houseRules = () => game.house_rules.find(({ name }) => name === house.value);
  const skin = select([["", "The game's own"], ...game.skins.map(({ id, title }) => [id, title])], now.skin ?? "");
  house.addEventListener("change", () => setOptions(houseRules()?.options));
  setOptions(now.options);

  const group = (title, twist) => {
    const fields = [...inputs].filter(([option]) => Boolean(option.twist) === twist);
    const lines = fields.map(([option, input]) => field(titled(option.name), input, option.help, ".inline"));
    return lines.length > 0 && el("details", el("summary", title), el(".stack", lines));
  };

  return {
    basics: [
      seats,
      explained("Bots", bots, () => game.bots.find(({ name }) => name === bots.value)?.summary),
      game.house_rules.length > 0 && explained("House rules", house, () => houseRules()?.summary),
      game.skins.length > 0 && field("Cards", skin),
    ],
    extras: [group("Options", false), group("Play it wrong", true)],
    read: () => ({
      players,
      bots: [bots.value],
      house_rules: house.value,
      skin: skin.value,
      options: Object.fromEntries([...inputs].map(([{ name }, input]) => [name, readInput(input)])),
    }),
  };
}

function explained(label, input, explain) {
  const help = el("small");
  const show = () => fill(help, explain());
  input.addEventListener("change", show);
  show();
  return el("label.field", el("span", label), input, help);
}

function optionInput({ kind, low, high, choices }) {
  if (kind === "flag") return el("input", { type: "checkbox" });
  if (kind === "number") return el("input", { type: "number", min: low, max: high, required: true });
  return select(choices.map((choice) => [choice, titled(choice)]));
}

const setInput = (input, value) => (input[input.type === "checkbox" ? "checked" : "value"] = value);
const readInput = (input) => (input.type === "checkbox" ? input.checked : input.value);

/** A form whose `submit(button)` may fail: the reason is shown in the form, and nothing typed is lost. */
export function form(submit, fields, buttons) {
  const problem = el("p.problem", { role: "alert" });
  let busy = false;

  async function onsubmit(event) {
    event.preventDefault();
    if (busy) return;
    busy = true;
    try {
      await submit(event.submitter);
    } catch (error) {
      problem.textContent = error.message;
    }
    busy = false;
  }

  const element = el("form.stack", { onsubmit }, fields, problem, el(".cluster", buttons));
  // The browser cannot point at a bad field inside a closed section.
  element.addEventListener("invalid", ({ target }) => target.closest("details")?.setAttribute("open", ""), true);
  return element;
}
