// A counter of the table's or of a seat's, with a button on each side.

import { el } from "../../dom.js";
import { figure } from "../../words.js";
import { askCount } from "./asking.js";

export function counterView(scene) {
  let counter;
  const step = (sign, add) => el("button.free-step", { type: "button", onclick: () => scene.act({ do: "count", counter: counter.id, add }, true) }, sign);
  const [less, more, value, name] = [step("−", -1), step("+", 1), el("b"), el("span")];
  const middle = el("button.free-value", { type: "button", onclick: () => askCount(scene, counter) }, value, name);
  const element = el(".free-counter", less, middle, more);

  function draw(latest) {
    counter = latest;
    const called = counter.owner === null ? counter.name : `${counter.owner === scene.seat ? "your" : `${scene.sitters[counter.owner].name}'s`} ${counter.name}`;
    value.textContent = counter.words ? (counter.words[counter.value - 1] ?? "none") : figure(counter.value);
    name.textContent = counter.name;
    Object.assign(middle, { ariaLabel: `${called}: ${value.textContent}`, disabled: !scene.canAct });
    for (const [each, verb] of [[less, "Take 1 from"], [more, "Add 1 to"]]) Object.assign(each, { ariaLabel: `${verb} ${called}`, hidden: !scene.canAct || Boolean(counter.words) });
  }

  return { element, draw };
}
