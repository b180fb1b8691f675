// Draws what library/projects/differences.py finds.

import { button, el } from "../../dom.js";
import { listed, plural } from "../../words.js";
import { ROLES } from "../cards/roles.js";

const AT_A_TIME = 50;

export const countOf = ({ added, removed, changed, columns, roles = {} }) => Object.keys(roles).length + added.length + removed.length + changed.length + columns.added.length + columns.removed.length;

/** With `open(card)`, the name of a card that is still there is a button. */
export function cardDifferences({ added, removed, changed, columns, roles = {} }, open) {
  const name = (card, kind) => {
    const words = card.name || `Row ${card.row}`;
    return open && kind !== "removed" ? button(".link", () => open(card), words) : el("b", words);
  };
  const cell = ({ column, before, after }, kind) => el("span.difference-cell", el("span.quiet", `${column} `), kind === "changed" ? edited(before, after) : before || after);
  const item = (kind) => (card) => el(`li.${kind}`, el("span.tag", kind), name(card, kind), el(".difference-cells", card.cells.filter((each) => kind === "changed" || (each.before || each.after) !== card.name).map((each) => cell(each, kind))));
  const named = (names) => listed(names.map((each) => `“${each}”`));
  const counts = Object.entries({ changed, added, removed }).filter(([, cards]) => cards.length);
  return el(
    ".differences",
    counts.length > 0 && el("p", `${listed(counts.map(([kind, cards]) => `${plural(cards.length, "card")} ${kind}`))}.`),
    Object.entries(columns).map(([kind, names]) => names.length > 0 && el("p", `${names.length > 1 ? "Columns" : "Column"} ${kind}: ${named(names)}.`)),
    Object.entries(roles).map(([header, role]) => el("p", role ? `The column “${header}” is now set to ${ROLES[role]}.` : `The use of the column “${header}” is now worked out.`)),
    growing(counts.flatMap(([kind, cards]) => cards.map((card) => () => item(kind)(card)))),
  );
}

/** With `open(line)`, the number of a line that is still there is a button. */
export function lineDifferences(runs, open) {
  const line = ({ text, number, change }) =>
    el(
      `.difference-line${change && `.${change}`}`,
      open && change === "added" ? button(".link", () => open(number), { "aria-label": `Go to line ${number}` }, String(number)) : el("span.quiet", change === "removed" ? "" : String(number)),
      el({ added: "ins", removed: "del" }[change] ?? "span", change && el("span.unseen", `${change}: `), text || " "),
    );
  return el(".differences", runs.map((run) => el(".difference-run", run.map(line))));
}

/** The words that both share at each end stand once. */
export function edited(before, after) {
  const [was, now] = [before, after].map((text) => text.split(/(?<=\s)(?=\S)/));
  let [start, end] = [0, 0];
  while (start < Math.min(was.length, now.length) && was[start] === now[start]) start++;
  while (start + end < Math.min(was.length, now.length) && was.at(-1 - end) === now.at(-1 - end)) end++;
  const middle = (tag, words, said) => {
    const text = words.slice(start, words.length - end).join("");
    return text && el(tag, el("span.unseen", said), text);
  };
  return [now.slice(0, start).join(""), middle("del", was, " was "), middle("ins", now, " now "), now.slice(now.length - end).join("")];
}

function growing(makers) {
  const list = el("ul");
  const more = button(".small", grow, "Show more");

  function grow() {
    list.append(...makers.splice(0, AT_A_TIME).map((make) => make()));
    more.hidden = !makers.length;
  }

  grow();
  return [list, more];
}
