// The bars above the grid: which way the cards are shown, the sheet's comings and goings, and the editing tools.

import { toast } from "../../dialog.js";
import { button, el, icon } from "../../dom.js";
import { download } from "../shell/menu.js";
import { openMenu } from "./menu.js";
import { glyph, tool } from "./parts.js";

const dropDown = (label, open) => {
  const opener = button(".small.plain", () => (opener.focus(), open(opener.getBoundingClientRect())), { "aria-haspopup": "menu" }, label, glyph("more"));
  return opener;
};
const labelled = (picture, words, onclick) => button(".small.plain.labelled", onclick, { title: words }, picture, el("span", words));

export function topBar({ project, sheet, imports, art, source, modes, setMode }) {
  const search = el("input", { type: "search", placeholder: "Find cards", "aria-label": "Find cards", oninput: () => sheet.arrange({ search: search.value }) });
  sheet.addEventListener("arrange", () => search.value === sheet.search || (search.value = sheet.search));
  const mode = (name) => el("label", el("input", { type: "radio", name: "cards-mode", value: name, onchange: () => setMode(name) }), name);
  const save = (kind) => () => project.saved().then(() => download(`projects/${encodeURIComponent(project.id)}/cards/export/${kind}`)).catch((error) => toast(error.message));
  const exports = [{ label: "Excel workbook (.xlsx)", act: save("xlsx") }, { label: "CSV file (.csv)", act: save("csv") }];
  const refresh = labelled(icon("turn"), "Refresh from Google", () => imports.fromLink(source().link));
  const element = el(
    ".top-bar",
    el(".segments", { role: "radiogroup", "aria-label": "Show the cards as" }, modes.map(mode)),
    search,
    el(".comings", labelled(glyph("picture"), "Add art", () => art.choose()), refresh, labelled(glyph("import"), "Import", () => imports.open(source())), dropDown("Export", (at) => openMenu("Export", at, [exports]))),
  );

  function update(shown) {
    refresh.hidden = !source().link;
    element.querySelector(`[value="${shown}"]`).checked = true;
  }

  return { element, update };
}

export function editingBar({ project, sheet, grid, editor, menus, markup }) {
  const thenInGrid = (act) => () => {
    editor.close();
    act();
    grid.scrollTo(sheet.cursor);
  };
  const [undo, redo] = [tool("Undo", thenInGrid(() => sheet.undo()), glyph("undo")), tool("Redo", thenInGrid(() => sheet.redo()), glyph("redo"))];
  const styles = [tool("Bold", () => markup.style("bold"), el("b", "B")), tool("Italic", () => markup.style("italic"), el("i", "I")), tool("Insert an icon", markup.chooseIcon, icon("coin"))];
  for (const each of [undo, redo, ...styles]) each.onmousedown = () => false; // the focus stays in the cell

  function update() {
    undo.ariaDisabled = !project.cards.canUndo;
    redo.ariaDisabled = !project.cards.canRedo;
  }

  // What is chosen from a menu is done in the grid, so that is where the focus goes back to.
  const fromGrid = (open) => (at) => {
    grid.focus();
    open(at);
  };
  sheet.addEventListener("change", update);
  update();
  return el(
    ".editing-bar",
    { role: "group", "aria-label": "Editing" },
    el("div", undo, redo),
    el("div", styles),
    el("div", labelled(glyph("add"), "Add card", () => menus.addCard()), labelled(glyph("add"), "Add column", () => menus.addColumn())),
    el("div", dropDown("Card", fromGrid(menus.forCards)), dropDown("Column", fromGrid(menus.forColumn))),
  );
}
