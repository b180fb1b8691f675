"""A box, wrapped for another process or another machine."""

from __future__ import annotations

import json
import os
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory

from cardwright.engine.box import Box
from cardwright.engine.game import Game
from cardwright.engine.replay.record import Record
from cardwright.errors import InputError
from cardwright.library.folders import BUILT_IN
from cardwright.library.shelf import reopen

MOST_BYTES = 5_000_000
_READ_BY_RULES = (".py", ".csv", ".tsv", ".txt", ".json", ".toml")

Files = tuple[tuple[str, bytes], ...]


@dataclass(frozen=True)
class Parcel:
    record: str  # of a game with no steps: the seats, options and cards
    rules: Path | Files | type[Game] | None  # a folder, its files or a bare class; None if built in

    @classmethod
    def of(cls, box: Box, with_files: bool) -> Parcel:
        record = json.dumps(Record.of(box, []).to_json())
        if box.folder is None:
            return cls(record, box.rules)
        if box.folder.parent == BUILT_IN:
            return cls(record, None)
        return cls(record, _files_in(box.folder) if with_files else box.folder)

    def open(self) -> Box:
        return _opened(self)


@lru_cache(maxsize=16)
def _opened(parcel: Parcel) -> Box:
    record, rules = Record.from_json(json.loads(parcel.record)), parcel.rules
    if isinstance(rules, type):
        return Box(record.game, rules, record.cards, record.players, record.options)
    if isinstance(rules, tuple):
        rules = Path(_unpacked(record.game, rules).name, record.game)
    return reopen(record, rules)


@cache
def _unpacked(name: str, files: Files) -> TemporaryDirectory[str]:
    """A folder that lasts as long as the worker. Changed rules get a new one, and so a new import."""
    scratch = TemporaryDirectory(prefix="cardwright-")
    for path, content in files:
        file = Path(scratch.name, name, path)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)
    return scratch


def _files_in(folder: Path) -> Files:
    found: list[Path] = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".") and name != "venv"]
        found += [Path(parent, name) for name in names if name.endswith(_READ_BY_RULES) and name[0] != "."]
    if sum(file.stat().st_size for file in found) > MOST_BYTES:
        raise InputError(
            f"{folder} holds over {MOST_BYTES // 10**6} MB of code and data, too much to send to a cluster. "
            "Move out what the rules do not read."
        )
    return tuple((file.relative_to(folder).as_posix(), file.read_bytes()) for file in sorted(found))
