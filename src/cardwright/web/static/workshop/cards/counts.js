// How the cards that are shown divide up by a column of words, and their curve along a column of numbers.

import { el, fill, keepingFocus } from "../../dom.js";
import { field, select } from "../../setup.js";
import { figure } from "../../words.js";
import { counted } from "../parts.js";
import { numberIn, range } from "./parts.js";

const MOST_BARS = 24;
const SHADES = 6; // kinds that get a colour of their own in the curve

const sum = (cards) => cards.reduce((total, card) => total + card.weight, 0);
const rounded = (number) => figure(Number(number.toFixed(2)));

function grouped(cards, keyOf) {
  const groups = new Map();
  for (const card of cards) (groups.get(keyOf(card)) ?? groups.set(keyOf(card), []).get(keyOf(card))).push(card);
  return groups;
}

/** A bar for each whole number from the least to the most, or else for each value, or else for each equal stretch. */
function stretches(numbers) {
  const values = [...new Set(numbers)].sort((a, b) => a - b);
  const [least, most] = [values[0], values.at(-1)];
  const exactly = (value) => ({ label: rounded(value), holds: (number) => number === value });
  const areWhole = values.every(Number.isInteger);
  if (areWhole && most - least < MOST_BARS) return range(least, most).map(exactly);
  if (values.length <= MOST_BARS) return values.map(exactly);
  const power = 10 ** Math.floor(Math.log10((most - least) / 12));
  const size = power * [1, 2, 5, 10].find((times) => (most - least) / (power * times) <= 12);
  return range(Math.floor(least / size), Math.floor(most / size)).map((step) => ({
    label: `${rounded(step * size)}–${rounded((step + 1) * size - (areWhole ? 1 : 0))}`,
    holds: (number) => Math.floor(number / size) === step,
  }));
}

export function counts({ sheet, reader, edit }) {
  const element = el(".counts", { tabIndex: 0, role: "group", "aria-label": "Counts" });
  const chosen = { by: "", along: "", weigh: "copies" }; // columns go by their headers, which outlast a move

  const chooser = (label, key, choices, value) => {
    const onchange = ({ target }) => draw((chosen[key] = target.value));
    return field(label, select(choices, value, { "data-key": `counts ${key}`, onchange }));
  };
  const columnChooser = (label, key, places, x) => chooser(label, key, places.map((each) => [sheet.label(each), sheet.label(each)]), sheet.label(x));
  const pick = (places, key, ...liked) => places.find((x) => sheet.label(x) === chosen[key]) ?? liked.find((x) => places.includes(x)) ?? places[0];
  const showing = (act) => () => edit(act());

  function tally(kinds, x, total, unit) {
    const bar = ([value, cards], at) => {
      const share = `${Math.round((100 * sum(cards)) / total)}%`;
      const about = { type: "button", title: "Show these cards", "--share": sum(cards) / sum(kinds[0][1]), "data-shade": Math.min(at, SHADES), onclick: showing(() => sheet.showOnly(x, value)) };
      return el("li", el("button", about, el("span", value || el("i", "None")), el("span.tally-bar"), el("b", sum(cards), el("span.unseen", ` ${unit}`)), el("span.quiet", share)));
    };
    const rest = kinds.slice(MOST_BARS).flatMap(([, cards]) => cards);
    return [el("ul.tally", kinds.slice(0, MOST_BARS).map(bar)), rest.length > 0 && el("p.quiet", `And ${sum(rest)} ${unit} of ${kinds.length - MOST_BARS} other kinds.`)];
  }

  function curve(cards, x, unit) {
    const numberOf = (row) => numberIn(row[x] ?? "");
    const numbered = cards.filter(({ row }) => !Number.isNaN(numberOf(row)));
    const bars = stretches(numbered.map(({ row }) => numberOf(row))).map((bar) => ({ ...bar, cards: numbered.filter(({ row }) => bar.holds(numberOf(row))) }));
    const tallest = Math.max(...bars.map((bar) => sum(bar.cards)));

    function column({ label, holds, cards: within }) {
      const only = { label: `${sheet.label(x)}: ${label}`, test: (row) => holds(numberOf(row)) };
      const layers = [...grouped(within, (card) => card.shade)].sort(([a], [b]) => b - a).map(([shade, alike]) => el("span", { "data-shade": shade, "--share": sum(alike) / tallest }));
      const about = { type: "button", "aria-label": `${only.label}, ${sum(within)} ${unit}`, disabled: !within.length, onclick: showing(() => sheet.arrange({ only })) };
      return el("li", el("button", about, el("b", sum(within) || ""), layers, el("span.curve-label", label)));
    }

    const average = numbered.reduce((total, card) => total + numberOf(card.row) * card.weight, 0) / sum(numbered);
    const without = sum(cards) - sum(numbered);
    return [el("ul.curve", bars.map(column)), el("p", "Average ", el("b", rounded(average)), without > 0 && el("span.quiet", ` Not counting ${without} with no number.`))];
  }

  function draw() {
    if (element.hidden || !reader.account) return;
    const unit = chosen.weigh;
    const copiesOf = (row) => reader.about(row).copies ?? 0;
    const cards = sheet.order.map((place) => sheet.rows[place]).filter(copiesOf).map((row) => ({ row, weight: unit === "copies" ? copiesOf(row) : 1 }));
    if (!cards.length) return void fill(element, el("p.quiet", "There are no cards to count."));
    const places = range(0, sheet.width - 1);
    const isNumbers = (x) => {
      const cells = cards.map(({ row }) => row[x] ?? "").filter(Boolean);
      return cells.filter((cell) => !Number.isNaN(numberIn(cell))).length > cells.length / 2;
    };
    const [numeric, figures] = [places.filter(isNumbers), places.filter((x) => sheet.columns[x]?.role === "figures")];
    const by = pick(places, "by", sheet.columnOf("type"), ...figures.filter((x) => !numeric.includes(x)), sheet.columnOf("name"));
    const along = pick(numeric, "along", numeric.find((x) => /cost|mana|price/i.test(sheet.header[x])), ...figures);
    const kinds = [...grouped(cards, ({ row }) => (row[by] ?? "").trim())].sort(([, a], [, b]) => sum(b) - sum(a));
    kinds.forEach(([, alike], at) => alike.forEach((card) => (card.shade = Math.min(at, SHADES))));
    const weighing = [["copies", "Every copy"], ["cards", "Each card once"]];
    keepingFocus(() =>
      fill(
        element,
        el("section.stack", el("h2", unit === "copies" ? counted(sum(cards), "copy", "copies") : counted(sum(cards), "card")), el(".cluster", columnChooser("By", "by", places, by), chooser("Counting", "weigh", weighing, unit)), tally(kinds, by, sum(cards), unit)),
        el(
          "section.stack",
          el("h2", along === undefined ? "Curve" : `${sheet.label(along)} curve`),
          along === undefined ? el("p.quiet", "Add a column of numbers, such as Cost, to see its curve.") : [el(".cluster", columnChooser("Along", "along", numeric, along)), curve(cards, along, unit)],
        ),
      ),
    );
  }

  reader.addEventListener("account", draw);
  sheet.addEventListener("arrange", draw);
  return { element, show: draw };
}
