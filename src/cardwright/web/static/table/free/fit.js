// Fitting a free table to the screen: the largest cards at which nothing needs scrolling.

const ZOOMS = [0.5, 0.58, 0.66, 0.76, 0.87, 1, 1.15, 1.3];
const LARGE_ENOUGH = ZOOMS.indexOf(0.87);
const ARRANGEMENTS = ["roomy", "close", "abreast", "low"]; // from the best-looking: see free.css

export function fit(board) {
  let best = { step: -2 };
  for (const arrangement of ARRANGEMENTS) {
    board.dataset.fit = arrangement;
    const step = largestStep(board);
    if (step > best.step || best.step < 0) best = { step, arrangement };
    if (step >= LARGE_ENOUGH) break;
  }
  board.dataset.fit = best.arrangement;
  board.style.setProperty("--zoom", ZOOMS[Math.max(best.step, 0)]);
}

/** Or -1, if it scrolls even at the smallest. */
function largestStep(board) {
  let [low, high] = [-1, ZOOMS.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    board.style.setProperty("--zoom", ZOOMS[middle]);
    if (board.scrollHeight <= board.clientHeight + 1 && board.scrollWidth <= board.clientWidth + 1) low = middle;
    else high = middle - 1;
  }
  return low;
}
