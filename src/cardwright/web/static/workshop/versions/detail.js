// One version: how it differs from another, its reports, and restoring it.

import { lastingNotice, openDialog, toast } from "../../dialog.js";
import { button, el, fill } from "../../dom.js";
import { field, form, select } from "../../setup.js";
import { cardDifferences, countOf, lineDifferences } from "../shell/differences.js";
import { versionName, when } from "../shell/versions.js";

const TEXTS = { "rules.txt": "Rules", "look.toml": "Look" };
const MOST_FILES = 40;

/** `reload(number)` lists the versions again, and shows that one. */
export function versionDetail(project, version, versions, reload) {
  const isNow = version === versions[0];
  const others = versions.filter((each) => each !== version);
  const usual = others.find(({ number }) => number < version.number) ?? others[0];
  const other = select(others.map((each) => [each.number, versionName(each) + (each === versions[0] ? ", now" : "")]), usual?.number, { onchange: compare, "data-key": "other" });
  const found = el(".stack");
  const pair = () => [Number(other.value), version.number].sort((a, b) => a - b);

  async function compare() {
    const [earlier, later] = pair();
    fill(found, el("p.quiet", "Comparing…"));
    const drawn = await project.api(`versions/${later}/since/${earlier}`).then(
      (changes) => [el("p.quiet", `From version ${earlier} to version ${later}:`), differences(changes, later === versions[0].number && project)],
      (error) => el("p.problem", error.message),
    );
    if (String(pair()) === String([earlier, later])) fill(found, drawn);
  }

  function rename() {
    const name = el("input", { value: version.name, maxLength: 80 });
    const submit = async () => {
      await project.api(`versions/${version.number}`, { name: name.value }, "PATCH");
      dialog.close();
      await reload(version.number);
    };
    const dialog = openDialog("", `Name version ${version.number}`, form(submit, field("Name", name), el("button.button.primary", "Save")));
    name.select();
  }

  function restore() {
    const submit = async () => {
      await project.saved();
      const { workbook } = await project.api(`versions/${version.number}/restore`, {});
      await project.refresh();
      dialog.close();
      await reload(0);
      if (workbook) lastingNotice(`All but the cards is restored. Your workbook is never rewritten, so the earlier one is beside it, as ${workbook}. Import that in Cards.`);
      else toast(`${versionName(version)} is restored.`);
    };
    const promise = el("p", `Its cards, rules, look and art come back. The game as it is now stays in the list, as version ${versions[0].number}.`);
    const dialog = openDialog("", `Restore ${versionName(version)}?`, form(submit, promise, el("button.button.primary", "Restore it")));
  }

  if (usual) compare();
  return [
    el(".bar", el("", el("h2", versionName(version)), el("p.quiet", when(version.saved))), el(".cluster", button(".small", rename, { "data-key": "rename" }, version.name ? "Rename" : "Give it a name"), !isNow && [button(".small", () => project.go("print", { since: version.number }), "Print what changed since"), button(".small.primary", restore, "Restore")])),
    version.reports.length > 0 && [el("h3", "Reports"), el("ul.reports", version.reports.map((report) => reportLine(project, report)))],
    usual ? [el(".against", field("Compare with", other), button("", () => project.go("test", { compare: pair() }), "Playtest both")), found] : el("p", "This is the only version so far. When you change something, you will see here what it was."),
  ];
}

/** Only what is in the game now can be gone to, and only then is there a `project`. */
function differences({ cards, texts, files }, project) {
  const paths = Object.entries(files);
  const parts = [
    countOf(cards) > 0 && [el("h3", "Cards"), cardDifferences(cards, project && (({ row }) => project.go("cards", { row })))],
    ...Object.entries(TEXTS).map(([name, title]) => texts[name]?.length > 0 && [el("h3", title), lineDifferences(texts[name], project && name === "rules.txt" && ((line) => project.go("rules", { line })))]),
    paths.length > 0 && [el("h3", "Other files"), el("ul", paths.slice(0, MOST_FILES).map(([path, change]) => el("li", el("code", path), ` ${change}`)), paths.length > MOST_FILES && el("li", `and ${paths.length - MOST_FILES} more`))],
  ].filter(Boolean);
  return parts.length ? parts : el("p", "They have the same cards, rules and look.");
}

function reportLine(project, { id, kind, title, summary, made }) {
  const name = kind === "print" ? el("b", title) : button(".link", () => project.go("test", { report: id }), title);
  return el("li", name, el("span", summary), el("span.quiet", when(made)));
}
