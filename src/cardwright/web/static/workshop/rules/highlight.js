// A rulebook's line in colours. It guesses from the words alone, so that it keeps up with typing.

import { el } from "../../dom.js";
import { HEADING } from "./indents.js";

const PIECE = /(?<remark>^\s*(?:#|note\s*:).*|(?<=^(?:about|who starts)\s*:).*| # .*)|(?<quoted>["“„«][^"“”«»]*["”“»]?)|(?<word>[\p{L}\p{N}][\p{L}\p{M}\p{N}-]*)/giu;
const STEERING = new Set("if otherwise unless choose chooses either repeat until while when may react stop".split(" "));
const LONGEST_NAME = 8;

const stem = (word) => word.toLowerCase().replace(/(?<=..)ies$/, "y").replace(/(?<=..)(e?s|e)$/, "");
const keyOf = (words) => words.map(stem).join(" ");

/** `names` is the kind of each of the game's names, by how it is spelled. */
export function nameFinder(names = {}) {
  const words = (name) => [...name.matchAll(PIECE)].map(([word]) => word);
  return new Map(Object.entries(names).reverse().map(([name, kind]) => [keyOf(words(name)), kind]));
}

function spansOf(text, names) {
  const pieces = [...text.matchAll(PIECE)];
  const spans = [];
  for (let at = 0; at < pieces.length; ) {
    const [kind, size] = kindAt(pieces.slice(at, at + LONGEST_NAME), names);
    const last = pieces[at + size - 1];
    if (kind) spans.push({ kind, start: pieces[at].index, end: last.index + last[0].length });
    at += size;
  }
  return spans;
}

/** Only a capital makes a name of a word, or a card called Draw would colour every "draw". */
function kindAt(pieces, names) {
  const { remark, quoted, word } = pieces[0].groups;
  if (remark || quoted) return [remark ? "remark" : "quoted", 1];
  if (/^\d+$/.test(word)) return ["figure", 1];
  for (let size = pieces.length; size > 0; size--) {
    const kind = names.get(keyOf(pieces.slice(0, size).map(([each]) => each)));
    if (kind === "action" || (kind && !/^\p{Ll}/u.test(word))) return [kind, size];
  }
  return [STEERING.has(word) && "steering", 1];
}

/** The line's parts. `underlined` are more spans, which may overlap those of the words. */
export function painted(text, names, underlined = []) {
  const spans = [...spansOf(text, names), ...underlined];
  const cuts = [...new Set([0, text.length, ...spans.flatMap(({ start, end }) => [start, end])])].sort((a, b) => a - b);
  return cuts.slice(1).map((end, at) => {
    const kinds = spans.filter((span) => span.start < end && end <= span.end).map(({ kind }) => `.as-${kind}`);
    return kinds.length ? el(`span${kinds.join("")}`, text.slice(cuts[at], end)) : text.slice(cuts[at], end);
  });
}

export const isHeading = (line) => HEADING.test(line) || /^\S.*, for \d.* players?\b/.test(line);

/** Rules to be read, not edited. With no game to ask, any word with a capital inside a line is taken for a name. */
export function listing(text, { headings = true } = {}) {
  const capitals = [...text.matchAll(/(?<=\S +)\p{Lu}[\p{L}-]*/gu)].map(([name]) => [name, "place"]);
  const names = nameFinder(Object.fromEntries(capitals));
  const row = (line) => el(headings && isHeading(line) ? "span.heading" : "span", { "--hang": `${line.search(/\S|$/) + 2}ch` }, painted(line, names));
  return el("code.listing", text.trimEnd().split("\n").map(row));
}
