// Numbers and names as a sentence would have them.

export const figure = (number) => String(number).replace("-", "−");
export const signed = (number) => (number > 0 ? `+${number}` : figure(number));
export const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
export const listed = (names) => new Intl.ListFormat("en-GB").format(names);
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

const ENDINGS = { one: "st", two: "nd", few: "rd", other: "th" };
export const ordinal = (number) => number + ENDINGS[new Intl.PluralRules("en", { type: "ordinal" }).select(number)];

/** A name from a rules file, such as wins_needed, as a label. */
export const titled = (name) => capital(String(name).replaceAll("_", " "));

export function ago(epochSeconds) {
  const seconds = Date.now() / 1000 - epochSeconds;
  const [unit, length] = Object.entries({ day: 86400, hour: 3600, minute: 60 }).find(([, size]) => seconds >= size) ?? [];
  return unit ? `${plural(Math.floor(seconds / length), unit)} ago` : "just now";
}
