// The colours, icons and patterns of each type, of one card, and of the backs.

import { shape } from "../../card-parts.js";
import { el, fill, keepingFocus } from "../../dom.js";
import { field } from "../../setup.js";
import { counted } from "../parts.js";
import { fileName, kindLabel } from "./naming.js";
import { mark, pickColour, pickIcon, pickPicture, pickShape, swatch } from "./pickers.js";

const MOST_TYPES = 60; // listed at once. The card in hand always has its own.
const none = "Automatic";

export function colours(session) {
  const element = el(".stack");

  /** `place` is its section of the look, `chosen` what that says, and `has` what it comes to. */
  function row(label, more, place, chosen, has = {}) {
    const set = (key) => (value) => session.setLook([...place, key], value);
    const [colour, icon] = [chosen.colour || has.colour, chosen.mark || has.mark];
    const opener = (what, picture, open) => el("button.chooser", { type: "button", title: what, "aria-label": `${what} of ${label}`, "data-key": `${place} ${what}`, onclick: () => open(`${what} of ${label}`) }, picture || swatch(""));
    return el("li",
      el("span", el("b", label), more && el("small", more)),
      opener("Colour", swatch(colour), (title) => pickColour(session, title, { now: colour ?? "", none }, set("colour"))),
      opener("Icon", icon && mark(session, icon), (title) => pickIcon(session, title, { none }, set("mark"))),
      opener("Pattern", chosen.pattern && shape("mark patterns", `fields/${chosen.pattern}`), (title) => pickShape(session, title, { kind: "patterns", none }, set("pattern"))),
    );
  }

  const heading = (title) => el(".rows-heading", el("h3", title), ["Colour", "Icon", "Pattern"].map((words) => el("small", { "aria-hidden": true }, words)));

  function fronts({ look, kinds, stage: { kind, card, cells } }) {
    const listed = kinds.filter(({ key }, place) => place < MOST_TYPES || key === kind.key);
    const column = Object.keys(cells).find((name) => /^colou?r$/i.test(name));
    return [
      el("section", heading("Types"), el("ul.rows", listed.map((each) => row(kindLabel(each), counted(each.cards, "card"), ["types", each.name], each.chosen, each.has)), kinds.length > 1 && row("Every type", "unless it has its own", ["face"], look.face))),
      column && el("p.quiet", `A colour in the ${column} column outranks the type's.`),
      card.name && el("section", heading("Just this card"), el("ul.rows", row(card.name, "outranks its type", ["cards", card.name], card.chosen))),
    ];
  }

  function backs({ look, stage: { deck, decks, side } }) {
    const [place, chosen] = decks > 1 || Object.values(deck.chosen).some(Boolean) ? [["backs", deck.name], deck.chosen] : [["back"], look.back];
    const has = { colour: side.colours.main, mark: /^[a-z]+$/.test(side.emblem) ? side.emblem : "" };
    const title = el("input", { value: chosen.title, placeholder: side.name, maxLength: 200, "data-key": "back title", onchange: () => session.setLook([...place, "title"], title.value.trim()) });
    const choosePicture = () => pickPicture(session, "A picture for the back", { none: "No picture" }, (path) => session.setLook([...place, "art"], path));
    return [
      el("section", heading("This back"), el("ul.rows", row(deck.name || "The back", decks > 1 && `one of ${decks} decks`, place, chosen, has))),
      field("Title", title),
      el(".setting", el("span", "Picture"), el("button.chooser", { type: "button", "data-key": "back art", "aria-label": "Picture on the back", onclick: choosePicture }, fileName(chosen.art) || "No picture")),
    ];
  }

  let drawn;
  session.addEventListener("draw", () => {
    const { view } = session;
    const data = view && JSON.stringify([view.kinds, view.look.face, view.look.back, view.stage.role, view.stage.card, view.stage.deck, view.stage.side.colours]);
    if (data !== drawn) keepingFocus(() => fill(element, (view.stage.role === "back" ? backs : fronts)(view)));
    drawn = data;
  });
  return element;
}
