"""The groups in which the shelf is shown. `games/shelf.toml` gives those of our own games."""

import tomllib
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from cardwright.library.folders import BUILT_IN, ShelvedGame

YOURS, OTHERS = "Your games", "More games"


class Grouping(NamedTuple):
    group: str
    kind: str = ""  # a word or two, such as "Trick-taking"


def grouping(game: ShelvedGame) -> Grouping:
    return _listed().get(game.name, Grouping(OTHERS)) if game.is_ours else Grouping(YOURS)


def in_order(names: Iterable[str]) -> list[str]:
    """As the file lists them, and then any that it leaves out."""
    places = {name: place for place, name in enumerate(_listed())}
    return sorted(names, key=lambda name: places.get(name, len(places)))


@cache
def _listed() -> dict[str, Grouping]:
    groups = tomllib.loads((BUILT_IN / "shelf.toml").read_text(encoding="utf-8"))
    return {name: Grouping(group, kind) for group, games in groups.items() for name, kind in games.items()}
