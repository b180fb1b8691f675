"""Records: a game written down so that it replays after the deck, or Python, has changed."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from cardwright.engine.box import Box
from cardwright.engine.options import Value
from cardwright.engine.spec import BoxSpec
from cardwright.errors import InputError, RecordError, too_new
from cardwright.support.files import write_whole
from cardwright.support.validation import Exact, from_data

FORMAT = "cardwright-record"
VERSION = 2  # which added the rulebook. A record with none is still written as version 1.
LARGEST_FILE = 20_000_000
MOST_CARDS = 100_000


@dataclass
class Record:
    """The box that a game was played from, and its steps. It holds no code and no path."""

    spec: BoxSpec
    steps: list[str]
    names: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, box: Box, steps: list[str], names: list[str] | None = None) -> Record:
        return cls(BoxSpec.of(box), steps, names or [])

    def to_json(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "version": VERSION if self.spec.rulebook else 1,
            "game": self.spec.game,
            "rules_version": self.spec.rules_version,
            "players": self.spec.players,
            "names": self.names,
            "options": dict(self.spec.options),
            "steps": self.steps,
            "cards": json.loads(self.spec.cards),
            **({"rulebook": self.spec.rulebook} if self.spec.rulebook else {}),
        }

    def to_text(self) -> str:
        return json.dumps(self.to_json(), indent=1, ensure_ascii=False) + "\n"

    def save(self, path: Path) -> None:
        write_whole(path, self.to_text())

    @classmethod
    def from_json(cls, data: object) -> Record:
        if not isinstance(data, dict) or data.get("format") != FORMAT:
            raise RecordError("This is not the record of a Cardwright game.")
        if isinstance(version := data.get("version"), int) and not 1 <= version <= VERSION:
            raise RecordError(too_new("This record", version, VERSION))
        try:
            file = from_data(_RecordFile, data)
        except InputError as fault:
            raise RecordError(f"This record is damaged: {fault}") from None
        if len(file.names) not in (0, file.players):
            raise RecordError("This record is damaged: its names are not one for each seat.")
        if any(card.count < 0 for card in file.cards) or sum(card.count for card in file.cards) > MOST_CARDS:
            raise RecordError(f"This record is damaged: its cards must number from 0 to {MOST_CARDS:,}.")
        if bool(file.rulebook) != (file.version > 1):
            raise RecordError("This record is damaged: version 2 has a rulebook, and version 1 has none.")
        options, cards = tuple(file.options.items()), json.dumps(data["cards"])
        spec = BoxSpec(file.game, file.rules_version, file.players, options, cards, rulebook=file.rulebook)
        return cls(spec, file.steps, file.names)

    @classmethod
    def from_bytes(cls, content: bytes) -> Record:
        try:
            return cls.from_json(json.loads(content))
        except RecordError:
            raise
        except (ValueError, RecursionError) as error:
            raise RecordError(
                f"This is not the record of a Cardwright game, or it is cut short: {error}"
            ) from None

    @classmethod
    def load(cls, path: Path) -> Record:
        try:
            with path.open("rb") as file:
                content = file.read(LARGEST_FILE + 1)
        except OSError as error:
            raise InputError(f"Cannot read {path}: {error.strerror}.") from None
        if len(content) > LARGEST_FILE:
            raise RecordError(f"{path} is too big for a record: the limit is {LARGEST_FILE // 10**6} MB.")
        return cls.from_bytes(content)


@dataclass
class _CardFields(Exact):
    name: str
    count: int = 1
    type: str = ""
    text: str = ""
    flavour: str = ""
    art: str = ""
    back: str = ""
    figures: dict[str, str] = field(default_factory=dict)
    cells: dict[str, str] = field(default_factory=dict)
    row: int = 0
    tab: str = ""
    key: str = ""


@dataclass
class _RecordFile:
    version: int
    game: str
    rules_version: int
    players: int
    options: dict[str, Value]
    cards: list[_CardFields]
    steps: list[str]
    names: list[str] = field(default_factory=list)
    rulebook: str = ""
