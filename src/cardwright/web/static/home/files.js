// Opening a file that someone sent: the record of a game, or a pack.

import { api } from "../connection.js";
import { openDialog, toast } from "../dialog.js";
import { button, el } from "../dom.js";
import { recall } from "../preferences.js";
import { goTo } from "../tables.js";

export function fileButtons(isHost, shelfChanged) {
  async function openPack(file) {
    const { title } = await api("packs", file);
    await shelfChanged();
    toast(`${title} is on the shelf.`);
  }

  return [
    el("span.quiet", "Did someone send you a file?"),
    picker("Open a game's record", openRecord),
    isHost && picker("Open a pack", openPack),
  ];
}

async function openRecord(file) {
  let record;
  try {
    record = JSON.parse(await file.text());
  } catch {
    throw new Error("It is not the record of a game. A record is the .json file offered when a game ends.");
  }
  goTo(await api("tables", { record, name: recall("name", "") || undefined }));
}

function picker(label, open) {
  async function onchange() {
    const [file] = input.files;
    try {
      if (file) await open(file);
    } catch (error) {
      openDialog("", `Could not open ${file.name}`, el("p.problem", error.message));
    }
    input.value = "";
  }

  const input = el("input", { type: "file", hidden: true, onchange });
  return [button(".small", () => input.click(), label), input];
}
