// The cards' Does cells, in the rows of the card list. A row is numbered as a spreadsheet would.

const DOES = "Does";

const columnOf = (header, name) => header.findIndex((each) => each.trim().toLowerCase() === name.toLowerCase());

/** Cards that come from a workbook are not in the project's own list. */
export const isEditable = ({ about, cards }) => ["", "cards.csv"].includes(about.sheet) && !cards.problem;

export const cellOf = (rows, row) => rows[row - 1]?.[columnOf(rows[0], DOES)] ?? "";

/** A new column goes after all that any row has, so that it heads no stray cell. */
function withColumn(rows, name) {
  if (columnOf(rows[0] ?? [], name) >= 0) return rows;
  const width = rows.reduce((most, row) => Math.max(most, row.length), 0);
  return (rows.length ? rows : [[]]).map((row, at) => [...padded(row, width), at ? "" : name]);
}

const padded = (row, width) => [...row, ...Array(Math.max(0, width - row.length)).fill("")];

export function withCell(given, row, text) {
  const rows = withColumn(given, DOES);
  const column = columnOf(rows[0], DOES);
  return rows.with(row - 1, padded(rows[row - 1], column + 1).with(column, text));
}

/** With a recipe's cards at the end, less any that it has already. `headers` says what it calls Name and Count. */
export function withCards(given, [header, ...cards], headers) {
  const names = header.map((name) => headers[name] || name);
  const rows = names.reduce(withColumn, given);
  const columns = names.map((name) => columnOf(rows[0], name));
  const isNew = ([name]) => !rows.some((row) => row[columns[0]]?.trim().toLowerCase() === name.toLowerCase());
  return [...rows, ...cards.filter(isNew).map((card) => rows[0].map((_, at) => card[columns.indexOf(at)] ?? ""))];
}

/** A card's other short cells, as [header, cell]. */
export function factsOf(rows, row, name) {
  const facts = (rows[row - 1] ?? []).map((cell, at) => [rows[0][at] ?? "", cell.trim()]);
  return facts.filter(([header, cell]) => header && cell && cell !== name && header.trim().toLowerCase() !== DOES.toLowerCase());
}
