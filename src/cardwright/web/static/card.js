// Draws a card from the data of faces/sides.py. printing/typst/card.typ draws the same card on paper.

import { drawn, fitDrawing } from "./card-drawing.js";
import { cropLittle, facing, family, figures, icon, image, part, prose, shape } from "./card-parts.js";

const SMALLEST_FIT = 0.55;
const BROKEN_BELOW = 0.8; // a word that would shrink the rules further than this is broken instead
const TURNED_FROM = 200; // pixels: a card this wide is being read, and may be turned over

const sides = new WeakMap(); // of a card with two faces: the one that shows, then the other

export function cardFace(face) {
  const card = blank("card-face");
  show(card, face);
  if (face.reverse) sides.set(card, [face, face.reverse]);
  return card;
}

function show(card, face) {
  dress(card, face);
  card.classList.toggle("has-art", Boolean(face.art));
  card.classList.toggle("has-headline", Boolean(face.headline));
  card.prepend(face.drawing ? drawn(face) : classic(face));
}

function classic(face) {
  const band = facing(part("div", "face-band", icon(face.mark), part("span", "face-type", face.type)));
  const body = part("div", "face-body");
  const chips = face.figures.filter((figure) => !figure.prose);
  const headed = ({ label, value }) => [{ text: `${label}: `, bold: true }, ...value];
  const text = [...face.text, ...face.figures.filter((figure) => figure.prose).map(headed)];
  if (chips.length) body.append(figures(chips, face.rtl));
  if (text.length) body.append(prose("face-text", text));
  if (face.flavour.length) body.append(prose("face-flavour", face.flavour));
  return part("div", "face-sheet", title(face), picture(face), band, body);
}

export function cardBack(back) {
  const card = blank("card-back");
  dress(card, back);
  card.append(back.drawing ? drawn(back) : classicBack(back));
  return card;
}

function classicBack(back) {
  const sheet = part("div", "face-sheet");
  if (back.art) {
    sheet.append(image(back.art, back.name));
  } else {
    sheet.append(part("div", "back-field", pattern(back)), seal(back));
    if (back.name) sheet.append(title(back));
  }
  return sheet;
}

function blank(className) {
  const card = part("div", className);
  sizes.observe(card);
  return card;
}

export function dress(card, side) {
  for (const [name, colour] of Object.entries(side.colours)) card.style.setProperty(`--face-${name}`, colour);
  for (const role of ["title", "text"]) card.style.setProperty(`--face-${role}-font`, family(side, role) ?? "");
  card.classList.toggle("hyphenated", Boolean(side.hyphenate));
  card.classList.toggle("shaped", Boolean(side.drawing) && side.drawing.shape !== "upright");
  if (side.language) card.lang = side.language;
}

function offerTurning(card) {
  const wanted = card.offsetWidth >= TURNED_FROM && !card.closest("button, a, [aria-hidden], [role='button']");
  const offered = card.querySelector(".face-turn");
  if (!wanted) offered?.remove();
  if (!wanted || offered) return;
  const button = Object.assign(part("button", "face-turn", icon("turn")), { type: "button", title: "Turn over" });
  button.setAttribute("aria-label", "Turn over");
  button.addEventListener("click", (event) => {
    event.stopPropagation();
    card.firstChild.remove();
    show(card, sides.get(card).reverse()[0]);
    fit(card);
  });
  card.append(button);
}

function picture(face) {
  const frame = part("div", "face-picture", pattern(face));
  if (face.art) {
    const art = image(face.art, "");
    art.classList.toggle("whole", face.cutout);
    cropLittle(art);
    art.addEventListener("error", () => {
      frame.closest(".card-face")?.classList.remove("has-art");
      frame.replaceWith(picture({ ...face, art: "" }));
    });
    frame.append(art);
  }
  if (!face.art || face.headline) frame.append(seal(face));
  return frame;
}

function seal(side) {
  const layers = ["rim", "gap", "centre"].map((layer) => shape(`seal-${layer}`, `seals/${side.seal}`));
  if (!side.headline) return part("div", "face-seal", ...layers, shape("seal-emblem", side.emblem));
  const headline = part("div", "seal-headline", side.headline);
  headline.style.setProperty("--letters", side.headline.length);
  if (side.headline_label) headline.append(part("small", "", side.headline_label));
  return part("div", "face-seal", ...layers, headline);
}

const title = (side) => facing(part("div", "face-title", side.name));
const pattern = (side) => shape("face-pattern", `fields/${side.pattern}`);

// Text shrinks to fit whenever a card gets a size, and again once the fonts arrive.
const sizes = new ResizeObserver((entries) => entries.forEach(({ target }) => fit(target)));
document.fonts.addEventListener("loadingdone", () => {
  document.querySelectorAll(".card-face, .card-back").forEach(fit);
});

function hasOverlongWord(box) {
  const fitted = box.style.getPropertyValue("--fit");
  if (!fitted || fitted >= BROKEN_BELOW) return false;
  box.style.setProperty("--fit", BROKEN_BELOW);
  const overlong = box.scrollWidth > box.clientWidth;
  box.style.setProperty("--fit", fitted);
  return overlong;
}

export function fit(card) {
  if (sides.has(card)) offerTurning(card);
  if (card.firstChild.matches(".face-drawing")) return fitDrawing(card.firstChild);
  for (const box of card.querySelectorAll(".face-title, .face-body")) {
    const spills = () => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth;
    const shrink = () => {
      box.style.removeProperty("--fit");
      for (let scale = 0.95; scale >= SMALLEST_FIT && spills(); scale -= 0.05) box.style.setProperty("--fit", scale);
    };
    box.classList.remove("squeezed");
    shrink();
    if (!spills() && !(box.matches(".face-body") && hasOverlongWord(box))) continue;
    box.classList.add("squeezed"); // words may now be broken, so larger ones may fit after all
    shrink();
  }
}
