// The cards in front of the player: their hand, and any others that they are asked to choose from.

import { el, setChildren } from "../dom.js";
import { drawPlace, placeWords, topOf } from "./places.js";
import { readPlace } from "./reader.js";

const SHAPE = 7 / 5;
const WIDEST = 158;
const GAP = 6;
const LIFT = 16; // room for a picked card to rise
const LEAST_SHOWING = 0.68; // of an overlapped card, until cards are down to NARROWEST
const NARROWEST = 62;
const WITH_RULES = 96; // from this width a card shows its rules, which must not be covered
const ROW_COST = 0.85; // another row must show this much more of each card to be worth it

export function handView(kit) {
  const element = el(".hand", { role: "group", "aria-label": "Your cards" });
  let buttons = new Map();
  let spots = [];

  /** `cards` are as front.js gives them. */
  function draw(cards) {
    const before = buttons;
    buttons = new Map(cards.map(({ id }) => [id, before.get(id) ?? el("button.held", { type: "button" }, el("span"), el("span.held-tag"))]));
    setChildren(element, [...buttons.values()]);
    spots = cards.map(({ id, zone, place, names, tag }, index) => {
      const button = buttons.get(id);
      const key = topOf(place);
      const showing = JSON.stringify(place);
      if (button.showing !== showing) button.firstChild.replaceWith(drawPlace(kit, zone, place));
      button.showing = showing;
      Object.assign(button.dataset, { held: key ?? "", from: zone?.id ?? "" }, place.id && { place: place.id });
      const where = `Card ${index + 1}`;
      const about = key === undefined ? `${where} of ${cards.length}` : kit.wording(key);
      button.ariaLabel = `${tag ? `${tag}: ` : ""}${placeWords(kit, zone, place)}. ${about}`;
      button.lastChild.textContent = cards[index - 1]?.tag === tag ? "" : tag;
      return { id, element: button, key, names, words: () => (key === undefined ? where : kit.name(key)), read: () => readPlace(kit, zone, place) };
    });
    arrange();
  }

  function arrange() {
    const [width, height, count] = [element.clientWidth, element.clientHeight - LIFT - GAP, buttons.size];
    if (!count || !width) return;
    const { rows, across, size, step } = bestLayout(count, width, height);
    const pitch = size * SHAPE + GAP;
    element.style.setProperty("--card-width", `${size}px`);
    [...buttons.values()].forEach((button, place) => {
      const row = Math.floor(place / across);
      const inRow = Math.min(across, count - row * across);
      const offset = (place % across) - (inRow - 1) / 2;
      const bend = rows === 1 && inRow > 1 ? offset / ((inRow - 1) / 2) : 0;
      const last = place % across === inRow - 1;
      button.style.setProperty("--x", `${(width - size) / 2 + offset * step}px`);
      button.style.setProperty("--y", `${LIFT + (height - rows * pitch) / 2 + row * pitch + bend * bend * Math.min(inRow, 6)}px`);
      button.style.setProperty("--tilt", `${bend * Math.min(inRow, 6) * 0.55}deg`);
      button.style.setProperty("--covered", `${last ? 0 : Math.max(0, size - step)}px`);
    });
  }

  new ResizeObserver(arrange).observe(element);
  const find = (key) => [...buttons.values()].findLast((button) => button.dataset.held === key);
  return { element, draw, find, spots: () => spots };
}

function bestLayout(count, width, height) {
  const layouts = [1, 2, 3].map((rows) => {
    const across = Math.ceil(count / rows);
    const apart = (width - GAP) / across - GAP;
    const overlapped = Math.max(NARROWEST, (width - 2 * GAP) / (1 + (across - 1) * LEAST_SHOWING));
    const roomy = apart >= WITH_RULES ? apart : Math.min(overlapped, WITH_RULES - 1);
    const size = Math.floor(Math.min(WIDEST, roomy, (height / rows - GAP) / SHAPE));
    const step = Math.min(size + GAP, (width - 2 * GAP - size) / Math.max(across - 1, 1));
    return { rows, across, size, step, worth: Math.min(size, step) * ROW_COST ** (size < WITH_RULES ? rows + 1 : rows) };
  });
  return layouts.reduce((best, layout) => (layout.worth > best.worth ? layout : best));
}
