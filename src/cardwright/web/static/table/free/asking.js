// The small forms for actions that need more than a press.

import { openDialog } from "../../dialog.js";
import { button, el } from "../../dom.js";
import { recall, remember } from "../../preferences.js";
import { field, form, select } from "../../setup.js";
import { plural } from "../../words.js";
import { showKnown } from "./search.js";
import { cardsOf, countOf, isStack, pileName } from "./selection.js";

const LARGEST = 1e9;
const DICE = [2, 4, 6, 8, 10, 12, 20, 100];

const number = (value, min = -LARGEST, max = LARGEST) => el("input", { type: "number", value, min, max, required: true, inputMode: min < 0 ? null : "numeric" });
const text = (value = "", maxLength = 30) => el("input", { value, maxLength, required: true, autocomplete: "off" });
const tick = (checked) => el("input", { type: "checkbox", checked });
const inline = (label, input) => field(label, input, "", ".inline");

/** The dialog closes first, so that the focus is back on the table when `act` moves it on. */
function ask(title, fields, yes, act, ...more) {
  const submit = (pressed) => {
    dialog.close();
    act(pressed);
  };
  const dialog = openDialog(".free-ask", title, form(submit, fields, [el("button.button.primary", yes), more]));
  const first = dialog.querySelector("input, select");
  first?.focus();
  first?.select?.();
  return dialog;
}

function seatTicks(scene, legend, isTicked) {
  const ticks = scene.sitters.map((sitter, seat) => tick(isTicked(sitter, seat)));
  const lines = ticks.map((input, seat) => el("label", input, scene.sitters[seat].name + (scene.sitters[seat].person ? "" : " (empty)")));
  return { element: el("fieldset", el("legend", legend), el(".free-ticks", lines)), ticks, read: () => [...ticks.keys()].filter((seat) => ticks[seat].checked) };
}

const pileChoices = (scene, test) => scene.picture.free.piles.filter(test).map((pile) => [pile.id, pileName(scene, pile)]);

export function askName(send) {
  const name = text(recall("name", ""), 24);
  ask("Take a seat", field("Your name", name), "Sit down", () => {
    remember("name", name.value);
    send({ type: "sit", name: name.value });
  });
}

export function askDeal(scene, pile) {
  const each = number(Math.min(recall("deal", 5), pile.count), 1, pile.count);
  const seats = seatTicks(scene, "To", ({ person }) => person);
  seats.element.onchange = () => seats.ticks[0].setCustomValidity(seats.read().length ? "" : "Tick at least one seat.");
  const deal = ({ value }) => {
    if (!value) remember("deal", each.valueAsNumber);
    scene.act({ do: "deal", pile: pile.id, each: value ? pile.count : each.valueAsNumber, seats: seats.read() });
  };
  ask(`Deal from ${pileName(scene, pile)}`, [inline("Cards each", each), seats.element], "Deal", deal, el("button.button", { value: "all" }, "Deal them all"));
}

export function askMove(scene, pile, picked) {
  const to = select([...pileChoices(scene, (each) => each !== pile || isStack(pile)), ["", "A new pile in the middle"]], pile === scene.hand ? "" : scene.hand.id);
  const count = isStack(pile) && number(countOf(pile, picked), 1, pile.count);
  const side = select([["", "As usual there"], ["up", "Face up"], ["down", "Face down"]], "");
  const under = tick(false);
  const move = () => {
    const what = count && count.valueAsNumber !== countOf(pile, picked) ? { pile: pile.id, top: count.valueAsNumber } : picked;
    scene.act({ do: "move", ...what, to: to.value ? Number(to.value) : null, up: side.value ? side.value === "up" : null, under: under.checked });
  };
  const title = count ? `Move from ${pileName(scene, pile)}` : `Move ${plural(countOf(pile, picked), "card")}`;
  ask(title, [field("To", to), count && inline("Cards from the top", count), inline("Lying", side), inline("At the bottom", under)], "Move", move);
}

export function askShuffleInto(scene, pile) {
  const isFit = (each) => each !== pile && !each.hand && !each.closed && !each.spread;
  const { back } = pile.cards.at(-1);
  const decks = scene.picture.free.piles.filter((each) => isFit(each) && !each.up && each.name);
  const likely = decks.find(({ owner }) => owner !== null && owner === pile.owner) ?? decks.find(({ name }) => name === back) ?? decks[0];
  const into = select([...pileChoices(scene, isFit), [pile.id, "Itself"]], likely?.id);
  ask(`Shuffle ${pileName(scene, pile)}`, field("Into", into), "Shuffle", () => scene.act({ do: "shuffle", pile: pile.id, into: Number(into.value) }));
}

export function askLook(scene, pile) {
  const count = number(1, 1, pile.count);
  ask(`Look at ${pileName(scene, pile)}`, [inline("Cards from the top", count), el("p.quiet", "Everyone is told that you looked.")], "Look", () => {
    scene.act({ do: "look", pile: pile.id, top: count.valueAsNumber });
    showKnown(scene, pile.id);
  });
}

export function askShow(scene, pile, picked) {
  const others = scene.sitters.map(({ name }, seat) => [seat, name]).filter(([seat]) => seat !== scene.seat);
  const to = select([["", "Everyone"], ...others], "");
  ask(`Show ${plural(countOf(pile, picked), "card")}`, field("To", to), "Show", () => scene.act({ do: "show", ...picked, seat: to.value ? Number(to.value) : null }));
}

export function askMark(scene, pile, picked) {
  const marks = cardsOf(pile, picked).at(-1).marks ?? {};
  const name = text(Object.keys(marks)[0] ?? recall("mark", "Damage"));
  const count = number(1, 1);
  const mark = ({ value }) => {
    remember("mark", name.value);
    scene.act({ do: "mark", ...picked, name: name.value, add: count.valueAsNumber * (value ? -1 : 1) });
  };
  ask("Counters on a card", [field("Called", name), inline("How many", count)], "Put on", mark, el("button.button", { value: "off" }, "Take off"));
}

export function askPile(scene) {
  const name = text();
  const where = select([["", "In the middle"], ...scene.sitters.map((sitter, seat) => [seat, `In front of ${seat === scene.seat ? "you" : sitter.name}`])], "");
  const how = select([["up", "Stacked, face up"], ["down", "Stacked, face down"], ["row", "In a row"]], "up");
  const add = () => scene.act({ do: "add_pile", name: name.value, owner: where.value ? Number(where.value) : null, spread: how.value === "row", up: how.value !== "down" });
  const tip = el("p.quiet", "For a pile with no name, just drag a card onto the felt.");
  ask("Add a pile", [field("Called", name), inline("Where", where), inline("Its cards lie", how), tip], "Add", add);
}

export function askPileName(scene, pile) {
  const name = text(pile.name);
  ask("Name this pile", field("Called", name), "Name it", () => scene.act({ do: "arrange", pile: pile.id, name: name.value }));
}

export function askCounter(scene) {
  const name = text(scene.picture.free.counters.length ? "" : "Points");
  const whose = select([["each", "Each player"], ["table", "The table"], ["mine", "Only you"]], "each");
  const start = number(0);
  const add = () => scene.act({ do: "add_counter", name: name.value, whose: whose.value, start: start.valueAsNumber });
  ask("Add a counter", [field("Called", name), inline("For", whose), inline("Starting at", start)], "Add", add);
}

export function askCount(scene, { id, name, value, words }) {
  const input = words ? select(["none", ...words].map((word, at) => [at, word]), value) : number(value);
  const remove = button("", () => (dialog.close(), scene.act({ do: "remove_counter", counter: id })), "Take it away");
  const dialog = ask(name, inline("Value", input), "Set", () => scene.act({ do: "count", counter: id, set: Number(input.value) }), remove);
}

export function askRoll(scene) {
  const last = recall("dice", { dice: 1, sides: 6 });
  const dice = number(last.dice, 1, 20);
  const sides = select(DICE.map((each) => [each, each === 2 ? "Coins" : `${each} sides`]), last.sides);
  const dialog = ask("Roll dice", [inline("How many", dice), inline("Kind", sides)], "Roll", () => {
    const thrown = { dice: dice.valueAsNumber, sides: Number(sides.value) };
    remember("dice", thrown);
    scene.act({ do: "roll", ...thrown });
  });
  dialog.querySelector(".primary").focus();
}

export function askEnd(scene) {
  const winners = seatTicks(scene, "Who won, if anyone?", () => false);
  const warning = el("p", "It ends for everyone, and cannot be undone. Its replay then shows every card.");
  ask("End the game?", [warning, winners.element], "End the game", () => scene.act({ do: "end", winners: winners.read() }));
}
