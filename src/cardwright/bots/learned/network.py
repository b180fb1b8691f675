"""The network, for one question at a time. `descent.py` has the same for many at once, with its gradient.

    part   = relu(the sum of its tokens)            for the middle of the table, and for each seat
    action = relu(the sum of its tokens)
    aim    = tanh(part @ aim + pools @ context)     what would suit that part, given all the others
    a move's logit = its action . the aim of its target
    outlook = sigmoid(relu(pools @ judge) @ outlook)

A call to NumPy costs more than its sums here, so there are as few as can be.
"""

from typing import Final, final

import numpy as np

from cardwright.bots.learned.offers import Offer
from cardwright.bots.learned.policy import POOLS, WIDTH, Floats, Policy, pooling
from cardwright.bots.learned.tokens import Token
from cardwright.bots.learned.traits import Traits

_NOTHING: Final = bytes(4 * WIDTH)
_FLOAT: Final = np.dtype(np.float32)


@final
class Network:
    def __init__(self, policy: Policy, players: int) -> None:
        weights = policy.weights
        self._rows = policy.rows
        self._traits = weights["traits"]
        self._aim = weights["aim"]
        self._context = _unpooled(weights["context"], players)
        self._judge = _unpooled(weights["judge"], players)
        self._outlook = weights["outlook"]
        self._ones: list[Floats] = []
        self._zero = np.zeros((), _FLOAT)
        # Each token's traits, as a sparse matrix for training, and the traits that have no weights yet.
        self.trait_rows: list[int] = []
        self.trait_values: list[float] = []
        self.trait_ends = [0]
        self.unknown: dict[str, None] = {}

    def embed(self, traits: Traits) -> bytes:
        rows: list[int] = []
        values: list[float] = []
        for name, value in traits:
            row = self._rows.get(name)
            if row is None:
                self.unknown[name] = None
            else:
                rows.append(row)
                values.append(value)
        self.trait_rows += rows
        self.trait_values += values
        self.trait_ends.append(len(self.trait_rows))
        embedding: bytes = np.array(values, _FLOAT).dot(self._traits.take(rows, 0)).tobytes()
        return embedding

    def logits(self, parts: list[list[Token]], offer: Offer) -> list[float]:
        flat = self._summed(parts)
        aims = flat.reshape(-1, WIDTH).dot(self._aim)
        aims += flat.dot(self._context)
        table = np.tanh(aims).dot(self._summed(offer.actions).reshape(-1, WIDTH).T).data
        return [table[part, offer.action_of[move]] for move, part in enumerate(offer.part_of)]

    def outlook(self, parts: list[list[Token]]) -> list[float]:
        """As logits."""
        hidden = np.maximum(self._summed(parts).dot(self._judge), self._zero)
        found: list[float] = hidden.dot(self._outlook).tolist()
        return found

    def _summed(self, lists: list[list[Token]]) -> Floats:
        """Each list's embedding, end to end. Joining bytes is the quickest way to gather rows."""
        longest = 0
        for tokens in lists:
            longest = max(longest, len(tokens))
        rows = [_NOTHING] * (longest * len(lists))
        for column, tokens in enumerate(lists):
            for place, token in enumerate(tokens):
                rows[place * len(lists) + column] = token.row
        while len(self._ones) <= longest:
            self._ones.append(np.ones(len(self._ones), _FLOAT))
        sums = self._ones[longest].dot(np.ndarray((longest, len(lists) * WIDTH), _FLOAT, b"".join(rows)))
        summed: Floats = np.maximum(sums, self._zero)
        return summed


def _unpooled(weights: Floats, players: int) -> Floats:
    """Weights on the pools, as weights on the parts."""
    spread: Floats = pooling(players).T.dot(weights.reshape(POOLS, -1))
    return spread.reshape((players + 1) * WIDTH, -1)
