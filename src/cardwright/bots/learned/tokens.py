"""Tokens: the facts that the network is told, such as "my Hand holds the Ace" or "a rival has 7 Points".

A token is a weighted sum of named traits, and it is the traits that have weights. So what is learned of one
card or number carries over to those like it, and a policy still plays when a card has been changed.
"""

from __future__ import annotations

from collections.abc import Callable
from math import log2
from typing import Final, final

from cardwright.bots.learned.traits import Sheet, Traits
from cardwright.engine.card import Card

_EXACT: Final = 16  # numbers up to this are told apart, and larger ones by about a fifth
_TOP_LEVEL: Final = 64
_STRIDE: Final = 4  # levels this near share a trait


def packed(number: int) -> bytes:
    return number.to_bytes(4, "little", signed=True)


@final
class Token:
    """It holds bytes, since joining those is by far the quickest way from compiled code to an array."""

    def __init__(self, number: int, row: bytes) -> None:
        self.number = packed(number)  # in the order that its lexicon met them
        self.row = row  # its embedding


END: Final = Token(-1, b"")  # closes each bag of tokens in a list of several


@final
class Lexicon:
    """The tokens met so far. `embed` is called once for each, in order."""

    def __init__(self, sheet: Sheet, embed: Callable[[Traits], bytes]) -> None:
        self.sheet = sheet
        self._embed = embed
        self._count = 0
        self._slots: dict[str, Slot] = {}

    def slot(self, *names: str) -> Slot:
        """Its tokens have their traits under each of these names, the most particular first."""
        if names[0] not in self._slots:
            self._slots[names[0]] = Slot(self, list(names))
        return self._slots[names[0]]

    def token(self, names: list[str], traits: Traits) -> Token:
        self._count += 1
        named = [(f"{name}|{trait}", value) for name in names for trait, value in traits]
        return Token(self._count - 1, self._embed(named))


@final
class Verb:
    def __init__(self, number: int, name: str) -> None:
        self.number = number
        self.name = name


@final
class Slot:
    """One thing that can be said. It takes only cards, only numbers, only codes or only words."""

    def __init__(self, lexicon: Lexicon, names: list[str]) -> None:
        self._lexicon = lexicon
        self._names = names
        self._tokens: list[Token | None] = []
        self._words: dict[str, Token] = {}
        self._by_verb: list[Slot | None] = []

    def card(self, card: Card) -> Token:
        token = self._known(card.id)
        if token is None:
            return self._add(card.id, [("", 0.3), *self._lexicon.sheet.traits[card.id]])
        return token

    def number(self, value: int) -> Token:
        level = _level(value)
        place = 2 * level if level >= 0 else -2 * level - 1
        token = self._known(place)
        return self._add(place, _level_traits(level)) if token is None else token

    def code(self, code: int) -> Token:
        """For a few cases, numbered from 0, that have no order."""
        token = self._known(code)
        return self._add(code, [(str(code), 1.0)]) if token is None else token

    def word(self, word: str) -> Token:
        token = self._words.get(word)
        if token is None:
            token = self._words[word] = self._lexicon.token(self._names, [(word[:80], 1.0)])
        return token

    def of(self, verb: Verb) -> Slot:
        """The same thing, said of a move with this verb."""
        while len(self._by_verb) <= verb.number:
            self._by_verb.append(None)
        slot = self._by_verb[verb.number]
        if slot is None:
            name = self._names[0]
            slot = self._by_verb[verb.number] = self._lexicon.slot(f"{verb.name[:80]}: {name}", name)
        return slot

    def _known(self, place: int) -> Token | None:
        return self._tokens[place] if place < len(self._tokens) else None

    def _add(self, place: int, traits: Traits) -> Token:
        while len(self._tokens) <= place:
            self._tokens.append(None)
        token = self._tokens[place] = self._lexicon.token(self._names, traits)
        return token


def _level(value: int) -> int:
    if -_EXACT <= value <= _EXACT:
        return value
    level = min(_TOP_LEVEL, _EXACT + round(4 * log2(min(abs(value), 10**9) / _EXACT)))
    return level if value > 0 else -level


def _level_traits(level: int) -> Traits:
    below, part = level // _STRIDE, level % _STRIDE / _STRIDE
    size = log2(1 + abs(level)) / 2
    traits = [(f"={level}", 0.5), ("n", size if level > 0 else -size)]
    # Nothing is said of a 0, so the traits fade towards it.
    return traits + [
        (f"~{near}", share) for near, share in ((below, 1 - part), (below + 1, part)) if near and share
    ]
