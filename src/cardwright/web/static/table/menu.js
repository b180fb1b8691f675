// The table's menu: pace, sound, who is here, and the host's controls.

import { openDialog } from "../dialog.js";
import { button, el, fill, keepingFocus, whenChanged } from "../dom.js";
import { recall, remember } from "../preferences.js";
import { field, segments, select } from "../setup.js";
import { capital, plural } from "../words.js";
import { chime } from "./attention.js";
import { handOn, rescueButton } from "./hosting.js";
import { describeSitter, rosterLine } from "./roster.js";
import { seatingWords } from "./seating.js";

export const PACES = ["slow", "normal", "fast", "instant"];
const CLOCKS = [0, 15, 30, 60, 120, 300];

const clockWords = (seconds) => (!seconds ? "Off" : seconds % 60 ? plural(seconds, "second") : plural(seconds / 60, "minute"));

export function setPace(send, pace) {
  remember("pace", pace);
  send({ type: "pace", pace });
}

/** Returns a function to call with the table, and the visitor's part in it, whenever they change. */
export function openMenu(table, you, send) {
  const roster = el("ul.roster");
  const seated = you.seat >= 0;
  const member = seated || you.host;
  const playing = table.status === "playing";
  const ruled = !table.free;

  function seatLine(sitter, seat) {
    // The second half of a double click would land on the button that undoes the first.
    const act = (words, key, press) =>
      button(".small", ({ detail }) => detail > 1 || press(), { "data-key": `${key} ${seat}`, "aria-label": `${words}: ${sitter.name}` }, words);
    const tell = (type, more) => () => send({ type, seat, ...more });
    const mine = seat === you.seat;
    const controls = [
      ruled && playing && you.host && !sitter.by_bot && act("Hand to a bot", "bot", tell("hand_to_bot")),
      ruled && playing && (you.host || mine) && sitter.person && sitter.by_bot && act(mine ? "Take back" : "Give back", "bot", tell("take_back")),
      playing && you.host && !mine && act("New link", "link", tell("reissue", { keep: true })),
      you.host && !mine && sitter.person && act("Make host", "host", () => handOn(send, sitter, seat)),
    ].filter(Boolean);
    return rosterLine("", seat, { ...sitter, by_bot: ruled && sitter.by_bot }, describeSitter(sitter, mine, table.free), controls.length > 0 && el(".cluster", controls));
  }

  const drawRoster = whenChanged((seats, spectators) =>
    keepingFocus(() => fill(roster, seats.map(seatLine), spectators > 0 && el("li.free.quiet", `${plural(spectators, "visitor")} watching`))),
  );

  function setSound({ target }) {
    remember("sound", target.checked);
    chime();
  }

  // A setting that did not reach the server goes back to what the server has.
  const set = async (message) => (await send(message)) || draw();
  const clocks = [...new Set([...CLOCKS, table.clock])].sort((a, b) => a - b).map((seconds) => [seconds, clockWords(seconds)]);
  const clock = select(clocks, table.clock, { onchange: () => set({ type: "clock", seconds: Number(clock.value) }) });
  const paces = segments("Pace of the bots", PACES.map((pace) => [pace, capital(pace)]), table.pace, (pace) => setPace(set, pace));
  const name = el("input", { value: table.seats[you.seat]?.name, required: true, maxLength: 24 });

  function rename(event) {
    event.preventDefault();
    remember("name", name.value);
    send({ type: "sit", name: name.value });
  }

  function draw() {
    drawRoster(table.seats, table.spectators);
    clock.value = table.clock;
    paces.elements[PACES.indexOf(table.pace)].checked = true;
  }

  draw();
  const dialog = openDialog(
    ".menu",
    "This table",
    ruled && member && paces,
    ruled && seated && field("Sound on your turn", el("input", { type: "checkbox", checked: recall("sound", false), onchange: setSound }), "", ".inline"),
    ruled && you.host && playing && field("Turn clock", clock, "A bot moves for anyone who runs out of time.", ".inline"),
    roster,
    table.seating && table.players > 1 && el("p.quiet", seatingWords(table, you)),
    seated && el("form.one-line", { onsubmit: rename }, field("Your name", name), el("button.button", "Rename")),
    el(
      ".cluster",
      member && button("", () => send({ type: "invite" }), ruled || !playing ? "Invite a spectator" : "Invite a friend"),
      seated && playing && button("", () => send({ type: "move_seat" }), "Move to another device"),
      member && table.status === "finished" && !table.rematch && button("", () => send({ type: "rematch" }), "Call a rematch"),
      !you.host && rescueButton(table.id),
    ),
  );

  return (latest, youNow) => {
    if (youNow.host !== you.host || latest.rematch !== table.rematch) dialog.close();
    table = latest;
    draw();
  };
}
