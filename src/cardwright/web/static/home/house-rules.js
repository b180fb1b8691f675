// Keeping the options in the set-up form under a name, to be offered from then on.

import { api } from "../connection.js";
import { askFirst, toast } from "../dialog.js";
import { button, el, fill } from "../dom.js";
import { field } from "../setup.js";

const NAME_IS_TAKEN = 409;
const route = (game) => `games/${encodeURIComponent(game.id)}/house-rules`;

/** `changed` is awaited once the server's list is different. */
export function houseRulesSaver(game, fields, changed) {
  const outcome = el(".one-line", { role: "status" });
  const onkeydown = (event) => event.key === "Enter" && save(event);
  const name = el("input", { maxLength: 40, onkeydown, oninput: () => fill(outcome) });
  const summary = el("input", { maxLength: 200, placeholder: "Optional", onkeydown });

  async function save(event, replace = false) {
    event.preventDefault(); // or Enter would deal the cards
    const { options } = fields.read();
    const altered = game.options.filter((option) => String(options[option.name]) !== String(option.default));
    const rules = { name: name.value, summary: summary.value, options: Object.fromEntries(altered.map((option) => [option.name, options[option.name]])) };
    try {
      const kept = await api(route(game), { ...rules, replace });
      await changed();
      fill(outcome, el("p.quiet", `Saved. "${kept.name}" is now under House rules.`));
    } catch (error) {
      const insist = error.status === NAME_IS_TAKEN && button("", (press) => save(press, true), "Replace them");
      fill(outcome, el("p.problem", fields.reword(error.message)), insist);
    }
    outcome.scrollIntoView({ block: "center" });
  }

  const line = el(".one-line", field("What they are for", summary), button("", save, "Save"));
  return el("details", el("summary", "Save as house rules"), el(".stack", field("A name for these options", name), line, outcome));
}

export function forgetHouseRules(game, name, changed) {
  const forget = () => api(`${route(game)}?${new URLSearchParams({ name })}`, undefined, "DELETE").then(changed, (error) => toast(error.message));
  askFirst(`Delete "${name}"?`, "Games that are played by these house rules keep them.", "Delete them", forget);
}
