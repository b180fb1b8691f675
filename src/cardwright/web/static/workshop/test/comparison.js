// Two versions of a game side by side, with the differences that are too big to be luck.

import { el } from "../../dom.js";
import { figure, listed } from "../../words.js";
import { counted, scrolling } from "../parts.js";
import { attempt } from "./pressing.js";

const MOST_NAMED = 6;

/** `playtest()` starts one of the After side. */
export function comparison(result, { version }, playtest) {
  const { rows, games, again, edits, settings, cards = [] } = result;
  const [before, after] = edits && !settings.length ? [`Version ${again.against}`, `Version ${version}`] : ["Before", "After"];
  const top = el("tr", ["Measure", before, after, "Difference", el("span.unseen", "Beyond luck")].map((words) => el("th", { scope: "col" }, words)));
  return {
    lead: el("p.coverage", `${sides(result, version)} Each was played ${counted(games, "time")}, from the same shuffles.`),
    parts: [
      el(
        ".paper.panel.stack.comparison",
        el(".ledger", scrolling("The comparison", el("thead", top), el("tbody", rows.map(line)))),
        el("p.quiet", "The true differences all lie within their ± 19 times in 20. Those between shares are in percentage points."),
      ),
      cards.length > 0 && playtestOffer(cards, playtest),
    ],
  };
}

/** What was set on the form is never put down to a version. Older results do not tell the two apart. */
function sides({ changes, edits, settings, again: { against } }, version) {
  const has = (side, list) => `${side} has ${list.join("; ")}.`;
  if (!against) return `Before is the game as it is ${version ? "saved" : "on the shelf"}. ${has("After", changes)}`;
  if (!edits) return `Before is version ${against}. ${has("After", changes)}`;
  const edited = edits.length ? has(`Version ${version}`, edits) : `Version ${version} has the same cards and rules.`;
  if (!settings.length) return edited;
  return `Before is version ${against}. ${edited} After is version ${version} with what was set for this run only: ${settings.join("; ")}.`;
}

function playtestOffer(cards, playtest) {
  const named = cards.length > MOST_NAMED ? `the ${cards.length} changed cards` : listed(cards);
  const words = `These rows are about the whole game: a card that any seat may get can change a lot without moving them. A playtest measures each card. Run one to see whether ${named} ${cards.length > 1 ? "are" : "is"} now too strong or too weak.`;
  return el(".fix-offer", el("p", words), attempt(".primary", playtest, "Playtest the After side"));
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
