// Which zones lie together: those that the rules group, a deck with its discards, and any long run of one look.

import { el } from "../dom.js";
import { groupBy } from "../lists.js";

const LONG_RUN = 4;
const MOST_ABREAST = 8;

/** The elements of these zones' views, in the order to lay them out. */
export function grouped(views) {
  const keyOf = groupKeys(views.map(({ zone }) => zone));
  return [...groupBy(views, ({ zone }) => keyOf.get(zone.id)).values()].map((members) => {
    if (members.length === 1 && !members[0].zone.group) return members[0].element;
    const [{ zone }] = members;
    const isDiscards = (view) => members.some((other) => other.zone.refill === view.zone.id);
    const inOrder = zone.group ? members : members.toSorted((a, b) => isDiscards(a) - isDiscards(b));
    const lines = members.some((view) => view.zone.look === "fan") ? 1 : Math.ceil(members.length / MOST_ABREAST);
    const zones = el(".group-zones", { "--abreast": Math.ceil(members.length / lines) }, inOrder.map(({ element }) => element));
    if (!zone.group) return el(members.length >= LONG_RUN ? ".group.long" : ".group", zones);
    return el(".group.named", { role: "group", "aria-label": zone.group }, zones, el("span.group-name", { "aria-hidden": true }, zone.group));
  });
}

function groupKeys(zones) {
  const keys = new Map(zones.filter(({ group }) => group).map(({ id, group }) => [id, `group ${group}`]));
  for (const { id, refill } of zones) {
    if (!keys.has(id) && !keys.has(refill) && zones.some((zone) => zone.id === refill)) keys.set(id, id).set(refill, id);
  }
  let run = 0;
  const runs = groupBy(zones.map((zone, index) => ({ zone, run: zone.look === zones[index - 1]?.look ? run : ++run })).filter(({ zone }) => !keys.has(zone.id)), (each) => each.run);
  for (const [number, members] of runs) {
    for (const { zone } of members) keys.set(zone.id, members.length >= LONG_RUN && ["pile", "fan", "deck"].includes(zone.look) ? number : zone.id);
  }
  return keys;
}
