// Versions: the project as it has been, and what can be done with each.

import { button, el, fill, keepingFocus } from "../../dom.js";
import { field, form } from "../../setup.js";
import { listed, plural } from "../../words.js";
import { when } from "../shell/versions.js";
import { versionDetail } from "./detail.js";

const AT_A_TIME = 100;
const CAUSES = { start: "The start", outside: "Changed outside the Workshop", "set aside": "Set aside in a conflict" };

const partOf = (path) => (/^cards\.\w+$/.test(path) ? "cards" : ({ "rules.txt": "rules", "look.toml": "look" }[path] ?? (/\.(png|jpe?g|svg|webp)$/i.test(path) ? "art" : "other files")));

export function mount(root, project) {
  const list = el("ol");
  const detail = el(".paper.panel.stack.version");
  const name = el("input", { required: true, maxLength: 80, placeholder: "Club night", autocomplete: "off" });
  const onlyNamed = el("input", { type: "checkbox", onchange: draw });
  const problem = el("p.problem", { role: "alert" });
  let [versions, chosen, isShown, most] = [[], 0, false, AT_A_TIME];

  async function load(number = chosen) {
    try {
      await project.saved();
      const found = (await project.api("versions")).versions;
      problem.textContent = "";
      if (number === chosen && JSON.stringify(found) === JSON.stringify(versions)) return;
      versions = found;
      choose(number);
    } catch (error) {
      problem.textContent = error.message;
    }
  }

  /** With 0, the newest, whichever that comes to be. */
  function choose(number) {
    chosen = number;
    draw();
    keepingFocus(() => fill(detail, versionDetail(project, picked(), versions, load)));
  }

  const picked = () => versions.find(({ number }) => number === chosen) ?? versions[0];

  function draw() {
    const wanted = versions.filter((version, place) => !onlyNamed.checked || !place || version.name || version.reports.length);
    const more = wanted.length > most && el("li", button(".small", () => ((most += AT_A_TIME), draw()), "Show older"));
    keepingFocus(() => fill(list, wanted.slice(0, most).map(line), more));
  }

  function line(version) {
    const { number, name, cause, saved, changed, reports, restored } = version;
    const printings = reports.filter(({ kind }) => kind === "print").length;
    const made = [reports.length > printings && plural(reports.length - printings, "report"), printings > 0 && "printed"].filter(Boolean);
    const parts = listed([...new Set(changed.map(partOf))]);
    const press = () => (choose(number), detail.scrollIntoView({ block: "nearest" }));
    return el(
      "li",
      el(
        `button${name ? ".named" : ""}`,
        { type: "button", onclick: press, "data-key": `version-${number}`, "aria-current": version === picked() ? "true" : null },
        el("b", name || `Version ${number}`, version === versions[0] && el("span.tag", "now")),
        el("span.quiet", name && `Version ${number} · `, when(saved)),
        el("span.quiet", restored ? `Version ${restored} restored` : (CAUSES[cause] ?? (parts && `Changed ${parts}`)), made.map((words) => ` · ${words}`)),
      ),
    );
  }

  async function keep() {
    await project.saved();
    await project.api("versions", { name: name.value });
    name.value = "";
    await load(0);
  }

  const naming = form(keep, field("Name this version", name), el("button.button.primary", "Name it"));
  const about = el("p.quiet", "All is saved as you go. A name makes a version easy to find again.");
  fill(root, el(".paper.panel.stack.history", el("h2", "Versions"), about, naming, problem, el("label.tick", onlyNamed, "Only those named, tested or printed"), list), detail);
  project.addEventListener("change", () => isShown && load());
  return { show: (target) => ((isShown = true), load(target?.version ?? 0)), hide: () => (isShown = false) };
}
