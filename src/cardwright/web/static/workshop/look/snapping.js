// Where a box ends up when it is dragged: the sums, with no page in them. Lengths are in points.

const AXES = [
  { start: "x", extent: "width" },
  { start: "y", extent: "height" },
];
const SMALLEST = 2;

/** The lines that a box may be drawn to, across and down: the cut, the safe line, the middle and other boxes. */
export function linesFor(surface, safe, others) {
  return AXES.map(({ start, extent }) => {
    const whole = surface[extent];
    const theirs = others.flatMap((area) => [0, 0.5, 1].map((part) => area[start] + part * area[extent]));
    return [0, safe, whole / 2, whole - safe, whole, ...theirs];
  });
}

/**
 * `grip` says, across and down, which edge is held: -1, 1 or neither. With none at all, the whole box moves.
 * Gives the new `area`, and the `guides` that it was drawn to. Off any line, it goes in steps of `step`.
 */
export function dragged(from, grip, by, { lines = [[], []], reach = 0, step = 0, square = false } = {}) {
  const area = { ...from };
  const isMove = grip.every((edge) => !edge);
  const guides = AXES.map(({ start, extent }, axis) => {
    if (!isMove && !grip[axis]) return undefined;
    const held = (isMove ? [0, 1, 0.5] : [(grip[axis] + 1) / 2]).map((part) => from[start] + part * from[extent]);
    const { distance, line } = pulled(held, by[axis], lines[axis], reach, step);
    if (isMove) area[start] += distance;
    else area[extent] = Math.max(SMALLEST, from[extent] + grip[axis] * distance);
    return line;
  });
  if (isMove) return { area, guides };
  if (square) area.width = area.height = Math.max(...AXES.filter((_, axis) => grip[axis]).map(({ extent }) => area[extent]));
  AXES.forEach(({ start, extent }, axis) => (area[start] += ((from[extent] - area[extent]) * (1 - grip[axis])) / 2));
  return { area, guides };
}

function pulled(held, by, lines, reach, step) {
  let best = { distance: step ? Math.round(by / step) * step : by, off: reach };
  for (const line of lines) {
    for (const edge of held) {
      const off = Math.abs(edge + by - line);
      if (off < best.off - 0.01) best = { distance: line - edge, line, off };
    }
  }
  return best;
}
