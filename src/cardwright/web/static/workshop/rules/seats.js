// Choosing the number of seats, and the game's options, for the table beside the editor.

import { openDialog } from "../../dialog.js";
import { el } from "../../dom.js";
import { field, form, segments, select } from "../../setup.js";
import { titled } from "../../words.js";

function inputFor({ kind, low, high, choices, value }) {
  if (kind === "flag") return el("input", { type: "checkbox", checked: value });
  if (kind === "number") return el("input", { type: "number", min: low, max: high, required: true, value });
  return select(choices.map((choice) => [choice, titled(choice)]), value);
}

/** Only options that differ from the usual are kept, so that the others follow the rulebook as it is edited. */
export function chooseSeats({ players: [least, most], options, layout }, deal) {
  let { players } = layout;
  const inputs = options.map((option) => [option, inputFor(option)]);
  const counts = Array.from({ length: most - least + 1 }, (_, at) => [least + at, least + at]);
  const submit = () => {
    const values = inputs.map(([option, input]) => [option, option.kind === "flag" ? input.checked : input.value]);
    const unusual = values.filter(([option, value]) => String(value) !== String(option.default));
    deal({ players, options: Object.fromEntries(unusual.map(([{ name }, value]) => [name, value])) });
    dialog.close();
  };
  const fields = [segments("Players", counts, players, (count) => (players = count)), inputs.map(([{ name, help }, input]) => field(titled(name), input, help, ".inline"))];
  const dialog = openDialog("", "Seats and options", form(submit, fields, el("button.button.primary", "Deal")));
}
