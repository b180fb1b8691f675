// Two versions of a game side by side, with the differences that are too big to be luck.

import { el } from "../../dom.js";
import { figure } from "../../words.js";
import { counted, scrolling } from "../parts.js";

export function comparison({ rows, changes, games, again }, { version }) {
  const [before, after] = again.against ? [`Version ${again.against}`, `Version ${version}`] : ["Before", "After"];
  const baseline = again.against ? "" : `Before is the game as it is ${version ? "saved" : "on the shelf"}. `;
  const top = el("tr", ["Measure", before, after, "Difference", el("span.unseen", "Beyond luck")].map((words) => el("th", { scope: "col" }, words)));
  return {
    lead: el("p.coverage", `${baseline}${after} has ${changes.join("; ")}. Each was played ${counted(games, "time")}, from the same shuffles.`),
    parts: el(
      ".paper.panel.stack.comparison",
      el(".ledger", scrolling("The comparison", el("thead", top), el("tbody", rows.map(line)))),
      el("p.quiet", "The true differences all lie within their ± 19 times in 20. Those between shares are in percentage points."),
    ),
  };
}

function line({ label, share, first, second, difference, clear }) {
  const number = (value) => figure(share ? (100 * value).toFixed(1) : value.toFixed(2)).replace(/^−([0.]+)$/, "$1");
  const amount = (value) => number(value) + (share ? "%" : "");
  const margin = Math.max(difference.high - difference.value, difference.value - difference.low);
  return el(
    clear ? "tr.clear" : "tr",
    el("th", { scope: "row" }, label),
    el("td", amount(first.value)),
    el("td", amount(second.value)),
    el("td", `${difference.value > 0 ? "+" : ""}${number(difference.value)} `, el("small", `± ${number(margin)}`)),
    el("td", clear && el("span.way", difference.value > 0 ? "higher" : "lower")),
  );
}
