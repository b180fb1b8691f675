// The seats round the table, and the shared zones and counters in its middle.

import { el, setChildren } from "../dom.js";
import { counterView } from "./counters.js";
import { grouped } from "./groups.js";
import { isTableau, seatView } from "./seat.js";
import { zoneView } from "./zones.js";

const LADEN = 7; // stacks in the middle, from which it needs the room more than the hand does

/** The viewer sits at the near edge, and play goes clockwise. Someone with no seat stands behind the first. */
export function boardView(kit, mySeat, viewer, caption) {
  // Somebody who plays alone has the whole table.
  const inMiddle = (zone) => zone.owner === null || (kit.players === 1 && !["hand", "tally"].includes(zone.look));
  const bulk = (zone) => (zone.look === "grid" ? zone.rows * zone.columns : zone.look === "trick" ? LADEN : zone.places ? 3 : 1);
  const isLaden = kit.layout.zones.filter(inMiddle).reduce((sum, zone) => sum + bulk(zone), 0) >= LADEN || kit.zonesOf(0).some(isTableau);
  const tableau = el(".tableau");
  const seats = Array.from({ length: kit.players }, (_, seat) =>
    seatView(kit, seat, kit.zonesOf(seat).filter((zone) => !inMiddle(zone)), viewer, { isMine: seat === mySeat, isLaden, tableau: seat === viewer.seat && tableau }),
  );
  const [near, ...rivals] = seats.map((_, step) => seats[(viewer.seat + step) % seats.length].element);

  const zones = kit.layout.zones.filter(inMiddle).map((zone) => zoneView(kit, zone, viewer));
  const counters = kit.countersOf(null).map(counterView);
  const piles = el(".middle-piles", grouped(zones), counters.length > 0 && el(".counters", counters.map((view) => view.element)));
  const middle = el("section.middle", { "aria-label": "The middle of the table" }, piles, caption);
  const [left, far, right] = ["left", "far", "right"].map((side) => el(`.ring.${side}`));
  const element = el(".board", left, far, right, middle, tableau);
  near.classList.add("near");

  const allZones = [...zones, ...seats.flatMap((seat) => seat.zones)];
  const views = new Map([
    ...allZones.map((view) => [view.zone.id, view]),
    ...[...counters, ...seats.flatMap((seat) => seat.counters)].map((view) => [view.counter.id, view]),
  ]);

  function draw(picture, sitters) {
    for (const view of [...zones, ...counters]) view.draw(picture);
    seats.forEach((view, seat) => view.draw(picture, sitters[seat]));
  }

  /** Put `beside` rivals on each side, below the far row or, if `tall`, from the far edge down. */
  function seat({ beside, tall }) {
    setChildren(left, rivals.slice(0, beside));
    setChildren(far, rivals.slice(beside, rivals.length - beside));
    setChildren(right, rivals.slice(rivals.length - beside));
    element.classList.toggle("tall-sides", Boolean(tall));
  }

  const seatings = seatingsFor(rivals.length);
  seat(seatings[0]);
  return {
    element,
    near,
    middle,
    piles,
    seats,
    views,
    seatings,
    isRound: () => getComputedStyle(element).display === "grid", // on a phone the rivals are tiles, in one order
    seat,
    draw,
    isLaden,
    placeHands: (picture, held) => seats.forEach((view) => view.placeHands(picture, held)),
    spots: () => allZones.flatMap((view) => view.spots()),
  };
}

function seatingsFor(rivals) {
  const tall = Array.from({ length: Math.min(rivals >> 1, 3) }, (_, index) => ({ beside: index + 1, tall: true }));
  return rivals > 2 ? [{ beside: 1 }, ...tall, { beside: 0 }] : [{ beside: 0 }, ...tall];
}
