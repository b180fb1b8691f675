"""The network, for one question at a time. `descent.py` has the same for many at once, with its gradient.

    part   = relu(the sum of its tokens)            for the middle of the table, and for each seat
    action = tanh(the sum of its tokens)
    aim    = tanh(part @ aim + pools @ context)     what would suit that part, given all the others
    a move's logit = its action . the aim of its target
    outlook = sigmoid(relu(pools @ judge) @ outlook)

A call to NumPy costs more than its sums here, so there are few, and they write into arrays made beforehand.
"""

from typing import Any, Final, final

import numpy as np

from cardwright.bots.learned.offers import Offer
from cardwright.bots.learned.policy import POOLS, WIDTH, Floats, Policy, pooling
from cardwright.bots.learned.tokens import END, Token
from cardwright.bots.learned.traits import Traits

_NOTHING: Final = bytes(4 * WIDTH)
_FLOAT: Final = np.dtype(np.float32)
# Compiled code would look these up at every call.
_array: Final[Any] = np.ndarray
_dot: Final[Any] = np.ndarray.dot
_maximum: Final[Any] = np.maximum
_tanh: Final[Any] = np.tanh


@final
class Bags:
    """Room for the embeddings of so many bags of tokens."""

    def __init__(self, count: int, parts: int) -> None:
        self._count = count
        self.flat = np.zeros(count * WIDTH, _FLOAT)
        self.rows = self.flat.reshape(count, WIDTH)
        self.products = np.zeros((count, parts), _FLOAT)
        self.cells: Any = self.products.reshape(-1).data
        self._ones: list[Floats] = []

    def fill(self, tokens: list[Token]) -> None:
        """Each bag is a column of rows, padded to the longest, so that one product sums them all."""
        count, longest, length = self._count, 0, 0
        for token in tokens:
            length = 0 if token is END else length + 1
            longest = max(longest, length)
        rows, bag, place = [_NOTHING] * (longest * count), 0, 0
        for token in tokens:
            if token is END:
                bag += 1
                place = bag
            else:
                rows[place] = token.row
                place += count
        while len(self._ones) <= longest:
            self._ones.append(np.ones(len(self._ones), _FLOAT))
        _dot(self._ones[longest], _array((longest, count * WIDTH), _FLOAT, b"".join(rows)), self.flat)


@final
class Network:
    def __init__(self, policy: Policy, players: int) -> None:
        weights, parts = policy.weights, players + 1
        self._rows = policy.rows
        self._traits = weights["traits"]
        self._aim = weights["aim"]
        self._context = _unpooled(weights["context"], players)
        self._judge = _unpooled(weights["judge"], players)
        self._outlook = weights["outlook"]
        self._parts = Bags(parts, 0)
        self._zeros = self._parts.flat.copy()
        self._actions: dict[int, Bags] = {}
        # The last row of the terms is the context. A product adds it to the others sooner than `+` would.
        self._terms = np.zeros((parts + 1, WIDTH), _FLOAT)
        self._own_terms, self._context_term = self._terms[:-1], self._terms[-1]
        self._adding = np.hstack([np.eye(parts, dtype=_FLOAT), np.ones((parts, 1), _FLOAT)])
        self._aims = np.zeros((parts, WIDTH), _FLOAT)
        self._aim_columns = self._aims.T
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

    def logits(self, position: list[Token], offer: Offer) -> list[float]:
        parts, actions = self._parts, self._actions.get(offer.actions)
        if actions is None:
            actions = self._actions[offer.actions] = Bags(offer.actions, len(self._aims))
        self._read(position)
        actions.fill(offer.tokens)
        _tanh(actions.flat, actions.flat)
        _dot(parts.rows, self._aim, self._own_terms)
        _dot(parts.flat, self._context, self._context_term)
        _tanh(_dot(self._adding, self._terms, self._aims), self._aims)
        _dot(actions.rows, self._aim_columns, actions.products)
        return [actions.cells[cell] for cell in offer.cells]

    def outlook(self, position: list[Token]) -> list[float]:
        """As logits."""
        self._read(position)
        found: list[float] = _maximum(self._parts.flat.dot(self._judge), 0).dot(self._outlook).tolist()
        return found

    def _read(self, position: list[Token]) -> None:
        self._parts.fill(position)
        _maximum(self._parts.flat, self._zeros, out=self._parts.flat)


def _unpooled(weights: Floats, players: int) -> Floats:
    """Weights on the pools, as weights on the parts."""
    spread: Floats = pooling(players).T.dot(weights.reshape(POOLS, -1))
    return spread.reshape((players + 1) * WIDTH, -1)
