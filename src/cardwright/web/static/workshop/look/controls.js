// The parts of a form that stays in the page while its values change. Each has an `element`, and `show(value)`.

import { el, fill } from "../../dom.js";

/** What is being typed is left alone until the field is. */
function typed(input, read, take) {
  let isTyping = false;
  let latest = "";
  input.addEventListener("input", () => {
    isTyping = true;
    if (input.validity.valid) take(read());
  });
  input.addEventListener("blur", () => {
    isTyping = false;
    input.value = latest;
  });
  return (value, isAnother) => {
    latest = value;
    if ((isAnother || !isTyping) && input.value !== String(value)) input.value = value;
  };
}

const labelled = (label, ...parts) => el("label.setting", el("span", label), parts);

export function number(label, { unit, ...limits }, take) {
  const input = el("input", { type: "number", inputMode: "decimal", step: "any", required: true, "aria-label": `${label}, ${unit}`, ...limits });
  return { element: labelled(label, el("span.measure", input, el("span", { "aria-hidden": true }, unit))), show: typed(input, () => input.valueAsNumber, take) };
}

export function words(label, properties, take) {
  const input = el(properties.rows ? "textarea" : "input", { spellcheck: false, ...properties });
  return { element: labelled(label, input), input, show: typed(input, () => input.value, take) };
}

/** `choicesFor(value)` lists values with their words. */
export function menu(label, choicesFor, take) {
  const input = el("select", { "aria-label": label, onchange: () => take(input.value) });
  let listed;
  function show(value) {
    const choices = choicesFor(value);
    if (listed !== JSON.stringify(choices)) fill(input, choices.map(([each, text]) => el("option", { value: each }, text)));
    listed = JSON.stringify(choices);
    input.value = value;
  }
  return { element: labelled(label, input), input, show };
}

/** A row of buttons, of which one is down. Each choice is its value, its name and its picture. */
export function oneOf(label, choices, take) {
  const buttons = choices.map(([value, name, picture]) => el("button.toggle", { type: "button", value, title: name, "aria-label": name, onclick: () => take(value) }, picture));
  const show = (value) => buttons.forEach((each) => (each.ariaPressed = each.value === value));
  return { element: el(".toggles", { role: "group", "aria-label": label }, buttons), show };
}

export function toggle(name, picture, take) {
  const element = el("button.toggle", { type: "button", title: name, "aria-label": name, onclick: () => take(element.ariaPressed !== "true") }, picture);
  return { element, show: (isOn) => (element.ariaPressed = isOn) };
}

/** A button that shows what is chosen, and opens a picker. `describe(value)` gives a picture and words. */
export function chooser(label, describe, open) {
  let now;
  const opener = el("button.chooser", { type: "button", onclick: () => open(now) });
  function show(value) {
    const [picture, text] = describe((now = value));
    fill(opener, picture, el("span", text)).ariaLabel = `${label}: ${text}`;
  }
  return { element: el(".setting", el("span", { "aria-hidden": true }, label), opener), show };
}
