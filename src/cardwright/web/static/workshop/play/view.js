// Play: a real table for the game as it stands, in one press.

import { cardBack, cardFace } from "../../card.js";
import { api } from "../../connection.js";
import { button, el, fill, icon } from "../../dom.js";
import { recall, remember } from "../../preferences.js";
import { field, form, setupFields } from "../../setup.js";
import { ago, listed } from "../../words.js";

const TABLES_SHOWN = 8;

export function mount(root, project) {
  const start = el(".paper.panel.stack.start");
  const tables = el("section.stack.games-played", { hidden: true });
  let [isShown, asked, fields] = [false, 0, null];

  async function current() {
    await project.saved();
    return project.api("game", {});
  }

  async function look() {
    const mine = ++asked;
    try {
      const game = await current();
      if (mine !== asked) return;
      offer(game);
      await listTables(game.id);
    } catch (error) {
      if (mine === asked) refuse(error);
    }
    start.ariaBusy = null;
  }

  function offer(game) {
    const before = fields?.read();
    const fits = before?.players >= game.min_players && before.players <= game.max_players;
    fields = setupFields(game, { isTaken: (seat) => seat === 0, ...(fits && { players: before.players }) });
    const name = el("input", { value: recall("name", ""), maxLength: 24, autocomplete: "nickname", placeholder: "Optional" });
    const withFriends = game.max_players > 1 && el("button.button", "Play with friends");
    const alone = el("button.button.primary", icon("glyphs/play"), game.free || game.max_players === 1 ? "Play now" : "Play with bots");

    async function deal(pressed) {
      remember("name", name.value);
      const tab = open(); // now, while the press still counts as the reason for it
      try {
        const how = { name: name.value.trim() || undefined, lobby: pressed === withFriends, pace: recall("pace", "normal") };
        const { id } = await api("tables", { game: (await current()).id, ...fields.read(), ...how });
        (tab ?? window).location.assign(new URL(`table?id=${id}`, location.href));
      } catch (error) {
        tab?.close();
        throw error;
      }
      await listTables(game.id);
    }

    const cards = [cardBack(game.back), ...game.samples.slice(0, 3).map(cardFace)];
    const choices = el("details", el("summary", game.free ? "Seats and your name" : "Seats, bots and options"), el(".stack", field("Your name", name), fields.basics, fields.extras));
    const dealing = form(deal, [], [alone, withFriends], fields.reword);
    dealing.append(fields.warnings, choices);
    fill(
      start,
      el(".fan", { "aria-hidden": true }, cards.map((card, place) => el("span", { "--place": place - (cards.length - 1) / 2 }, card))),
      el("h2", game.free ? "A free table" : `Play ${game.title}`),
      game.free
        ? el("p", "The rules do not say what a turn is yet, so anyone may draw, deal, flip and move cards at any time. ", button(".link", () => project.go("rules"), "Add rules"), " when you are ready, and bots can play too.")
        : el("p", game.summary),
      dealing,
      el("p.quiet", "The table opens in a tab of its own. It keeps the cards that it began with, so deal again after a change."),
    );
  }

  function refuse(error) {
    const views = project.about.sheet || project.about.based_on ? ["rules", "cards"] : ["cards"];
    const mend = views.map((view, place) => button(place ? "" : ".primary", () => project.go(view), `Go to the ${view}`));
    fill(start, el("h2", "It cannot be played yet"), el("p.notice.bad", { role: "alert" }, error.message), el(".cluster", mend));
  }

  async function listTables(game) {
    const own = (await api("tables")).tables.filter((table) => table.game === game).slice(0, TABLES_SHOWN);
    tables.hidden = !own.length;
    fill(tables, el("h2", "Games you have played"), el("ul", own.map(tableLine)));
  }

  fill(root, start, tables);
  project.addEventListener("change", () => isShown && look());
  return {
    show() {
      isShown = start.ariaBusy = true;
      fill(start, el("p.quiet", "Opening the box…")); // what it showed last may no longer be true
      look();
    },
    hide: () => (isShown = false),
  };
}

function tableLine({ id, status, names, updated }) {
  const isOver = status === "finished";
  const link = { href: `${isOver ? "replay" : "table"}?id=${id}`, target: "_blank" };
  return el("li", el("a", link, el("b", isOver ? "Replay" : "Carry on"), el("span.quiet", `${ago(updated)} · ${listed(names.filter(Boolean))}`)));
}
