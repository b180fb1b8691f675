"""A seeded random number generator that is the same on every Python, compiled or not."""

from typing import Final, final

from mypy_extensions import i64

_WORD: Final = 0xFFFFFFFF
_WARM_UP: Final = 12


@final
class Luck:
    """One stream of the sfc32 generator.

    Every deck, the dice and each bot get a fresh stream in every game. Seeding `random.Random`
    that often would take a third as long as playing.
    """

    def __init__(self, seed: int, game: int = 0, stream: int = 0) -> None:
        self._a: i64 = seed & _WORD
        self._b: i64 = ((seed >> 32) ^ (stream * 0x2545F491)) & _WORD
        self._c: i64 = game & _WORD
        self._count: i64 = 1
        for _ in range(_WARM_UP):
            self._next()

    def _next(self) -> i64:
        b, c = self._b, self._c
        word = (self._a + b + self._count) & _WORD
        self._count += 1
        self._a = b ^ (b >> 9)
        self._b = (c + (c << 3)) & _WORD
        self._c = (((c << 21) | (c >> 11)) + word) & _WORD
        return word

    def below(self, limit: i64) -> i64:
        """A whole number from 0 to `limit` - 1."""
        return (self._next() * limit) >> 32

    def weighted(self, weights: list[float]) -> int:
        """A place in the list, each as likely as its weight."""
        total = 0.0
        for weight in weights:
            total += weight
        left = total * float(self._next()) / 4294967296.0
        for place, weight in enumerate(weights):
            left -= weight
            if left < 0:
                return place
        return weights.index(max(weights))
