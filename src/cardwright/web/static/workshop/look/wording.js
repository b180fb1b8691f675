// What a box says: a column, or any mix of columns, words and icons.

import { button, el, icon } from "../../dom.js";
import { menu, words } from "./controls.js";
import { wordFor } from "./lettering.js";
import { pickIcon } from "./pickers.js";

const FIELD = /(?<!\{)\{[^{}]+\}(?!\})/g; // {Cost}, but not the icon {{coin}}
const PARTS = [["{figures}", "All other figures"], ["{headline}", "The headline"], ["{index}", "The rank, with Queen as Q"], ["{badge}", "The type's icon"]];

export function wording(session) {
  const columns = () => [...session.materials.fields.filter(({ field }) => field !== "art").map(({ field, label }) => [`{${field}}`, label]), ...PARTS];
  const text = words("Written as", { rows: 2, maxLength: 2000, placeholder: "Words, {Columns} and {{icons}}" }, (value) => session.setBox({ text: value }, "text"));
  const shows = menu("Shows", choices, rebind);
  const insertion = menu("Add a column", () => [["", "Add a column…"], ...columns()], insert);
  const insertIcon = () => pickIcon(session, "Add an icon to the words", {}, async (name) => insert(`{{${await wordFor(session, name)}}}`));
  const fieldsNow = () => session.box.settings.text.match(FIELD) ?? [];

  /** Of a choice such as {cost|mana}, the first that the sheet has. */
  function columnOf(field) {
    const folded = (name) => name.toLowerCase().replaceAll(/[\s_{}-]/g, "");
    const found = field.split("|").map((name) => columns().find(([each]) => folded(each) === folded(name)));
    return found.find(Boolean)?.[0] ?? "";
  }

  function choices(now) {
    const other = ["Your own words", "A column that the sheet lacks"][fieldsNow().length] ?? "Several columns";
    return now ? columns() : [["", session.box.settings.text ? other : "No words"], ...columns()];
  }

  /** The words and icons round a single column stay. */
  function rebind(field) {
    session.setBox({ text: fieldsNow().length === 1 ? session.box.settings.text.replace(FIELD, () => field) : field });
  }

  function insert(typed) {
    const { input } = text;
    const isOwnLine = typed === "{figures}" && input.value;
    input.setRangeText(isOwnLine ? `\n${typed}\n` : typed, input.selectionStart, input.selectionEnd, "end");
    input.focus();
    input.dispatchEvent(new Event("input"));
  }

  function show(value, isAnother) {
    text.show(value, isAnother);
    shows.show(fieldsNow().length === 1 ? columnOf(fieldsNow()[0]) : "");
    insertion.show("");
  }

  const element = el(".wording", shows.element, text.element, el(".row.inserts", insertion.element, button(".small", insertIcon, icon("spark"), "Add an icon")));
  return { element, show };
}
