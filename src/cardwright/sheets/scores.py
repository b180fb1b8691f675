"""The one rule by which tabs and columns are chosen.

Each sign that holds adds or takes away points. A total above nought is a yes, the higher of two rivals
wins, and the weightiest sign on the winning side is given as the reason.
"""

from typing import NamedTuple, Self

SURE, LIKELY, NEVER = 6, 4, -20  # below LIKELY, a choice is a guess


class Sign(NamedTuple):
    points: int
    why: str


class Score(NamedTuple):
    signs: tuple[Sign, ...] = ()

    @classmethod
    def of(cls, *signs: tuple[int, str, object]) -> Self:
        """From each sign's points, its words, and whether it holds."""
        return cls(tuple(Sign(points, why) for points, why, holds in signs if holds))

    def plus(self, *signs: tuple[int, str, object]) -> "Score":
        return Score(self.signs + Score.of(*signs).signs)

    @property
    def total(self) -> int:
        return sum(sign.points for sign in self.signs)

    @property
    def passes(self) -> bool:
        return self.total > 0

    @property
    def why(self) -> str:
        side = 1 if self.passes else -1
        weightiest = max(self.signs, key=lambda sign: side * sign.points, default=Sign(0, ""))
        return weightiest.why if side * weightiest.points > 0 else ""

    def __str__(self) -> str:
        return "; ".join(f"{sign.points:+} {sign.why}" for sign in self.signs)
