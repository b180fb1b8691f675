// Before the game: who has sat down, the invitation, and the host's set-up.

import { api } from "../connection.js";
import { openDialog, toast } from "../dialog.js";
import { button, el, fill, keepingFocus, whenChanged } from "../dom.js";
import { recall, remember } from "../preferences.js";
import { field, form, FREE_TABLE, inLabels, select, setupFields } from "../setup.js";
import { plural } from "../words.js";
import { optionTags } from "./frame.js";
import { handOn, rescueButton } from "./hosting.js";
import { linkPanel } from "./link.js";
import { describeSitter, rosterLine } from "./roster.js";

/** `send` shows why the server refuses a message. `request` leaves that to its caller. */
export function lobbyView(send, request) {
  let table;
  const roster = el("ul.roster");
  const name = el("input", { value: recall("name", ""), required: true, maxLength: 24, autocomplete: "nickname" });
  const sit = el("button.button");
  const sitting = el("form.one-line", { onsubmit: takeSeat }, field("Your name", name), sit);
  const starting = el(".stack");
  const link = el(".stack");
  const invitation = el("section.paper.panel.stack", el("h2", "Invite your friends"), el("p", "Send the link, or let them scan the code. Nobody needs an account."), link);
  const rules = el("section.paper.panel.stack");
  const players = el("section.paper.panel.stack", el("h2", "Who is playing"), sitting, roster, starting);
  const element = el(".lobby", players, el(".stack", invitation, rules));
  let first;

  function takeSeat(event) {
    event.preventDefault();
    remember("name", name.value);
    send({ type: "sit", name: name.value });
  }

  function seatLine(sitter, seat, you) {
    if (!sitter.person) return rosterLine(".free", seat, { name: "Free seat", by_bot: !table.free }, table.free ? "It stays open for anyone who comes late." : `If nobody takes it, a bot will: ${sitter.bot}`);
    const act = (words, press) => button(".small", ({ detail }) => detail > 1 || press(), { "data-key": `${words} ${seat}`, "aria-label": `${words}: ${sitter.name}` }, words);
    const mine = seat === you.seat;
    const hosts = you.host && el(".cluster", act("Make host", () => handOn(send, sitter, seat)), act("Remove", () => send({ type: "reissue", seat })));
    return rosterLine("", seat, sitter, describeSitter(sitter, mine), mine ? act("Stand up", () => send({ type: "stand" })) : hosts);
  }

  // A person is known by `who`, so the answer follows them if they change seats or names.
  const answers = () => table.seats.map(({ person, who, name }, seat) => (person ? [`person ${who || -seat}`, name] : [`seat ${seat}`, `The bot in seat ${seat + 1}`]));

  const drawStart = whenChanged((isHost, isSeated, question, choices) => {
    const waiting = isSeated ? "You have a seat. The host will start the game." : "Without a seat, you will watch when the game starts.";
    if (!isHost) return fill(starting, el("p.quiet", waiting), rescueButton(table.id));
    first = question && select(choices, first?.value, { "data-key": "first" });
    const start = () => send({ type: "start", first: first ? first.selectedIndex : undefined });
    fill(starting, first && field(question, first, "That player goes first."), button(".primary", start, { "data-key": "start" }, "Start the game"));
  });

  const drawRules = whenChanged((options, warnings, isHost) => {
    fill(
      rules,
      el("h2", "The set-up"),
      table.free && el("p", FREE_TABLE),
      el(".cluster", optionTags(options)),
      warnings.map((warning) => el("p.advice", inLabels(warning, Object.keys(options)))),
      isHost && button("", changeSetUp, { "data-key": "set-up" }, table.free ? "Change seats and options" : "Change seats, bots and options"),
    );
  });

  async function changeSetUp() {
    const { games } = await api("games").catch((error) => (toast(error.message), { games: [] }));
    const game = games.find(({ id }) => id === table.game);
    if (!game) return toast("This table's set-up cannot be changed.");
    const fields = setupFields(game, { ...table, bots: table.seats.map(({ bot }) => bot), isTaken: (seat) => table.seats[seat]?.person });
    const save = async () => {
      await request({ type: "set_up", ...fields.read() });
      dialog.close();
    };
    const content = form(save, [fields.basics, fields.extras], [fields.warnings, el("button.button.primary", "Save")], fields.reword);
    const dialog = openDialog("", "The set-up", content);
  }

  function draw(latest, you, reconnected) {
    table = latest;
    const seated = you.seat >= 0;
    if (seated && document.activeElement !== name && !name.value) name.value = table.seats[you.seat].name;
    sitting.hidden = !seated && !you.may_sit;
    sit.textContent = seated ? "Rename" : "Sit down";
    sit.classList.toggle("primary", !seated);
    invitation.hidden = !seated && !you.host;
    keepingFocus(() => {
      const watchers = table.spectators > 0 && el("li.free.quiet", `${plural(table.spectators, "visitor")} watching`);
      fill(roster, table.seats.map((sitter, seat) => seatLine(sitter, seat, you)), watchers);
      drawStart(you.host, seated, table.who_starts, answers());
      drawRules(table.options, table.warnings, you.host && !table.inherited);
    });
    // A server that was restarted may have another address.
    if (!invitation.hidden && (reconnected || !link.firstChild)) send({ type: "invite" });
  }

  return { element, draw, showLink: (message) => fill(link, linkPanel(message)) };
}
