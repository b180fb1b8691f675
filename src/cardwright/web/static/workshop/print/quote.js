// Does a small run pay? Amounts stay text from end to end, so that money is exact.

import { el, fill, icon } from "../../dom.js";
import { field, form, select } from "../../setup.js";
import { counted, notices, scrolling } from "../parts.js";
import { acceptDrops, uploadField } from "../files.js";

/** What is typed is kept, and a quote that had been worked out is worked out again. */
export function quotePanel({ jobs, kept, uploads }) {
  const ask = jobs.latestOnly();
  const last = kept.get("quote", {});
  let { suggested = "", products = [], answered = false } = last;
  const amount = (placeholder, more) => el("input", { placeholder, autocomplete: "off", maxLength: 30, ...more });
  const whole = (placeholder) => amount(placeholder, { inputMode: "numeric" });
  const inputs = {
    price: amount("", { required: true }),
    deck_cost: amount(""),
    card_cost: amount(""),
    cards: whole(""),
    batch: whole("1"),
    setup: amount("0"),
    copies: whole(""),
  };
  const product = el("", { hidden: true });
  const answer = el(".stack.answer", { role: "status" });
  const help = "Optional: a name and copies in each row, and the product if there are several.";
  const pledges = uploadField({ label: "Sheet of pledges", help, file: last.pledges, uploads, onchange: takePledges });
  const blank = el("p.blank", icon("coin"), "Your margin, and the copies that it takes to break even, will show here.");

  const chosenProduct = () => product.querySelector("select")?.value ?? "";

  function keep() {
    const typed = Object.fromEntries(Object.entries(inputs).map(([name, input]) => [name, input.value]));
    kept.set("quote", { typed, suggested, pledges: pledges.file(), products, product: chosenProduct(), answered: Boolean(answered) });
  }

  function takePledges(file) {
    inputs.copies.disabled = Boolean(file);
    offer([]);
    forget();
  }

  function offer(names, chosen = "") {
    const list = select([["", "Choose…"], ...(products = names).map((name) => [name, name])], chosen, { onchange: () => element.requestSubmit() });
    fill(product, names.length > 0 && field("Product", list, "This sheet lists several. Which is this quote for?")).hidden = !names.length;
    return list;
  }

  /** An answer is on show only while it is the answer to the figures in the form. */
  function forget() {
    ask(null);
    answered = false;
    if (!answer.contains(blank)) fill(answer, blank);
    keep();
  }

  async function workOut() {
    problem.textContent = "";
    await pledges.arrived();
    const typed = Object.entries(inputs).map(([name, input]) => [name, input.disabled ? "" : input.value]);
    const { result } = (await ask({ kind: "quote", ...Object.fromEntries(typed), pledges: pledges.id(), product: chosenProduct() })) ?? {};
    if (!result) return;
    answered = Boolean(result.summary);
    if (answered) fill(answer, figures(result));
    else offer(result.products).focus();
    keep();
  }

  const fields = el(
    ".figures",
    field("Retail price", inputs.price, "What a buyer pays, such as $15."),
    field("One-off cost", inputs.setup, "Layout, art or set-up."),
    field("Cost a deck", inputs.deck_cost, "Give this, a cost a card, or both."),
    field("Batch size", inputs.batch, "If decks come in fives or tens."),
    field("Cost a card", inputs.card_cost),
    field("Cards in a deck", inputs.cards),
    field("Copies sold", inputs.copies, "Optional, to see the profit."),
    pledges.element,
  );
  const element = form(workOut, [fields, product], el("button.button.primary", "Work it out"));
  const problem = element.querySelector(":scope > .problem");
  const section = el("section.quote.paper.panel.stack", { "aria-label": "Quote" }, el("h2", "Does a small run pay?"), el(".quoting", element, answer));
  const workOutAgain = () => workOut().catch((error) => (problem.textContent = error.message));

  /** Follows the deck on show, until the user types a number of their own. */
  function suggestCards(cards) {
    if (![suggested, ""].includes(inputs.cards.value) || inputs.cards.value === String(cards)) return;
    inputs.cards.value = suggested = String(cards);
    if (answered) workOutAgain();
  }

  for (const [name, input] of Object.entries(inputs)) input.value = last.typed?.[name] ?? "";
  inputs.copies.disabled = Boolean(pledges.file());
  offer(pledges.file() ? products : [], last.product);
  fill(answer, blank);
  element.addEventListener("input", forget);
  acceptDrops(section, pledges.take);
  if (answered) workOutAgain();
  return { element: section, suggestCards };
}

function figures({ currency, summary, margin, margin_percent, deck_cost, break_even, order, pledges, warnings }) {
  function money(amount) {
    const [, minus, units, rest] = amount.match(/^(-?)(\d+)(.*)$/);
    const digits = BigInt(units).toLocaleString("en") + rest;
    return `${minus && "−"}${/^\p{L}+$/u.test(currency) ? `${digits} ${currency}` : currency + digits}`;
  }

  const loss = (amount) => (amount.startsWith("-") ? ".loss" : "");
  const tile = (label, value, note, kind = "") => el(`div${kind}`, el("dt", label), el("dd", el("b", value), el("small", note)));
  const cell = (words) => el("th", { scope: "col" }, words);
  const line = (row) => el("tr", el("td", row.name), el("td", row.copies), el("td", row.total), el("td", row.batches), el(`td${loss(row.profit)}`, money(row.profit)));
  return [
    el("p.verdict", summary[0]),
    summary.slice(1).map((sentence) => el("p", sentence)),
    el(
      "dl.tiles",
      tile("Margin a deck", money(margin), `${String(margin_percent).replace("-", "−")}%, on a cost of ${money(deck_cost)}`, loss(margin)),
      tile("Break even", break_even?.toLocaleString("en") ?? "Never", break_even && "copies sold"),
      order && tile("Profit", money(order.profit), `${counted(order.printed, "deck")} printed, ${order.spare} spare`, loss(order.profit)),
    ),
    notices(warnings),
    pledges && el(".ledger", scrolling("Pledges", el("thead", el("tr", ["Pledge", "Copies", "So far", "Batches", "Profit"].map(cell))), el("tbody", pledges.rows.map(line)))),
  ];
}
