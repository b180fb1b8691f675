"""Counts and lists, as a sentence puts them."""

from collections.abc import Sequence


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def joined(parts: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def listed(names: Sequence[str], most: int = 12) -> str:
    return joined(names if len(names) <= most else [*names[: most - 1], f"{len(names) - most + 1:,} more"])
