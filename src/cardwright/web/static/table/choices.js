// The buttons that finish a move.

import { button, el } from "../dom.js";
import { capital, figure, signed } from "../words.js";

/** One button a move. Among several of one verb, each shows only what sets it apart. */
export function moveButtons(kit, moves, isMain, make) {
  const number = moves.some(({ amount }) => amount < 0) ? signed : figure;
  return moves.map((move) => {
    const details = [move.other && kit.name(move.other), move.amount !== undefined && number(move.amount), move.choice].filter(Boolean);
    const alike = moves.length > 1 && moves.every(({ verb }) => verb === move.verb);
    const brief = alike && details.length ? capital(details.join(", ")) : move.label;
    const words = isMain ? brief : capital([move.verb, ...details].join(" "));
    const marks = { "aria-label": move.label, "data-choice": "move", "data-card": move.other };
    return button(isMain ? ".primary" : "", () => make(move), marks, el("span", words));
  });
}

/** A slider and a stepper over moves that differ only in their amount, and a button that makes the one shown. */
export function amountPicker(moves, make) {
  const words = el("span");
  const slider = el("input", { type: "range", min: 0, max: moves.length - 1, value: 0, "aria-label": "Amount", oninput: show });
  const step = (by, sign, label) =>
    button("", () => {
      slider.stepUp(by);
      show();
    }, { "aria-label": label }, sign);

  function show() {
    const move = moves[slider.valueAsNumber];
    words.textContent = move.label;
    slider.ariaValueText = figure(move.amount);
  }

  show();
  slider.dataset.choice = "amount";
  const confirm = button(".primary", () => make(moves[slider.valueAsNumber]), { "data-choice": "move" }, words);
  slider.onkeydown = ({ key, repeat }) => {
    if (key === "Enter" && !repeat) confirm.click();
  };
  return el(".amount", step(-1, "−", "Less"), slider, step(1, "+", "More"), confirm);
}
