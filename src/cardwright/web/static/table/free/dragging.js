// Dragging cards, or a whole pile by its name, with a mouse or a finger.

import { el } from "../../dom.js";
import { cardsOf, countOf, topOf } from "./selection.js";

const SLACK = 7; // pixels that a press may wander and still be a press

export function dragCards(scene) {
  const listening = { signal: scene.closing };
  let drag = null;
  let wasDragged = false;

  function begin(event) {
    const handle = event.target.closest(".piece, .pile-label");
    wasDragged = false;
    if (!handle || event.button || !event.isPrimary || !scene.canAct) return;
    const pile = scene.piles.get(Number(handle.closest(".pile").dataset.pile));
    drag = { pointer: event.pointerId, x: event.clientX, y: event.clientY, handle, pile, what: grasped(scene, pile, handle) };
  }

  function follow(event) {
    if (event.pointerId !== drag?.pointer) return;
    if (!drag.ghost && Math.hypot(event.clientX - drag.x, event.clientY - drag.y) < SLACK) return;
    drag.ghost ??= lift(scene, drag);
    drag.ghost.style.translate = `${event.clientX}px ${event.clientY}px`;
    const over = placeAt(event);
    if (over !== drag.over) drag.over?.classList.remove("over");
    over?.classList.add("over");
    drag.over = over;
  }

  function drop(event) {
    if (event.pointerId !== drag?.pointer) return;
    const { ghost, over, what, pile } = drag;
    const action = ghost && over && actionFor(scene, what, pile, over, event);
    if (action) scene.flights.dropped(pile.id, ghost.firstChild);
    stop();
    if (action) scene.act(action);
  }

  function stop() {
    wasDragged = Boolean(drag?.ghost);
    drag?.ghost?.remove();
    drag?.over?.classList.remove("over");
    scene.element.classList.remove("dragging");
    for (const each of scene.element.querySelectorAll(".lifted")) each.classList.remove("lifted");
    drag = null;
  }

  scene.element.addEventListener("pointerdown", begin);
  scene.element.addEventListener("dragstart", (event) => event.preventDefault());
  scene.element.addEventListener("click", (event) => wasDragged && event.detail && event.stopPropagation(), { capture: true });
  addEventListener("pointermove", follow, listening);
  addEventListener("pointerup", drop, listening);
  addEventListener("pointercancel", stop, listening);
  addEventListener("keydown", ({ key }) => key === "Escape" && stop(), listening);
}

/** A card that is picked brings the others with it. */
function grasped({ picked }, pile, handle) {
  if (handle.matches(".pile-label")) return { pile: pile.id };
  const id = Number(handle.dataset.id);
  const isPicked = picked?.pile === pile.id && (picked.cards?.includes(id) ?? !picked.top);
  return isPicked ? picked : pile.spread && !pile.closed ? { pile: pile.id, cards: [id] } : topOf(pile);
}

function lift(scene, { pile, what, handle }) {
  const { kit } = scene;
  const cards = pile.closed ? [{ back: pile.cards[0]?.back }] : cardsOf(pile, what);
  const top = cards.at(-1);
  const count = countOf(pile, what);
  const width = handle.closest(".pile").querySelector(".piece-body")?.offsetWidth ?? 60;
  const side = !count ? el(".ghost-empty") : top.card !== undefined && top.up ? kit.face(top.card) : kit.back(top.back ?? "");
  const ghost = el(".ghost", { "--card-width": `${Math.min(Math.max(width, 64), 120)}px` }, el("", side, count > 1 && el("span.zone-count", count)));
  const ids = cards.map(({ id }) => String(id));
  for (const piece of handle.closest(".pile").querySelectorAll(".piece")) piece.classList.toggle("lifted", ids.includes(piece.dataset.id));
  scene.element.classList.add("dragging");
  scene.stage.append(ghost);
  return ghost;
}

const placeAt = ({ clientX, clientY }) => {
  const under = document.elementFromPoint(clientX, clientY);
  const area = under?.closest(".free-own, .free-hand");
  return under?.closest(".pile") ?? area?.querySelector(".pile.spread") ?? under?.closest("[data-drop]");
};

/** The first of these that lies after the pointer, in reading order. */
function firstAfter(elements, { clientX, clientY }) {
  return [...elements].find((each) => {
    const { left, right, top, bottom } = each.getBoundingClientRect();
    return clientY < top || (clientY < bottom && clientX < (left + right) / 2);
  });
}

function actionFor(scene, what, from, over, event) {
  const isAll = !what.cards && !what.top;
  const up = event.shiftKey ? false : undefined;
  if (over.dataset.drop === "felt") {
    const before = Number(firstAfter(scene.board.middle.querySelectorAll(":scope > .pile"), event)?.dataset.pile ?? 0);
    const isLoose = !from.name && !from.fixed && countOf(from, what) === from.count;
    if (from.owner === null && !from.hand && !from.columns && (isAll || isLoose)) return before !== from.id && { do: "arrange", pile: from.id, before };
    return from.count > 0 && { do: "move", ...what, before, up };
  }
  const to = scene.piles.get(Number(over.dataset.drop));
  if (!to || !from.count || (to.id === from.id && (isAll || !to.spread || to.closed))) return null;
  const level = { clientX: event.clientX, clientY: over.getBoundingClientRect().top + over.offsetHeight / 2 };
  const next = to.spread && !to.closed && firstAfter(over.querySelectorAll(".piece:not(.lifted)"), level);
  return { do: "move", ...what, to: to.id, before: next && over.matches(".pile") ? Number(next.dataset.id) : undefined, up };
}
