// A side of a card as it will be printed, at any size of card and of screen.
// It is laid out at one scale and then zoomed, so its text breaks and shrinks alike wherever it is shown.

import { SMALLEST, drawn, fitDrawing } from "../../card-drawing.js";
import { cardBack, cardFace, dress, fit } from "../../card.js";
import { el } from "../../dom.js";

const PX = 2.4; // to the point: too many for the table's helps to small cards to apply
const CLASSIC_PARTS = { name: ".face-title", rules: ".face-body" };

/** The width and height, in points, of what a side is drawn on. */
export const surfaceOf = (side, cut) => side.drawing ?? cut;

/** It fills the width that it is given. With `bled`, it shows what will be cut off too. */
export function printed(side, cut, bled = false) {
  const { width, height, shape = "upright" } = surfaceOf(side, cut);
  const margin = bled ? cut.bleed : 0;
  const sheet = el(".printed-sheet", side.drawing ? drawing(side, bled) : classic(side));
  const scale = { "--across": width, "--down": height, "--margin": margin, "--safe-px": `${cut.safe * PX}px`, "--px": `${PX}px` };
  const card = el(".printed", { ...scale, "data-shape": shape, "aria-hidden": true }, sheet);
  dress(card, side);
  card.classList.toggle("bled", bled);
  card.classList.toggle("of-back", !("text" in side));
  sizes.observe(card);
  return card;
}

/** Sets the words of a card that is in the page. Returns the names of the boxes that they do not fit. */
export function settle(card) {
  const sheet = card.firstChild;
  card.style.setProperty("--zoom", card.getBoundingClientRect().width / sheet.offsetWidth);
  const content = sheet.firstChild;
  if (content.matches(".face-drawing")) return fitDrawing(content);
  return fitClassic(content);
}

/** On paper, rules that need the room take the place of a picture that has only an emblem in it. */
function fitClassic(card) {
  const spills = (box) => box?.textContent && (box.scrollHeight > box.clientHeight + 1 || parseFloat(getComputedStyle(box).fontSize) < (SMALLEST - 0.1) * PX);
  function overfull(isCrowded) {
    card.classList.toggle("crowded", isCrowded);
    fit(card);
    return Object.keys(CLASSIC_PARTS).filter((name) => spills(card.querySelector(CLASSIC_PARTS[name])));
  }
  const found = overfull(false);
  return found.includes("rules") && !card.matches(".has-art, .has-headline") ? overfull(true) : found;
}

const classic = ({ reverse, ...side }) => ("text" in side ? cardFace : cardBack)(side);

function drawing(side, bled) {
  const pieces = bled ? side.drawing.pieces.flatMap(withReflections) : side.drawing.pieces;
  const sheet = drawn({ ...side, drawing: { ...side.drawing, pieces } });
  pieces.forEach(({ flip }, place) => flip && Object.assign(sheet.children[place].style, { scale: flip }));
  return sheet;
}

/** On paper, a picture that reaches an edge is reflected into the bleed. */
function withReflections(piece) {
  if (piece.kind !== "picture" || piece.fit === "whole") return [piece];
  const [left, top, right, bottom] = piece.mirror;
  const steps = (before, after) => [before && -1, after && 1, 0].filter((step) => step !== false);
  return steps(left, right).flatMap((across) =>
    steps(top, bottom).map((down) => ({ ...piece, x: piece.x + across * piece.width, y: piece.y + down * piece.height, flip: `${across ? -1 : 1} ${down ? -1 : 1}` })),
  );
}

const sizes = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (!target.isConnected) sizes.unobserve(target);
    else if (target.offsetWidth) settle(target);
  }
});

document.fonts.addEventListener("loadingdone", () => document.querySelectorAll(".printed").forEach((card) => card.offsetWidth && settle(card)));
