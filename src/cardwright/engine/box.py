"""A box: one game's rules, with the cards, seats and options chosen for it."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Any, final

from cardwright.engine.card import Card, give_keys
from cardwright.engine.game import Game, WrittenGame
from cardwright.engine.options import TWISTS, Option, settle
from cardwright.engine.seats import MOST_PLAYERS
from cardwright.errors import InputError, unknown


@final
class Box:
    """Everything that is settled before the deal. Any number of tables can share one."""

    def __init__(
        self,
        name: str,
        rules: type[Game],
        cards: list[Card],
        players: int | None = None,
        options: Mapping[str, object] | None = None,
        folder: Path | None = None,
    ) -> None:
        self.name = name
        self.rules = rules
        self.rulebook = rulebook_of(rules)
        self.title = rules.title or name
        self.folder = folder  # of the rules
        self.cards_folder = folder  # of the card list, and so of its art
        self.players = _seats(self.title, rules, players)
        self.options = settle(options_of(rules), options or {})
        self.losers_win: bool = self.options["losers_win"]
        self.open_hands: bool = self.options["open_hands"]
        self.cards = _numbered(rules.prepare(cards))
        self.warnings: list[str] = []
        self._by_key = {card.key: card for card in self.cards}

    def __repr__(self) -> str:
        return f"<Box {self.name} for {self.players}>"

    @property
    def rules_page(self) -> str:
        """The rules for people, in Markdown."""
        if self.folder is not None and (self.folder / "rules.md").is_file():
            return (self.folder / "rules.md").read_text(encoding="utf-8-sig", errors="replace")
        rules = self.rules
        if issubclass(rules, WrittenGame):
            return rules.page(self.title, self.cards)
        return f"# {self.title}\n\n{self.rules.summary}\n"

    def card(self, key: str) -> Card:
        card = self._by_key.get(key)
        if card is None:
            raise unknown("card", key, self._by_key)
        return card

    def but(
        self,
        *,
        cards: list[Card] | None = None,
        players: int | None = None,
        options: Mapping[str, Any] | None = None,
    ) -> Box:
        """The same game with other cards, seats or options."""
        box = Box(
            self.name,
            self.rules,
            self.cards if cards is None else cards,
            self.players if players is None else players,
            {**self.options, **(options or {})},
            self.folder,
        )
        box.title = self.title
        box.cards_folder = self.cards_folder
        return box


def options_of(rules: type[Game]) -> list[Option]:
    return [*rules.options, *TWISTS]


def rulebook_of(rules: type[Game]) -> str:
    """Empty for rules in Python."""
    return rules.rulebook if issubclass(rules, WrittenGame) else ""


def seats_allowed(rules: type[Game]) -> str:
    low, high = rules.min_players, min(rules.max_players, MOST_PLAYERS)
    return f"exactly {low}" if low == high else f"{low} to {high}"


def _seats(title: str, rules: type[Game], wanted: int | None) -> int:
    low, high = rules.min_players, min(rules.max_players, MOST_PLAYERS)
    if wanted is None:
        return max(low, min(rules.usual_players, high))
    if not low <= wanted <= high:
        raise InputError(f"{title} is for {seats_allowed(rules)} player{'s' * (high != 1)}, not {wanted}.")
    return wanted


def _numbered(cards: list[Card]) -> list[Card]:
    """The box's own copies, each with its place and a key that no other card has."""
    own = [card.but() for card in cards]
    give_keys(own)
    for place, card in enumerate(own):
        card.id = place
    return own
