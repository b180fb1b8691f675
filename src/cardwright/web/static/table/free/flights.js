// Showing what an update changed: cards fly from where they lay, turn over, or are riffled.

import { Motion, spotOf } from "../motion.js";

const FLIGHT_MS = 320;
const BETWEEN_MS = 45;
const MOST_FLYING = 16;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export class Flights {
  #drop = null;

  constructor(scene) {
    this.scene = scene;
    this.motion = new Motion(scene.stage);
  }

  /** The viewer's own cards then fly from where they were let go. */
  dropped(pile, ghost) {
    this.#drop = { pile, spot: spotOf(ghost), at: performance.now() };
  }

  /** Call this before the table is drawn anew, and what it returns after. */
  takeOff() {
    if (document.hidden || stillness.matches) return () => {};
    const { piles, board } = this.scene;
    const tops = new Map([...piles.keys()].map((id) => [id, spotOfPile(board.viewOf(id))]));
    const lay = new Map(this.#pieces().map((piece) => [piece.dataset.id, { ...whereIs(piece), side: piece.dataset.side }]));
    return () => this.#land(piles, tops, lay);
  }

  #pieces() {
    return [...this.scene.element.querySelectorAll(".piece:not([data-id=''])")];
  }

  #land(before, tops, lay) {
    const { piles, board } = this.scene;
    const change = (id) => (piles.get(id)?.count ?? 0) - (before.get(id)?.count ?? 0);
    const source = [...before.keys()].find((id) => change(id) < 0);
    const drop = this.#drop?.pile === source && performance.now() - this.#drop?.at < 1000 && this.#drop.spot;
    let flying = 0;
    for (const [id, pile] of piles) {
      const view = board.viewOf(id);
      const pieces = [...view.cards.querySelectorAll(".piece")];
      const isNew = (piece) => (piece.dataset.id ? lay.get(piece.dataset.id)?.pile !== id : true);
      if (change(id) > 0 && source !== undefined) {
        for (const piece of pieces.filter(isNew).slice(-change(id)).slice(-MOST_FLYING)) {
          if (flying < MOST_FLYING) this.#fly(piece, drop || lay.get(piece.dataset.id)?.spot || tops.get(source), flying++ * BETWEEN_MS);
        }
      } else if (!change(id) && pile.count > 1 && !pile.closed && pieces.every(isNew)) {
        pieces.slice(-2).forEach((piece, at) => piece.animate({ translate: ["0", `${at ? 30 : -30}%`, "0"], rotate: ["0deg", `${at ? 9 : -9}deg`, "0deg"] }, { duration: 190, iterations: 3 }));
      }
      for (const piece of pieces) {
        const was = lay.get(piece.dataset.id);
        if (was?.pile === id && was.side !== piece.dataset.side) piece.animate({ scale: ["0 1.08", "1 1"] }, { duration: 200, easing: "ease-out" });
      }
    }
  }

  async #fly(piece, from, delay) {
    const { kit } = this.scene;
    const [side, name] = [piece.dataset.side.slice(0, 4), piece.dataset.side.slice(5)];
    piece.animate({ opacity: [0, 0] }, delay + FLIGHT_MS);
    await this.motion.pause(delay);
    if (piece.isConnected) await this.motion.fly(side === "face" ? kit.face(name) : kit.back(name), from, whereIs(piece).spot, FLIGHT_MS);
  }
}

const whereIs = (piece) => ({ pile: Number(piece.closest(".pile").dataset.pile), spot: spotOf(piece.firstChild) });
const spotOfPile = ({ cards }) => spotOf(cards.lastChild.firstChild ?? cards.lastChild);
