"""A module for each kind of output. Its `write(job)` arranges the plates into files, and returns warnings."""

from pathlib import Path
from typing import NamedTuple

from cardwright.printing.order import Contents, Order
from cardwright.printing.plates import Deck
from cardwright.support.workers import Progress


class PressJob(NamedTuple):
    decks: list[Deck]
    contents: Contents
    order: Order
    folder: Path  # where to write
    out: Path  # where the files will end up
    progress: Progress


def distinct(slugs: list[str]) -> list[str]:
    """Numbered, if any two decks would otherwise share their files."""
    if len(set(map(str.casefold, slugs))) == len(slugs):
        return slugs
    return [f"{place}-{name}" for place, name in enumerate(slugs, 1)]
