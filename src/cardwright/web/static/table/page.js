// The page of one table: its lobby, then its game.

import { api, connect } from "../connection.js";
import { toast } from "../dialog.js";
import { el, fill } from "../dom.js";
import { capital } from "../words.js";
import { callPlayer } from "./attention.js";
import { showNotice, wireHeader } from "./frame.js";
import { Kit } from "./kit.js";
import { openLink } from "./link.js";
import { lobbyView } from "./lobby.js";
import { openMenu, PACES, setPace } from "./menu.js";
import { Play } from "./play.js";

const RETRY_MS = 2000;
const id = encodeURIComponent(new URLSearchParams(location.search).get("id") ?? "");
const main = document.querySelector("main");
const banner = document.querySelector(".banner");
const paceButton = document.querySelector("#pace");

let table, you, kit, kitVersion, lobby, play, redrawMenu;
let offline = false;
let handled = Promise.resolve();

const HANDLERS = {
  async welcome(message) {
    play?.close();
    play = undefined;
    if (message.you.seat !== you?.seat) for (const dialog of document.querySelectorAll("dialog.menu, dialog.link")) dialog.close();
    await HANDLERS.table(message);
    if (!message.picture) return;
    lobby = undefined;
    play = new Play(kit, line, send, message, main);
    drawHeader();
  },

  async table(message) {
    ({ table, you } = message);
    if (table.status === "stopped" && !play && !message.picture) return showNotice("This game has stopped", table.trouble);
    await fetchKit();
    drawHeader();
    redrawMenu?.(table);
    play?.change(message);
    if (table.status !== "lobby") return;
    callPlayer(table.title, false);
    if (!lobby) fill(main, (lobby = lobbyView(send)).element);
    lobby.draw(table, you, message.type === "welcome");
  },

  update: (message) => play?.update(message),
  hint: (message) => play?.scene.chooser.suggest(message),
  link: (message) => (lobby && message.purpose === "invite" ? lobby.showLink(message) : openLink(message)),

  refused({ reason, of }) {
    toast(reason);
    if (of === "move") play?.refused();
  },

  end({ reason }) {
    play?.close();
    play = undefined;
    showNotice("This table is closed", reason);
  },
};

// One message at a time, since some wait for the cards to arrive.
const line = connect(id, {
  message(message) {
    handled = handled.then(() => HANDLERS[message.type]?.(message)).catch(reportError);
  },
  status(status) {
    offline = status === "lost" || (offline && status === "connecting");
    drawBanner();
  },
});

function send(message) {
  if (!line.send(message)) toast("There is no connection just now. Try again in a moment.");
}

async function fetchKit() {
  while (!kit || kitVersion !== table.box) {
    try {
      kit = new Kit(await api(`tables/${id}/box`));
      kitVersion = table.box;
    } catch (error) {
      banner.textContent = error.message;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

function drawHeader() {
  wireHeader(kit, play?.scene);
  paceButton.hidden = !play || table.status !== "playing" || (you.seat < 0 && !you.host) || !table.seats.some((sitter) => sitter.by_bot);
  fill(paceButton.lastElementChild, el("span.unseen", "Pace: "), capital(table.pace));
  document.querySelector("#menu").hidden = !play;
  drawBanner();
}

function drawBanner() {
  const trouble = table?.status === "stopped" ? "" : (table?.trouble ?? "");
  banner.textContent = offline ? "Reconnecting… Your game is safe." : trouble;
}

paceButton.onclick = () => setPace(send, PACES[(PACES.indexOf(table.pace) + 1) % PACES.length]);
document.querySelector("#menu").onclick = () => (redrawMenu = openMenu(table, you, send));
