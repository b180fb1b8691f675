"""Superscripts and subscripts as characters, so that 10² never prints as 102."""

_DIGITS = "0123456789+-"
_TABLES = {1: str.maketrans(_DIGITS, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻"), -1: str.maketrans(_DIGITS, "₀₁₂₃₄₅₆₇₈₉₊₋"), 0: {}}


def raised(text: str, level: int) -> str:
    """`level` is 1 for above the line, -1 for below it, and 0 for on it."""
    return text.translate(_TABLES[level])
