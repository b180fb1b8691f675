"""The games that this server offers."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from cardwright.engine.box import Box
from cardwright.errors import InputError, unknown
from cardwright.library.boxes import fill_box
from cardwright.library.folders import BUILT_IN, ShelvedGame, plug_ins
from cardwright.library.opening import find_game
from cardwright.library.roster import seat_bots, usual_bot
from cardwright.library.shelf import all_games, game_in
from cardwright.remedies import Notice

FRESH_SECONDS = 1.0


@dataclass(frozen=True)
class Defaults:
    """How a game's new tables start out."""

    open: Callable[[ShelvedGame], Box] = fill_box
    bots: str | None = None


@dataclass
class Offer:
    id: str
    game: ShelvedGame
    defaults: Defaults

    @cached_property
    def box(self) -> Box:
        return self.defaults.open(self.game)

    @cached_property
    def bots(self) -> list[str]:
        return seat_bots(self.box, self.defaults.bots) if self.defaults.bots else [usual_bot(self.box)]

    @property
    def source(self) -> str:
        """How to find the rules again: by name if they are installed, since the installation may move."""
        rules = self.game.base or self.game
        installed = rules.folder.parent == BUILT_IN or rules.name in plug_ins()
        return rules.name if installed and find_game(rules.name) == rules else str(rules.folder)


class Catalogue:
    """It keeps looking at the shelf, so a new table has the cards and rules as they were last saved.

    `defaults` are for the `named` games or, if none is named, for every game that can take them.
    """

    def __init__(self, data: Path, here: Path, named: Sequence[ShelvedGame], defaults: Defaults) -> None:
        self.data = data
        self.problems: list[str] = []
        self._here = here
        self._named = list(named)
        self._defaults = defaults
        self._favoured: set[Path] = set()
        self.refresh()
        misfits = []
        for game in named or [offer.game for offer in self._offers.values()]:
            try:
                seat_bots(defaults.open(game), defaults.bots)
                self._favoured.add(game.home)
            except InputError as misfit:
                if named:
                    raise
                misfits.append(Notice(f"\n{game.title}: ", misfit))
        if not self._favoured:
            raise InputError("No game can be played that way.", *misfits)
        self.refresh()

    @property
    def offers(self) -> dict[str, Offer]:
        if time.monotonic() > self._stale_at:
            self.refresh()
        return self._offers

    def __getitem__(self, game: str) -> Offer:
        offers = self.offers
        if game not in offers:
            raise unknown("game", game, offers)
        return offers[game]

    def refresh(self) -> None:
        games, self.problems = all_games(self.data, self._here)
        for game in self._named:
            if all(game.home != other.home for other in games):
                try:
                    games.append(game_in(game.home, self.data))
                except InputError as mistake:
                    self.problems.append(Notice(f"{game.name}: ", mistake))
        offers: dict[str, Offer] = {}
        for game in games:
            id = game.name
            while id in offers:
                id += "+"
            offers[id] = Offer(id, game, self._defaults if game.home in self._favoured else Defaults())
        self._offers = dict(sorted(offers.items(), key=lambda item: item[1].game.home not in self._favoured))
        self._stale_at = time.monotonic() + FRESH_SECONDS
