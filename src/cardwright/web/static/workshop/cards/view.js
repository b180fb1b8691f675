// The Cards view: the sheet as a grid, a gallery or counts, beside the card that the cursor is on.

import { toast } from "../../dialog.js";
import { button, el, fill, whenChanged } from "../../dom.js";
import { aftermath } from "./aftermath.js";
import { artTools } from "./art.js";
import { counts } from "./counts.js";
import { listenToDrops } from "./dropping.js";
import { Editor } from "./editor.js";
import { gallery } from "./gallery.js";
import { Grid } from "./grid.js";
import { importing } from "./importing.js";
import { listenToKeys } from "./keys.js";
import { markupTools } from "./markup.js";
import { gridMenus } from "./menus.js";
import { statusLine } from "./notes.js";
import { folded, glyph, oneAtATime } from "./parts.js";
import { listenToPointer } from "./pointer.js";
import { preview } from "./preview.js";
import { Reader } from "./reader.js";
import { bare } from "./roles.js";
import { Sheet } from "./sheet.js";
import { editingBar, topBar } from "./toolbar.js";

const FIRST_ROWS = [["Name", "Count", "Type", "Cost", "Text"]];

export function mount(root, project) {
  let [source, mode, isShown] = [{ overruled: "", link: "", name: "" }, "Grid", false];
  const sheet = new Sheet(project.cards);
  const reader = new Reader(sheet, project.api);
  const grid = new Grid(sheet, reader, project.fileUrl);
  const editor = new Editor(sheet, grid);

  /** While something overrules cards.csv, the grid shows the cards that the game really has, and is locked. */
  const findSource = oneAtATime(async () => {
    source = await project.api("cards/source").catch(() => source);
    sheet.borrow(source.overruled ? (source.rows ?? []) : null);
    draw();
  });

  const parts = { project, sheet, reader, grid, editor, goTo, edit, confirm, source: () => source };
  parts.imports = importing(project, () => findSource().then(edit));
  parts.art = artTools(project, sheet, reader);
  parts.markup = markupTools(sheet, editor, reader);
  parts.menus = gridMenus(parts);
  const panes = { Grid: { element: el(".grid-pane", editingBar(parts), grid.scroller), show: () => grid.scrollTo(sheet.cursor) }, Gallery: gallery(parts), Counts: counts(parts) };
  const bar = topBar({ ...parts, modes: Object.keys(panes), setMode });
  const card = preview(parts);
  const [offer, blank] = [el(".import-offer"), el(".paper.panel.stack.alone.no-cards", { hidden: true })];
  const desk = el(".desk", el(".paper.sheet-panel", bar.element, Object.values(panes).map((pane) => pane.element), statusLine(parts)), card.element);

  function setMode(name) {
    mode = name;
    draw();
    panes[name].show();
  }

  function edit() {
    setMode("Grid");
    grid.focus();
  }

  function goTo(place, x) {
    if (place >= 0) sheet.reveal(place, x ?? sheet.cursor.x);
    edit();
  }

  function confirm(note) {
    if (note.edit) reader.forget(note.edit);
    else sheet.confirmRoles(note.guessed);
    edit();
  }

  function startTyping() {
    sheet.replace(FIRST_ROWS);
    sheet.select({ y: 1, x: 0 });
    edit();
  }

  const showOffer = whenChanged((why) => fill(offer, why && el(".paper.cards-banner.advising", el("p", why), button(".primary", parts.imports.fromFolder, "Make them editable here"))));

  const showBlank = whenChanged((problem) =>
    fill(
      blank,
      el("h2", problem ? "The cards cannot be shown" : "No cards yet"),
      problem ? el("p.problem", problem) : el("p", "Type them in, or bring the spreadsheet that you already have. You can drop it anywhere on this page."),
      el(
        ".cluster",
        !problem && button(".primary", startTyping, "Start typing"),
        button("", () => parts.imports.open(source), glyph("import"), "Import a sheet"),
      ),
    ),
  );

  function draw() {
    const headerRow = reader.account?.header_row ?? 1;
    showOffer(source.overruled || (headerRow > 1 && `The header is in row ${headerRow}, and the grid needs it at the top.`));
    showBlank(project.cards.problem);
    desk.hidden = !sheet.width;
    blank.hidden = sheet.width > 0 || sheet.isLocked;
    for (const [name, { element }] of Object.entries(panes)) element.hidden = name !== mode;
    bar.update(mode);
  }

  async function seek({ card: wanted, row, column }) {
    if (wanted !== undefined) await reader.whenRead();
    const having = (nameOf) => sheet.rows.findIndex((each, place) => place && nameOf(each)?.toLowerCase() === wanted.toLowerCase());
    const place = wanted === undefined ? row - 1 : [(each) => reader.about(each).key, sheet.nameOf].map(having).find((found) => found > 0);
    if (!sheet.rows[place]) return toast(`There is no longer ${wanted === undefined ? `a row ${row}` : `a card called “${wanted}”`}.`);
    const x = typeof column === "string" ? sheet.header.findIndex((header) => folded(bare(header)) === folded(column)) : (column ?? -1);
    goTo(place, Math.max(0, x));
  }

  const mayBeOverruled = () => project.about.sheet !== "cards.csv" || project.about.files.includes("pack.toml");

  function catchUp() {
    if (!isShown) return;
    reader.refresh();
    if (source.overruled || mayBeOverruled()) findSource();
  }

  listenToKeys(parts);
  listenToPointer(parts);
  listenToDrops(root, { ...parts, previewed: card.line });
  sheet.addEventListener("change", draw);
  sheet.addEventListener("change", () => isShown && reader.refresh());
  reader.addEventListener("account", draw);
  project.addEventListener("change", catchUp);
  fill(root, offer, parts.imports.outcome, aftermath(parts), desk, blank);

  return {
    async show(target) {
      isShown = true;
      const sourced = findSource();
      if (mayBeOverruled()) await sourced;
      reader.refresh();
      setMode(mode);
      if (target?.file) parts.imports.fromFile(target.file);
      else if (target?.link) parts.imports.fromLink(target.link);
      else if (target?.card !== undefined || target?.row) await seek(target);
    },
    hide() {
      isShown = false;
      editor.close();
    },
  };
}
