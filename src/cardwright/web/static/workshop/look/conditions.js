// Which cards a box is on, and its styles: the ways in which it differs on some of them.

import { openDialog } from "../../dialog.js";
import { button, el, fill, keepingFocus } from "../../dom.js";
import { field, form, select } from "../../setup.js";
import { menu } from "./controls.js";
import { glyph } from "./glyphs.js";
import { boxLabel, conditionWords } from "./naming.js";

const TESTS = [["", "is"], ["*", "is filled in"], ["contains ", "contains"], [">= ", "is at least"], ["<= ", "is at most"]];
const [EVERY, NEW] = ["every", "new"];

/** Gives `scope`, which says what the next changes apply to, and `element`, which lists the conditions. */
export function conditions(session) {
  const scope = menu("Changes apply to", choices, (value) => {
    if (value !== NEW) return session.select(session.selected, value === EVERY ? null : Number(value));
    show();
    askCondition(session, "Change this box on some cards", addStyle);
  });
  const list = el(".settings");
  const element = el("details.group", el("summary", "Which cards"), list);

  function choices() {
    const { met, settings } = session.box;
    return [[EVERY, "Every card"], ...met.map((style) => [String(style), `Only when ${conditionWords(settings.styles[style])}`]), [NEW, "Only some cards…"]];
  }

  async function addStyle(when) {
    const style = session.box.settings.styles.length;
    if (!(await session.edit({ do: "add_style", box: session.selected, when }))) return;
    if (session.box.met.includes(style)) session.select(session.selected, style);
    else element.open = true;
  }

  function styleRow(style, place) {
    const changed = Object.keys(style).filter((key) => key !== "when" && key !== "unless").map(boxLabel).join(", ").toLowerCase();
    const remove = () => session.edit({ do: "remove_style", box: session.selected, style: place }).then(() => session.select(session.selected));
    const words = `When ${conditionWords(style)}`;
    const more = [changed || "no changes yet", !session.box.met.includes(place) && "go to such a card to change it"];
    return el("li", el("span", words, el("small", more.filter(Boolean).join("; "))), button(".small.plain", remove, { "aria-label": `Remove: ${words}`, "data-key": `style ${place}` }, glyph("bin")));
  }

  function show() {
    const { settings } = session.box;
    const limit = conditionWords(settings);
    const setLimit = (when) => session.edit({ do: "set", box: session.selected, settings: { when, unless: {} } });
    const change = limit ? () => setLimit({}) : () => askCondition(session, "Show this box on some cards", setLimit);
    scope.show(session.style === null ? EVERY : String(session.style));
    scope.element.classList.toggle("narrowed", session.style !== null);
    const showing = el("li", el("span", limit ? `Shown when ${limit}` : "Shown on every card"), button(".small", change, { "data-key": "limit" }, limit ? "Show on all" : "Only some…"));
    keepingFocus(() => fill(list, el("ul.rows", showing, settings.styles.map(styleRow))));
  }

  scope.element.classList.add("scope");
  return { scope: scope.element, element, show };
}

/** It starts as a condition that the card in hand meets. */
function askCondition(session, title, take) {
  const { cells } = session.view.stage;
  const fields = session.materials.fields.map(({ field: name, label }) => [name, label]);
  const column = select(fields, cells.type ? "type" : "name", { onchange: () => (value.value = cells[column.value] ?? "") });
  const test = select(TESTS, "", { onchange: () => (value.disabled = test.value === "*") });
  const value = el("input", { required: true, maxLength: 200, value: cells[column.value] ?? "" });
  function submit() {
    dialog.close();
    take({ [column.value]: [value.disabled ? "*" : test.value + value.value] });
  }
  const dialog = openDialog(".look-dialog", title, form(submit, [field("Cards whose", column), el(".row", field("Test", test), field("Value", value))], el("button.button.primary", "These cards")));
}
