// A zone on the table, drawn by its look. Pressing it opens its cards to be read.

import { el, fill, icon, whenChanged } from "../dom.js";
import { listed, plural } from "../words.js";
import { EMPTY, hiddenIn, sizeOf } from "./kit.js";
import { readZone } from "./reader.js";

const MOST_DRAWN = 12;
const MOST_KNOWN = 4;
const MOST_PIPS = 7;
const MOST_NAMED = 6;

/** `title()` names the zone in full, as in "Ada: Hand". */
export function zoneView(kit, zone, title) {
  const look = zone.look === "tally" && zone.owner === null ? "pile" : zone.look;
  const cards = el("span.zone-cards", { "aria-hidden": true });
  const count = el("span.zone-count");
  const element = el(`button.zone.look-${look}`, { type: "button" }, cards, el("span.zone-name", zone.name), count);
  element.dataset.zone = zone.id;

  const draw = whenChanged((contents, name) => {
    const size = sizeOf(contents);
    fill(cards, LOOKS[look](dealer(kit, cards), contents, zone));
    count.textContent = zone.goal ? `${size}/${zone.goal}` : size;
    element.style.setProperty("--size", size);
    element.classList.toggle("empty", !size);
    element.classList.toggle("glimpsed", contents.cards.length > 0 && hiddenIn(contents) > 0);
    element.classList.toggle("pipped", zone.goal > 0 && zone.goal <= MOST_PIPS);
    element.hidden = zone.fleeting && !size;
    element.disabled = !size;
    element.ariaLabel = `${name}: ${summary(kit, zone, contents)}`;
    element.onclick = () => readZone(kit, zone, name, contents);
  });
  return { zone, element, cards, draw: (picture) => draw(picture.zones[zone.id] ?? EMPTY, title()) };
}

/** Hands out cards in their slots, using again those already in `zone`, since a new one is slow to set. */
function dealer(kit, zone) {
  const spare = [...zone.querySelectorAll(":scope > .slot")];
  const slot = (side) => (key) => {
    const place = spare.findIndex(({ dataset }) => dataset[side] === key);
    return place < 0 ? el("span.slot", { [`data-${side}`]: key }, kit[side](key)) : spare.splice(place, 1)[0];
  };
  return { face: slot("face"), back: slot("back"), backOf: (key) => kit.faces[key].back };
}

function spread({ face, back }, contents) {
  const backs = Object.entries(contents.backs).flatMap(([name, count]) => Array(Math.min(count, MOST_DRAWN)).fill(name));
  const faces = contents.cards.slice(-MOST_DRAWN);
  return [...backs.slice(0, MOST_DRAWN - faces.length).map(back), ...faces.map(face)];
}

const LOOKS = {
  hand: spread,
  row: spread,
  pile: ({ face }, contents) => contents.cards.slice(-3).map(face),

  deck({ face, back, backOf }, contents) {
    if (!sizeOf(contents)) return [];
    const top = Object.keys(contents.backs)[0] ?? backOf(contents.cards[0]);
    const known = contents.cards.slice(0, MOST_KNOWN).map(face);
    return [back(top), known.length > 0 && el("small.known", icon("eye"), known)];
  },

  tally(_, contents, { goal }) {
    const pips = goal > 0 && goal <= MOST_PIPS ? goal : 1;
    return Array.from({ length: pips }, (_, place) => el(place < contents.cards.length ? "span.pip.won" : "span.pip", icon("trophy")));
  },
};

function summary(kit, zone, contents) {
  const size = sizeOf(contents);
  const names = contents.cards.map((key) => kit.name(key));
  if (zone.goal) return `${size} of ${zone.goal}`;
  if (!size) return "empty";
  if (zone.look === "pile") return `${plural(size, "card")}, with ${names.at(-1)} on top`;
  if (!names.length || names.length > MOST_NAMED) return plural(size, "card");
  return hiddenIn(contents) || zone.look === "deck" ? `${plural(size, "card")}, among them ${listed(names)}` : listed(names);
}
