// What the checker has found, each thing once, with the way to it and to its remedy.

import { button, el, fill, icon, keepingFocus, whenChanged } from "../../dom.js";
import { groupBy } from "../../lists.js";
import { counted } from "../parts.js";
import { addColumn } from "./boxes.js";
import { boxLabel } from "./naming.js";
import { pickIcon } from "./pickers.js";

const MOST_LISTED = 30;
const PARTS = ["text", "flavour", "art"];

export function findings(session, checker) {
  const list = el("ul.findings");
  const progress = el("p.quiet.progress");
  const summary = el("span.tag", { role: "status" });
  const element = el("section.checks.paper", { "aria-label": "Checks" }, el(".box-title", el("h2", "Checks"), summary), list, progress);

  const fieldFor = (about) => session.materials.fields.find(({ field }) => field === about) ?? { field: about, label: about, sample: "" };
  const SAYINGS = {
    overfull: (box) => `The words do not fit in ${boxLabel(box)}, even at 6 pt`,
    unsafe: (box) => `${boxLabel(box)} crosses the safe line`,
    left_off: (about) => `The column ${fieldFor(about).label} is on no box`,
    missing: (name) => `There is no picture or icon “${name}”`,
    icon: (typed) => `There is no icon ${typed}`,
  };

  /** The next of these sides after the one in hand. */
  async function goTo(kind, about, sides) {
    const { card, back } = sides[(sides.findIndex((each) => each.card === session.card && each.back === session.back) + 1) % sides.length];
    await session.show({ card, back });
    if (kind === "overfull" || kind === "unsafe") session.select(about);
  }

  function remedies(kind, about, sides) {
    const word = about.replaceAll(/^[^\p{L}]+|[^\p{L}\p{N}]+$/gu, "");
    const onOne = (act) => () => session.show({ card: sides[0].card, back: sides[0].back }).then(act);
    if (kind === "icon") return [["Choose one", () => pickIcon(session, `The icon for ${about}`, {}, (name) => session.setLook(["icons", word], name))]];
    if (kind !== "left_off") return [];
    const leave = () => session.setLook(["hide"], [...session.view.look.hide, about]);
    return [["Give it a box", onOne(() => addColumn(session, fieldFor(about)))], [PARTS.includes(about) ? "That is meant" : "Leave it off", leave]];
  }

  function row({ kind, about, sides }) {
    const where = sides.length > 1 ? counted(sides.length, "card") : `${sides[0].back ? "the back of " : ""}${session.materials.names[sides[0].card]}`;
    const link = ([words, act], place) => button(".link", act, { "data-key": `finding ${kind} ${about} ${place}` }, words);
    return el("li", icon("warning"), el("div", el("p", SAYINGS[kind](about)), el(".cluster", [[`Show ${where}`, () => goTo(kind, about, sides)], ...remedies(kind, about, sides)].map(link))));
  }

  const draw = whenChanged((found, warnings) => keepingFocus(() => fill(list, found.slice(0, MOST_LISTED).map(row), warnings.map((words) => el("li", icon("warning"), el("p", words))))));

  function show() {
    const total = session.materials.names.length;
    const sides = [...checker.sides.values()].filter(({ card }) => card < total).sort((one, other) => one.card - other.card);
    const faults = sides.flatMap(({ card, back, faults: own }) => own.map(([kind, about]) => ({ kind, about, card, back })));
    const found = [...groupBy(faults, ({ kind, about }) => `${kind} ${about}`).values()].map((alike) => ({ kind: alike[0].kind, about: alike[0].about, sides: alike.map(({ card, back }) => ({ card, back })) }));
    const count = found.length + checker.warnings.length;
    const isDone = checker.checked >= total;
    draw(found, checker.warnings);
    const words = count ? `${count} to look at` : isDone ? "All well" : "";
    if (summary.textContent !== words) summary.textContent = words;
    summary.dataset.state = count ? "bad" : "good";
    const allWell = `The words fit on ${total > 1 ? `all ${counted(total, "card")}` : "the card"}, inside the safe line.`;
    progress.textContent = checker.trouble || (isDone ? (count ? "" : allWell) : `Checked ${checker.checked.toLocaleString("en")} of ${counted(total, "card")}…`);
  }

  checker.addEventListener("change", show);
  return element;
}
