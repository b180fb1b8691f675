// What the prompt says while a move is being made, and the buttons that finish it.

import { button, el, icon } from "../dom.js";
import { capital, figure, listed, signed } from "../words.js";
import { seatNamed } from "./kit.js";

const SETTLING_MS = 600;
const MOST_STEPPED = 40; // a longer range is hard to hit with a slider, so its amount can be typed

export function askingPrompt(chooser) {
  const { scene, offer, pick, next, canCancel } = chooser;
  const make = (move) => chooser.make(move);
  const shown = [...chooser.picked, chooser.aimed].findLast((spot) => spot && !spot.empty);
  const tool = (name, label, press) => button(".plain.tool", press, { "aria-label": label, title: label, "data-key": name }, icon(name), el("span", label));
  const moves = moveButtons(chooser, next.ready, (move) => !pick.chosen.length || !next.aims.size || move.aim !== undefined, make);
  if (pick.hint) settle(moves);
  const hint = pick.thinking ? tool("glyphs/hint", "Thinking…", () => chooser.dropHint()) : tool("glyphs/hint", "Hint", () => chooser.askForHint());
  hint.classList.toggle("thinking", Boolean(pick.thinking));
  return {
    mood: "asking",
    underWay: canCancel,
    ...wording(chooser, shown),
    buttons: [
      next.ranges.map((range) => amountPicker(range, make, () => (pick.thinking &&= quietly(hint, chooser)))),
      moves,
      shown && !next.ranges.length && tool("glyphs/read", "Read", shown.read),
      canCancel ? tool("glyphs/close", "Cancel", () => chooser.cancel()) : offer.hasChoice && hint,
    ],
  };
}

/** Stop waiting for a hint without drawing the prompt again, which would put the slider back. */
function quietly(hint, chooser) {
  hint.classList.remove("thinking");
  hint.ariaLabel = hint.title = hint.lastChild.textContent = "Hint";
  hint.onclick = () => chooser.askForHint();
  return false;
}

/** A hint comes when it likes, so its button must not take a press that was meant for what stood there. */
function settle(buttons) {
  for (const each of buttons) each.ariaDisabled = true;
  setTimeout(() => buttons.forEach((each) => (each.ariaDisabled = null)), SETTLING_MS);
}

function wording(chooser, shown) {
  const { scene, question, offer, pick, next, picked } = chooser;
  const rules = shown?.key !== undefined ? scene.kit.wording(shown.key) : "";
  if (pick.hint) return { lead: "Hint: a bot would do this.", text: rules };
  if (offer.demand) return { lead: question.prompt, text: picked.length ? `${picked.length} picked. ${rules || offer.demand}` : offer.demand };

  const seats = scene.sitters.map((_, seat) => seatNamed(seat));
  const lit = [...next.aims.keys()].every((aim) => seats.includes(aim)) ? "seat" : "place";
  const aiming = next.aims.size > 0 && pick.aim === undefined && !next.ready.some((move) => move.aim !== undefined);
  const aim = aiming ? `Choose a lit ${lit}.` : "";
  const more = offer.besides(pick.chosen.map(({ name }) => name)).size > 0;
  if (!chooser.canCancel) {
    const race = question.race ? "The first to answer takes it. " : "";
    return { lead: question.prompt, text: race + (more ? "Press a lit card to see what it can do." : aim) };
  }
  const on = pick.aim === undefined ? "" : (chooser.aimed?.title ?? chooser.aimed?.words() ?? scene.objectName(seats.indexOf(pick.aim)));
  const subject = capital([listed(picked.filter(Boolean).map((spot) => spot.words())), on].filter(Boolean).join(" on "));
  const choices = next.ready.length + next.ranges.length;
  const finish = next.ranges.length ? "Choose how many." : choices > 1 ? "Choose one." : more ? "Confirm, or add a card." : "Confirm, or pick again.";
  return { lead: `${subject}. ${aim || (choices ? finish : "Add another card.")}`, text: rules || question.prompt };
}

/** One button a move. Among several of one verb, each shows only what sets it apart. */
function moveButtons(chooser, moves, isMain, make) {
  const { kit } = chooser.scene;
  const number = moves.some(({ amount }) => amount < 0) ? signed : figure;
  const details = (move) => [move.other && kit.nameAndSize(move.other), move.amount !== undefined && number(move.amount), move.choice].filter(Boolean);
  const alike = moves.length > 1 && moves.every((move) => move.verb === moves[0].verb && details(move).length);
  const inFull = ({ label, other }) => (other ? label.replace(kit.name(other), () => kit.nameAndSize(other)) : label);
  const brief = moves.map((move) => (!isMain(move) ? capital([move.verb, ...details(move)].join(" ")) : alike ? capital(details(move).join(", ")) : (pointed(chooser, move, details(move)) ?? inFull(move))));
  return moves.map((move, index) => {
    const words = brief.indexOf(brief[index]) === brief.lastIndexOf(brief[index]) ? brief[index] : inFull(move);
    const marks = { "aria-label": inFull(move), "data-choice": "move", "data-card": move.other, "data-key": move.name };
    return button(isMain(move) ? ".primary" : "", ({ currentTarget }) => currentTarget.ariaDisabled || make(move), marks, el("span", words));
  });
}

/** A label says which place it means by its number. On the table that place is lit, so the cards' names are enough. */
function pointed({ scene, spotAt }, { verb, card, cards, at, to, target }, details) {
  const aim = spotAt(to);
  if (!(at || to) || (to && !aim) || cards || (at && !spotAt(at) && card === undefined)) return undefined;
  const what = card === undefined ? (spotAt(at)?.title ? "" : at && "it") : scene.kit.name(card);
  const where = aim && (aim.title ? `to ${aim.title}` : aim.empty ? "here" : `→ ${aim.words()}`);
  const words = [capital(verb), what, where, target !== undefined && `→ ${scene.objectName(target)}`].filter(Boolean).join(" ");
  return details.length ? `${words}: ${details.join(", ")}` : words;
}

/** A slider and a stepper over a `range` of moves that differ only in their amount, and a button that makes the one shown. */
function amountPicker(range, make, touched) {
  const words = el("span");
  const first = range.at(0).amount;
  const typed = range.length > MOST_STEPPED && range.at(range.length - 1).amount === first + range.length - 1;
  const least = typed ? first : 0;
  const input = el("input", { type: typed ? "number" : "range", min: least, max: least + range.length - 1, value: least, required: true, "aria-label": "Amount", "data-choice": "amount" });
  const chosen = () => range.at(input.valueAsNumber - least);
  const confirm = button(".primary", () => make(chosen()), { "data-choice": "move" }, words);
  const step = (by, sign, label) =>
    button("", () => {
      input.stepUp(by);
      input.oninput();
    }, { "aria-label": label }, sign);

  function show() {
    confirm.disabled = !input.validity.valid;
    words.textContent = confirm.disabled ? `${figure(first)} to ${input.max}` : chosen().label;
    if (!typed) input.ariaValueText = figure(chosen().amount);
  }

  show();
  input.oninput = () => {
    touched();
    show();
  };
  input.onkeydown = ({ key, repeat }) => {
    if (key === "Enter" && !repeat) confirm.click();
  };
  return el(".amount", step(-1, "−", "Less"), input, step(1, "+", "More"), confirm);
}
