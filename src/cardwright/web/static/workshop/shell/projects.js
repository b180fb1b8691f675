// The list of projects, and the ways to start one.

import { cardBack, cardFace } from "../../card.js";
import { api } from "../../connection.js";
import { askFirst, openDialog, toast } from "../../dialog.js";
import { button, el, fill, icon } from "../../dom.js";
import { field, form, select } from "../../setup.js";
import { ago } from "../../words.js";
import { acceptDrops } from "../files.js";
import { SHEETS } from "../parts.js";
import { replaceKey } from "./key.js";
import { openMenu } from "./menu.js";
import { addressOf, startProject, titleFrom } from "./starting.js";

const FILES = `${SHEETS},.zip,.cardwright`;

export async function showProjects(header, main) {
  const [mine, deleted] = [el("section.stack"), el("details.deleted", { open: location.search === "?deleted" })];
  let shelf = api("games");

  async function list() {
    const found = await api("projects");
    mine.hidden = !found.projects.length;
    fill(mine, el("h2", "Your projects"), el("ul.projects", found.projects.map((project) => tile(project, shelf, list))));
    deleted.hidden = !found.deleted.length;
    fill(deleted, el("summary", "Deleted projects"), el("ul", found.deleted.map((project) => deletedLine(project, relist))));
  }

  const relist = () => ((shelf = api("games")), list());
  await list();
  header.append(el("nav", { "aria-label": "Elsewhere" }, el("a.button.plain", { href: "./" }, "Play a game")));
  main.className = "page workshop";
  fill(
    main,
    el(".opening", el("h1", "The Workshop"), el("p", "Change a card, play it, test it, and print what changed.")),
    mine,
    el("section.stack", el("h2", "Start a game"), ways(main, () => shelf)),
    deleted,
    el("p.quiet.key-note", "Only a browser with the host's key gets in here. ", button(".link", replaceKey, "Replace the key")),
  );
}

function tile(project, shelf, list) {
  const fan = el(".project-fan", { "aria-hidden": true });
  shelf.then(({ games }) => {
    const game = games.find(({ id }) => id === project.id);
    if (game) fill(fan, [cardBack(game.back), ...game.samples.slice(0, 2).map(cardFace)].map((card) => el("span", card)));
  }, () => {}); // the pictures are only a help
  const more = button(".plain", () => openMenu(project, async () => {}, list), { "aria-label": `Rename, copy, export or delete ${project.title}` }, icon("glyphs/menu"));
  return el("li.paper", el("a", { href: addressOf(project.id) }, fan, el("h3", project.title), el("small.quiet", `Saved ${ago(project.saved)}`)), more);
}

function deletedLine({ id, title, deleted }, list) {
  const act = (method) => api(`deleted-projects/${id}`, method === "POST" ? {} : undefined, method).then(list, (error) => toast(error.message));
  const destroy = () => askFirst(`Delete ${title} for good?`, "Its folder and all its versions will be gone. This cannot be undone.", "Delete for good", () => act("DELETE"));
  return el(
    "li.bar",
    el("span", el("b", title), el("span.quiet", ` · deleted ${ago(deleted)}`)),
    button(".small", () => act("POST"), { "aria-label": `Bring back ${title}` }, "Bring back"),
    button(".small.plain", destroy, { "aria-label": `Delete ${title} for good` }, "Delete for good"),
  );
}

function ways(dropZone, shelf) {
  const input = el("input", { type: "file", accept: FILES, hidden: true, onchange: () => fromFile(input.files[0]) });
  const way = (picture, name, help, onclick) => el("button.way.paper", { type: "button", onclick }, icon(picture), el("b", name), el("span.quiet", help));

  function fromFile(file) {
    input.value = "";
    if (!file) return;
    if (!file.name.toLowerCase().endsWith(".cardwright")) return ask(`Start from ${file.name}`, titleFrom(file), [], () => ({ file }));
    startProject({ file }).catch((error) => openDialog("", `Could not open ${file.name}`, el("p.problem", error.message)));
  }

  async function fromShelf() {
    const { games } = await shelf();
    const summary = el("small");
    const game = select(games.map(({ id, title, kind }) => [id, kind ? `${title} (${kind.toLowerCase()})` : title]), "eights", { onchange: describe });
    function describe() {
      summary.textContent = games.find(({ id }) => id === game.value).summary;
    }
    describe();
    ask("Start from a game on the shelf", "", el("label.field", el("span", "The game to change"), game, summary), () => ({ game: game.value }));
  }

  function fromLink() {
    const link = el("input", { type: "url", required: true });
    ask("Start from Google Sheets", "", field("Link", link, "In Google Sheets, choose File, Share, Publish to web, and copy the link."), () => ({ link: link.value }));
  }

  acceptDrops(dropZone, ([file]) => fromFile(file));
  return el(
    ".ways",
    way("spark", "From an idea", "Type the cards here. Play at once, and add rules when you are ready.", () => ask("Start from an idea", "", [], () => ({}))),
    way("card", "From a file", "A spreadsheet, a zip with art, or a pack. You can drop it on this page.", () => input.click()),
    way("turn", "From Google Sheets", "A published sheet, which you can refresh as it changes.", fromLink),
    way("book", "From a shelf game", "Take one that works, and make it your own.", () => fromShelf().catch((error) => toast(error.message))),
    input,
  );
}

function ask(heading, suggested, fields, source) {
  const title = el("input", { value: suggested, required: true, maxLength: 200, autocomplete: "off" });
  const start = el("button.button.primary", "Start");

  async function submit() {
    start.textContent = "Starting…";
    await startProject({ title: title.value, ...source() }).finally(() => (start.textContent = "Start"));
  }

  openDialog("", heading, form(submit, [field("Title", title, "You can change it later."), fields], start));
  title.focus();
}
