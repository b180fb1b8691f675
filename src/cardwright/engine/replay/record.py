"""Records: a game written down so that it replays after the deck, or Python, has changed."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from cardwright.engine.box import Box
from cardwright.engine.card import Card
from cardwright.errors import InputError, RecordError

FORMAT = "cardwright-record"
VERSION = 1
LARGEST_FILE = 20_000_000
MOST_CARDS = 100_000

_FIELDS = {"game": str, "rules_version": int, "players": int, "options": dict, "cards": list, "steps": list}
_CARD_FIELDS = {"count": int, "row": int, "figures": dict, "cells": dict}


@dataclass
class Record:
    """The box that a game was played from, and its steps. It holds no code and no path."""

    game: str
    rules_version: int
    players: int
    options: dict[str, Any]
    cards: list[Card]
    steps: list[str]
    names: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, box: Box, steps: list[str], names: list[str] | None = None) -> Record:
        return cls(box.name, box.rules.version, box.players, box.options, box.cards, steps, names or [])

    def to_json(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "version": VERSION,
            "game": self.game,
            "rules_version": self.rules_version,
            "players": self.players,
            "names": self.names,
            "options": self.options,
            "steps": self.steps,
            "cards": [card.to_json() for card in self.cards],
        }

    def to_text(self) -> str:
        return json.dumps(self.to_json(), indent=1, ensure_ascii=False) + "\n"

    def save(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        arriving = path.with_name(f"{path.name}.part")  # so that a full disk spares an earlier record
        arriving.write_text(self.to_text(), encoding="utf-8")
        arriving.replace(path)

    @classmethod
    def from_json(cls, data: object) -> Record:
        if not isinstance(data, dict) or data.get("format") != FORMAT:
            raise RecordError("This is not the record of a Cardwright game.")
        _expect(isinstance(data.get("version"), int), "version")
        if data["version"] != VERSION:
            raise RecordError(
                f"This record is in format {data['version']}, and this Cardwright reads up to "
                f"{VERSION}. Update Cardwright."
            )
        for name, kind in _FIELDS.items():
            _expect(isinstance(data.get(name), kind), name)
        names = data.get("names", [])
        _expect(_all_text(data["steps"]), "steps")
        _expect(isinstance(names, list) and _all_text(names) and len(names) in (0, data["players"]), "names")
        cards = [_card(fields) for fields in data["cards"]]
        _expect(sum(card.count for card in cards) <= MOST_CARDS, "cards")
        return cls(**{**{name: data[name] for name in _FIELDS}, "cards": cards}, names=names)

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


def _card(fields: object) -> Card:
    if not isinstance(fields, dict):
        raise _damaged("cards")
    for name, value in fields.items():
        _expect(isinstance(value, _CARD_FIELDS.get(name, str)), "cards")
        _expect(not isinstance(value, dict) or _all_text(list(value.values())), "cards")
    _expect(fields.get("count", 1) >= 0, "cards")
    try:
        return Card(**fields)
    except TypeError:
        raise _damaged("cards") from None


def _all_text(items: list[object]) -> bool:
    return all(isinstance(item, str) for item in items)


def _expect(sound: bool, part: str) -> None:
    if not sound:
        raise _damaged(part)


def _damaged(part: str) -> RecordError:
    return RecordError(f'This record is damaged: its "{part}" cannot be read.')
