// The table's menu: pace, sound, who is here, and the host's controls.

import { openDialog } from "../dialog.js";
import { button, el, fill, keepingFocus, whenChanged } from "../dom.js";
import { recall, remember } from "../preferences.js";
import { field, segments, select } from "../setup.js";
import { capital, plural } from "../words.js";
import { chime } from "./attention.js";
import { describeSitter, rosterLine } from "./roster.js";
import { seatingWords } from "./seating.js";

export const PACES = ["slow", "normal", "fast", "instant"];
const CLOCKS = [0, 15, 30, 60, 120, 300];

const clockWords = (seconds) => (!seconds ? "Off" : seconds % 60 ? plural(seconds, "second") : plural(seconds / 60, "minute"));

export function setPace(send, pace) {
  remember("pace", pace);
  send({ type: "pace", pace });
}

/** Returns a function to call with the table whenever it changes. */
export function openMenu(table, you, send) {
  const roster = el("ul.roster");
  const seated = you.seat >= 0;
  const playing = table.status === "playing";

  function seatLine(sitter, seat) {
    const act = (words, type, key) =>
      button(".small", () => send({ type, seat }), { "data-key": `${key} ${seat}`, "aria-label": `${words}: ${sitter.name}` }, words);
    const mine = seat === you.seat;
    const controls = [
      you.host && sitter.person && !sitter.by_bot && act("Hand to a bot", "hand_to_bot", "bot"),
      (you.host || mine) && sitter.person && sitter.by_bot && act(mine ? "Take back" : "Give back", "take_back", "bot"),
      you.host && !mine && act("New link", "reissue", "link"),
    ];
    return rosterLine("", seat, sitter, describeSitter(sitter, mine), playing && controls);
  }

  const drawRoster = whenChanged((seats, spectators) =>
    keepingFocus(() => fill(roster, seats.map(seatLine), spectators > 0 && el("li.free.quiet", `${plural(spectators, "visitor")} watching`))),
  );

  function setSound({ target }) {
    remember("sound", target.checked);
    chime();
  }

  const clocks = [...new Set([...CLOCKS, table.clock])].sort((a, b) => a - b).map((seconds) => [seconds, clockWords(seconds)]);
  const clock = select(clocks, table.clock, { onchange: () => send({ type: "clock", seconds: Number(clock.value) }) });
  const name = el("input", { value: table.seats[you.seat]?.name, required: true, maxLength: 24 });

  function rename(event) {
    event.preventDefault();
    remember("name", name.value);
    send({ type: "sit", name: name.value });
  }

  drawRoster(table.seats, table.spectators);
  openDialog(
    ".menu",
    "This table",
    (seated || you.host) && segments("Pace of the bots", PACES.map((pace) => [pace, capital(pace)]), table.pace, (pace) => setPace(send, pace)),
    seated && field("Sound on your turn", el("input", { type: "checkbox", checked: recall("sound", false), onchange: setSound }), "", ".inline"),
    you.host && playing && field("Turn clock", clock, "A bot moves for anyone who runs out of time.", ".inline"),
    roster,
    table.seating && el("p.quiet", seatingWords(table, you)),
    seated && el("form.one-line", { onsubmit: rename }, field("Your name", name), el("button.button", "Rename")),
    el(
      ".cluster",
      (seated || you.host) && button("", () => send({ type: "invite" }), "Invite a spectator"),
      seated && playing && button("", () => send({ type: "move_seat" }), "Move to another device"),
    ),
  );
  return (latest) => drawRoster(latest.seats, latest.spectators);
}
