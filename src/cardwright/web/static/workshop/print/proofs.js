// The cards as they will be cut, a page at a time.

import { openDialog } from "../../dialog.js";
import { button, el, fill, icon, keepingFocus } from "../../dom.js";
import { capital } from "../../words.js";
import { counted, notices } from "../parts.js";

export function proofSheet({ jobs, toCard, withLead = String }, turnTo) {
  const status = el("p.quiet", { role: "status" });
  const guides = el("input", { type: "checkbox", onchange: () => section.classList.toggle("guides", guides.checked) });
  const pager = el(".pager");
  const sheet = el(".stack.sheet");
  const section = el("section.stack.preview", { "aria-label": "Preview" }, el(".bar", el("", el("h2", "As they will be cut"), status), el("label.tick", guides, "Safe area"), pager), sheet);

  function showPager({ page, pages }) {
    const turn = (by, label, glyph, able) =>
      button(".small", () => able && turnTo(page + by), { "aria-label": label, "aria-disabled": !able, "data-key": label }, icon(`glyphs/${glyph}`));
    const controls = [turn(-1, "Previous cards", "back", page > 0), el("span", `${page + 1} of ${pages}`), turn(1, "Next cards", "forward", page < pages - 1)];
    keepingFocus(() => fill(pager, pages > 1 && controls));
  }

  /** `opened` is the place in the deck of a card to show large. */
  function show(job, opened) {
    const { problem, faces, backs, size, first, printed, copies, general } = job.result;
    section.removeAttribute("aria-busy");
    if (problem) return fail(problem);
    const picture = (side) => el(`span.cut${side.round ? ".round" : ""}`, { "--width": side.width, "--height": side.height, "--safe": size.safe }, el("img", { src: jobs.fileOf(job, side.picture), alt: side.label }));
    const enlarge = (side) => showLarge(side, picture(side));
    const tile = (side) =>
      el(
        "li",
        el(
          "button",
          { type: "button", onclick: () => enlarge(side) },
          picture(side),
          side.count > 1 && el("span.copies", `×${side.count}`),
          side.faults?.length > 0 && el("span.flagged", icon("warning"), counted(side.faults.length, "warning")),
        ),
      );
    const sides = [...faces.map((face) => ({ ...face, label: face.name })), ...backs.map((back) => ({ ...back, label: back.name ? `The back of ${back.name}` : "The back" }))];
    status.textContent = `${counted(copies, "card")} at ${size.words}${faces.length < printed ? `: designs ${first + 1} to ${first + faces.length} of ${printed}` : ""}`;
    showPager(job.result);
    const none = faces.length === 0 && el("p.no-cards", "There are no cards to print.");
    fill(sheet, notices(general.map(withLead)), faultList(faces), none || el(`ul.proofs${faces.every((face) => face.width > face.height) ? ".wide" : ""}`, sides.map(tile)));
    if (sides[opened - first]) enlarge(sides[opened - first]);
  }

  function showLarge({ label, key, faults = [] }, picture) {
    const edit = () => {
      dialog.close();
      toCard(key);
    };
    const dialog = openDialog(`.enlarged${guides.checked ? ".guides" : ""}`, label, picture, notices(faults.map(capital)), toCard && key && button("", edit, "Edit in Cards"));
  }

  /** Where a card can be mended, each of its warnings leads there. */
  function faultList(faces) {
    const line = ({ key, faults }) => faults.map((fault) => [button(".link", () => toCard(key), key), `: ${fault}`]);
    return toCard && notices(faces.flatMap(line));
  }

  function fail(problem) {
    section.removeAttribute("aria-busy");
    status.textContent = "";
    fill(pager);
    fill(sheet, el("p.notice.bad", { role: "alert" }, el("span", withLead(problem))));
  }

  function wait() {
    section.setAttribute("aria-busy", true);
    status.textContent = "Drawing the cards…";
  }

  return { element: section, show, fail, wait, clear: () => [pager, sheet].forEach((part) => fill(part)) };
}
