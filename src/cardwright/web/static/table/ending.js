// How the game ended, and what to do next.

import { openDialog } from "../dialog.js";
import { el } from "../dom.js";
import { figure, listed } from "../words.js";
import { rosterLine } from "./roster.js";

/** A game that keeps no score gives each winner 1. If all fared alike, that is not worth showing. */
export function hasScores({ winners, scores, unscored }) {
  const isAll = (points, won) => winners.length === won && scores.every((score) => score === points);
  return !(unscored || isAll(0, 0) || isAll(1, scores.length));
}

export function headline(result, sitters, mySeat, { teams }) {
  const { winners, unscored } = result;
  if (!winners.length && unscored) return "The game is over";
  if (!winners.length) return sitters.length === 1 ? "Not this time" : "Nobody wins";
  if (winners.length === sitters.length && sitters.length > 1) {
    if (teams.length === 1 || unscored) return "Everyone wins!";
    return hasScores(result) ? "It's a draw" : "The win is shared";
  }
  const others = winners.filter((seat) => seat !== mySeat).map((seat) => sitters[seat].name);
  if (winners.includes(mySeat)) return `${listed(["You", ...others])} win!`;
  return `${listed(others)} ${others.length > 1 ? "win" : "wins"}`;
}

export function openEnding(result, sitters, mySeat, layout, buttons) {
  const won = (seat) => result.winners.includes(seat);
  const order = sitters.map((_, seat) => seat).sort((a, b) => won(b) - won(a) || result.scores[b] - result.scores[a]);
  const line = (seat) =>
    rosterLine(
      won(seat) ? ".best" : "",
      seat,
      sitters[seat],
      result.epilogues[seat],
      won(seat) && el("span.tag", "won"),
      hasScores(result) && el("span.score", el("span.unseen", "Score "), figure((result.shown_scores ?? result.scores)[seat])),
    );
  const kind = result.winners.length ? ".ending" : ".ending.no-winner";
  const story = result.story && el("p.story", result.story);
  const dialog = openDialog(kind, headline(result, sitters, mySeat, layout), story, el("ol.roster", order.map(line)));
  dialog.append(el("footer.cluster", buttons)); // outside the part that scrolls, so always in sight
  dialog.querySelector(".dialog-body").focus();
  return dialog;
}
