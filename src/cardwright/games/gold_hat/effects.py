"""The language of the `effect` column. No card is known by its name."""

from __future__ import annotations

import re
from typing import Final, final

from cardwright import Card, InputError, nearest

_ON_MATCHES: Final = ("fate", "tactic")
_TYPES_OF: Final[dict[str, tuple[str, ...]]] = {
    "start": ("matchup",),
    "lose turn": ("matchup",),
    "unscored": ("matchup",),
    "grudge": ("matchup",),
    "each turn": ("matchup", *_ON_MATCHES),
    "points": _ON_MATCHES,
    "fatigue": ("fatigue",),
    "relieve": ("fatigue",),
    "ignore fatigue": ("fatigue",),
    "borrow": ("fate",),
    "scout": ("fate",),
}
TYPES: Final = ("matchup", "fate", "tactic", "fatigue")
_CHANCES: Final = ("coin", "die", "choose")
_DASH: Final = re.compile("[\u2010-\u2015\u2212]")  # what word processors make of a minus
_WORDS: Final = re.compile(r"[^\W\d]+(?: [^\W\d]+)*")
_NUMBER: Final = re.compile(r"[+-]? ?[0-9]{1,3}")
_CHANCE: Final = re.compile(r"([^\W\d]+) ?\((.*)\)")


class BadCell(InputError):
    """What is wrong with one cell. Its arguments are the column and the fault."""


@final
class Amount:
    """A number of points: "fixed", or the one of `values` that a "coin", a "die" or "choose" gives."""

    def __init__(self, kind: str, values: list[int]) -> None:
        self.kind = kind
        self.values = values


@final
class Effect:
    """Everything that one card does."""

    def __init__(self, card: Card) -> None:
        self.type = _type_of(card)
        self.tags = _tags_of(card)
        self.start: Amount | None = None
        self.points: Amount | None = None
        self.each_turn = 0
        self.fatigue = 0
        self.grudges: list[tuple[str, int]] = []
        self.parts: list[str] = []
        for part in re.split(r"[;\n]", effect_cell(card)):
            if part.strip():
                self._read(" ".join(_DASH.sub("-", part.lower()).split()))
        self._check_whole()
        self.lose_turn = "lose turn" in self.parts
        self.unscored = "unscored" in self.parts
        self.lasts = "each turn" in self.parts
        self.relieve = "relieve" in self.parts
        self.ignores_fatigue = "ignore fatigue" in self.parts
        self.borrow = "borrow" in self.parts
        self.scout = "scout" in self.parts
        self.on_matches = self.type in _ON_MATCHES

    def _read(self, part: str) -> None:
        word = _keyword(part)
        rest = part[len(word) :].strip()
        if self.type not in _TYPES_OF[word]:
            valid = [each for each, types in _TYPES_OF.items() if self.type in types]
            raise _bad(
                f'"{word}" belongs on a {" or ".join(_TYPES_OF[word])} card. '
                f'The nearest word for a {self.type} card is "{nearest(word, valid)}".'
            )
        if word in self.parts and word != "grudge":
            raise _bad(f'"{word}" is there twice. Write it once.')
        self.parts.append(word)
        if word == "start":
            self.start = _amount(word, rest)
        elif word == "points":
            self.points = _amount(word, rest)
        elif word == "each turn":
            self.each_turn = _number(word, rest)
        elif word == "fatigue":
            self.fatigue = _number(word, rest)
            if self.fatigue < 1:
                raise _bad('"fatigue" needs a number from 1 up, as in "fatigue 1".')
        elif word == "grudge":
            tag, _, number = rest.partition(" ")
            if not number or number[0].isalpha():
                raise _bad('"grudge" needs a tag of one word and a number, as in "grudge family -1".')
            self.grudges.append((tag, _number(f"grudge {tag}", number)))
        elif rest:
            raise _bad(f'"{word}" takes nothing after it, but here is "{rest}". Join parts with ";".')

    def _check_whole(self) -> None:
        if not self.parts:
            valid = [each for each, types in _TYPES_OF.items() if self.type in types]
            raise _bad(f"it is empty. A {self.type} card can have: {', '.join(valid)}.")
        for word in ("lose turn", "scout"):
            if word in self.parts and len(self.parts) > 1:
                raise _bad(f'"{word}" must be the only part of its effect.')
        if self.fatigue and "ignore fatigue" in self.parts:
            raise _bad('a card stays as "fatigue" or as "ignore fatigue", not as both.')


def effect_cell(card: Card) -> str:
    """The `effect` column, or whichever one the sheet's reader took for the text."""
    return card.cells.get("effect", card.text)


def read_effects(cards: list[Card]) -> list[Effect]:
    """An effect for each card, or one error that names every bad row."""
    effects: list[Effect] = []
    faults: list[str] = []
    for card in cards:
        try:
            effects.append(Effect(card))
        except BadCell as bad:
            faults.append(f'  {_row_of(card)}, column "{bad.args[0]}": {bad.args[1]}')
    if faults:
        raise InputError("\n".join(["Gold Hat cannot play these cards:", *faults]))
    return effects


def idle_grudges(cards: list[Card], effects: list[Effect]) -> list[str]:
    """A warning for each grudge against a tag that no opponent has, which is most likely a slip."""
    tags = {tag for effect in effects if effect.type == "matchup" for tag in effect.tags}
    warnings: list[str] = []
    for card, effect in zip(cards, effects, strict=True):
        for tag, _ in effect.grudges:
            if tag not in tags:
                guess = nearest(tag, sorted(tags), 0.6)
                warnings.append(
                    f'The grudge in {_row_of(card)} does nothing: no matchup has "{tag}" under "tags".'
                    + (f' Did you mean "{guess}"?' if guess else "")
                )
    return warnings


def _row_of(card: Card) -> str:
    tab = f'tab "{card.tab}", ' if card.tab else ""
    return f"{tab}row {card.row} ({card.name})"


def _tags_of(card: Card) -> list[str]:
    """Each once, so that a grudge counts once."""
    tags = re.split(r"[\s,;]+", _DASH.sub("-", card.cells.get("tags", "").lower()))
    return [tag for tag in dict.fromkeys(tags) if tag.strip("-")]


def _type_of(card: Card) -> str:
    kind = card.type.lower()
    if not kind:
        raise BadCell("type", f"it is empty or missing. Use one of: {', '.join(TYPES)}.")
    if kind not in TYPES:
        raise BadCell("type", f'"{card.type}" is not a type. Did you mean "{nearest(kind, TYPES)}"?')
    return kind


def _keyword(part: str) -> str:
    for word in _TYPES_OF:
        if part.startswith(word) and not part[len(word) : len(word) + 1].isalpha():
            return word
    opening = _WORDS.match(part)
    words = opening[0].split() if opening else [part]
    # "pionts coin(...)" is one wrong word, and "eahc turn" is two.
    pair = nearest(" ".join(words[:2]), [word for word in _TYPES_OF if " " in word], 0.7)
    typed = " ".join(words[:2]) if pair else words[0]
    raise _bad(f'"{typed}" is not an effect. Did you mean "{pair or nearest(typed, _TYPES_OF)}"?')


def _amount(word: str, text: str) -> Amount:
    chance = _CHANCE.fullmatch(text)
    if chance is None:
        if "(" in text:
            raise _bad(f'"{text}" is not an amount. Write one like "coin(+1, -1)", and join parts with ";".')
        return Amount("fixed", [_number(word, text)])
    kind = chance[1]
    if kind not in _CHANCES:
        raise _bad(f'"{kind}" is not a kind of amount. Did you mean "{nearest(kind, _CHANCES)}"?')
    values = [_number(word, value.strip()) for value in chance[2].split(",")]
    if kind == "choose":
        if len(set(values)) < max(2, len(values)):
            raise _bad('"choose" needs two or more numbers, all different.')
    elif len(values) != (2 if kind == "coin" else 6):
        raise _bad(f'"{kind}" needs {2 if kind == "coin" else 6} numbers, not {len(values)}.')
    return Amount(kind, values)


def _number(word: str, text: str) -> int:
    if not _NUMBER.fullmatch(text):
        found = f', not "{text}"' if text else ""
        raise _bad(f'"{word}" needs a whole number below 1000, as in "{word} +1"{found}.')
    return int(text.replace(" ", ""))


def _bad(fault: str) -> BadCell:
    return BadCell("effect", fault)
