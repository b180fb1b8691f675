// Draws the cards as large as the room allows, by trying sizes and ways of seating until everything is in sight.
// Each try lays out the whole table, so a search starts from the last size that fitted.

const ROOMY = [1.6, 1.45, 1.3, 1.2, 1.1, 1];
const TIGHT = [1, 0.93, 0.86, 0.8, 0.72, 0.64, 0.56, 0.5]; // with the labels pared down as well
const STEPS = [...ROOMY.map((zoom) => ({ zoom, tight: false })), ...TIGHT.map((zoom) => ({ zoom, tight: true }))];
const MIDDLE = [2.4, 2, 1.7, 1.45, 1.27, 1.12, 1]; // times the seats' size
const NEAR = [1, 0.88, 0.76, 0.66, 0.56, 0.48];
const WORTH_MOVING = 2; // steps that must be gained before the seats change places
const CALM_MS = 400;

export class Fitter {
  #seating = 0;
  #seatedAt = 0; // the step at which the seating was chosen
  #found = { near: 0, step: ROOMY.length, middle: MIDDLE.length - 1 };
  #fitted = "";
  #timer;

  /** `board.seatings` are the ways to seat the rivals, the usual one first. */
  constructor(root, board) {
    this.root = root;
    this.board = board;
  }

  /** For a new size of window. */
  startAfresh() {
    this.#seating = 0;
    this.root.classList.remove("cramped");
    this.#fit(true);
  }

  /** Only if something no longer fits: cards that changed size at every step of a move would be hard to follow. */
  shrink() {
    const { element, near } = this.board;
    if (!(holds(element) && holds(near)) && this.#shape() !== this.#fitted) this.#fit();
  }

  /** Take up any room that has come free: at once if `now`, or else when the table has been still for a moment. */
  grow(now) {
    this.stop();
    if (!now) this.#timer = setTimeout(() => this.grow(true), CALM_MS);
    else if (this.#shape() !== this.#fitted) this.#fit();
  }

  stop() {
    clearTimeout(this.#timer);
  }

  #shape() {
    const parts = this.root.querySelectorAll(".board, .seat, .middle-piles > *, .tableau");
    return [...parts].map((part) => [part.scrollWidth, part.scrollHeight, part.clientHeight]).join();
  }

  #fit(mayMove = false) {
    const { root, board } = this;
    if (!root.offsetParent) return;
    const focused = document.activeElement;
    const found = this.#found;
    root.style.setProperty("--middle-zoom", 1);
    found.near = firstThatFits(NEAR, found.near, (zoom) => board.near.style.setProperty("--near-zoom", zoom), board.near);
    board.near.classList.toggle("overfull", found.near === NEAR.length);
    found.step = this.#stepFor(this.#seating);
    if (mayMove || found.step >= Math.min(this.#seatedAt + WORTH_MOVING, STEPS.length)) this.#reseat();
    if (found.step >= STEPS.length - 1 && !root.classList.contains("cramped")) {
      root.classList.add("cramped"); // the hand gives up some of its height, and keeps it so
      return this.#fit(mayMove);
    }
    if (found.step < STEPS.length) found.middle = firstThatFits(MIDDLE, found.middle, (zoom) => root.style.setProperty("--middle-zoom", zoom), board.element);
    if (document.activeElement !== focused) focused.focus({ preventScroll: true });
    this.#fitted = this.#shape();
  }

  #reseat() {
    const { board } = this;
    const found = this.#found;
    const wasAt = this.#seating;
    const others = board.isRound() && found.step >= ROOMY.length ? board.seatings.keys() : [];
    let needed = found.step - (found.step === STEPS.length ? 1 : WORTH_MOVING);
    for (const seating of others) {
      if (seating === wasAt || needed < 0) continue;
      board.seat(board.seatings[seating]);
      this.#apply(STEPS[needed]);
      if (!holds(board.element)) continue;
      this.#seating = seating;
      found.step = this.#stepFor(seating, needed);
      needed = found.step - 1;
    }
    board.seat(board.seatings[this.#seating]);
    this.#apply(STEPS[Math.min(found.step, STEPS.length - 1)]);
    this.#seatedAt = found.step;
  }

  #stepFor(seating, from = this.#found.step) {
    this.board.seat(this.board.seatings[seating]);
    return firstThatFits(STEPS, from, (step) => this.#apply(step), this.board.element);
  }

  #apply({ zoom, tight }) {
    this.root.classList.toggle("tight", tight);
    this.root.style.setProperty("--zoom", zoom);
  }
}

const holds = (box) => box.scrollHeight <= box.clientHeight + 1 && box.scrollWidth <= box.clientWidth + 1;

/** Applies the first of `sizes` at which `box` holds its contents, or else the last. Returns how many are too large. */
function firstThatFits(sizes, from, apply, box) {
  const fits = (index) => {
    apply(sizes[index]);
    return holds(box);
  };
  let index = Math.min(from, sizes.length - 1);
  if (fits(index)) while (index > 0 && fits(index - 1)) index--;
  else do index++; while (index < sizes.length && !fits(index));
  apply(sizes[Math.min(index, sizes.length - 1)]);
  return index;
}
