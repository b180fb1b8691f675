// One player's place: who they are, and every zone and counter that is theirs.

import { avatar, seatColour } from "../avatar.js";
import { el, fill, icon, whenChanged } from "../dom.js";
import { counterView } from "./counters.js";
import { EMPTY, hiddenIn } from "./kit.js";
import { zoneView } from "./zones.js";

export function seatView(kit, seat, isMine) {
  let name = "";
  const zones = kit.zonesOf(seat).map((zone) => zoneView(kit, zone, () => `${name}, ${zone.name}`));
  const counters = kit.countersOf(seat).map(counterView);
  const looking = (...looks) => zones.filter(({ zone }) => looks.includes(zone.look));
  const shownAs = (test) => counters.filter(test).map(({ element }) => element);
  const isNote = ({ kind, counter }) => kind === "number" && counter.fleeting;
  const laid = looking("row", "pile", "deck");
  const hands = looking("hand");

  const who = el(".seat-who");
  const badges = el(".seat-badges", looking("tally").map(({ element }) => element));
  const cards = el(
    ".seat-cards",
    laid.map(({ element }) => element),
    shownAs((view) => view.kind !== "track" && !isNote(view)),
  );
  const aim = el("button.seat-aim", { type: "button", hidden: true, "data-choice": "target" });
  const tracks = el(".seat-tracks", shownAs(({ kind }) => kind === "track"));
  const open = el(".seat-open");
  const notes = el(".seat-notes", shownAs(isNote));
  const element = el("section.seat", { "--seat": seatColour(seat) }, who, badges, open, cards, tracks, notes, aim);
  element.dataset.seat = seat;
  const roomForHand = laid.every(({ zone }) => zone.fleeting);

  const drawWho = whenChanged((sitter, waiting, won) => {
    const mark = sitter.by_bot && sitter.person ? "bot playing" : sitter.away ? "away" : isMine && "you";
    fill(
      who,
      avatar(seat, sitter.name, sitter.by_bot),
      el("h2.seat-name", { title: sitter.name }, sitter.name),
      sitter.by_bot && !sitter.person && el("span.unseen", "a bot"),
      mark && el(sitter.away ? "span.tag.away" : "span.tag", mark),
      waiting && !isMine && el("span.seat-thinking", { role: "img", "aria-label": "to move" }, el("i"), el("i"), el("i")),
      won && el("span.seat-crown", { role: "img", "aria-label": "won" }, icon("crown")),
    );
  });

  /** `held` is the zones that the player's own hand area shows, and so are left out here. */
  function draw(picture, sitter, held) {
    name = sitter.name;
    element.classList.toggle("active", !picture.result && (picture.waiting.length ? picture.waiting.includes(seat) : picture.turn > 0 && picture.active === seat));
    element.classList.toggle("winner", Boolean(picture.result?.winners.includes(seat)));
    drawWho(sitter, picture.waiting.includes(seat), element.classList.contains("winner"));
    for (const view of [...zones, ...counters]) view.draw(picture);
    for (const { zone, element: hand } of hands) {
      const contents = picture.zones[zone.id] ?? EMPTY;
      const faceUp = !isMine && contents.cards.length > 0 && !hiddenIn(contents);
      const place = roomForHand ? cards : faceUp ? open : badges;
      if (held.includes(zone.id)) hand.remove();
      else if (hand.parentNode !== place) place.append(hand);
    }
  }

  /** Light this seat up as a target, or put the light out with no arguments. */
  function offer(words, label, choose) {
    aim.hidden = !choose;
    aim.ariaLabel = label;
    aim.onclick = choose;
    fill(aim, choose && el("span", icon("target"), words));
    for (const view of zones) view.element.tabIndex = choose ? -1 : 0;
  }

  return { element, zones, counters, draw, offer };
}
