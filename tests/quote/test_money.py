from fractions import Fraction

import pytest

from cardwright.errors import InputError
from cardwright.quote.money import exact, parse_money, with_currency


@pytest.mark.parametrize(
    ("typed", "amount", "currency"),
    [
        ("12", "12.00", ""),
        ("$12.50", "12.50", "$"),
        ("12,50 €", "12.50", "€"),
        ("12,- kr", "12.00", "kr"),
        (".5", "0.50", ""),
        ("0.085", "0.085", ""),
        ("0,085", "0.085", ""),
        ("1.2500", "1.25", ""),
        ("USD 1,250.75", "1250.75", "USD"),
        ("1.250,75", "1250.75", ""),
        ("1\xa0250", "1250.00", ""),
        ("CHF 1’250.05", "1250.05", "CHF"),
        ("1,250,000", "1250000.00", ""),
    ],
)
def test_amounts_are_read_as_people_type_them(typed, amount, currency):
    assert parse_money(typed, "price") == (Fraction(amount), currency)
    assert exact(Fraction(amount)) == amount


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1,250", "Write 1250 or 1.2500"),
        ("$1.250", "two ways"),
        ("-3", "less than 0"),
        ("1e9", "such as 12.50"),
        ("NaN", "such as 12.50"),
        ("8c", "such as 12.50"),
        ("5k", "such as 12.50"),
        ("1,25,0", "such as 12.50"),
        ("12 50", "such as 12.50"),
        ("10-12", "such as 12.50"),
        ("9999999999", "at most"),
        ("0.0000001", "6 decimal places"),
    ],
)
def test_an_amount_in_doubt_is_refused(typed, cause):
    with pytest.raises(InputError, match=cause):
        parse_money(typed, "price")


def test_amounts_are_shown_with_their_currency():
    assert (with_currency("-1250.50", "$"), with_currency("0.085", "EUR")) == ("-$1,250.50", "0.085 EUR")
