// The visitor's own games, unfinished and finished.

import { api } from "../connection.js";
import { openDialog } from "../dialog.js";
import { button, el, fill, icon } from "../dom.js";
import { form } from "../setup.js";
import { ago, listed } from "../words.js";

const FINISHED_SHOWN = 6;

export async function showTables() {
  const { tables, host } = await api("tables");
  const finished = tables.filter(({ status }) => status === "finished");
  list("#unfinished", tables.filter((table) => !finished.includes(table)).map(line));
  const more = el("li.more", button(".plain", () => list("#finished", finished.map(line)), `Show all ${finished.length}`));
  list("#finished", [...finished.slice(0, FINISHED_SHOWN).map(line), ...(finished.length > FINISHED_SHOWN ? [more] : [])]);
  if (host) list("#others", (await api("other-tables")).tables.filter(({ status }) => status !== "finished").map(line));
}

function list(selector, lines) {
  const section = document.querySelector(selector);
  section.hidden = !lines.length;
  fill(section.querySelector("ul"), lines);
}

function line(table) {
  const states = { lobby: "Not started", playing: table.free ? "Free table" : table.your_move ? "Your move" : `Turn ${table.turn}`, finished: "Replay", stopped: "Stopped" };
  const link = el(
    "a",
    { href: `${table.status === "finished" ? "replay" : "table"}?id=${table.id}` },
    el("b", table.title),
    el(table.your_move ? "span.tag.calling" : "span.tag", states[table.status]),
    el("small", `${ago(table.updated)} · ${listed(table.names)}`),
  );
  const remove = button(".plain", () => confirmRemoval(table), { "aria-label": `Delete this game of ${table.title}` }, icon("glyphs/close"));
  return el("li", link, table.host && remove);
}

function confirmRemoval({ id, title }) {
  async function remove() {
    await api(`tables/${id}`, undefined, "DELETE");
    dialog.close();
    await showTables();
  }

  const buttons = [el("button.button.primary", "Delete it"), button("", () => dialog.close(), "Keep it")];
  const dialog = openDialog("", `Delete this game of ${title}?`, form(remove, el("p", "It will be gone for everyone who played in it."), buttons));
}
