"""Numbers and players, as a report puts them."""

from collections.abc import Sequence

from cardwright import wording
from cardwright.lab.playtest.lineups import Lineup
from cardwright.lab.stats import Estimate


def figure(share: float, signed: bool = False) -> str:
    """In hundredths, with a decimal only where a whole number would mislead."""
    hundredths = round(100 * share, 4)
    size = abs(hundredths)
    places = int((size < 9.95 or 99 < size < 100) and size % 1 > 0)
    while not signed and 0 < size < 100 and round(size, places) in (0, 100):
        places += 1  # a rare thing is not an impossible one
    text = f"{hundredths:{'+' if signed else ''}.{places}f}"
    return "0" if float(text) == 0 else text.replace("-", "−")


def percent(share: float) -> str:
    return f"{figure(share)}%"


def span(estimate: Estimate, signed: bool = False) -> str:
    return f"{figure(estimate.low, signed)} to {figure(estimate.high, signed)}"


def shared(estimate: Estimate, of: str = "") -> str:
    """`12% of games (10 to 14%)`"""
    return f"{percent(estimate.value)}{f' of {of}' if of else ''} ({span(estimate)}%)"


def points(estimate: Estimate, signed: bool = False) -> str:
    """`12 percentage points (10 to 14)`"""
    return f"{figure(estimate.value, signed)} percentage points ({span(estimate, signed)})"


def measured(estimate: Estimate, unit: str) -> str:
    """In any of a verdict's units."""
    if unit == "decisions":
        return f"{estimate.value:,.0f} decisions ({estimate.low:,.0f} to {estimate.high:,.0f})"
    return points(estimate) if unit == "gain" else shared(estimate)


def players(lineup: Lineup) -> str:
    if lineup.careless:
        return "random players"
    if lineup.searches and len(lineup.bots) == 1:
        return "players who look ahead"
    return f"{listed(list(dict.fromkeys(lineup.bots)))} players"


def side(seats: Sequence[int]) -> str:
    return f"Player{'s' * (len(seats) > 1)} {listed([str(seat + 1) for seat in seats])}"


def some_cards(count: int, among: int, which: str = "") -> str:
    """`3 of 5 cards are`"""
    cards = f"{count} of {among} cards"
    if count == among:
        cards = {1: "The one card", 2: "Both cards"}.get(count, f"All {count} cards")
    return f"{cards}{which} {'is' if count == 1 else 'are'}"


def listed(names: Sequence[str]) -> str:
    return wording.listed(names, most=6)


def opening(text: str) -> str:
    return text[:1].upper() + text[1:]
