"""A box described, so that it can be opened again. `library/specs.py` opens it."""

from __future__ import annotations

import json
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from cardwright.engine.box import Box
from cardwright.engine.card import Card
from cardwright.engine.game import Game
from cardwright.engine.options import Value

Files: TypeAlias = tuple[tuple[str, bytes], ...]
Source: TypeAlias = str | Path | Files | type[Game]  # a name on the shelf, a folder, its files, or a class


@dataclass(frozen=True)
class BoxSpec:
    """It can be pickled, compared and used as a key."""

    game: str
    rules_version: int
    players: int
    options: tuple[tuple[str, Value], ...]
    cards: str  # as JSON
    source: Source = ""  # of the rules. No record holds one, so that none can choose what code runs.
    rulebook: str = ""  # its own copy. A `source` then gives only bots, art and the rules page.

    @classmethod
    def of(cls, box: Box, source: Source = "") -> BoxSpec:
        cards = json.dumps([card.to_json() for card in box.cards])
        options = tuple(box.options.items())
        return cls(box.name, box.rules.version, box.players, options, cards, source, box.rulebook)

    def card_list(self) -> list[Card]:
        return [Card(**fields) for fields in json.loads(self.cards)]
