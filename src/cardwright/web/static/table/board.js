// The seats round the table, and the shared zones and counters in its middle.

import { el } from "../dom.js";
import { counterView } from "./counters.js";
import { seatView } from "./seat.js";
import { zoneView } from "./zones.js";

const ZOOMS = [1.6, 1.45, 1.3, 1.2, 1.1, 1];
const TIGHT_ZOOMS = [1, 0.93, 0.86, 0.8, 0.72, 0.64]; // with the labels pared down as well

/** The viewer sits at the near edge, and play goes clockwise. Someone with no seat stands behind the first. */
export function boardView(kit, mySeat, caption) {
  const seats = Array.from({ length: kit.players }, (_, seat) => seatView(kit, seat, seat === mySeat));
  const start = Math.max(mySeat, 0);
  const [near, ...rivals] = seats.map((_, step) => seats[(start + step) % seats.length].element);
  const [left, right] = rivals.length > 2 ? [rivals.shift(), rivals.pop()] : [];

  const zones = besideTheirDiscards(kit.zonesOf(null)).map((zone) => zoneView(kit, zone, () => zone.name));
  const counters = kit.countersOf(null).map(counterView);
  const shared = [...zones, ...counters];
  const piles = el(".middle-piles", shared.map((view) => view.element));
  const middle = el("section.middle", { "aria-label": "The middle of the table" }, piles, caption);
  const element = el(".board", el(".ring.left", left), el(".ring.far", rivals), el(".ring.right", right), middle);
  element.style.setProperty("--piles", counters.length + zones.filter(({ zone }) => !zone.fleeting).length);
  near.classList.add("near");

  const views = new Map([
    ...[...zones, ...seats.flatMap((seat) => seat.zones)].map((view) => [view.zone.id, view]),
    ...[...counters, ...seats.flatMap((seat) => seat.counters)].map((view) => [view.counter.id, view]),
  ]);

  function draw(picture, sitters, held) {
    for (const view of shared) view.draw(picture);
    seats.forEach((view, seat) => view.draw(picture, sitters[seat], held));
  }

  /** Draw the cards as large as the room allows. */
  function fit(root) {
    const fits = (tight) => (zoom) => {
      root.classList.toggle("tight", tight);
      root.style.setProperty("--zoom", zoom);
      return element.scrollHeight <= element.clientHeight + 1 && element.scrollWidth <= element.clientWidth + 1;
    };
    if (!ZOOMS.some(fits(false))) TIGHT_ZOOMS.some(fits(true));
  }

  return { element, near, middle, piles, seats, views, draw, fit };
}

function besideTheirDiscards(zones) {
  const discards = new Set(zones.map((zone) => zone.refill));
  const paired = zones.filter((zone) => !discards.has(zone.id)).flatMap((zone) => [zone, ...zones.filter(({ id }) => id === zone.refill)]);
  return [...new Set([...paired, ...zones])];
}
