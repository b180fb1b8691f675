"""Reading rows that are still being typed: what `read_cards` would make of them, mistakes and all."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from cardwright.engine.card import Card, give_keys
from cardwright.sheets.card_list import Column, Origin, Skipped
from cardwright.sheets.grid import Tab, rows_of
from cardwright.sheets.pictures import give_namesakes
from cardwright.sheets.reader import leaving_does
from cardwright.sheets.rows import MAX_CARDS, TabReading
from cardwright.sheets.scores import Score
from cardwright.sheets.tables import find_table, is_sideways

_NO_HEADER = "The first row must name the columns. Head one of them Name, and another Count or Text."


class Draft(NamedTuple):
    problems: Sequence[str] = ()  # for which `read_cards` would refuse the rows
    warnings: Sequence[str] = ()
    cards: Sequence[Card] = ()
    origins: Sequence[Origin] = ()
    header_row: int = 0
    columns: Sequence[Column] = ()
    skipped: Sequence[Skipped] = ()


def read_draft(rows: Sequence[Sequence[str]], folder: Path | None, with_rulebook: bool) -> Draft:
    """`folder` may hold pictures that are named after cards."""
    tab = Tab("", rows_of(enumerate(rows, 1)))
    if not tab.rows:
        return Draft()
    if is_sideways(tab.rows) or not (table := find_table(tab.rows)):
        return Draft([_NO_HEADER])
    reading = TabReading(tab, table, leaving_does({}) if with_rulebook else {}, is_described=False)
    cards, account = reading.cards, reading.account(Score())
    give_keys(cards)
    warnings = [*reading.warnings, *(give_namesakes(reading.without_art, folder) if folder else ())]
    problems = list(reading.problems)
    if account.total > MAX_CARDS:
        problems.append(f"The counts come to {account.total:,} cards; the limit is {MAX_CARDS:,}.")
    return Draft(
        problems, warnings, cards, reading.origins, account.header_row, account.columns, account.skipped
    )
