"""The text that OpenSpiel's game strings and users' pickles hold for a box: a name, or a packed `BoxSpec`."""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote

from cardwright.engine.box import Box
from cardwright.engine.card import Card
from cardwright.engine.replay.record import LARGEST_FILE, Record
from cardwright.errors import InputError, RecordError
from cardwright.library.opening import find_game, open_box
from cardwright.library.shelf import shelved_names
from cardwright.library.specs import reopen
from cardwright.library.unfinished import need_rules

_NO_FOLDER = "unsaved:"


class Recipe(NamedTuple):
    """The strings are quoted, since OpenSpiel reserves commas, brackets and the equals sign."""

    game: str = "gold-hat"
    players: int = 0  # the usual number
    options: str = ""  # name:value;name:value
    box: str = ""  # a packed record with no steps, which overrules `players` and `options`
    spare_actions: int = -1  # as many as the survey suggests

    def open(self) -> Box:
        need_rules(box := self._opened(), "An environment")
        return box

    def _opened(self) -> Box:
        game = unquote(self.game)
        spec = _unpacked(self.box).spec if self.box else None
        if game.startswith(_NO_FOLDER):
            raise InputError(
                f"{game.split(':')[1]} was made in another process, from rules that have no folder. "
                "Put them in a game folder, and open that."
            )
        if spec:
            return reopen(spec, None if spec.rulebook else game)
        pairs = [pair.partition(":") for pair in self.options.split(";") if pair]
        return open_box(game, self.players or None, {unquote(name): unquote(to) for name, _, to in pairs})


def write_recipe(
    game: str | Path | Box,
    players: int | None,
    options: Mapping[str, object] | None,
    cards: str | Path | list[Card] | None,
) -> tuple[Recipe, Box]:
    if isinstance(game, Box):
        if isinstance(cards, str | Path):
            raise InputError(
                "A Box has its cards already. Give the file to open_box, or give a list of cards."
            )
        box = game.but(cards=cards, players=players, options=options)
    else:
        box = open_box(game, players, options, cards)
    need_rules(box, "An environment")
    if box.rulebook:  # it travels whole, so that it opens anywhere, whatever becomes of its folder
        return Recipe(_quoted(box.name), box=_packed(box)), box
    if not isinstance(game, Box):
        source = _source(game)
    else:
        source = f"{_NO_FOLDER}{box.name}:{id(box.rules)}" if box.folder is None else _source(box.folder)
    if isinstance(game, Box) or cards is not None:
        return Recipe(_quoted(source), box=_packed(box)), box
    chosen = ";".join(sorted(f"{quote(name)}:{quote(str(to))}" for name, to in (options or {}).items()))
    return Recipe(_quoted(source), box.players, chosen), box


def _source(game: str | Path) -> str:
    """A name wherever that finds the same game, since a path holds only on this machine."""
    shelved = find_game(game)
    if shelved.name in shelved_names() and find_game(shelved.name).home == shelved.home:
        return shelved.name
    return str(Path(game).resolve() if Path(game).is_file() else shelved.home)


def _quoted(source: str) -> str:
    return quote(source, safe="/\\:")


def _packed(box: Box) -> str:
    return urlsafe_b64encode(zlib.compress(Record.of(box, []).to_text().encode())).decode().rstrip("=")


def _unpacked(packed: str) -> Record:
    try:
        return Record.from_bytes(
            zlib.decompressobj().decompress(urlsafe_b64decode(f"{packed}=="), LARGEST_FILE)
        )
    except RecordError:
        raise
    except (ValueError, zlib.error):
        raise RecordError('The "box" in this game string is damaged.') from None
