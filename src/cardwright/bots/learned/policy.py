"""A policy: everything that training found out about one box, as plain data."""

import io
import json
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float32]
Weights: TypeAlias = dict[str, Floats]

VERSION = 4  # raise it with any change to the tokens, the network or the training
WIDTH = 32  # of an embedding
POOLS = 4  # the middle of the table, the viewer, the next seat, and the mean of the other seats
JUDGES = 64  # hidden units of the value estimate
OUTLOOKS = 2  # the payoff, and the chance of winning


def shapes(traits: int) -> dict[str, tuple[int, int]]:
    return {
        "traits": (traits, WIDTH),
        "aim": (WIDTH, WIDTH),
        "context": (POOLS * WIDTH, WIDTH),
        "judge": (POOLS * WIDTH, JUDGES),
        "outlook": (JUDGES, OUTLOOKS),
    }


def pooling(players: int) -> Floats:
    """From the parts of a position to the pools."""
    pools = np.eye(POOLS, players + 1, dtype=np.float32)
    pools[3] = 0
    pools[3, 2:] = 1 / max(1, players - 1)
    return pools


@dataclass(frozen=True)
class Edge:
    """How one side did with `learned` against `random`, and with `random` itself on the same deals.

    `gain` is the difference in payoff, which is from 0 to 1: mostly winning, and partly the score.
    """

    games: int = 0
    win_rate: float = 0.0
    random_win_rate: float = 0.0
    gain: float = 0.0
    low: float = 0.0  # the gain's 99% interval
    high: float = 0.0

    @property
    def beats_random(self) -> bool:
        return self.low > 0


@dataclass(frozen=True, eq=False)
class Policy:
    traits: list[str]
    weights: Weights
    usual_score: float = 0.0  # the mean and the spread of a side's lead, or with no rivals of its score
    score_spread: float = 1.0
    games: int = 0  # that it was trained on
    edge: Edge = field(default_factory=Edge)

    @cached_property
    def rows(self) -> dict[str, int]:
        return {trait: row for row, trait in enumerate(self.traits)}

    def to_bytes(self) -> bytes:
        """A NumPy `.npz` file, which has a checksum for each array."""
        about = {
            "version": VERSION,
            "traits": self.traits,
            "figures": [self.usual_score, self.score_spread, self.games],
            "edge": asdict(self.edge),
        }
        arrays: dict[str, Any] = {
            **self.weights,
            "about": np.frombuffer(json.dumps(about).encode(), np.uint8),
        }
        file = io.BytesIO()
        np.savez(file, allow_pickle=False, **arrays)
        return file.getvalue()

    @classmethod
    def from_bytes(cls, content: bytes) -> "Policy":
        """Raises ValueError for anything but what `to_bytes` gave."""
        try:
            with np.load(io.BytesIO(content), allow_pickle=False) as arrays:
                about = json.loads(arrays["about"].tobytes())
                wanted = shapes(len(about["traits"]))
                weights = {name: arrays[name] for name in wanted}
            sound = about["version"] == VERSION and all(
                array.shape == wanted[name] and array.dtype == np.float32 and np.isfinite(array).all()
                for name, array in weights.items()
            )
            usual, spread, games = about["figures"]
            policy = cls(
                about["traits"], weights, float(usual), float(spread), int(games), Edge(**about["edge"])
            )
        except Exception as error:  # damage comes out of zipfile, NumPy and json as a dozen kinds of error
            raise ValueError("This is not a whole policy.") from error
        if not sound:
            raise ValueError("This policy does not fit the network.")
        return policy
