// The changes that the lab tried. One that held is made through the project's documents, so that it can be undone.

import { button, el, fill, whenChanged } from "../../dom.js";
import { attempt } from "./pressing.js";

const BY = "test";

/** `draw(fix)` gives one's element, and `update()` asks how each now stands in the project, if there is one. */
export function fixer(project, retest) {
  const fixes = []; // each has its `change`, the `edit` that would make it, and a way to `show` that
  let last = null; // what was just applied, for as long as undoing its document would undo that
  let asked = 0;

  const documentOf = ({ change }) => (change.option ? project.rules : project.cards);
  const canUndo = (fix) => Boolean(last?.made.includes(fix)) && JSON.stringify(documentOf(fix).content) === last.content;
  /** The lab checks its changes to cards all at once. */
  const together = (fix) => fixes.filter((each) => each === fix || (fix.change.card && each.change.card && each.edit.state === "ready"));
  const showAll = () => fixes.forEach((fix) => fix.show());

  async function look() {
    const mine = ++asked;
    const { edits } = await project.api("test/edits", { changes: fixes.map(({ change }) => change) });
    if (mine === asked) edits.forEach((edit, index) => (fixes[index].edit = edit));
    return edits;
  }

  // A press asks again, and says what is wrong.
  const update = () => fixes.length > 0 && project.saved().then(look).then(showAll, () => {});

  async function apply(wanted) {
    await project.saved();
    const edits = await look();
    const made = wanted.filter((fix) => edits[fixes.indexOf(fix)].state === "ready");
    if (made.length) {
      const [document, ready] = [documentOf(made[0]), made.map((fix) => edits[fixes.indexOf(fix)])];
      document.set(ready.reduce(edited, document.content), { by: BY });
      asked++; // any answer still to come is from before this
      made.forEach((fix, index) => Object.assign(fix, { edit: { state: "applied" }, note: ready[index].note }));
      last = { made, content: JSON.stringify(document.content) };
    }
    showAll();
    await project.saved();
  }

  function undo(fix) {
    if (canUndo(fix)) documentOf(fix).undo();
    update();
  }

  function controls(fix, { state, why }, undoable, count) {
    if (state === "refused") return el("p.problem", `It cannot be applied. ${why}`);
    if (state === "applied") {
      const next = [button(".small", () => undo(fix), "Undo"), attempt(".small", retest, "See that nothing else broke"), fix.note && el("p.advice", fix.note)];
      return [el("b.applied", "Applied"), undoable && next];
    }
    const all = count > 1 && attempt(".primary", () => apply(together(fix)), `Apply all ${count} fixes to cards`);
    return [all, attempt(all ? "" : ".primary", () => apply([fix]), all ? "Apply only this" : "Apply this fix")];
  }

  function draw({ told, confirmed, change }) {
    const title = confirmed ? "A confirmed fix. " : "A likely fix. ";
    const element = el(change ? ".fix.held.stack" : ".fix.stack", el("p", change && el("b", title), told));
    if (!change || !project) return element;
    const place = el(".cluster", { role: "status", tabIndex: -1 });
    const fix = { change, edit: { state: "ready" }, show: () => redraw({ state: fix.edit.state, why: fix.edit.why }, canUndo(fix), together(fix).length) };
    const redraw = whenChanged((...how) => {
      const hadFocus = place.contains(document.activeElement);
      fill(place, controls(fix, ...how));
      if (hadFocus) (place.querySelector("button") ?? place).focus();
    });
    fixes.push(fix);
    showAll();
    element.append(place);
    return element;
  }

  return { draw, update };
}

/** The server worked the edit out from the saved file, which somebody may have changed in the last moment. */
function edited(content, { cells, lines }) {
  const parts = cells ? [...content] : content.split("\n");
  for (const { row, column, line, was, now } of cells ?? lines) {
    if ((cells ? parts[row - 1]?.[column] : parts[line - 1]) !== was) throw new Error("That has only just been edited, so nothing was changed. Try again.");
    if (cells) parts[row - 1] = parts[row - 1].with(column, now);
    else parts[line - 1] = now;
  }
  return cells ? parts : parts.join("\n");
}
