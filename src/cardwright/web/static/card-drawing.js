// Draws the pieces that faces/layouts/drawing.py makes of a layout. printing/typst/drawing.typ does the same on paper.

import { cropLittle, family, figures, image, part, prose, shape } from "./card-parts.js";

export const SMALLEST = 6; // points, as on paper
const STEP = 0.94;
const LEGIBLE_PX = 11; // on a small card, text starts larger than on paper if its box has the room
const MOST_ENLARGED = 1.5;

const points = (length) => `calc(${length} * var(--point))`;

export function drawn(side) {
  const { shape: outline, width, height, pieces } = side.drawing;
  const sheet = part("div", "face-drawing", ...pieces.map((piece) => placed(piece, side)));
  sheet.dataset.shape = outline;
  sheet.style.setProperty("--across", width);
  sheet.style.setProperty("--down", height);
  return sheet;
}

function placed(piece, side) {
  const element = KINDS[piece.kind](piece, side);
  element.dataset.box = piece.box;
  Object.assign(element.style, {
    left: points(piece.x),
    top: points(piece.y),
    width: points(piece.width),
    height: points(piece.height),
    borderRadius: piece.radius ? points(piece.radius) : "",
    rotate: piece.turn ? `${piece.turn}deg` : "",
    color: piece.colour ?? "",
  });
  return element;
}

const KINDS = {
  panel({ fill, opacity, border, line }) {
    const panel = part("div", "");
    // A shadow can be thinner than a pixel, and a border cannot.
    Object.assign(panel.style, fill ? { background: fill, opacity } : { boxShadow: `inset 0 0 0 ${points(line)} ${border}` });
    return panel;
  },

  pattern: ({ name }) => shape("face-pattern", `fields/${name}`),
  icon: ({ icon }) => shape("", icon),

  picture({ picture, fit }) {
    const art = image(picture, "");
    if (fit === "auto") cropLittle(art);
    else if (fit !== "fill") art.classList.add(fit);
    art.addEventListener("error", () => art.remove());
    return art;
  },

  text(piece, side) {
    const block = (each) =>
      each.kind === "figures" ? figures(each.figures, side.rtl) : prose(`words-${each.kind}`, each.paragraphs);
    const words = part("div", "", ...piece.blocks.map(block));
    const box = part("div", "face-words", words);
    for (const style of ["bold", "italic", "capitals"]) box.classList.toggle(`words-${style}`, piece[style]);
    box.classList.toggle("words-title", piece.font === "title");
    Object.assign(box.dataset, { size: piece.size, align: piece.align, valign: piece.valign });
    box.style.setProperty("--size", piece.size);
    box.dir = side.rtl ? "rtl" : "ltr";
    box.style.textAlign = piece.align;
    const own = family(side, piece.font);
    if (own) box.style.setProperty("--own-font", own);
    return box;
  },
};

/** Gives each box the largest size at which its words fit, by the same steps as paper. Returns those where none does. */
export function fitDrawing(sheet) {
  const pixels = sheet.offsetWidth / sheet.style.getPropertyValue("--across");
  const overfull = [];
  if (!pixels) return overfull;
  for (const box of sheet.querySelectorAll(".face-words")) {
    const words = box.firstChild;
    const asked = Number(box.dataset.size);
    const largest = Math.max(asked, Math.min(LEGIBLE_PX / pixels, asked * Math.min(MOST_ENLARGED, 1.4 / pixels)));
    const set = (size) => box.style.setProperty("--size", size);
    const tooWide = () => words.scrollWidth > words.clientWidth + 1;
    const spills = () => tooWide() || parseFloat(getComputedStyle(words).height) > parseFloat(getComputedStyle(box).height) + 0.1;
    box.classList.remove("squeezed");
    set(largest);
    if (!spills()) continue;
    set(Math.max(0.6 * asked, Math.min(8, 0.85 * asked), SMALLEST));
    box.classList.toggle("squeezed", tooWide());
    let size = largest;
    for (set(size); size > SMALLEST && spills(); set(size)) size = Math.max(size * STEP, SMALLEST);
    if (size <= SMALLEST && spills()) overfull.push(box.dataset.box);
  }
  return overfull;
}
