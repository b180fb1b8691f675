// Both sides of whatever was edited here, what an import would change, and only then how the sheet was read.

import { openDialog } from "../../dialog.js";
import { button, el, fill, keepingFocus } from "../../dom.js";
import { counted, notices } from "../parts.js";
import { readingControls } from "../reading.js";
import { cardDifferences, countOf } from "../shell/differences.js";
import { oneAtATime } from "./parts.js";
import { bare, withRole } from "./roles.js";

const AT_A_TIME = 8;

export function review(firstWish, firstShown, { preview, accept, showsReading }) {
  let [wish, shown] = [{ ...firstWish, keep: {} }, firstShown];
  let [listed, isStale] = [AT_A_TIME, false];
  const [problem, doubts, choices, changes, controls] = [el("p.problem", { role: "alert" }), el(".stack"), el(".stack"), el(".stack"), el(".stack")];
  const isInDoubt = shown.reading?.problem || (shown.new_doubts.length > 0 && shown.reading.in_doubt.length > 0);
  const reading = el("details.workshop", { open: Boolean(showsReading || isInDoubt) }, el("summary", "How the sheet was read"), controls);
  const toCheck = el(".cluster");
  const agree = button(".primary", finish, "Accept");

  const refresh = oneAtATime(async () => {
    const asked = wish;
    try {
      const answer = await preview(asked);
      if (asked === wish) [shown, isStale, problem.textContent] = [answer, false, ""];
    } catch (error) {
      problem.textContent = error.message;
    }
    if (asked === wish) draw();
  });

  function change(changed) {
    [wish, isStale] = [{ ...wish, ...changed }, true];
    agree.ariaDisabled = true;
    refresh();
  }

  const keep = (some, kept) => change({ keep: { ...wish.keep, ...Object.fromEntries(some.map(({ id }) => [id, kept])) } });

  async function finish() {
    if (agree.ariaDisabled === "true") return;
    agree.ariaDisabled = true;
    try {
      await accept(wish, shown);
      dialog.close();
    } catch (error) {
      if (error.status === 409) await refresh((wish = { ...wish, keep: {} }));
      problem.textContent = error.message;
      agree.ariaDisabled = null;
    }
  }

  function choice(each) {
    const worded = each.id.startsWith("header") ? withRole : String;
    const side = (whose, text, kept) => {
      const input = el("input", { type: "radio", name: each.id, checked: each.kept === kept, "data-key": `${each.id} ${kept}`, onchange: () => keep([each], kept) });
      return el("label", input, el("span", el("small", whose), worded(text) || el("i", "Empty")));
    };
    const what = each.card ? [each.card, each.column && el("span.quiet", ` ${bare(each.column)}`)] : `The column “${bare(each.column)}”`;
    const legend = el("legend", what, each.clashes && !shown.is_first && el("span.tag", "Changed in both"));
    return el("fieldset.choice", legend, side("In the Workshop", each.mine, true), side("In the sheet", each.theirs, false));
  }

  function drawChoices() {
    const all = shown.choices;
    const clashes = all.filter((each) => each.clashes).length;
    const why = shown.is_first
      ? "There is no earlier import to compare with, so the sheet is taken to be the newer. Choose what to keep of yours."
      : `Your edits since the last import are kept unless you say otherwise.${clashes ? ` The sheet has also changed ${clashes} of them.` : ""}`;
    const small = (words, act) => button(".small", act, { "data-key": words }, words);
    fill(
      choices,
      all.length > 0 && [
        el("h3", shown.is_first ? `${counted(all.length, "difference")} from what you have` : `${counted(all.length, "edit")} made in the Workshop`),
        el("p", why),
        el(".cluster", small("Keep all of mine", () => keep(all, true)), small("Take all from the sheet", () => keep(all, false))),
        all.slice(0, listed).map(choice),
        all.length > listed && el(".cluster", small("Show more", () => draw((listed += 5 * AT_A_TIME)))),
      ],
    );
  }

  function draw() {
    const { reading: read, changes: changed, files, notes } = shown;
    keepingFocus(() => {
      fill(doubts, read?.problem && el(".notice.bad", read.problem), notices([...notes, ...shown.new_doubts]));
      const count = notes.length + shown.new_doubts.length;
      fill(toCheck, !showsReading && changed && count > 0 && button(".link", () => doubts.scrollIntoView(), `${counted(count, "note")} on the sheet`));
      drawChoices();
      fill(
        changes,
        changed && [el("h3", "What will change"), countOf(changed) ? cardDifferences(changed) : el("p", "No card changes.")],
        files.length > 0 && el("p", `${counted(files.length, "file")} will be added: ${files.slice(0, 8).join(", ")}${files.length > 8 ? "…" : "."}`),
      );
      // A choice is known by its row and column, which another reading may move.
      fill(controls, notices(shown.old_doubts), read && readingControls(read, shown.corrections, (corrections) => change({ corrections, keep: {} })));
    });
    reading.hidden = !read?.tabs.length && !(read?.sheets.length > 1) && !shown.corrections.encoding;
    agree.ariaDisabled = isStale || !changed ? true : null;
  }

  draw();
  const outcome = shown.is_first ? [changes, choices] : [choices, changes];
  const dialog = openDialog(".cards-dialog.review", `Import ${shown.name}`, showsReading ? [doubts, reading, outcome] : [outcome, doubts, reading]);
  dialog.append(el("footer", problem, el(".cluster", agree, button("", () => dialog.close(), "Cancel"), toCheck)));
}
