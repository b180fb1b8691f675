"""Lengths that suit any size of card, such as 12, "50%", "3mm" and "safe + 2"."""

import re
from functools import lru_cache
from typing import NamedTuple

from cardwright.errors import InputError

_POINTS = {"pt": 1.0, "mm": 72 / 25.4, "cm": 720 / 25.4, "in": 72.0}
_PLACES = {"cm": 3, "in": 4}  # of decimals, where two are too coarse
_TERM = r"(?:safe|(\d{1,4}(?:\.\d{1,20})?|\.\d{1,20})\s*(%|pt|mm|cm|in)?)"
_SUM = re.compile(rf"[+-]?\s*{_TERM}(?:\s*[+-]\s*{_TERM}){{0,5}}", re.ASCII)


class Cut(NamedTuple):
    """The card that a layout is drawn on, in points. The table's is poker size."""

    width: float = 180
    height: float = 252
    safe: float = 9
    bleed: float = 0
    low_ink: bool = False


class Ruler(NamedTuple):
    unit: float  # what a bare number counts: a hundredth of the width of a poker-shaped card
    safe: float

    def points(self, length: str, whole: float) -> float:
        """`whole` is what 100% would be."""
        amounts = parse_length(length)
        sizes = {"": self.unit, "%": whole / 100, "safe": self.safe, **_POINTS}
        return sum(amount * sizes[unit] for amount, unit in amounts)

    def lengthened(self, length: str, points: float) -> str:
        """The same sum with so much added: to its plain number, or to its millimetres if it is in those."""
        terms: dict[str, float] = {}
        for amount, unit in parse_length(length or "0"):
            terms[unit] = terms.get(unit, 0) + amount
        unit = "" if "" in terms else next((each for each in terms if each in _POINTS), "")
        terms[unit] = terms.get(unit, 0) + points / _POINTS.get(unit, self.unit)
        written = [_term(round(amount, _PLACES.get(unit, 2)), unit) for unit, amount in terms.items()]
        return re.sub(r"^\+ |(?<=^-) ", "", " ".join(filter(None, written))) or "0"


def _term(amount: float, unit: str) -> str:
    sign = "-" if amount < 0 else "+"
    if unit == "safe":
        return " ".join([f"{sign} safe"] * round(abs(amount)))
    return f"{sign} {abs(amount):g}{unit}" if amount else ""


@lru_cache(maxsize=1024)
def parse_length(typed: str) -> tuple[tuple[float, str], ...]:
    text = typed.strip().lower().replace("−", "-")
    if not _SUM.fullmatch(text):
        raise InputError(f'"{typed[:40]}" is not a length. Write one such as 12, "50%", "3mm" or "safe + 2".')
    return tuple(
        (float(sign + (number or "1")), unit if number else "safe")
        for sign, number, unit in re.findall(rf"([+-]?)\s*{_TERM}", text)
    )
