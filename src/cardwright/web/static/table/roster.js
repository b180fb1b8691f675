// A list of the players, one to a line.

import { avatar } from "../avatar.js";
import { el } from "../dom.js";

export function rosterLine(kind, seat, sitter, note, ...after) {
  const who = el("span.who", el("b", sitter.name), note && el("small", note));
  return el(`li${kind}`, avatar(seat, sitter.name, sitter.by_bot), who, after);
}

/** No bot acts at a free table. */
export function describeSitter(sitter, isMine, isFree = false) {
  const playing = isFree ? !sitter.person && "empty" : sitter.by_bot && (sitter.person ? "a bot is playing" : `${sitter.bot} bot`);
  return [isMine && "you", sitter.host && "host", sitter.away && "away", playing].filter(Boolean).join(" · ");
}
