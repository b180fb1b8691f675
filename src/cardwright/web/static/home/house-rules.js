// Keeping the options in the set-up form under a name, to be offered from then on.

import { api } from "../connection.js";
import { button, el } from "../dom.js";
import { field } from "../setup.js";

export function houseRulesSaver(game, fields, saved) {
  const outcome = el("p", { role: "status" });
  const name = el("input", { maxLength: 40 });
  name.addEventListener("keydown", (event) => event.key === "Enter" && save(event));

  async function save(event) {
    event.preventDefault(); // or Enter would deal the cards
    const { options } = fields.read();
    const changed = game.options.filter((option) => String(options[option.name]) !== String(option.default));
    const rules = { name: name.value, options: Object.fromEntries(changed.map((option) => [option.name, options[option.name]])) };
    try {
      const kept = await api(`games/${encodeURIComponent(game.id)}/house-rules`, rules);
      Object.assign(outcome, { className: "quiet", textContent: `Saved. "${kept.name}" will be under House rules from now on.` });
      await saved();
    } catch (error) {
      Object.assign(outcome, { className: "problem", textContent: error.message });
    }
  }

  const line = el(".one-line", field("A name for these options", name), button("", save, "Save"));
  return el("details", el("summary", "Save as house rules"), el(".stack", line, outcome));
}
