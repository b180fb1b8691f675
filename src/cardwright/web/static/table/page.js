// The page of one table: its lobby, then its game.

import { api, connect } from "../connection.js";
import { keepOnTop, lastingNotice, toast } from "../dialog.js";
import { el, fill } from "../dom.js";
import { recall, remember } from "../preferences.js";
import { capital } from "../words.js";
import { callPlayer, setStandIn } from "./attention.js";
import { showNotice, wireHeader } from "./frame.js";
import { FreePlay } from "./free/play.js";
import { Kit } from "./kit.js";
import { openLink } from "./link.js";
import { lobbyView } from "./lobby.js";
import { openMenu, PACES, setPace } from "./menu.js";
import { Play } from "./play.js";

const RETRY_MS = 2000;
const id = new URLSearchParams(location.search).get("id") ?? "";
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
    if (!message.picture || kitVersion !== table.box) return;
    lobby = undefined;
    play = new (kit.layout.free ? FreePlay : Play)(kit, line, send, message, main);
    drawHeader();
  },

  async table(message) {
    ({ table, you } = message);
    passOnNotices();
    setStandIn(Boolean(table.seats[you.seat]?.by_bot));
    if (table.status === "stopped" && !play && !message.picture) {
      lobby = undefined;
      return showNotice("This game has stopped", table.trouble);
    }
    if (!(await fetchKit())) return;
    drawHeader();
    redrawMenu?.(table, you);
    play?.change(message);
    if (table.status !== "lobby") return;
    callPlayer(table.title, false);
    if (!lobby) fill(main, (lobby = lobbyView(send, (request) => line.request(request))).element);
    lobby.draw(table, you, message.type === "welcome");
  },

  update: (message) => play?.update(message),
  hint: (message) => play?.scene.chooser.suggest(message),
  link: (message) => (lobby && message.purpose === "invite" ? lobby.showLink(message) : openLink(message, table.seats[message.seat], you, table.free)),

  ack({ dropped }) {
    lastingNotice(dropped && "Your move did not reach the table in time, and another was made in its place.");
  },

  refused({ reason, of }) {
    toast(reason);
    if (of === "move") play?.refused();
    if (of === "hint") play?.scene.chooser?.dropHint();
  },

  end({ reason }) {
    play?.close();
    play = undefined;
    showNotice("This table is closed", reason);
  },
};

// One message at a time, since some wait for the cards to arrive.
const listeners = {
  message(message) {
    handled = handled.then(() => HANDLERS[message.type]?.(message)).catch(reportError);
  },
  status(status) {
    offline = status === "lost" || (offline && status === "connecting");
    drawBanner();
  },
};

const line = /^[\w-]+$/.test(id) && connect(id, listeners);
if (!line) showNotice("There is no table here", "This link is not whole. Ask for it again, or choose a game of your own.");
keepOnTop(banner);

/** Whether the server did it. If not, the player is told why. */
async function send(message) {
  try {
    await line.request(message);
    return true;
  } catch (error) {
    toast(error.message);
    return false;
  }
}

/** The server repeats a notice until there is another, so that none is missed. Each is shown once. */
function passOnNotices() {
  const seen = recall(`told.${id}`, {});
  const latest = { notice: you.notice?.number ?? seen.notice, changed: table.rules_changed ? table.box : seen.changed };
  if (latest.notice !== seen.notice) lastingNotice(you.notice.text);
  else if (latest.changed !== seen.changed) lastingNotice(`The rules have been changed since this game was dealt. ${table.status === "finished" ? "Its result stands." : "It goes on by the new ones."}`);
  else return;
  remember(`told.${id}`, latest);
}

/** False if the server will not give it. */
async function fetchKit() {
  while (!kit || kitVersion !== table.box) {
    try {
      kit = new Kit(await api(`tables/${id}/box`));
      kitVersion = table.box;
    } catch (error) {
      if (error.status < 500) {
        play?.close();
        play = lobby = undefined;
        showNotice("This table cannot be shown", error.message);
        return false;
      }
      banner.textContent = error.message;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
  return true;
}

function drawHeader() {
  wireHeader(kit, play?.scene);
  paceButton.hidden = !play || table.free || table.status !== "playing" || (you.seat < 0 && !you.host) || !table.seats.some((sitter) => sitter.by_bot);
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
