// How the game ended, and what to do next.

import { openDialog } from "../dialog.js";
import { el } from "../dom.js";
import { figure, listed } from "../words.js";
import { rosterLine } from "./roster.js";

export function headline({ winners, unscored }, sitters, mySeat) {
  if (!winners.length && unscored) return "The game is over";
  if (!winners.length) return sitters.length === 1 ? "Not this time" : "Nobody wins";
  if (winners.length === sitters.length && sitters.length > 1) return "Everyone wins!";
  const others = winners.filter((seat) => seat !== mySeat).map((seat) => sitters[seat].name);
  if (winners.includes(mySeat)) return `${listed(["You", ...others])} win!`;
  return `${listed(others)} ${others.length > 1 ? "win" : "wins"}`;
}

export function openEnding(result, sitters, mySeat, buttons) {
  const won = (seat) => result.winners.includes(seat);
  const order = sitters.map((_, seat) => seat).sort((a, b) => won(b) - won(a) || result.scores[b] - result.scores[a]);
  const line = (seat) =>
    rosterLine(
      won(seat) ? ".best" : "",
      seat,
      sitters[seat],
      result.epilogues[seat],
      won(seat) && el("span.tag", "won"),
      !result.unscored && el("span.score", el("span.unseen", "Score "), figure((result.shown_scores ?? result.scores)[seat])),
    );
  const kind = result.winners.length ? ".ending" : ".ending.no-winner";
  const story = result.story && el("p.story", result.story);
  const dialog = openDialog(kind, headline(result, sitters, mySeat), story, el("ol.roster", order.map(line)));
  dialog.append(el("footer.cluster", buttons)); // outside the part that scrolls, so always in sight
  dialog.querySelector(".dialog-body").focus();
  return dialog;
}
