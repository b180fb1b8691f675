// A player's badge: the seat's colour, with an initial or a bot's face.

import { el, icon } from "./dom.js";

const COLOURS = [
  "#f0c15a", "#7cc4f5", "#f79a86", "#b9a5f7", "#8fdc9a", "#f5a3d0",
  "#6fdbd3", "#f7b36b", "#c6d96a", "#a3b4f7", "#e0b9a0", "#cfd6dc",
];

export const seatColour = (seat) => COLOURS[seat % COLOURS.length];

export function avatar(seat, name, isBot = false) {
  const initial = [...name.trim()][0]?.toUpperCase() ?? "";
  return el("span.avatar", { "--seat": seatColour(seat), "aria-hidden": true }, isBot ? icon("glyphs/bot") : initial);
}
