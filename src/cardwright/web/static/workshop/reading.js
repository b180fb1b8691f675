// How a spreadsheet was read, and the controls that correct it.

import { el } from "../dom.js";
import { field, select } from "../setup.js";
import { capital } from "../words.js";
import { counted, scrolling } from "./parts.js";
import { ROLES, SINGLE } from "./cards/roles.js";

const ENCODINGS = {
  "": "Work it out",
  "utf-8": "Unicode (UTF-8)",
  cp1252: "Western European",
  mac_roman: "Western European (old Mac)",
  cp1250: "Central European",
  cp1257: "Baltic",
  cp1251: "Cyrillic",
  cp1253: "Greek",
  cp1254: "Turkish",
  cp1255: "Hebrew",
  cp1256: "Arabic",
  cp932: "Japanese",
  gb18030: "Chinese (simplified)",
  cp950: "Chinese (traditional)",
  cp949: "Korean",
};
const MOST_SKIPPED = 200;

// The column that last lost its role to another. It gets it back if that one moves on, as arrow keys make it do.
let ousted = null;

/** `correct` is given the whole new set of corrections. */
export function readingControls(reading, corrections, correct) {
  const change = (changes) => correct((corrections = { ...corrections, ...changes }));
  const used = reading.tabs.filter((tab) => tab.used);
  const names = used.map((tab) => tab.name).filter(Boolean);
  const asksHeader = used.length === 1 && (reading.in_doubt.includes("header") || !used[0].headed || "headed" in corrections);
  const sheets = reading.sheets.map((name) => [name, name]);
  const keyed = (key, onchange) => ({ "data-key": key, onchange: ({ target }) => onchange(target.value) });

  function setRole(tab, letter, role) {
    const at = (wanted) => tab.columns.find((column) => column.letter === wanted);
    const taker = [reading.sheet, tab.name, letter].join("/");
    if (ousted?.by === taker && at(ousted.letter)) at(ousted.letter).role = ousted.role;
    const holder = SINGLE.includes(role) && tab.columns.find((column) => column.role === role && column.letter !== letter);
    ousted = holder ? { by: taker, letter: holder.letter, role } : null;
    if (holder) holder.role = "ignore";
    at(letter).role = role;
    const roles = Object.fromEntries(tab.columns.filter((column) => column.role).map((column) => [column.letter, column.role]));
    // By its header, a role finds its column again in an edited sheet.
    const headers = { ...corrections.headers, [tab.name]: tab.headers };
    change({ roles: { ...corrections.roles, [tab.name]: roles }, headers, ...(!tab.headed && { tabs: names }) });
  }

  return [
    sheets.length > 1 && field("Spreadsheet", select(sheets, reading.sheet, keyed("sheet", (sheet) => correct({ sheet })))),
    (reading.in_doubt.includes("encoding") || "encoding" in corrections) &&
      field("Encoding", select(Object.entries(ENCODINGS), corrections.encoding ?? "", keyed("encoding", (encoding) => change({ encoding })))),
    reading.tabs.length > 1 && tabChooser(reading.tabs, (tabs) => change({ tabs, headed: undefined })),
    used.map((tab) => [
      el("h3", reading.tabs.length > 1 ? `Columns of “${tab.name}”` : "Columns"),
      asksHeader && tick("The first row names the columns", "headed", tab.headed, (headed) => change({ headed, roles: {}, tabs: names })),
      columnTable(tab, (letter, role) => setRole(tab, letter, role)),
      skippedRows(tab.skipped),
    ]),
  ];
}

function tick(label, key, checked, onchange, more = {}) {
  return el("label.tick", el("input", { type: "checkbox", checked, "data-key": key, onchange: ({ target }) => onchange(target.checked), ...more }), el("span", label));
}

function tabChooser(tabs, choose) {
  function toggle(tab, used) {
    tab.used = used;
    choose(tabs.filter((each) => each.used).map((each) => each.name));
  }

  const alone = tabs.filter((tab) => tab.used).length === 1;
  const line = (tab) => {
    const note = tab.why ? `left out, as ${tab.why}` : tab.total && counted(tab.total, "card");
    const label = [tab.name, note ? el("span.quiet", ` ${note}`) : ""];
    return tick(label, `tab ${tab.name}`, tab.used, (used) => toggle(tab, used), { disabled: alone && tab.used });
  };
  return el("fieldset", el("legend", el("h3", "Tabs")), el(".ticks", tabs.map(line)));
}

function columnTable(tab, setRole) {
  const places = [...tab.columns.keys()].filter((at) => tab.columns[at].header || tab.columns[at].why || tab.rows.some((row) => row.cells[at]));
  const kind = (at) => (tab.columns[at].role === "ignore" ? ".unused" : "");

  function head(at) {
    const { letter, header, role, why } = tab.columns[at];
    const name = header || `Column ${letter}`;
    const choices = [...(role ? [] : [["", "Choose…"]]), ...Object.entries(ROLES)];
    const how = { "aria-label": `What ${name} holds`, "data-key": `role ${tab.name} ${letter}`, onchange: ({ target }) => setRole(letter, target.value) };
    const reason = why && !["its header", "you chose it", "no other role"].includes(why) && el("small", capital(why));
    return el(`th${kind(at)}`, { scope: "col" }, el("b", name), select(choices, role, how), reason);
  }

  const line = ({ row, cells }) => el("tr", el("th", { scope: "row" }, row), places.map((at) => el(`td${kind(at)}`, el("span", cells[at]))));
  const top = el("tr", el("th", { scope: "col" }, el("span.unseen", "Row")), places.map(head));
  return el(".columns", scrolling(`The first rows${tab.name && ` of ${tab.name}`}`, el("thead", top), el("tbody", tab.rows.map(line))));
}

function skippedRows(skipped) {
  const line = ({ row, text, why }) => el("li", el("b", `Row ${row}`), el("span", text && `“${text}” `, el("span.quiet", why)));
  const more = skipped.length > MOST_SKIPPED && el("li.quiet", `and ${skipped.length - MOST_SKIPPED} more`);
  return skipped.length > 0 && [el("h4", `${counted(skipped.length, "row")} skipped`), el("ul.skipped", skipped.slice(0, MOST_SKIPPED).map(line), more)];
}
