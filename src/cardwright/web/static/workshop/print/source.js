// Choosing what to print: a file, dropped or picked, or a game on the shelf.

import { cardBack, cardFace } from "../../card.js";
import { button, el, icon } from "../../dom.js";
import { bytes } from "../jobs.js";
import { SHEETS } from "../parts.js";

/** A button that asks for a card list. `words` may begin with its properties. */
export function sheetPicker(kind, onfiles, ...words) {
  const input = el("input", { type: "file", accept: `${SHEETS},.zip`, hidden: true, "aria-label": "Card list", onchange });

  function onchange() {
    if (input.files.length) onfiles([...input.files]);
    input.value = "";
  }

  return el("span", button(kind, () => input.click(), ...words), input);
}

export function sourceChooser({ games, largest_upload }, onfiles, ongame) {
  const drop = el(
    ".drop.paper",
    icon("card"),
    el("h2", "Drop a spreadsheet here"),
    el("p", "A row for each card, with its name, how many copies and its text. To add art, zip the sheet together with the pictures."),
    sheetPicker(".primary", onfiles, { id: "pick" }, "Choose a file"),
    el("p.quiet", `CSV, Excel, OpenDocument or zip, up to ${bytes(largest_upload)}.`),
  );
  const shelf = games.map((game) => el("li", el("button.shelved", { type: "button", "aria-label": game.title, onclick: () => ongame(game) }, pair(game), el("b", game.title))));
  return [drop, el(".shelf.stack", el("h2", "Or print a game’s whole box"), el("p.quiet", "Its decks, its rules sheet and its tokens."), el("ul", shelf))];
}

const pair = ({ samples, back }) => el("span.pair", { "aria-hidden": true }, back && cardBack(back), samples[0] && cardFace(samples[0]));
