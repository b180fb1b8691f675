// Small things that the parts of the Cards view share.

import { button, el, icon } from "../../dom.js";

export const glyph = (name) => icon(`workshop/cards/icons/${name}`);

/** A button that shows only a picture. */
export const tool = (label, onclick, picture) => button(".small.plain.tool", onclick, { "aria-label": label, title: label }, picture);

/** A column's letter: 0 is A, and 26 is AA. */
export const letter = (place) => (place >= 26 ? letter(Math.floor(place / 26) - 1) : "") + String.fromCharCode(65 + (place % 26));

export const range = (first, last) => Array.from({ length: Math.max(0, last - first + 1) }, (_, step) => first + step);

/** Without its case, accents and punctuation. */
export const folded = (text) => text.normalize("NFKD").toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** The number in a cell such as "3", "−1", "2,5" or "+2", or NaN. */
export const numberIn = (cell) => (/^[-+−]?\d+([.,]\d+)?$/.test(cell.trim()) ? Number(cell.replace("−", "-").replace(",", ".")) : NaN);

export function chooseFiles(accept, multiple, take) {
  const input = el("input", { type: "file", accept, multiple, onchange: () => input.files.length && take([...input.files]) });
  input.click();
}

/** `work` runs one at a time. If it is asked for meanwhile, it runs once more afterwards. */
export function oneAtATime(work) {
  let [running, again] = [null, false];

  async function run() {
    while (again) {
      again = false;
      await work();
    }
  }

  const start = () => {
    again = true;
    return (running ??= run().finally(() => {
      running = null;
      if (again) start();
    }));
  };
  return start;
}
