// Help with bold, italic and icons, which cells hold as markup.

import { icon as cardIcon } from "../../card-parts.js";
import { openDialog, toast } from "../../dialog.js";
import { button, el } from "../../dom.js";
import { range } from "./parts.js";
import { WORDED } from "./roles.js";

const STARS = { bold: "**", italic: "*" };

/** Puts a style on the selected words, or the word at the caret, or takes it off. Returns the text and its new selection. */
export function toggled(text, start, end, style) {
  const stars = STARS[style];
  const isWord = (letter = "") => /[\p{L}\p{N}]/u.test(letter);
  const selected = text.slice(start, end);
  const edge = /^\s*\*+[^*]+\*+\s*$/.test(selected) ? /[\s*]/ : /\s/;
  while (start < end && edge.test(text[start])) start++;
  while (start < end && edge.test(text[end - 1])) end--;
  // Stars within a word are not markup.
  while (isWord(text[start - 1])) start--;
  while (isWord(text[end])) end++;
  const [before, words, after] = [text.slice(0, start), text.slice(start, end), text.slice(end)];
  const around = Math.min(before.match(/\**$/)[0].length, after.match(/^\**/)[0].length);
  const isOn = style === "bold" ? around >= 2 : around % 2 === 1;
  // A style does not run on past the end of a line, and one within the same would end it.
  const plain = words.replaceAll(style === "bold" ? "**" : /(?<![*\s])\*(?![*\w])|(?<![*\w])\*(?![*\s])/g, "");
  const inner = isOn ? plain : plain.replace(/\s*\n\s*/g, (gap) => stars + gap + stars);
  const [opening, closing] = isOn ? [before.slice(0, -stars.length), after.slice(stars.length)] : [before + stars, stars + after];
  return [opening + inner + closing, opening.length, opening.length + inner.length];
}

export function markupTools(sheet, editor, reader) {
  function takesMarkup(x) {
    const { role, why } = sheet.columns[x] ?? {};
    return !role || WORDED.includes(role) || why === "it is empty";
  }

  function check() {
    const fits = sheet.cursor.y > 0 && takesMarkup(sheet.cursor.x);
    if (!fits) toast("Bold, italic and icons go in rules text, flavour and figures.");
    return fits && sheet.mayEdit();
  }

  function style(name) {
    if (!check()) return;
    if (editor.isOpen) return editor.rewrite((...now) => toggled(...now, name));
    const { top, bottom, left, right } = sheet.selection;
    const cells = range(Math.max(1, top), bottom).flatMap((y) => range(left, right).filter(takesMarkup).map((x) => [y, x, sheet.at(y, x)]));
    sheet.write(cells.filter(([, , text]) => text).map(([y, x, text]) => [y, x, toggled(text, 0, text.length, name)[0]]));
  }

  function chooseIcon() {
    if (!check()) return;
    const caret = editor.isOpen && [editor.field.selectionStart, editor.field.selectionEnd];

    function insert(word) {
      dialog.close();
      if (!editor.open()) return;
      if (caret) editor.field.setSelectionRange(...caret);
      editor.insert(/^\w[\w/-]*$/.test(word) ? `{${word}}` : `{{${word}}}`);
    }

    const choice = ({ word, icon }) => button(".plain", () => insert(word), cardIcon(icon), el("small", word));
    const numbers = range(1, 10).map((number) => button(".plain", () => insert(String(number)), el("span", String.fromCodePoint(0x245f + number)), el("small", number)));
    const help = el("p.quiet", "Or type its name in braces, as in ", el("code", "Gain 2 {coin}"), ". Add icons of your own in Look. Here, braces always mean an icon: only a box in Look can show a column's value.");
    const dialog = openDialog(".icon-chooser", "Insert an icon", el(".icon-choices", reader.icons.map(choice), numbers), help);
  }

  return { style, chooseIcon };
}
