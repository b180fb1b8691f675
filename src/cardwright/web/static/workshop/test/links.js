// Buttons that lead from a finding or a mistake to its card, or to its line of the rulebook.

import { toast } from "../../dialog.js";
import { button, el, icon } from "../../dom.js";

const MOST_SHOWN = 8;

export function linksTo(project, links) {
  if (!links.length) return null;
  const all = links.map((link) => button(".small.lead", () => follow(project, link), icon(link.line ? "book" : "card"), el("span", link.label), link.line && el("q", link.text)));
  const more = all.length > MOST_SHOWN && button(".small.plain", showAll, `${all.length - MOST_SHOWN} more`);
  const element = el(".cluster.leads", { role: "group", "aria-label": "Go to" }, all.slice(0, MOST_SHOWN), more);

  function showAll() {
    more.replaceWith(...all.slice(MOST_SHOWN));
    all[MOST_SHOWN].focus();
  }

  return element;
}

function follow(project, { card, row, column, line, text }) {
  if (card) return project.go("cards", { card, column });
  const sameText = row ? project.cards.content.map((cells) => cells.some((cell) => cell.includes(text))) : project.rules.content.split("\n").map((each) => each.includes(text));
  const place = nearest(sameText, row ?? line);
  if (!place) toast("That has been rewritten since. This is where it was.");
  project.go(row ? "cards" : "rules", row ? { row: place ?? row, column } : { line: place ?? line });
}

/** Edits move lines and rows about. Of those that match, counting from 1, this is the nearest to where it was. */
function nearest(matches, was) {
  const places = matches.flatMap((isMatch, index) => (isMatch ? [index + 1] : []));
  return places.sort((one, other) => Math.abs(one - was) - Math.abs(other - was))[0];
}
