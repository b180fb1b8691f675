// Choosing a layout, from a gallery that shows each on the card in hand.

import { openDialog } from "../../dialog.js";
import { button, el, fill } from "../../dom.js";
import { segments } from "../../setup.js";
import { menu } from "./controls.js";
import { boxLabel } from "./naming.js";
import { printed } from "./printed.js";

const SHAPES = [["upright", "Upright"], ["sideways", "On its side"], ["square", "Square"], ["round", "Round"]];

export const layoutLabel = (name) => boxLabel(name.replace("new:", "") || "classic");

export function openGallery(session) {
  const { stage, cut, kinds, look } = session.view;
  const { role, kind, deck, layout: now } = stage;
  const grid = el(".gallery", { "aria-busy": true, "--card-shape": cut.width / cut.height }, el("p.quiet", "Drawing your card in each layout…"));
  const scopes = {
    front: kinds.length > 1 && kind.key && ["All cards", `Only ${kind.name} cards`],
    back: stage.decks > 1 && ["Every deck", `Only ${deck.name || "this deck"}`],
  }[role];
  let everywhere = !(scopes && (role === "back" ? deck : kind).chosen.layout);

  function make(edit) {
    dialog.close();
    session.select("");
    session.edit(edit);
  }

  function offer({ layout, about, own, side }) {
    const isNow = layout === (now || "classic");
    const tags = [isNow && "in use", own ? "yours" : look.changed.includes(layout) && role !== "back" && "changed"].filter(Boolean);
    const choose = () => make({ do: "choose", layout, everywhere });
    return el("button.offer", { type: "button", "aria-current": isNow, onclick: choose }, el("span.mat", printed(side, cut)), el("b", layoutLabel(layout), " ", tags.map((words) => el("span.tag", words))), el("small", about));
  }

  const shape = menu("Shape of this layout", () => SHAPES, (value) => make({ do: "set_look", place: ["layouts", now, "shape"], value }));
  shape.show(stage.boxed.drawing.shape);
  const extras = role !== "back" && [
    shape.element,
    scopes && now !== kind.chosen.layout && button(".small", () => make({ do: "detach" }), `Give ${kind.name} cards their own copy of it`),
    look.changed.includes(now) && button(".small", () => make({ do: "set_look", place: ["layouts", now], value: null }), `Take back my changes to ${layoutLabel(now)}`),
  ];
  const title = { front: "Choose a layout", reverse: "Choose a layout for second faces", back: "Choose a back" }[role];
  const scope = scopes && segments("Use it for", [[true, scopes[0]], [false, scopes[1]]], everywhere, (value) => (everywhere = value));
  const dialog = openDialog(`.look-dialog.layouts${role === "back" ? ".of-backs" : ""}`, title, scope, grid, extras && el(".cluster.extras", extras));

  session.project.api("look/gallery", { ...session.draft, card: session.card, back: session.back })
    .then(({ layouts }) => fill(grid, layouts.map(offer)), (error) => fill(grid, el("p.problem", error.message)))
    .then(() => (grid.ariaBusy = false));
}
