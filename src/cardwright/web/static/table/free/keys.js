// A free table from the keyboard.

import { commandsFor, undo } from "./commands.js";

const STEPS = { ArrowLeft: "previousElementSibling", ArrowRight: "nextElementSibling" };

export function pressKey(scene, event) {
  const { key, target, ctrlKey, metaKey, altKey, shiftKey } = event;
  if (altKey || target.matches("input, select") || document.querySelector("dialog[open]") || !scene.canAct) return;
  const piece = target.closest(".piece");
  if (ctrlKey || metaKey) {
    if (key !== "z" || shiftKey) return;
    undo(scene);
  } else if (key === "Escape" && scene.picked) {
    const { pile } = scene.picked;
    scene.pick(null);
    scene.board.focus(pile);
  } else if (key in STEPS && piece) {
    const next = piece[STEPS[key]];
    if (!next?.matches(".piece:not(.under)")) return;
    [piece.tabIndex, next.tabIndex] = [-1, 0];
    next.focus();
  } else if (key === "Enter" && (piece || target.matches(".pile:not(.target) > .pile-label"))) {
    // Space only picks, so that several can be. Enter goes on to what can be done with them.
    if (target.ariaPressed !== "true") target.click();
    if (scene.picked) scene.prompt.focus();
  } else {
    const command = scene.picked && commandsFor(scene).find((each) => each.key === key.toLowerCase());
    if (!command) return;
    command.run();
  }
  event.preventDefault();
}
