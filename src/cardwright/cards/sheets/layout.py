"""Telling the cards in a table from the headings, totals and placeholders among them."""

from __future__ import annotations

import re
from itertools import pairwise, takewhile, zip_longest

from cardwright.cards.sheets import words
from cardwright.cards.sheets.columns import Columns
from cardwright.cards.sheets.grid import Row, name_rows
from cardwright.cards.sheets.headers import fold, phrases
from cardwright.cards.sheets.values import count_in, is_error, is_number, value

HEADING, TOTAL, NAMELESS = "a heading or a note", "a total", "it has no name"

_COMMENT = re.compile(r"//|# +[^\d ]")
_DECORATED = re.compile(r"(?s)(--|==|\*\*|__|~~|##|—).*|\[.*\]|.*:")


def is_total_label(cell: str) -> bool:
    """As in "Total:" or "Total cards", but not "Total Eclipse"."""
    spare = phrases(words.OF_CARDS) | phrases(words.FILLERS) | phrases(words.LINKS)
    label = [word for word in fold(cell).split() if word not in ("count", "number", "all", "qty", "#")]
    kept = [word for word in label if word not in spare or word == "total"]
    return " ".join(kept) in phrases(words.TOTALS)


class Layout:
    """Which rows of a table are not cards, and why."""

    def __init__(self, columns: Columns) -> None:
        self.skipped = {row.number: HEADING for row in columns.table.rows if _COMMENT.match(row.filled[0])}
        self.warnings: list[str] = []
        self._columns = columns
        self._names, self._count = columns.of("name"), columns.first("count")
        self._wording = [at for role in ("text", "flavour", "art") for at in columns.of(role)]
        self._rows = rows = columns.table.rows
        after_gap = {row.number for above, row in pairwise(rows) if row.number > above.number + 1}
        is_double_spaced = len(after_gap) > max(1, 0.8 * (len(rows) - 1))
        self._after_gap = set() if is_double_spaced else after_gap
        self._find_headings()
        self._find_counted_headings()
        self._find_totals()

    def name(self, row: Row) -> str:
        return " ".join(" ".join(value(row.at(place)) for place in self._names).split())

    def _copies(self, row: Row) -> int:
        count = count_in(row.at(self._count))
        return 1 if count is None else count

    def _find_headings(self) -> None:
        """A row with one cell is a heading or a card with only a name. Its dress and its place decide."""
        lone = {row.number for row in self._rows if len(row.filled) == 1}
        full = [row for row in self._rows if row.number not in lone]
        capitals = sum(self.name(row).isupper() for row in full or self._rows)
        capitals_stand_out = capitals <= len(full or self._rows) / 2
        fuller = sum(len(row.filled) > 2 or bool(row.at(self._count)) for row in full) > 0.8 * len(full)
        opens_with_one = len(lone) > 1 and self._rows[0].number in lone
        doubtful = []
        for row, below in zip_longest(self._rows, self._rows[1:]):
            if row.number not in lone or row.number in self.skipped or is_total_label(row.filled[0]):
                continue
            cell = row.filled[0]
            leads = below is not None and below.number not in lone
            dressed = _DECORATED.fullmatch(cell) or (leads and capitals_stand_out and _is_shouted(cell))
            set_apart = row.number in self._after_gap and (leads or below is None) and len(lone) <= len(full)
            at_top = row is self._rows[0] and any(number in self._after_gap for number in lone)
            if not self.name(row):
                if not is_number(cell) and not row.at(self._count):
                    self.skipped[row.number] = NAMELESS if any(map(row.at, self._wording)) else HEADING
            elif dressed or set_apart or (leads and (at_top or (fuller and opens_with_one))):
                self.skipped[row.number] = HEADING
            elif fuller or len(lone) <= len(full) / 2:
                doubtful.append(row.number)
        if doubtful:
            self.warnings.append(
                f"There is only a name in {name_rows(doubtful)}. That was read as a card; "
                "if it is a heading, put # and a space before it."
            )

    def _find_counted_headings(self) -> None:
        """A heading may carry the sum of its section: "TOOLS, 5"."""

        def is_bare(row: Row) -> bool:
            return len(row.filled) == 2 and bool(self.name(row) and row.at(self._count))

        def is_within(row: Row) -> bool:
            return len(row.filled) > 2 and row.number not in self._after_gap

        for at, row in enumerate(self._rows):
            if is_bare(row) and (at == 0 or row.number in self._after_gap or _is_shouted(self.name(row))):
                section = list(takewhile(is_within, (self._rows[i] for i in range(at + 1, len(self._rows)))))
                if len(section) > 1 and sum(map(self._copies, section)) == self._copies(row):
                    self.skipped[row.number] = HEADING

    def _find_totals(self) -> None:
        whole = section = cards = 0
        for row in self._rows:
            if row.number in self.skipped:
                section = 0
                continue
            stated = count_in(row.at(self._count))
            if self._is_total(row, adds_up=cards > 1 and stated in (whole, section)):
                self.skipped[row.number] = TOTAL
                if stated not in (None, whole, section) and cards and "average" not in fold(row.summary):
                    self.warnings.append(
                        f"Row {row.number} gives a total of {stated}, but the cards above it come to {whole}."
                    )
                section = 0
            elif not self.name(row):
                self.skipped[row.number] = NAMELESS
            else:
                whole, section, cards = whole + self._copies(row), section + self._copies(row), cards + 1

    def _is_total(self, row: Row, adds_up: bool) -> bool:
        name = self.name(row)
        labels = [cell for cell in row.filled if not is_number(cell) and not is_error(cell) and value(cell)]
        has_wording = any(row.at(place) in labels for place in self._wording)
        if name and has_wording:
            return adds_up and is_total_label(name)
        if not name:
            return (adds_up and not labels) or any(map(is_total_label, labels))
        if is_total_label(name):
            return True
        mentions_total = any(word in phrases(words.TOTALS) for word in fold(name).split())
        closes = row is self._rows[-1] and row.number in self._after_gap
        return len(labels) == 1 and (
            (adds_up or name.endswith(":")) if mentions_total else adds_up and closes
        )


def _is_shouted(cell: str) -> bool:
    return cell.isupper() and len(cell) > 2
