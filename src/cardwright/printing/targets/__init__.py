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
