// What is done to a range of cells: copy, paste, clear and fill.

import { toast } from "../../dialog.js";
import { counted } from "../parts.js";
import { folded, range } from "./parts.js";
import { bare } from "./roles.js";

const CELL = /(?:"((?:[^"]|"")*)"(?=\t|\r|\n|$)|([^\t\r\n]*))(\t|\r\n?|\n|$)/y;
const FORMULA = /^(?!-?\d+(\.\d+)?$)[=+\-@]/;

/** Tab-separated text, as spreadsheets put it on the clipboard. */
export function parse(text) {
  const rows = [[]];
  CELL.lastIndex = 0;
  for (let end = "\t"; end && (end === "\t" || CELL.lastIndex < text.length); ) {
    const [, quoted, plain, ending] = CELL.exec(text);
    // They quote only what needs it, so other marks are the cell's own, as round a line of flavour.
    const cell = plain ?? (/["\t\n]/.test(quoted) ? quoted.replaceAll('""', '"') : `"${quoted}"`);
    rows.at(-1).push(cell.replaceAll("\r\n", "\n").replace(/^'(?=[=+\-@][^']*$)/, ""));
    if ((end = ending) !== "\t") rows.push([]);
  }
  return rows.slice(0, -1);
}

const eachOf = ({ top, bottom, left, right }, make) => range(top, bottom).map((y) => range(left, right).map((x) => make(y, x)));

export function copied(sheet) {
  const rows = eachOf({ ...sheet.selection, bottom: Math.min(sheet.selection.bottom, sheet.order.length) }, sheet.at);
  const isBlock = rows.flat().length > 1;
  const guarded = (cell) => (isBlock && FORMULA.test(cell) ? `'${cell}` : cell); // a spreadsheet would run it
  const quoted = (cell) => (/[\t\n]|^"/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  return rows.map((row) => row.map((cell) => quoted(guarded(cell))).join("\t")).join("\n");
}

export function clear(sheet) {
  const { top, bottom } = sheet.selection;
  const cards = { ...sheet.selection, top: bottom ? Math.max(1, top) : 0 }; // a column's cells, and not its header
  sheet.write(eachOf(cards, (y, x) => [y, x, ""]).flat());
}

/** A block is repeated over a selection that it fits exactly. One that brings its headers goes by them. */
export function paste(sheet, text) {
  const block = parse(text);
  const { top, bottom, left, right } = sheet.selection;
  if (top > 0 && hasHeaders(sheet, block)) return pasteByHeaders(sheet, block, top);
  const [height, width] = [block.length, block.reduce((most, row) => Math.max(most, row.length), 0)];
  const span = (selected, size) => (selected % size ? size : selected);
  const area = { top, left, bottom: top + span(bottom - top + 1, height) - 1, right: left + span(right - left + 1, width) - 1 };
  const cells = eachOf(area, (y, x) => [y, x, block[(y - top) % height][(x - left) % width] ?? ""]);
  if (sheet.write(cells.flat())) sheet.select({ y: top, x: left }, { y: area.bottom, x: area.right });
}

const placeOf = (sheet, header) => (folded(header) ? sheet.header.findIndex((each) => folded(bare(each)) === folded(bare(header))) : -1);

function hasHeaders(sheet, [first, second]) {
  const known = first.map((cell) => placeOf(sheet, cell)).filter((x) => x >= 0);
  return Boolean(second) && known.length > 1 && (known.includes(sheet.columnOf("name")) || known.length >= first.length / 2);
}

function pasteByHeaders(sheet, [headers, ...rows], top) {
  let width = sheet.width;
  const places = [];
  for (const x of headers.map((header) => placeOf(sheet, header))) places.push(x < 0 || places.includes(x) ? width++ : x);
  const added = places.flatMap((x, at) => (x < sheet.width ? [] : [[0, x, headers[at]]]));
  const cells = rows.flatMap((row, step) => row.map((cell, at) => [top + step, places[at] ?? width + at - places.length, cell]));
  if (!sheet.write([...added, ...cells])) return;
  sheet.select({ y: top, x: 0 }, { y: top + rows.length - 1, x: sheet.width - 1 });
  toast(`Pasted ${counted(rows.length, "card")}, with each column under its header.`);
}

/** Copies the selection's first row or column over the rest. A lone one takes from its neighbour. */
export function fillAlong(sheet, down) {
  const { top, bottom, left, right } = sheet.selection;
  const first = Math.max(1, top);
  const [y, x] = [first === bottom ? first - 1 : first, left === right ? left - 1 : left];
  if (down ? y < 1 : x < 0) return;
  sheet.write(eachOf({ top: first, bottom, left, right }, (row, column) => [row, column, down ? sheet.at(y, column) : sheet.at(row, x)]).flat());
}

/** Carries a range on down to a line. "1, 2" and "Wolf 1, Wolf 2" count on, and anything else repeats. */
export function extend(sheet, source, last) {
  const cells = range(source.left, source.right).flatMap((x) => {
    const next = series(range(source.top, source.bottom).map((y) => sheet.at(y, x)));
    return range(source.bottom + 1, last).map((y) => [y, x, next(y - source.top)]);
  });
  if (sheet.write(cells)) sheet.select({ y: source.top, x: source.left }, { y: last, x: source.right });
}

function series(cells) {
  const parts = cells.map((cell) => cell.match(/^(\D*?)((?:^-)?\d{1,9})(\D*)$/));
  const step = parts[0] && parts[1] && parts[1][2] - parts[0][2];
  const isEven = (part, at) => part && part[1] === parts[0][1] && part[3] === parts[0][3] && part[2] - parts[0][2] === at * step;
  if (!step || !parts.every(isEven)) return (at) => cells[at % cells.length];
  const [, before, first, after] = parts[0];
  return (at) => before + String(Number(first) + at * step).padStart(/^0\d/.test(first) ? first.length : 0, "0") + after;
}
