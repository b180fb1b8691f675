// The games on the shelf, and the dialog that starts one.

import { cardBack, cardFace } from "../card.js";
import { api } from "../connection.js";
import { openDialog, toast } from "../dialog.js";
import { button, el, icon } from "../dom.js";
import { recall, remember } from "../preferences.js";
import { openRules } from "../rules.js";
import { field, form, FREE_TABLE, setupFields } from "../setup.js";
import { goTo } from "../tables.js";
import { plural } from "../words.js";
import { forgetHouseRules, houseRulesSaver } from "./house-rules.js";

const FACES_SHOWN = 3;
const MOST_LARGE = 4;

/** In the order in which each group first comes up. */
export function shelfGroups(games, isHost, shelfChanged) {
  const groups = [...new Set(games.map(({ group }) => group))];
  return groups.map((name, place) => {
    const boxes = games.filter(({ group }) => group === name).map((game) => gameBox(game, isHost, shelfChanged));
    const large = place === 0 && boxes.length <= MOST_LARGE;
    return el(`section.group${large ? "" : ".compact"}`, el(large ? "h2.unseen" : "h2", name), el(".games", boxes));
  });
}

function gameBox(game, isHost, shelfChanged) {
  const { title, min_players: least, max_players: most } = game;
  const seats = `${least === most ? "" : `${least} to `}${plural(most, "player")}`;
  const showRules = () => api(`games/${encodeURIComponent(game.id)}/rules`).then(({ html }) => openRules(title, html), (error) => toast(error.message));
  const setUp = (withFriends) => openSetUp(game, withFriends, isHost && shelfChanged);
  return el(
    "article.game.paper",
    { "aria-label": title },
    fan(game),
    el(
      ".game-about",
      el(".game-title", el("h3", title), el(".game-tags", game.kind && el("span.tag", game.kind), game.free && el("span.tag", "Free table"), el("span.tag", icon("person"), ` ${seats}`))),
      el("p", game.summary || (game.free && "No rules yet: move the cards as you like.")),
      el(
        ".cluster",
        button(".primary", () => setUp(false), icon("glyphs/play"), "Play"),
        most > 1 && button("", () => setUp(true), "Play with friends"),
        button(".plain", showRules, "Rules"),
      ),
    ),
  );
}

function fan({ samples, back }) {
  const cards = [cardBack(back), ...samples.slice(0, FACES_SHOWN).map(cardFace)];
  const placed = cards.map((card, place) => el("span", { "--place": place - (cards.length - 1) / 2 }, card));
  return el(".game-fan", { "aria-hidden": true, "--glow": back.colours.main, "--cards": cards.length }, placed);
}

/** Only the host, who is given `reshelve`, can keep house rules. It shows the shelf afresh, and returns it. */
function openSetUp(game, withFriends, reshelve) {
  const watch = el("input", { type: "checkbox", onchange: () => fields.refresh() });
  const forget = reshelve && ((name) => forgetHouseRules(game, name, relist));
  const fields = setupFields(game, { isTaken: (seat) => seat === 0 && !watch.checked }, forget);

  async function relist() {
    game.house_rules = (await reshelve()).games.find(({ id }) => id === game.id)?.house_rules ?? [];
    fields.refresh();
  }

  const name = el("input", { value: recall("name", ""), maxLength: 24, required: withFriends, autocomplete: "nickname", placeholder: withFriends ? "" : "Optional" });
  const skip = el("input", { type: "number", min: 0, max: 999, value: 0, required: true });
  const opening = el(
    "details",
    el("summary", "Let the bots play"),
    el(
      ".stack",
      field("Skip the opening", skip, "Bots play this many turns for everyone, and then you take over.", ".inline"),
      field("Only watch", watch, "Take no seat yourself.", ".inline"),
    ),
  );

  async function start() {
    remember("name", name.value);
    const how = { name: name.value.trim() || undefined, lobby: withFriends, skip: skip.valueAsNumber, watch: watch.checked };
    goTo(await api("tables", { game: game.id, ...fields.read(), ...how, pace: recall("pace", "normal") }));
  }

  const go = el("button.button.primary.wide", withFriends || game.free ? "Open the table" : "Deal the cards");
  const sections = el("", fields.extras, !game.free && opening, reshelve && houseRulesSaver(game, fields, relist));
  const content = form(start, [game.free && el("p", FREE_TABLE), field("Your name", name), fields.basics, sections], [fields.warnings, go], fields.reword);
  openDialog(".set-up", withFriends ? `${game.title} with friends` : game.title, content);
  (withFriends && !name.value ? name : go).focus({ preventScroll: true });
}
