// Going to a table, and starting one part-way through a recorded game.

import { api } from "./connection.js";
import { openDialog } from "./dialog.js";
import { el } from "./dom.js";
import { recall } from "./preferences.js";
import { field, form, select } from "./setup.js";

export function goTo({ id, status }) {
  location.assign(`${status === "finished" ? "replay" : "table"}?id=${id}`);
}

let seat = 0;

/** The seat that taking over offers first. */
export function suggestSeat(likely) {
  seat = likely;
}

/** `source` is {table: id}. Play resumes at the start of `turn`. */
export function openTakeOver(source, names, turn, isFree = false) {
  const seats = select(names.map((name, place) => [place, name]), seat);
  const start = async () =>
    goTo(await api("tables", { ...source, turn, seat: Number(seats.value), name: recall("name", "") || undefined, pace: recall("pace", "normal") }));
  const explanation = el("p", `This starts a new game from here, ${isFree ? "with the cards as they lie and the other seats open." : "with bots in the other seats. What chance brings next will differ."}`);
  const fields = [explanation, field("Play as", seats)];
  openDialog("", isFree ? "Take over from here" : `Take over at turn ${turn}`, form(start, fields, el("button.button.primary", "Take over")));
}
