// The home page: the games on offer, and the visitor's own tables.

import { api } from "../connection.js";
import { fill } from "../dom.js";
import { fileButtons } from "./files.js";
import { gameBox } from "./shelf.js";
import { showTables } from "./tables.js";

const problems = document.querySelector("#problems");

async function showShelf() {
  const shelf = await api("games");
  fill(document.querySelector("#shelf"), shelf.games.map((game) => gameBox(game, shelf.host, showShelf)));
  fill(document.querySelector("#files"), fileButtons(shelf.host, showShelf));
  document.querySelector("nav").hidden = !shelf.host;
  problems.textContent = shelf.problems.join("\n");
}

const complain = (error) => (problems.textContent = error.message);
showShelf().catch(complain);
// Also on coming back with the Back button, when the list may be out of date.
addEventListener("pageshow", () => showTables().catch(complain));
