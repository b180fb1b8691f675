// Boxes, lengths and conditions as a designer would say them.

import { capital } from "../../words.js";

export const MM = 72 / 25.4;

export const rounded = (number) => Math.round(number * 10) / 10;
export const millimetres = (points) => rounded(points / MM);
export const boxLabel = (name) => capital(name.replaceAll(/[-_]/g, " "));
export const fileName = (path) => path.split("/").at(-1);
export const kindLabel = ({ name }) => name || "Untyped";

const either = (words) => new Intl.ListFormat("en-GB", { type: "disjunction" }).format(words.length > 4 ? [...words.slice(0, 3), "the like"] : words);

/** Such as "has cost or mana" and "type is spell". */
function test([field, wanted], holds) {
  const columns = field === "length" ? "the text's length" : either(field.split("|"));
  const [first] = wanted;
  if (wanted.length === 1 && ["true", "*", "false"].includes(first)) return `it has ${holds === (first !== "false") ? "" : "no "}${columns}`;
  return `${columns} is ${holds ? "" : "not "}${either(wanted)}`;
}

/** What follows "when", for a box or one of its styles. */
export function conditionWords({ when = {}, unless = {} }) {
  const [needed, barred] = [when, unless].map((tests, isBarred) => Object.entries(tests).map((each) => test(each, !isBarred)));
  return [...needed, barred.join(" or ")].filter(Boolean).join(" and ");
}
