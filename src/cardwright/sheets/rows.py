"""Making cards of one tab's rows, and keeping the account of it."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property
from pathlib import PurePosixPath

from cardwright.engine.card import Card
from cardwright.remedies import Notice, Remedy
from cardwright.sheets import remarks, vocabulary
from cardwright.sheets.card_list import Heading, Origin, Printed, Skipped, TabAccount
from cardwright.sheets.columns import DOES, FIELDS, KEY, TAB, Columns
from cardwright.sheets.grid import (
    Row,
    Tab,
    as_marked,
    as_shown,
    as_stored,
    as_worded,
    brief,
    letter,
    name_rows,
)
from cardwright.sheets.headers import phrases, words_of
from cardwright.sheets.layout import HEADING, NAMELESS, Layout
from cardwright.sheets.located import Notices
from cardwright.sheets.pictures import with_pictures
from cardwright.sheets.scores import Score
from cardwright.sheets.tables import Table, parts
from cardwright.sheets.values import UNSAVED, count_in, is_error, is_number, spoilage, value
from cardwright.wording import listed

MAX_CARDS = 10_000  # counting copies
SWITCHED_OFF = "its count is 0"
TICK = "✓"

_TRUTHS = {
    **dict.fromkeys(
        ["true", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar", "prawda", "истина", "☑"], 1
    ),
    **dict.fromkeys(["false", "falsch", "faux", "falso", "onwaar", "fałsz", "ложь", "☐"], 0),
}


class TabReading:
    """The cards of one tab, with what was skipped, what is in doubt and what is plain wrong."""

    def __init__(self, tab: Tab, table: Table, chosen: Mapping[str, str], is_described: bool) -> None:
        self.tab = tab
        self.is_described = is_described  # the user named columns of this very tab
        table, unplaced = with_pictures(table._replace(hidden=tab.hidden_columns), tab.pictures)
        self.warnings = Notices([*tab.warnings, *unplaced])
        self.printed: dict[Card, Printed] = {}
        self.without_art: list[Card] = []  # the cards for which no column could name any
        self.problems = Notices()
        self.switched_off: list[Card] = []
        self.origins: list[Origin] = []
        self._cards: dict[object, Card] = {}
        self._skipped: list[Skipped] = []
        self._uncounted: list[int] = []
        self.tables = parts(table)
        self._columns: list[Columns] = []
        for part in self.tables:
            self._read(part, chosen)
        self.columns = self._columns[0]
        for row in tab.rows:
            if row.number < table.top:
                self._skip(row, "above the header")
        self._skipped.sort()
        self._sum_up(table)
        self.names = {card.name.casefold() for card in self.cards if card.name}

    @property
    def cards(self) -> list[Card]:
        return list(self._cards.values())

    @cached_property
    def traits(self) -> set[str]:
        """The types, figures and headers here, which another tab may tally."""
        found = {each for card in self.cards for each in (card.type, *card.figures, *card.figures.values())}
        return {each.casefold() for each in found}

    @property
    def is_all_numbers(self) -> bool:
        figures = [cell for card in self.cards for cell in card.figures.values()]
        return bool(figures) and all(map(is_number, figures))

    def account(self, score: Score, why_unused: str = "") -> TabAccount:
        header_row = self.columns.table.header.number
        beside = [columns for columns in self._columns if columns.table.header.number == header_row]
        columns = tuple(column for each in beside for column in each.account())
        if why_unused:
            return TabAccount(self.tab.name, why_unused, header_row, columns=columns, score=str(score))
        total = sum(card.count for card in self.cards)
        return TabAccount(self.tab.name, "", header_row, total, columns, tuple(self._skipped), str(score))

    def _skip(self, row: Row, why: str) -> None:
        self._skipped.append(Skipped(row.number, row.summary, why))

    def _read(self, table: Table, chosen: Mapping[str, str]) -> None:
        columns = Columns(table, chosen)
        if table.header.number != self.tables[0].header.number:
            self._skip(table.header, "another header")
            if not (columns.is_headed("name") or columns.is_headed("text") or self._repeats_header(table)):
                self._skipped += [
                    Skipped(row.number, row.summary, "a table with no names") for row in table.rows
                ]
                return
        elif self._columns:
            self.warnings.append("Several lists stand side by side. They were read from left to right.")
        if rejoined := self._rejoin_overflow(columns):
            columns = Columns(rejoined, chosen)
        self._columns.append(columns)
        layout = Layout(columns)
        self.warnings += columns.warnings + layout.warnings
        kept, idle = [], []
        for row in columns.table.rows:
            if why := layout.skipped.get(row.number):
                self._skip(row, why)
            elif count := self._count(row, columns):
                kept.append((row, count))
            else:
                idle.append(row)
        for row in idle:
            if name := layout.name(row):
                labels = _distinct_labels(columns.table).items()
                cells = {label.lower(): as_stored(row.at(at)) for at, label in labels if table.header.at(at)}
                self.switched_off.append(Card(name, 0, cells=cells, row=row.number))
        if columns.lacks_count and len(columns.of("name")) == 1:
            kept = self._count_by_name([row for row, _ in kept], columns)
        rows = [row for row, _ in kept]
        headings = [row for row in columns.table.rows if layout.skipped.get(row.number) == HEADING]
        self.warnings += remarks.marked_as_cut(rows, columns) + remarks.under_cut_headings(rows, headings)
        for doubts in (
            remarks.in_two_versions,
            remarks.placeholders,
            remarks.left_to_the_row_above,
            remarks.struck_out,
        ):
            self.warnings += doubts(rows, columns)
        self._add_cards([*kept, *((row, 0) for row in idle)], columns, layout)
        self._check_cells(rows, columns)

    def _repeats_header(self, table: Table) -> bool:
        return table.header.cells == self.tables[0].header.cells

    def _rejoin_overflow(self, columns: Columns) -> Table | None:
        """A comma typed in text without quotation marks makes a row longer than the header."""
        table, separator = columns.table, self.tab.separator
        width = table.header.width
        long = [row for row in table.rows if len(row.cells) > width]
        if not (separator and width and long):
            return None
        if len(long) == len(table.rows) > 2 and len({len(row.cells) for row in long}) == 1:
            return None  # every row alike: it is the header that is short
        does = [at for at in columns.of("ignore") if table.header.at(at).lower() == DOES]
        wording = does + columns.of("text") + columns.of("flavour") if separator in ",;" else []
        mended = {row.number: _rejoined(row, width, wording, separator + " ") for row in long}
        self.warnings.append(
            f"There are more cells than headers in {name_rows(list(mended))}, so check those cards. "
            f"Put quotation marks round any text that holds a {separator!r}."
        )
        return table._replace(rows=[mended.get(row.number, row) for row in table.rows])

    def _count(self, row: Row, columns: Columns) -> int:
        place = columns.first("count")
        if place is None:
            return 1
        cell = value(row.at(place))
        if not cell:
            self._uncounted.append(row.number)
            return 1
        count = count_in(cell)
        where = f'row {row.number}, column "{columns.table.label(place)}"'
        if count and not as_marked(cell):
            self.warnings.append(
                f"The count in row {row.number} is struck out, but was used. 0 leaves a card out."
            )
        if count is None:
            fault = spoilage(cell) or "not a count. Write a whole number, 0 or more"
            self.problems.add(f"{where}: {_shown(cell)} is {fault}.", [row.number], place)
        elif count > MAX_CARDS:
            self.problems.add(
                f"{where}: a count of {count} is past the limit of {MAX_CARDS:,} cards.", [row.number], place
            )
        elif count == 0:
            self._skip(row, SWITCHED_OFF)
        return count or 0

    def _count_by_name(self, rows: list[Row], columns: Columns) -> remarks.Counted:
        counted, warnings = remarks.counts_from_names(rows, columns.of("name")[0])
        self.warnings += warnings or remarks.unread_counts(rows, columns)
        for row, count in counted:
            if not count:
                self._skip(row, SWITCHED_OFF)
        return [(row, count) for row, count in counted if count]

    def _add_cards(self, kept: remarks.Counted, columns: Columns, layout: Layout) -> None:
        table, count_at = columns.table, columns.first("count")
        fields = {field: columns.of(field) for field in FIELDS[2:]}
        headers, groups = _distinct_labels(table), table.groups()
        labels = headers | {place: f"{group}: {table.label(place)}" for place, group in groups.items()}
        figures = {labels[place]: place for place in sorted(columns.of("figures"))}
        ticks = {place for place in figures.values() if _is_ticked(table, place)}
        headed = {headers[at].lower(): at for at in headers if table.header.at(at)}
        relabelled = {label: headers[at] for label, at in figures.items() if label != headers[at]}
        worded = {at for role in ("name", "type", "text", "flavour", "art") for at in columns.of(role)}
        described = tuple(Heading(labels[at], table.header.at(at), columns.role(at)) for at in labels)
        for row, count in kept:
            name = layout.name(row)
            wording = {
                field: (" " if field == "type" else "\n").join(
                    filter(None, (printed_as(row.at(at), field) for at in places))
                )
                for field, places in fields.items()
            }
            cells = {header: as_stored(row.at(place)) for header, place in headed.items()}
            shown = {
                label: cell for label, at in figures.items() if (cell := _figure(row.at(at), at in ticks))
            }
            same = (
                name,
                *wording.values(),
                *shown.items(),
                *((key, cells[key]) for key, at in headed.items() if at != count_at),
            )
            tab = cells.get(TAB) or self.tab.name
            key = cells.get(KEY) or name or _stand_in(row, columns, wording)
            card = Card(name, count, **wording, figures=shown, cells=cells, row=row.number, tab=tab, key=key)
            first = self._cards.setdefault(same, card) if count else card
            self.origins.append(Origin(first, count, self.tab.name, row, described))
            if not count:
                continue
            if first is not card:
                first.count += count
                first.cells.update({key: str(first.count) for key, at in headed.items() if at == count_at})
                continue
            as_printed = {
                header: (cells[header], printed)
                for header, at in headed.items()
                if at in worded
                and (printed := printed_as(row.at(at), columns.role(at))) != value(cells[header])
            }
            if as_printed or relabelled:
                self.printed[card] = Printed(as_printed, relabelled)
            if columns.lacks_art:
                self.without_art.append(card)
        unnamed = [row.number for row, count in kept if count and not layout.name(row)]
        if columns.of("name") and unnamed:
            self.warnings.add(
                f"There is no name in {name_rows(unnamed)}, so those cards have none.",
                unnamed,
                columns.first("name"),
            )

    def _check_cells(self, rows: list[Row], columns: Columns) -> None:
        merged = set(self.tab.merged)
        for place in sorted(at for role in (*FIELDS, "figures") for at in columns.of(role)):
            label, is_name = columns.table.label(place), place in columns.of("name")
            is_dated = bool(phrases(vocabulary.DATES).keys() & words_of(label))
            spoiled: dict[str, list[Row]] = defaultdict(list)
            for row in rows:
                fault = spoilage(cell := as_shown(row.at(place)))
                if fault and (is_error(cell) or not is_dated):
                    if is_name and is_error(cell):
                        self.problems.add(
                            f'row {row.number}, column "{label}": {_shown(cell)} is {fault}.',
                            [row.number],
                            place,
                        )
                    else:
                        spoiled[fault].append(row)
            for fault, found in spoiled.items():
                numbers = [row.number for row in found]
                where = name_rows(numbers)
                self.warnings.add(
                    f'In column "{label}", {where}, {_shown(as_shown(found[0].at(place)))} is {fault}.',
                    numbers,
                    place,
                )
            shared = [row.number for row in rows if (row.number, place) in merged]
            if shared and (is_name or place == columns.first("count")):
                self.warnings.append(
                    f'"{label}" is merged with the cell above in {name_rows(shared)}. '
                    "Each row was read as a card of its own, with that value."
                )

    def _sum_up(self, table: Table) -> None:
        if table.guessed:
            self.warnings.append(
                Notice(
                    f'Row {table.header.number} ("{table.header.summary}") was taken as the header.',
                    Remedy("If it is a card", "header"),
                )
            )
        if self._uncounted:
            self.warnings.add(
                f"There is no count in {name_rows(self._uncounted)}, so one copy was made.",
                self._uncounted,
                self.columns.first("count"),
            )
        by_reason: dict[str, list[Skipped]] = defaultdict(list)
        for skipped in self._skipped:
            by_reason[skipped.why].append(skipped)
        by_reason.pop(SWITCHED_OFF, None)  # the designer asked for that
        for why, rows in by_reason.items():
            named = [
                str(each.row) if why == NAMELESS else f'{each.row} ("{brief(each.text, 40)}")'
                for each in rows
            ]
            warning = f"Skipped row{'s' * (len(rows) > 1)} {listed(named)}: {why}."
            self.warnings.add(warning, [each.row for each in rows])


def _rejoined(row: Row, width: int, wording: list[int], glue: str) -> Row:
    """The row with its spare cells joined to the text that they seem to continue."""
    spare = len(row.cells) - width
    for place in wording:
        end = place + 1 + spare
        if place == width - 1 or all(cell[:1].islower() for cell in row.cells[place + 1 : end]):
            return row._replace(cells=[*row.cells[:place], glue.join(row.cells[place:end]), *row.cells[end:]])
    return row


def printed_as(cell: str, role: str = "figures") -> str:
    """As the designer sees it. Only text and figures can hold markup, and an error is never printed."""
    if is_error(cell) or role in ("art", "back"):
        return "" if is_error(cell) else str(value(cell))
    marked = as_worded(cell) if role in ("text", "flavour") else as_marked(cell)
    return str(value(marked if role in ("text", "flavour", "figures") or not marked else as_shown(cell)))


def _figure(cell: str, is_tick: bool) -> str:
    return TICK * _TRUTHS.get(as_marked(cell).lower(), 0) if is_tick else printed_as(cell)


def _is_ticked(table: Table, place: int) -> bool:
    """Whether a column is of tick boxes. "Flying" then goes only on the cards that fly."""
    is_asked = any(word in phrases(vocabulary.ANSWERS) for word in words_of(table.header.at(place)))
    return not is_asked and all(as_shown(cell).lower() in _TRUTHS for cell in table.values(place))


def _stand_in(row: Row, columns: Columns, wording: dict[str, str]) -> str:
    """What moves and errata call a card that has no name."""
    texts = [value(row.at(place)) for place in (*columns.ids[:1], *columns.of("text"))]
    picture = "" if "#" in wording["art"] else PurePosixPath(wording["art"]).stem
    return " ".join(next(filter(None, [*texts, picture]), f"Row {row.number}").split())


def _shown(cell: str) -> str:
    return "the cell" if cell == UNSAVED else f'"{brief(cell, 30)}"'


def _distinct_labels(table: Table) -> dict[int, str]:
    """Each column's header, with its letter added if an earlier column has the same one."""
    labels: dict[int, str] = {}
    taken: set[str] = set()
    for place in range(table.width):
        label = table.label(place)
        labels[place] = f"{label} ({letter(place)})" if label.lower() in taken else label
        taken.add(label.lower())
    return labels
