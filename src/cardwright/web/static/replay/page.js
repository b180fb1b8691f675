// The page that steps through a finished game.

import { api } from "../connection.js";
import { lastingNotice } from "../dialog.js";
import { el, fill } from "../dom.js";
import { showNotice, wireHeader } from "../table/frame.js";
import { Kit } from "../table/kit.js";
import { suggestSeat } from "../tables.js";
import { Viewer } from "./viewer.js";

const ALL_HANDS = -2;
const NO_HANDS = -1;
const id = encodeURIComponent(new URLSearchParams(location.search).get("id") ?? "");
const viewpoint = document.querySelector("#viewpoint");
let viewer;

async function watchFrom(kit, seat) {
  const replay = await api(`tables/${id}/replay?seat=${seat}`);
  suggestSeat(replay.seat >= 0 ? replay.seat : replay.likely_seat);
  viewer?.close();
  viewer = new Viewer(kit, id, replay, viewer?.step ?? 0, document.querySelector("main"));
  wireHeader(kit, viewer.scene);
  return replay;
}

const complain = (error) => showNotice("There is no replay to show", error.message);

try {
  const kit = new Kit(await api(`tables/${id}/box`));
  const { names, rules_changed: changed } = await watchFrom(kit, ALL_HANDS);
  if (changed) lastingNotice("The rules have been changed since this game was played, so only its ending can be shown.");
  const views = [[ALL_HANDS, "All hands"], ...names.map((name, seat) => [seat, `As ${name}`]), [NO_HANDS, "No hands"]];
  fill(viewpoint, views.map(([value, words]) => el("option", { value }, words)));
  Object.assign(viewpoint, { hidden: false, onchange: () => watchFrom(kit, viewpoint.value).catch(complain) });
  Object.assign(document.querySelector("#record"), { hidden: false, href: `api/tables/${id}/record` });
  document.title = `Replay of ${kit.title} · Cardwright`;
} catch (error) {
  complain(error);
}
