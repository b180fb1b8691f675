// Changing a table's host: handing it on, and its rescue by whoever runs the server.

import { api } from "../connection.js";
import { askFirst, toast } from "../dialog.js";
import { button, el, fill } from "../dom.js";

let ownsTheServer;

export function handOn(send, sitter, seat) {
  const consequence = "They will look after the seats and the clock, and can delete the table. Only they can hand it back.";
  askFirst(`Make ${sitter.name} the host?`, consequence, "Hand it on", () => send({ type: "hand_on", seat }));
}

/** It stays empty for anyone but the server's owner. */
export function rescueButton(id) {
  const place = el("", { hidden: true });
  const rescue = () => api(`tables/${id}/host`, {}).catch((error) => toast(error.message));
  const consequence = "You run this server, so you can. Its present host is told. It shows you nobody's cards.";
  const ask = () => askFirst("Take over as this table's host?", consequence, "Take over", rescue);
  ownsTheServer ??= api("tables").then(({ host }) => host, () => (ownsTheServer = undefined));
  ownsTheServer.then((owner) => owner && (fill(place, button("", ask, "Take over as host")).hidden = false));
  return place;
}
