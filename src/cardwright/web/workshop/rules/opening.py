"""A project's cards, rulebook and box, each kept in the worker until its files change."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import TypeAlias

from cardwright.engine.box import Box, options_of
from cardwright.engine.card import Card
from cardwright.engine.options import Value, option_name, settle
from cardwright.errors import InputError
from cardwright.library.boxes import fill_box, listed_cards
from cardwright.library.folders import SHEET_SUFFIXES, ShelvedGame, sheet_in
from cardwright.library.manifest import Manifest
from cardwright.library.rulebooks import rules_from
from cardwright.library.shelf import game_in
from cardwright.rulebook.checker.book import Book
from cardwright.rulebook.checker.columns import DOES
from cardwright.rulebook.checker.rules import check
from cardwright.rulebook.game import with_its_text
from cardwright.rulebook.manual.recipes import skeleton
from cardwright.web.games.stamps import CODE, Stamp

Options: TypeAlias = tuple[tuple[str, Value], ...]

_OF_THE_CARDS = (*SHEET_SUFFIXES, ".toml")
_OF_THE_GAME = (*_OF_THE_CARDS, *CODE, ".txt", ".md")

_latest: dict[tuple[Path, str], Book] = {}


def book_of(folder: Path, text: str) -> Book:
    """`text` checked against the project's cards, whatever mistakes it has."""
    book = _book(Stamp.of(folder, _OF_THE_CARDS), text)
    _latest.clear()
    _latest[folder, text] = book
    return book


def recent_book(folder: Path, text: str) -> Book:
    """The same, though perhaps of the cards as they were a moment ago. It is for each key that is pressed."""
    return _latest.get((folder, text)) or book_of(folder, text)


def game_stamp(folder: Path) -> Stamp:
    return Stamp.of(folder, _OF_THE_GAME)


@lru_cache(maxsize=4)
def box_of(stamp: Stamp, data: Path, players: int | None = None, options: Options = ()) -> Box:
    """The game as Play would open it, less any seats and options that an edit has since ruled out."""
    if players is None and not options:
        if not (sheet_in(stamp.path, "cards") or (Manifest.read(stamp.path) or Manifest()).based_on):
            raise InputError("There are no cards yet. Add some under Cards.")
        return fill_box(game_in(stamp.path, data), data=data)
    usual = box_of(stamp, data)
    rules = usual.rules
    seats = min(max(players or usual.players, rules.min_players), rules.max_players)
    allowed: dict[str, Value] = {}
    for name, value in options:
        with suppress(InputError):
            allowed[name] = settle(options_of(rules), {name: value})[option_name(name)]
    return usual.but(players=seats, options=allowed)


@lru_cache(maxsize=4)
def _book(stamp: Stamp, text: str) -> Book:
    cards, absent = _listed(stamp)
    book = check(text, cards)
    return check(text, cards + absent) if book.report.problems and absent else book


@lru_cache(maxsize=2)
def _listed(stamp: Stamp) -> tuple[list[Card], list[Card]]:
    """Those in the box, and those with no copies, which a rule may still name."""
    folder, any_rulebook = stamp.path, rules_from(skeleton().rules)
    if not sheet_in(folder, "cards"):
        return [], []
    manifest = Manifest.read(folder) or Manifest()
    game = ShelvedGame(folder.name, folder, any_rulebook, folder, "", manifest=manifest)
    cards, absent, _, _ = listed_cards(game, None, None, {})
    idle = [card.but(count=0, cells=card.cells | {DOES: ""}) for card in absent]
    return [with_its_text(card) for card in cards], idle
