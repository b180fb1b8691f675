// Where the game on the table stands, in words: who is asked and by which line, and what the last move ran.

import { button, el } from "../../dom.js";
import { plural } from "../../words.js";
import { MOST_MOVES } from "./game.js";

const MOST_RUNS = 4;

/** Neighbouring lines as one place with a `last`, and each card once. */
function runsOf(places) {
  const runs = [];
  for (const place of places) {
    const run = runs.at(-1);
    if (run?.row === place.row && (place.row || place.line === run.last + 1)) run.last = place.line;
    else runs.push({ ...place, last: place.line });
  }
  return runs;
}

export function stateOf(game, lines, goToPlay) {
  const { view, trouble, played, dropped, names, plan } = game;
  const link = (place, words, key = "running") =>
    place?.line && el("button.place-link", { type: "button", "data-key": `line-${key}`, onclick: () => lines.goTo(place) }, words ?? lines.placeName(place));
  if (trouble?.mistakes) return el("p", `The table waits until the ${trouble.mistakes > 1 ? "mistakes are" : "mistake is"} mended. `, el("span.quiet", trouble.message));
  if (trouble) return el("p.problem", trouble.message);
  if (view.fault) return el("p.is-fault", el("b", "The game stopped", view.fault.line && [" at ", link(view.fault)], ". "), view.fault.message);
  if (view.free) return [el("p", "With no “On your turn” yet, players move the cards as they like."), button(".small", goToPlay, "Go to Play")];

  const { waiting } = view.picture;
  const isAsked = waiting.includes(view.seat);
  const asked = el("b", names[isAsked ? view.seat : waiting[0]]);
  const runs = runsOf(view.ran);
  const runName = ({ row, line, last }) => (row ? undefined : last > line ? `${line}–${last}` : `${line}`);
  const ran = runs.slice(0, MOST_RUNS).map((run, at) => [at ? ", " : ` ran ${run.row ? "" : runs[1] || run.last > run.line ? "lines " : "line "}`, link(run, runName(run), at)]);
  const answerAs = (seat) => el("button.place-link", { type: "button", "data-key": `answer-${seat}`, onclick: () => game.sit(seat, false) }, names[seat]);
  const notes = [
    dropped > 0 && `${plural(dropped, "later move")} no longer ${dropped > 1 ? "fit" : "fits"} the rules.`,
    played >= MOST_MOVES && `This table stops at ${MOST_MOVES.toLocaleString("en")} moves.`,
    ...view.warnings,
  ];
  return [
    el("p", waiting.length ? [view.asking ? [link(view.asking), " asks "] : "Asking ", asked, ". "] : "The game is over. "),
    el("p.quiet", played ? `Move ${played}` : "The deal", ran, runs.length > MOST_RUNS && " and more", "."),
    plan.alone
      ? !isAsked && waiting.length > 0 && button(".small", () => game.letRivals(), "Let the bots move")
      : waiting.length > 1 && el("p.quiet", "Or answer as ", waiting.filter((seat) => seat !== view.seat).map((seat, at) => [at > 0 && ", ", answerAs(seat)]), "."),
    notes.map((note) => note && el("p.is-note", note)),
  ];
}
