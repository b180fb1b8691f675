// The home page: the games on offer, and the visitor's own tables.

import { api } from "../connection.js";
import { fill } from "../dom.js";
import { listed } from "../words.js";
import { fileButtons } from "./files.js";
import { shelfGroups } from "./shelf.js";
import { showTables } from "./tables.js";

const LOOK_AGAIN_MS = 1500;
const problems = document.querySelector("#problems");

async function showShelf() {
  const shelf = await api("games");
  fill(document.querySelector("#shelf"), shelfGroups(shelf.games, shelf.host, showShelf));
  fill(document.querySelector("#files"), fileButtons(shelf.host, showShelf));
  document.querySelector("nav").hidden = !shelf.host;
  problems.textContent = shelf.problems.join("\n");
  document.querySelector("#opening").textContent = shelf.opening.length ? `Still opening ${listed(shelf.opening)}…` : "";
  if (shelf.opening.length) awaitOpening(shelf.opening).catch(complain);
  return shelf;
}

/** The shelf is left alone meanwhile, since someone may be using it. */
async function awaitOpening(names) {
  do await new Promise((resolve) => setTimeout(resolve, LOOK_AGAIN_MS));
  while (String((await api("games")).opening) === String(names));
  await showShelf();
}

const complain = (error) => (problems.textContent = error.message);
showShelf().catch(complain);
// Also on coming back with the Back button, when the list may be out of date.
addEventListener("pageshow", () => showTables().catch(complain));
