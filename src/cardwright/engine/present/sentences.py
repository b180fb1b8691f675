"""Events and moves in plain words, for one reader."""

import re
from collections.abc import Sequence
from typing import Any, TypeAlias

from cardwright.engine.card import Card
from cardwright.engine.events import Event
from cardwright.engine.moves import Move
from cardwright.engine.seats import Seat

Part: TypeAlias = dict[str, Any]  # some "text", and the "seat" or "card" that it names, if any

_BLANK = re.compile(r"\{(seat|target|card|other|amount|total|choice)(?::(\+?)([^{}]*))?\}('s\b)?")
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
        value = getattr(event, field)
        if value is None:
            continue
        before = event.text[: blank.start()]
        parts.append({"text": before[done:]})
        done = blank.end()
        if field in ("seat", "target"):
            again = field == "target" and value == event.seat and "{seat" in before
            opens = not before or before.endswith((". ", "! ", "? "))
            parts.append(
                {"text": _person(names[value], value == reader, again, bool(owning), opens), "seat": value}
            )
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
        if not _BLANK.match(blank[0]) or getattr(event, blank[1]) is None:
            return blank[0]
    return ""


def text_of(parts: list[Part]) -> str:
    return "".join(part["text"] for part in parts)


def label(move: Move, names: Sequence[str], reader: Seat, signed: bool = False) -> str:
    """A move as a button would put it: "Play Nap on yourself: Late Night"."""
    words = move.verb[:1].upper() + move.verb[1:]
    if move.card is not None:
        words += f" {move.card.name}"
    if move.target is not None:
        words += " on yourself" if move.target == reader else f" on {names[move.target]}"
    amount = "" if move.amount is None else _quantity(move.amount, signed, "")
    details = [detail for detail in (move.other.name if move.other else "", amount, move.choice) if detail]
    if not details:
        return words
    return words + (" " if move.card is None and move.target is None else ": ") + ", ".join(details)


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
