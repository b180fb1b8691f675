// Choosing what to print: a file, dropped or picked, or a game on the shelf.

import { cardBack, cardFace } from "../card.js";
import { button, el, icon } from "../dom.js";
import { bytes } from "./jobs.js";
import { SHEETS } from "./parts.js";

export function sourceChooser({ games, largest_upload }, onfiles, ongame) {
  const input = el("input", { type: "file", accept: `${SHEETS},.zip`, hidden: true, "aria-label": "Card list", onchange });

  function onchange() {
    if (input.files.length) onfiles([...input.files]);
    input.value = "";
  }

  const drop = el(
    ".drop.paper",
    icon("card"),
    el("h2", "Drop a spreadsheet here"),
    el("p", "A row for each card, with its name, how many copies and its text. To add art, zip the sheet together with the pictures."),
    button(".primary", () => input.click(), { id: "pick" }, "Choose a file"),
    el("p.quiet", `CSV, Excel, OpenDocument or zip, up to ${bytes(largest_upload)}.`),
    input,
  );
  const shelf = games.map((game) => el("li", el("button.shelved", { type: "button", "aria-label": game.title, onclick: () => ongame(game) }, pair(game), el("b", game.title))));
  acceptDrops(onfiles);
  return [drop, el(".shelf.stack", el("h2", "Or print a game’s whole box"), el("p.quiet", "Its decks, its rules sheet and its tokens."), el("ul", shelf))];
}

const pair = ({ samples, back }) => el("span.pair", { "aria-hidden": true }, back && cardBack(back), samples[0] && cardFace(samples[0]));

/** Anywhere on the page and at any time, as a browser would otherwise leave the page to show the file. */
function acceptDrops(onfiles) {
  const hasFiles = (event) => event.dataTransfer?.types.includes("Files");
  const mark = (on) => document.body.classList.toggle("dragging", on);
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    mark(true);
  });
  addEventListener("dragleave", (event) => event.relatedTarget || mark(false));
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    mark(false);
    onfiles([...event.dataTransfer.files]);
  });
}
