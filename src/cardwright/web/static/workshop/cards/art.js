// Giving cards their pictures: one dropped on its card, or many at once, each to the card that it is named after.

import { lastingNotice, toast } from "../../dialog.js";
import { listed } from "../../words.js";
import { counted } from "../parts.js";
import { chooseFiles, folded } from "./parts.js";
import { stating } from "./roles.js";

const PICTURES = ".png,.jpg,.jpeg,.webp,.svg";
const MOST_NAMED = 6;

const stemOf = (path) => path.split(/[/\\]/).at(-1).replace(/\.(png|jpe?g|webp|svg)$/i, "");
const some = (names) => listed(names.length > MOST_NAMED ? [...names.slice(0, MOST_NAMED), `${names.length - MOST_NAMED} more`] : names);

export const isPicture = (file) => file.type.startsWith("image/") || stemOf(file.name) !== file.name;

/** The rows that a picture is for: those that name the file, or bear its name, or whose name is all but a few marks of it. */
function ownersOf(file, sheet) {
  const stem = stemOf(file.name);
  const artAt = sheet.columnOf("art");
  const shorn = stem.replace(/^\d+[\s._-]+/, "").replace(/([\s._-]+(v?\d+|art|final|front|copy)|\s*\(\d+\))+$/i, "");
  const rows = sheet.rows.slice(1);
  const having = (cell, wanted) => (folded(wanted) ? rows.filter((row) => folded(cell(row)) === folded(wanted)) : []);
  const exact = new Set([...having((row) => stemOf(row[artAt] ?? ""), stem), ...having(sheet.nameOf, stem)]);
  return exact.size ? { rows: [...exact], isExact: true } : { rows: having(sheet.nameOf, shorn), isExact: false };
}

export function artTools(project, sheet, reader) {
  /** One picture on a line goes to that card. Otherwise each goes by its name. */
  async function drop(files, y = 0) {
    if (!sheet.mayEdit()) return;
    const aimed = files.length === 1 && y > 0 && y <= sheet.order.length ? sheet.rowAt(y) : null;
    const [added, failures] = [[], []];
    for (const [done, file] of files.entries()) {
      if (files.length > 1) toast(`Adding picture ${done + 1} of ${files.length}…`);
      await project.addFile(`art/${file.name}`, file).then((path) => added.push({ file, path }), (error) => failures.push(error.message));
    }
    const given = new Map();
    const matches = added.map(({ file, path }) => ({ file, path, ...(aimed ? { rows: [current(aimed)].filter(Boolean), isExact: true } : ownersOf(file, sheet)) }));
    for (const { path, rows } of matches.toSorted((a, b) => a.isExact - b.isExact)) for (const row of rows) given.set(row, path);
    give(given);
    const used = new Set(given.values());
    const spare = matches.filter(({ path }) => !used.has(path)).map(({ file }) => file.name);
    const done = `${counted(given.size, "card")} got ${given.size === 1 ? "its picture" : "their pictures"}.`;
    const unmatched = spare.length > 0 && `No card is named like ${some(spare)}. Drop a picture on its card, or type its name under Art.`;
    if (given.size) toast(done);
    lastingNotice([unmatched, ...failures.slice(0, MOST_NAMED)].filter(Boolean).join(" "));
  }

  /** The card may have been edited while its picture was on the way. */
  const current = (row) => sheet.rows.find((each) => each === row) ?? sheet.rows.find((each) => sheet.nameOf(each) === sheet.nameOf(row));

  /** Cards that had a picture just by being named like it would lose it to a column of art, so theirs are written in. */
  function give(pictures) {
    if (!pictures.size) return;
    const headed = sheet.header.findIndex((header) => folded(header) === "art");
    const isFree = headed >= 0 && sheet.rows.every((row, place) => !place || !row[headed]);
    const x = sheet.columnOf("art") >= 0 ? sheet.columnOf("art") : isFree ? headed : sheet.width;
    const header = x < sheet.width ? sheet.header[x] : headed < 0 ? "Art" : stating("Picture", "art");
    const cell = (row) => pictures.get(row) ?? (row[x] || reader.about(row).art || "");
    sheet.writeAt(sheet.rows.map((row, place) => [place, x, place ? cell(row) : header]));
  }

  const choose = (y = 0) => sheet.mayEdit() && chooseFiles(PICTURES, !y, (files) => drop(files, y));
  return { drop, choose };
}
