// How the first player was chosen: the roll for the deal, or the host's answer to the game's question.

import { button, el } from "../dom.js";
import { die } from "./dice.js";
import { rosterLine } from "./roster.js";

const SHOWN_MS = 3200;

export function seatingWords({ seating, seats }, you) {
  const first = seats[seating.first].name + (seating.first === you.seat ? " (you)" : "");
  if (!seating.rounds) return `${seating.question} ${first}.`;
  const dealer = seating.dealer === you.seat ? "You rolled highest and deal" : `${seats[seating.dealer].name} rolled highest and deals`;
  return `${dealer}, so ${seating.first === you.seat ? "you play" : `${first} plays`} first.`;
}

export function seatingRolls({ seating, seats }) {
  const rolls = seats.map((_, seat) => seating.rounds.flatMap((round) => round.filter((roll) => roll.seat === seat)));
  const line = (own, seat) => {
    const ties = own.slice(0, -1).map(({ dice }) => dice[0] + dice[1]);
    const dice = own.at(-1).dice.map((pips) => die(pips));
    for (const cube of dice) cube.style.setProperty("--order", seat);
    const note = [ties.length > 0 && `tied on ${ties.join(", then ")}`, seat === seating.dealer && "deals"].filter(Boolean).join(" · ");
    return rosterLine(seat === seating.dealer ? ".best" : "", seat, seats[seat], note, dice);
  };
  return el("ul.roster", rolls.map(line));
}

/** Shows the roll over the table for a moment. The promise is kept when it has gone. */
export function showRoll(table, parent) {
  return new Promise((resolve) => {
    const leave = () => {
      panel.remove();
      resolve();
    };
    const panel = el(".seating.paper.panel.stack", el("h2", "Rolling for the deal"), seatingRolls(table), button(".small", leave, "Deal"));
    parent.append(panel);
    setTimeout(leave, SHOWN_MS);
  });
}
