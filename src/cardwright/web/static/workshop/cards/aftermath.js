// What an edit leaves behind: an old name in the rules or the look, or an old number in a card's text.

import { toast } from "../../dialog.js";
import { button, el, fill, whenChanged } from "../../dom.js";
import { listed } from "../../words.js";
import { counted } from "../parts.js";
import { edited } from "../shell/differences.js";
import { numberIn, oneAtATime } from "./parts.js";
import { bare } from "./roles.js";

const MOST_NAMED = 4;
const MOST_EDITS = 200; // as in cards/reading.py

/** Gives the banner that offers to carry a rename through. A cell counts as edited once its editor closes. */
export function aftermath({ project, sheet, reader, editor, grid }) {
  const banner = el(".import-outcome", { role: "status" });
  let [numbered, named, pending] = [sheet.rows, sheet.rows, []]; // the rows as each check last saw them

  function noteNumbers() {
    const [before, rows] = [numbered, (numbered = sheet.rows)];
    const earlier = new Map(before.map((row) => [sheet.nameOf(row), row]));
    const places = sheet.header.map((header) => before[0]?.indexOf(header));
    const editsOf = (row, was = earlier.get(sheet.nameOf(row))) =>
      was && was !== row
        ? places.flatMap((from, x) => {
            const isChanged = sheet.columns[x]?.role !== "count" && was[from] !== row[x] && !Number.isNaN(numberIn(was[from] ?? ""));
            return isChanged ? [{ card: sheet.nameOf(row), column: sheet.label(x), was: was[from] }] : [];
          })
        : [];
    const edits = rows.slice(1).flatMap((row) => editsOf(row));
    if (!edits.length) return;
    reader.edits = [...reader.edits, ...edits].slice(-MOST_EDITS);
    reader.refresh();
  }

  const namesIn = (rows) => [...(rows[0] ?? []).map(bare), ...rows.slice(1).map(sheet.nameOf)];

  async function ask() {
    const [rows, rules, look] = [sheet.rows, project.rules.content, project.look.content];
    const answer = await project.api("cards/renames", { before: named, rows, rules, look, earlier: pending });
    if (rows !== sheet.rows || rules !== project.rules.content || look !== project.look.content) return editor.isOpen ? null : ask();
    [named, pending] = [rows, answer.renames];
    return answer;
  }

  const noteNames = oneAtATime(async () => {
    const names = new Set(namesIn(sheet.rows));
    if (!pending.length && namesIn(named).every((name) => names.has(name))) return (named = sheet.rows);
    const answer = await ask().catch(() => null); // it is asked again after the next edit
    if (answer) show(answer.renames.filter((each) => each.new), placesIn(answer), answer.lines);
  });

  const placesIn = ({ rules, cells, look }) => listed([rules !== null && "the rulebook", cells.length > 0 && counted(cells.length, "Does cell"), look !== null && "the look"].filter(Boolean));

  async function follow() {
    const answer = await ask().catch((error) => void toast(error.message));
    if (!answer) return;
    leave();
    if (answer.rules !== null) project.rules.set(answer.rules);
    if (answer.look !== null) project.look.set(answer.look);
    sheet.writeAt(answer.cells);
    if (answer.renames.length) toast(`Renamed in ${placesIn(answer)} too.`);
  }

  function leave() {
    pending = [];
    show([]);
    grid.focus();
  }

  const show = whenChanged((renames, places, lines) => {
    if (!renames.length) return fill(banner);
    const told = renames.slice(0, MOST_NAMED).map((each) => `“${each.old}” is now “${each.new}”`);
    const more = renames.length > MOST_NAMED ? [`${renames.length - MOST_NAMED} more have new names`] : [];
    const words = el("p", el("b", `${listed([...told, ...more])}. `), `The old name${renames.length > 1 ? "s are" : " is"} still in ${places}.`);
    const preview = lines.length > 0 && el("details", el("summary", "What would change"), el(".differences", lines.map(({ before, after }) => el("p", edited(before, after)))));
    fill(banner, el(".paper.cards-banner.advising", el(".stack", words, preview), button(".primary", follow, "Rename it there too"), button("", leave, "Leave it")));
  });

  function check() {
    if (editor.isOpen) return;
    if (sheet.isLocked) return ([numbered, named] = [sheet.rows, sheet.rows]);
    if (numbered !== sheet.rows) noteNumbers();
    noteNames();
  }

  editor.addEventListener("close", check);
  sheet.addEventListener("change", check);
  project.addEventListener("change", () => pending.length && check());
  return banner;
}
