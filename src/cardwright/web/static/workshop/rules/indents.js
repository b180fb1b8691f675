// Which lines take others under them, and moving lines in and out.

export const STEP = "  ";

export const HEADING = /^((the )?table has|each (player|team|card) has|on your turn|when |to |(the )?game ends|a round ends)/i;
const CHOICE = /\b(chooses?|reacts?)((,? (together|in secret|secretly|at the same time))|, (asking|saying) ".*")*:?$/i;
const OPENING = /^(if|unless|otherwise|for (each|every)|repeat|when|while)\b/i;
const ITS_STEP = /[,:] +(?!if\b|unless\b|starting with\b|and\b|or\b)\S|\bthen +\S|^otherwise +(?!if\b|unless\b)\S/i;

export const indentOf = (line) => line.match(/^[ \t]*/)[0];
const depthOf = (line) => indentOf(line).replaceAll("\t", "    ").length;

/** The indent for a new line under these. It is only a guess, which Backspace takes back. */
export function indentAfter(lines, hasHeadings) {
  const last = lines.at(-1) ?? "";
  const words = last.trim().replace(/ # .*/, "");
  const parent = lines.findLast((line) => line.trim() && depthOf(line) < depthOf(last));
  const isOption = parent !== undefined && CHOICE.test(parent.trim()) && !/: *\S/.test(words);
  const opener = hasHeadings && !depthOf(last) ? HEADING : OPENING;
  const opens = CHOICE.test(words) || (opener.test(words) && !ITS_STEP.test(words));
  return indentOf(last) + (words && (isOption || opens) ? STEP : "");
}

/** Whether a line is already further in than the one above, so that more would mean nothing. */
export function isDeepest(lines) {
  const above = lines.slice(0, -1).findLast((line) => line.trim());
  return above === undefined || depthOf(lines.at(-1)) > depthOf(above);
}

export const shifted = (line, way) => (way > 0 ? STEP + line : line.replace(/^( {1,2}|\t)/, ""));
