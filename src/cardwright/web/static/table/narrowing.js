// From the legal moves and what has been picked so far, what can be picked next.

const MOST_AMOUNT_BUTTONS = 4;

/**
 * `pick` may hold a `card`, a `target`, or one whole `move` by name. Returns the seats that can be
 * aimed at, the moves that need only a press, and `ranges`: moves that differ only in their amount.
 */
export function narrow(moves, pick) {
  if (pick.move) return { targets: [], ready: moves.filter(({ name }) => name === pick.move), ranges: [] };
  const open = moves.filter((move) => move.card === pick.card);
  const aimed = pick.target === undefined ? open.filter((move) => move.target !== undefined) : [];
  const kinds = new Map();
  for (const move of open.filter(({ target }) => target === pick.target)) {
    const kind = JSON.stringify([move.verb, move.other, move.choice, move.amount === undefined]);
    kinds.set(kind, [...(kinds.get(kind) ?? []), move]);
  }
  const groups = [...kinds.values()];
  return {
    targets: [...new Set(aimed.map(({ target }) => target))].map((seat) => ({ seat, moves: aimed.filter(({ target }) => target === seat) })),
    ready: groups.filter((group) => group.length <= MOST_AMOUNT_BUTTONS).flat(),
    ranges: groups.filter((group) => group.length > MOST_AMOUNT_BUTTONS).map((group) => group.sort((a, b) => a.amount - b.amount)),
  };
}

/** With only one card to act on, there is no need to pick it. */
export function firstPick(moves) {
  const [{ card }] = moves;
  return moves.every((move) => move.card === card) ? { card } : {};
}
