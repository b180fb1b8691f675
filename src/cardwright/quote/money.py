"""Amounts of money as people type them, held exactly."""

import re
import unicodedata
from decimal import Context, Decimal
from fractions import Fraction
from typing import NamedTuple

from cardwright.errors import InputError

MAX_AMOUNT = 1_000_000_000
MAX_PLACES = 6

_PARTS = re.compile(r"([^\d.,]*?) ?([\d.,][\d.,' ]*?)(?:[.,]-)? ?([^\d.,]*)")
_CURRENCY = re.compile(r"[A-Z]{3}|zł|kr|Kč|Ft|lei|[A-Z]{0,2}[$€£¥₹₩₽₺₪]|")
_GROUPED = re.compile(r"[1-9]\d{0,2}([.,' ])\d{3}(\1\d{3})*")


class Amount(NamedTuple):
    value: Fraction
    currency: str  # as typed, or ""


def parse_money(typed: str, what: str) -> Amount:
    """Reads "12.50", "$12.50", "12,50 €" or "1,250.00". Refuses "1,250", which has two readings."""
    text = unicodedata.normalize("NFKC", typed).replace("’", "'").strip()
    if re.match(r"\D*[-−]\D*\d", text):
        raise InputError(f'The {what} cannot be less than 0, as "{typed}" is.')
    parts = _PARTS.fullmatch(text) if len(text) < 40 else None
    unreadable = InputError(f'The {what} must be an amount such as 12.50, not "{typed[:40]}".')
    if not parts or (parts[1] and parts[3]) or not _CURRENCY.fullmatch(parts[1] + parts[3]):
        raise unreadable
    digits = parts[2]
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", digits):
        whole, places = re.split("[.,]", digits)
        raise InputError(
            f'The {what}, "{typed}", can be read two ways. Write {whole}{places} or {whole}.{places}0.'
        )
    split = None if _GROUPED.fullmatch(digits) else re.fullmatch(r"(.*)([.,])(\d+)", digits)
    whole, point, places = split.groups() if split else (digits, "", "0")
    if not (re.fullmatch(r"\d*", whole) or _GROUPED.fullmatch(whole)) or (point and point in whole):
        raise unreadable
    value = Fraction(int(re.sub(r"\D", "", whole) + places), 10 ** len(places))
    if value > MAX_AMOUNT or (value * 10**MAX_PLACES).denominator != 1:
        raise InputError(f"The {what} can be at most {MAX_AMOUNT:,}, with {MAX_PLACES} decimal places.")
    return Amount(value, parts[1] + parts[3])


def exact(value: Fraction) -> str:
    """An amount with at least two decimal places, and as many more as it takes."""
    written = f"{Context(prec=60).divide(value.numerator, value.denominator):.{MAX_PLACES}f}"
    return written[: 2 - MAX_PLACES] + written[2 - MAX_PLACES :].rstrip("0")


def with_currency(amount: str, currency: str) -> str:
    """An `exact` amount for people to read: "-$1,250.00" or "12.50 EUR"."""
    sign, number = "-" * amount.startswith("-"), f"{Decimal(amount.lstrip('-')):,f}"
    return f"{sign}{number} {currency}" if currency.isalpha() else f"{sign}{currency}{number}"
