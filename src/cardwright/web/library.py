"""The games that this server offers."""

from __future__ import annotations

import logging
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from cardwright.engine.box import Box, options_of
from cardwright.errors import InputError, unknown
from cardwright.games.roster import seat_bots, usual_bot
from cardwright.games.shelf import built_in, find_game, open_box

_IMPORTS_US = re.compile(rb"^\s*(from|import) cardwright\b", re.MULTILINE)

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Defaults:
    """The command line's choices for new tables."""

    players: int | None = None
    options: Mapping[str, str] = field(default_factory=dict)
    cards: Path | None = None
    bots: str | None = None


class Offer:
    """One game. Its card list is read again whenever the file changes."""

    def __init__(self, game: str, defaults: Defaults) -> None:
        shelved = find_game(game)
        self.id = self.name = shelved.name  # the library gives namesakes ids of their own
        self.source = game if game in built_in() else str(shelved.folder)
        self.title = shelved.rules.title or shelved.name
        self.defaults = defaults
        self._sheet = defaults.cards or shelved.sheet()
        self._read_at = self._stamp()
        self._box = self._open()
        self.bots = seat_bots(self._box, defaults.bots) if defaults.bots else [usual_bot(self._box)]

    @property
    def box(self) -> Box:
        stamp = self._stamp()
        if stamp != self._read_at:
            self._box, self._read_at = self._open(), stamp
        return self._box

    def _open(self) -> Box:
        return open_box(self.source, self.defaults.players, self.defaults.options, self.defaults.cards)

    def _stamp(self) -> tuple[int, int] | None:
        try:
            state = self._sheet.stat()
        except OSError:
            return None
        return state.st_mtime_ns, state.st_size


class Library:
    """A named game must open. One that is merely found, and will not, becomes a line in `problems`."""

    def __init__(self, named: Sequence[str], defaults: Defaults, here: Path) -> None:
        self.offers: dict[str, Offer] = {}
        self.problems: list[str] = []
        for game in named:
            self._add(Offer(game, defaults))
        misfits: list[InputError] = []
        for game in [*map(str, game_folders(here)), *built_in()]:
            try:
                self._add(Offer(game, Defaults()) if named else _with_what_fits(game, defaults, misfits))
            except Exception as error:
                self.problems.append(problem(game, error))
                log.warning("%s", self.problems[-1], exc_info=not isinstance(error, InputError))
        if misfits and all(offer.defaults != defaults for offer in self.offers.values()):
            raise InputError("No game can be played that way.\n" + "\n".join(map(str, misfits)))
        self.offers = dict(sorted(self.offers.items(), key=lambda item: item[1].defaults != defaults))

    def __getitem__(self, game: str) -> Offer:
        if game not in self.offers:
            raise unknown("game", game, self.offers)
        return self.offers[game]

    def _add(self, offer: Offer) -> None:
        if any(other.source == offer.source for other in self.offers.values()):
            return
        name, namesakes = offer.id, 1
        while offer.id in self.offers or (offer.id in built_in() and offer.id != offer.source):
            namesakes += 1
            offer.id = f"{name}-{namesakes}"
        self.offers[offer.id] = offer


def game_folders(here: Path) -> Iterator[Path]:
    """This folder and those in it, where they hold a Cardwright game. No other rules.py is ever run."""
    for rules in [here / "rules.py", *sorted(here.glob("[!.]*/rules.py"))]:
        try:
            if _IMPORTS_US.search(rules.read_bytes()) and any(rules.parent.glob("cards.*")):
                yield rules.parent
        except OSError:
            continue


def house_rules_of(box: Box) -> list[dict[str, Any]]:
    return []


def problem(game: str, error: Exception) -> str:
    cause = str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
    return f"{Path(game).name} will not open. {cause}"


def described_options(box: Box) -> list[dict[str, Any]]:
    return [
        {**option.to_json(), "default": box.options[option.name], "twist": option not in box.rules.options}
        for option in options_of(box.rules)
    ]


def _with_what_fits(game: str, defaults: Defaults, misfits: list[InputError]) -> Offer:
    """With no game named, the flags go to every game that can take them."""
    try:
        return Offer(game, defaults)
    except InputError as misfit:
        plain = Offer(game, Defaults())
        misfits.append(InputError(f"{plain.box.title}: {misfit}"))
        return plain
