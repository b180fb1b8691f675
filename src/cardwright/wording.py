"""Counts, lists and values, as a sentence puts them."""

from collections.abc import Sequence


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Sequence[object], most: int = 9, joint: str = "and") -> str:
    words = [str(item) for item in items[:most]]
    if len(items) > most:
        words[-1] = f"{len(items) - most + 1:,} more"
    return f" {joint} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def spelled(value: object) -> str:
    """An option's value as people type it."""
    return str(value).lower() if isinstance(value, bool) else str(value)
