"""Events and moves in plain words, for one reader."""

import re
from collections.abc import Sequence
from typing import Any, TypeAlias

from cardwright.engine.card import Card
from cardwright.engine.events import Event
from cardwright.engine.moves import Move
from cardwright.engine.seats import Seat

Part: TypeAlias = dict[str, Any]  # some "text", and the "seat" or "card" that it names, if any

_BLANK = re.compile(r"\{(seat|target|cards|card|other|amount|total|choice|at|to)(?::(\+?)([^{}]*))?\}('s\b)?")
_WHERE = re.compile(r"(.*?)(?::(\d+))?(?:#(\d+))?", re.DOTALL)
_PREPOSITIONS = (" against", " with", " from", " to", " on", " at", " for")
_JOINT = re.compile(r" (\w+) \{other\}")
_ANY_BLANK = re.compile(r"(?<!\{)\{(\w+)[^{}]*\}")


def sentence(event: Event, names: Sequence[str], reader: Seat) -> list[Part]:
    """Fill in the blanks of what was said. Whatever goes into a blank stays text.

    `{amount:+}` has a sign, and `{amount:coin}` or `{total:victory/victories}` a noun. The reader is
    "you", which is why rules speak in the past tense: it needs no other verb.
    """
    parts: list[Part] = []
    done = 0
    for blank in _BLANK.finditer(event.text):
        field, sign, noun, owning = blank.groups("")
        value = _value(event, field)
        if value is None:
            continue
        before = event.text[: blank.start()]
        parts.append({"text": before[done:]})
        done = blank.end()
        opens = not before or before.endswith((". ", "! ", "? "))
        if field in ("seat", "target"):
            again = value == event.seat and "{seat" in before
            name = _person(names[value], value == reader, again and field == "target", bool(owning), opens)
            is_theirs = again and field == "seat" and owning and value != reader and not opens
            parts.append({"text": "their" if is_theirs else name, "seat": value})
        elif field == "cards":
            parts += _card_parts(event.cards)
        elif field in ("at", "to"):
            parts += _where_parts(event, value, names, reader, opens)
        elif isinstance(value, Card):
            parts.append({"text": value.name + owning, "card": value.key})
        else:
            parts.append({"text": _quantity(value, bool(sign), noun) if isinstance(value, int) else value})
    last = event.text[done:]
    if not (last == "." and parts and parts[-1]["text"].rstrip('"”').endswith((".", "!", "?"))):
        parts.append({"text": last})
    return [part for part in parts if part["text"]]


def unfilled(event: Event) -> str:
    """The first blank in what was said that nothing fills, or ""."""
    for blank in _ANY_BLANK.finditer(event.text):
        if not _BLANK.match(blank[0]) or _value(event, blank[1]) is None:
            return blank[0]
    return ""


def text_of(parts: list[Part]) -> str:
    return "".join(part["text"] for part in parts)


def label(move: Move, names: Sequence[str], reader: Seat, signed: bool = False) -> str:
    """A move as a button would put it: "Play Nap on yourself: Late Night"."""
    words = move.verb[:1].upper() + move.verb[1:]
    if move.card is not None:
        words += f" {move.card.name}"
    if move.cards:
        words += " " + text_of(_card_parts(move.cards))
    if ("#" in move.source and not _is_alone(move.card)) or (move.source and move.card is None):
        words += (" " if move.card is None else " at ") + where_words(move.source, names, reader)
    other, joint = move.other, _JOINT.search(move.says)
    if other is not None and joint is not None and move.aim:
        words += f" {joint[1]} {other.name}"
        words += "" if _is_alone(other) else f" ({where_words(move.aim, names, reader)})"
        other = None
    elif move.aim:
        words += f" to {where_words(move.aim, names, reader)}"
    if move.open:
        return words + (f" {move.amount} to {move.choice}" if move.choice else "") + "…"
    if move.target is not None:
        handed = move.card is not None and " to {target}" in move.says
        is_direct = move.card is None and (move.verb == "choose" or move.verb.endswith(_PREPOSITIONS))
        words += " " if is_direct else " to " if handed else " on "
        words += "yourself" if move.target == reader else names[move.target]
    amount = "" if move.amount is None else _quantity(move.amount, signed, _unit(move.says))
    details = [detail for detail in (other.name if other else "", amount, move.choice) if detail]
    if not details:
        return words
    return words + (" " if move.card is None and move.target is None else ": ") + ", ".join(details)


def _is_alone(card: Card | None) -> bool:
    """Then there is no need to say where it lies."""
    return card is not None and card.count == 1 and card.key == card.name


def where_words(id: str, names: Sequence[str], reader: Seat) -> str:
    """A zone's or a place's id in words: "Board:1#2" is "Bo's Board 2"."""
    return "".join(_whose_and_what(id, names, reader, False))


def _whose_and_what(id: str, names: Sequence[str], reader: Seat, opens: bool) -> list[str]:
    found = _WHERE.fullmatch(id)
    if found is None:
        return ["", id]
    name, owner, number = found.groups("")
    owned = bool(owner) and int(owner) < len(names)
    whose = _person(names[int(owner)], int(owner) == reader, False, True, opens) + " " if owned else ""
    return [whose, f"{name}, card {number}" if number and name[-1:].isdigit() else f"{name} {number}".strip()]


def _where_parts(event: Event, id: str, names: Sequence[str], reader: Seat, opens: bool) -> list[Part]:
    """A place goes by the card that shows there, unless the sentence names that card already."""
    whose, what = _whose_and_what(id, names, reader, opens)
    card = None if event._showing is None else event._showing.get(id)
    if card is None or (card is event.card and id == event.source):
        return [{"text": whose + what}]
    return [{"text": whose}, {"text": card.name, "card": card.key}]


def _unit(says: str) -> str:
    nouns: list[str] = [noun for field, _, noun, _ in _BLANK.findall(says) if field == "amount"]
    return nouns[0] if nouns else ""


def _value(event: Event, field: str) -> Any:
    if field in ("at", "to"):
        return (event.source if field == "at" else event.to) or None
    return getattr(event, field)


def _card_parts(cards: tuple[Card, ...]) -> list[Part]:
    parts: list[Part] = []
    named = [card for at, card in enumerate(cards) if cards.count(card) < 3 or cards.index(card) == at]
    for place, card in enumerate(named):
        if place:
            parts.append({"text": " and " if place == len(named) - 1 else ", "})
        parts.append({"text": card.name, "card": card.key})
        if cards.count(card) >= 3:
            parts.append({"text": f" ×{cards.count(card)}"})
    return parts or [{"text": "nothing"}]


def _person(name: str, is_reader: bool, again: bool, owning: bool, opens: bool) -> str:
    if not is_reader and not again:
        return f"{name}'s" if owning else name
    if again:
        mine, theirs = ("your own", "their own") if owning else ("yourself", "themselves")
        word = mine if is_reader else theirs
    else:
        word = "your" if owning else "you"
    return word.capitalize() if opens else word


def _quantity(number: int, signed: bool, noun: str) -> str:
    figure = (f"{number:+}" if signed and number else str(number)).replace("-", "−")
    one, _, many = noun.partition("/")
    return f"{figure} {one if abs(number) == 1 else many or one + 's'}" if noun else figure
