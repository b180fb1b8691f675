// What can be done to the selected cards, and to a column.

import { openDialog, toast } from "../../dialog.js";
import { el } from "../../dom.js";
import { field, form } from "../../setup.js";
import { counted } from "../parts.js";
import { openMenu } from "./menu.js";
import { folded, range } from "./parts.js";
import { clear, copied, fillAlong, paste } from "./ranges.js";
import { ROLES, SINGLE, TAB, bare, stating } from "./roles.js";

const SUGGESTED = ["Type", "Cost", "Power", "Points", "Text", "Flavour", "Art", "Back", "Does", "Notes"];
const CONTROL = /Mac|iP/.test(navigator.platform) ? "⌘" : "Ctrl+";

export function gridMenus({ sheet, grid, editor, art, project }) {
  const editing = (entries) => entries.map((each) => (each?.label && sheet.isLocked ? { ...each, disabled: true } : each));
  const refused = () => toast(`This browser keeps the clipboard to itself. Use ${CONTROL}C and ${CONTROL}V.`);
  const viaClipboard = (act) => () => Promise.resolve(navigator.clipboard).then(act).catch(refused);

  function addCard(after = sheet.order.length) {
    if (!sheet.mayEdit()) return;
    sheet.insertRows(after);
    editor.open();
  }

  function addColumn(at = sheet.width) {
    if (!sheet.mayEdit()) return;
    const isTaken = (header) => sheet.header.some((each) => bare(each).toLowerCase() === header.toLowerCase());
    const name = el("input", { required: true, maxLength: 80, autofocus: true });

    function add(header) {
      if (!header) throw new Error("Give the column a header.");
      if (isTaken(header)) throw new Error(`There is already a column headed “${header}”.`);
      dialog.close();
      sheet.setColumns(range(0, sheet.width - 1).toSpliced(at, 0, header));
      sheet.select({ y: 1, x: at });
      grid.scrollTo(sheet.cursor);
      grid.focus();
    }

    const offered = SUGGESTED.filter((each) => !isTaken(each)).map((each) => el("button.button.small", { type: "button", onclick: () => add(each) }, each));
    const help = "A header of your own, such as Speed, is printed on the card beside its value.";
    const dialog = openDialog("", "Add a column", form(() => add(name.value.trim()), [field("Header", name, help), el(".cluster", offered)], el("button.button.primary", "Add")));
    name.focus();
  }

  /** Whichever column had a role that only one can have is printed as a figure instead. */
  function setRole(x, role) {
    const rival = SINGLE.includes(role) ? sheet.columnOf(role) : -1;
    const ousted = rival >= 0 && rival !== x ? [[0, rival, stating(sheet.header[rival], ["art", "back"].includes(role) || sheet.label(rival) === TAB ? "ignore" : "figures")]] : [];
    sheet.writeAt([[0, x, stating(sheet.header[x], role)], ...ousted]);
  }

  function ofColumn() {
    const { x } = sheet.cursor;
    const every = range(0, sheet.width - 1);
    const move = (to) => () => {
      sheet.setColumns(every.toSpliced(x, 1).toSpliced(to, 0, x));
      sheet.select({ y: sheet.cursor.y, x: to });
    };
    const remove = () => {
      toast(`Deleted the column “${sheet.label(x)}”. Undo brings it back.`);
      sheet.setColumns(every.toSpliced(x, 1));
    };
    const rename = () => {
      sheet.select({ y: 0, x });
      editor.open({ afresh: true });
    };
    const isStated = bare(sheet.header[x]) !== sheet.header[x];
    return [
      [
        { label: "Sort from low to high", act: () => sheet.arrange({ sort: { x, descending: false } }) },
        { label: "Sort from high to low", act: () => sheet.arrange({ sort: { x, descending: true } }) },
      ],
      editing([
        { label: "Rename column", act: rename },
        { label: "Add a column after", act: () => addColumn(x + 1) },
        x > 0 && { label: "Move left", act: move(x - 1) },
        x < sheet.width - 1 && { label: "Move right", act: move(x + 1) },
        sheet.width > 1 && { label: "Delete column", act: remove },
      ]),
      editing([
        "Use it as",
        ...Object.entries(ROLES).map(([role, label]) => ({ label, checked: sheet.columns[x]?.role === role, act: () => setRole(x, role) })),
        isStated && { label: "Work it out", checked: false, act: () => sheet.writeAt([[0, x, bare(sheet.header[x])]]) },
      ]),
    ];
  }

  function ofCards() {
    const { y, x } = sheet.cursor;
    const [places, value] = [sheet.selectedRows, sheet.at(y, x)];
    const cards = places.length > 1 ? counted(places.length, "card") : "card";
    const remove = () => {
      sheet.deleteRows(places);
      toast(`Deleted ${counted(places.length, "card")}. Undo brings ${places.length > 1 ? "them" : "it"} back.`);
    };
    const name = sheet.nameOf(sheet.rowAt(y));
    return [
      editing([
        { label: "Add a card above", act: () => addCard(Math.max(0, sheet.selection.top - 1)) },
        { label: "Add a card below", act: () => addCard(sheet.selection.bottom) },
        places.length > 0 && { label: `Duplicate ${cards}`, act: () => sheet.insertRows(sheet.selection.bottom, copiesOf(places)) },
        places.length > 0 && { label: `Delete ${cards}`, act: remove },
      ]),
      [
        { label: "Copy", keys: `${CONTROL}C`, act: viaClipboard((clipboard) => clipboard.writeText(copied(sheet))) },
        ...editing([
          { label: "Paste", keys: `${CONTROL}V`, act: viaClipboard(async (clipboard) => paste(sheet, await clipboard.readText())) },
          { label: "Fill down", keys: `${CONTROL}D`, act: () => fillAlong(sheet, true) },
          { label: "Clear", keys: "Delete", act: () => clear(sheet) },
        ]),
      ],
      [
        y > 0 && value && value.length < 30 && { label: `Show only “${value}”`, act: () => sheet.showOnly(x, value) },
        ...editing([y > 0 && { label: "Choose its art…", act: () => art.choose(y) }]),
        y > 0 && name && project.about.rules !== "python" && { label: "Write what it does", act: () => project.go("rules", { card: name }) },
      ],
    ];
  }

  /** Each gets a name of its own, or it would only be more copies of the same card. */
  function copiesOf(places) {
    const x = sheet.columnOf("name");
    const taken = new Set(sheet.rows.map((row) => folded(row[x] ?? "")));
    return places.map((place) => {
      const row = sheet.rows[place];
      if (!row[x]) return row;
      let copy = 2;
      while (taken.has(folded(`${row[x]} ${copy}`))) copy++;
      taken.add(folded(`${row[x]} ${copy}`));
      return row.with(x, `${row[x]} ${copy}`);
    });
  }

  const forCards = (at) => openMenu("Cards", at, ofCards());
  const forColumn = (at) => openMenu(`Column ${sheet.label(sheet.cursor.x)}`, at, ofColumn());

  function atCursor(pointer) {
    grid.focus();
    if (!pointer) grid.scrollTo(sheet.cursor);
    const at = pointer ? new DOMRect(pointer.clientX, pointer.clientY) : grid.cell(sheet.cursor).getBoundingClientRect();
    (sheet.cursor.y ? forCards : forColumn)(at);
  }

  return { addCard, addColumn, forCards, forColumn, atCursor };
}
