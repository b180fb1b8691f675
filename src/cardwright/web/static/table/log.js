// The game in plain sentences: all of it by turn, the latest on the table, and each aloud for screen readers.

import { seatColour } from "../avatar.js";
import { openDialog } from "../dialog.js";
import { el } from "../dom.js";
import { readCard } from "./reader.js";

const ON_THE_TABLE = 3;
const SPOKEN_KEPT = 20;
const NEAR_THE_END = 80;
const PART_LENGTH = 50; // sentences

export function logView(kit, nameOf) {
  const element = el(".log", { tabIndex: 0, role: "group", "aria-label": "The game so far" });
  const caption = el(".caption", { "aria-hidden": true });
  const voice = el(".unseen", { "aria-live": "polite" });
  let turn;

  function part({ text, seat, card }) {
    if (card !== undefined) return el("button.log-card", { type: "button", "data-card": card, onclick: () => readCard(kit, card) }, text);
    return seat === undefined ? text : el("b", { "--seat": seatColour(seat) }, text);
  }

  /** A line may break after a button, which would leave its full stop alone on the next. */
  function parts(words) {
    const markAfter = (index) => (words[index]?.card !== undefined && /^[.,]/.exec(words[index + 1]?.text)?.[0]) || "";
    return words.map((word, index) => {
      const shown = part({ ...word, text: word.text.slice(markAfter(index - 1).length) });
      return markAfter(index) ? el("span.log-unbroken", shown, markAfter(index)) : shown;
    });
  }

  function begin({ seat, amount }) {
    const heading = amount ? `Turn ${amount} · ${nameOf(seat)}` : "Setting up";
    turn = el(".log-turn", { "--seat": amount ? seatColour(seat) : null }, el("h3", heading));
    element.append(turn);
  }

  /** A log with no turns is kept in parts, so that those long past cost nothing to lay out. */
  function lastPart() {
    const last = element.lastElementChild;
    return last?.childElementCount < PART_LENGTH ? last : element.appendChild(el(".log-part"));
  }

  function add(reports) {
    if (!reports.some(({ kind, words }) => words || kind === "turn")) return;
    const following = element.scrollHeight - element.scrollTop - element.clientHeight < NEAR_THE_END;
    for (const report of reports) {
      if (report.kind === "turn") begin(report);
      if (report.words) (turn ?? lastPart()).append(el("p", parts(report.words)));
    }
    // Newest first, so that a sentence with no room drops out whole: see .caption in scene.css.
    for (const { words } of reports.filter((report) => report.words).slice(-ON_THE_TABLE)) caption.prepend(sentence(words));
    caption.replaceChildren(...[...caption.children].slice(0, ON_THE_TABLE));
    if (following) element.scrollTop = element.scrollHeight;
  }

  function clear() {
    turn = undefined;
    element.replaceChildren();
    caption.replaceChildren();
  }

  function speak(text) {
    if (text) voice.append(el("p", text));
    keepLast(voice, SPOKEN_KEPT);
  }

  return { element, caption, voice, add, clear, speak };
}

/** The log beside the table. On a narrow screen it has no place of its own, and `openLog` shows it. */
export function logPanel({ element }) {
  const side = el("section.side", { "aria-label": "Log" }, el("h2", "The game so far"), element);

  function openLog() {
    openDialog(".log-dialog", "The game so far", element).addEventListener("close", () => side.append(element));
    element.scrollTop = element.scrollHeight;
  }

  return { side, openLog };
}

export function sentence(words) {
  const part = ({ text, seat, card }) =>
    card !== undefined ? el("b", text) : seat !== undefined ? el("b", { "--seat": seatColour(seat) }, text) : text;
  return el("p.sentence", words.map(part));
}

export const spokenText = (reports) => reports.flatMap(({ words }) => (words ? words.map(({ text }) => text).join("") : [])).join(" ");

function keepLast(element, count) {
  while (element.children.length > count) element.firstChild.remove();
}
