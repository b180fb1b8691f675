// One player's place: who they are, and every zone and counter that is theirs.

import { avatar, seatColour } from "../avatar.js";
import { el, fill, icon, whenChanged } from "../dom.js";
import { counterView } from "./counters.js";
import { grouped } from "./groups.js";
import { EMPTY, hiddenIn, sizeOf } from "./kit.js";
import { zoneView } from "./zones.js";

const LONG_ROW = 4;
const MOST_SEATS_FOR_LONG_ROWS = 4;
const MOST_ABREAST = 4;

export const isTableau = (zone) => Boolean(zone.places) && zone.look !== "hand";

/** The near seat is too small for cards that are played on, so it lays them out on the felt, in `tableau`. */
export function seatView(kit, seat, owned, viewer, { isMine, isLaden, tableau }) {
  const zones = owned.map((zone) => zoneView(kit, zone, viewer));
  const counters = kit.countersOf(seat).map(counterView);
  const looking = (look) => zones.filter(({ zone }) => zone.look === look);
  const shownAs = (test) => counters.filter(test).map(({ element }) => element);
  const isNote = ({ kind, counter }) => kind === "number" && counter.fleeting;
  const laid = zones.filter(({ zone }) => !["hand", "tally"].includes(zone.look));
  const onFelt = laid.filter(({ zone }) => tableau && isTableau(zone));
  const hands = looking("hand");

  const who = el(".seat-who");
  const badges = el(".seat-badges", looking("tally").map(({ element }) => element));
  const numbers = shownAs((view) => view.kind !== "track" && !isNote(view));
  const cards = el(".seat-cards", grouped(laid.filter((view) => !onFelt.includes(view))), numbers.length > 0 && el(".counters", numbers));
  const aim = el("button.seat-aim", { type: "button", hidden: true, "data-choice": "target" });
  const tracks = el(".seat-tracks", shownAs(({ kind }) => kind === "track"));
  const open = el(".seat-open");
  const notes = el(".seat-notes", shownAs(isNote));
  const element = el("section.seat", { "--seat": seatColour(seat) }, el(".seat-head", el(".seat-plate", who, aim), badges), open, cards, tracks, notes);
  element.dataset.seat = seat;
  if (tableau) fill(tableau, grouped(onFelt)).style.setProperty("--seat", seatColour(seat));
  const roomForHand = laid.every(({ zone }) => zone.fleeting);

  const drawWho = whenChanged((sitter, waiting, won) => {
    const mark = sitter.by_bot && sitter.person ? "bot playing" : sitter.away ? "away" : isMine && "you";
    fill(
      who,
      avatar(seat, sitter.name, sitter.by_bot),
      el("h2.seat-name", { title: sitter.name }, sitter.name),
      sitter.by_bot && !sitter.person && el("span.unseen", "a bot"),
      mark && el(sitter.away ? "span.tag.away" : "span.tag", mark),
      teamTag(kit.layout.teams, seat),
      waiting && !isMine && el("span.seat-thinking", { role: "img", "aria-label": "to move" }, el("i"), el("i"), el("i")),
      won && el("span.seat-crown", { role: "img", "aria-label": "won" }, icon("crown")),
    );
  });

  function draw(picture, sitter) {
    element.classList.toggle("active", !picture.result && (picture.waiting.length ? picture.waiting.includes(seat) : picture.turn > 0 && picture.active === seat));
    element.classList.toggle("winner", Boolean(picture.result?.winners.includes(seat)));
    drawWho(sitter, picture.waiting.includes(seat), element.classList.contains("winner"));
    for (const view of [...zones, ...counters]) view.draw(picture);
    cards.style.setProperty("--abreast", Math.min(laid.filter(({ zone }) => picture.zones[zone.id]).length, MOST_ABREAST) || 1);
    if (!tableau || kit.players > MOST_SEATS_FOR_LONG_ROWS) return;
    for (const { zone, element: row } of looking("row")) {
      if (row.parentNode === cards && sizeOf(picture.zones[zone.id] ?? EMPTY) >= LONG_ROW) tableau.append(row);
    }
  }

  /** `held` is the zones that the player's own hand area shows, and so are left out here. */
  function placeHands(picture, held) {
    for (const { zone, element: hand } of hands) {
      const contents = picture.zones[zone.id] ?? EMPTY;
      const faceUp = !isMine && contents.cards.length > 0 && !hiddenIn(contents);
      const place = zone.places || (roomForHand && (faceUp || !isLaden)) ? cards : faceUp ? open : badges;
      if (held.includes(zone.id)) hand.remove();
      else if (hand.parentNode !== place) place[place === cards ? "prepend" : "append"](hand);
    }
  }

  /** With `choose`, the seat is lit. Its name plate is then the move's button, and its cards can still be read. */
  function offer({ pressed, verb, label, choose }) {
    element.classList.toggle("lit", Boolean(choose));
    element.classList.toggle("aimed", pressed);
    Object.assign(aim, { hidden: !choose, ariaLabel: label, onclick: (event) => choose(event, true) });
    if (aim.textContent !== (verb ?? "")) fill(aim, choose && el("span", icon("target"), verb));
    element.onclick = (event) => choose && !event.composedPath().some((part) => part.tagName === "BUTTON") && choose(event, false);
  }

  return { element, zones, counters, draw, placeHands, offer };
}

function teamTag(teams = [], seat) {
  const team = teams.findIndex((seats) => seats.includes(seat));
  if (team < 0 || teams.length < 2) return null;
  return el("span.tag.team", { "--team": seatColour(teams[team][0]) }, el("span.roomy-only", "Team "), String.fromCharCode(65 + team));
}
