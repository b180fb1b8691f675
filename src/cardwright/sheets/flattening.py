"""Any card list as one plain table, which reads as the same cards with no word on how to read it."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from cardwright.engine.card import Card
from cardwright.sheets.card_list import Heading, Origin
from cardwright.sheets.columns import DOES, FIELDS, KEY, TAB
from cardwright.sheets.draft import read_draft
from cardwright.sheets.grid import as_marked, as_shown, as_stored, as_worded, brief, letter
from cardwright.sheets.headers import STATED
from cardwright.sheets.located import Located
from cardwright.sheets.rows import printed_as
from cardwright.sheets.values import is_number, value
from cardwright.wording import listed

Rows = list[list[str]]


class Flat(NamedTuple):
    rows: Rows  # the header first
    notes: list[str]  # whatever a plain table could not keep


class _Column(NamedTuple):
    header: str
    role: str


def flatten(
    origins: Sequence[Origin], with_rulebook: bool = False, restyle: Callable[[str], str] = str
) -> Flat:
    """A row for each card. Where a card no longer agrees with its origin's row, the card is right.

    `restyle` may respell the markup that stands for a workbook's bold and italic.
    """
    table = _Table(origins)
    lines: dict[Card, dict[_Column, str]] = {}
    for origin in origins:
        line = table.line(origin)
        first = lines.setdefault(origin.card, line)
        for column, cell in line.items():  # copies of a card can differ in a column with no header
            if column.role == "ignore" and cell not in first.get(column, ""):
                first[column] = f"{first.get(column, '')}\n{cell}".strip()
    columns = table.columns
    body = [[line.get(column, "") for column in columns] for line in lines.values()]
    rows = [_headers(columns, body, with_rulebook), *body]
    notes = [*_of_formats(origins), *_of_groups(origins), *_of_misreadings(list(lines), rows, with_rulebook)]
    cells = (cell for origin in origins for cell in origin.row.cells)
    styled = {as_worded(cell) for cell in cells if as_worded(cell) != as_shown(cell)}
    return Flat([[restyle(cell) if cell in styled else cell for cell in row] for row in rows], notes)


class _Table:
    """The columns of every list in a file, under one header."""

    def __init__(self, origins: Sequence[Origin]) -> None:
        lists = dict.fromkeys(origin.headings for origin in origins)
        filled = {(each.headings[at]) for each in origins for at, cell in enumerate(each.row.cells) if cell}
        roles = [Counter(heading.role for heading in headings) for headings in lists]
        self._single = {role for role in FIELDS if all(counts[role] <= 1 for counts in roles)}
        self._columns: dict[tuple[str, str], _Column] = {}
        self._has_tabs = len({origin.tab for origin in origins}) > 1
        used = {heading.label.casefold() for heading in filled}
        for heading in (heading for headings in lists for heading in headings):
            if heading in filled or (heading.header and heading.label.casefold() not in used):
                self._column(heading)
            if heading.role == "name" and not any(counts["count"] or counts["name"] > 1 for counts in roles):
                self._column(Heading("", "", "count"))

    @property
    def columns(self) -> list[_Column]:
        return list(dict.fromkeys(self._columns.values()))

    def line(self, origin: Origin) -> dict[_Column, str]:
        card = origin.card
        cells = {heading: _cell(origin, place) for place, heading in enumerate(origin.headings)}
        for field in FIELDS:
            own = [heading for heading in cells if heading.role == field]
            parts = [printed_as(cells[heading], field) for heading in own]
            wanted = str(getattr(card, field))
            if " ".join(parts).split() != wanted.split():
                cells |= dict.fromkeys(own, "") | {own[0] if own else Heading("", "", field): wanted}
        if self._has_tabs:
            cells[Heading(TAB.capitalize(), TAB, "ignore")] = card.tab
        if key := card.cells.get(KEY):
            cells[Heading(KEY.capitalize(), KEY, "ignore")] = key
        return {self._column(heading): _text(cell, heading) for heading, cell in cells.items() if cell}

    def _column(self, heading: Heading) -> _Column:
        label, header, role = heading
        key = role, "" if role in self._single else label.casefold()
        if key not in self._columns:
            if not header and role != "figures":
                label = f"Notes ({label})" if role == "ignore" else role.capitalize()
            self._columns[key] = _Column(label, role)
        return self._columns[key]


def _cell(origin: Origin, place: int) -> str:
    """The row's own, unless errata have changed it."""
    cell, (label, header, _) = origin.row.at(place), origin.headings[place]
    changed = origin.card.cells.get(label.lower(), as_stored(cell)) if header else as_stored(cell)
    return cell if changed == as_stored(cell) else changed


def _text(cell: str, heading: Heading) -> str:
    if heading.role == "ignore" or heading.label.lower() == DOES:
        return str(as_stored(cell))
    if heading.role in ("art", "back", "count"):
        return str(cell)
    return str(
        as_marked(cell) if heading.role == "figures" else printed_as(cell, heading.role) or as_marked(cell)
    )


def _headers(columns: list[_Column], body: Rows, with_rulebook: bool) -> list[str]:
    """The designer's own. Each that the reader would mistake, or have to guess at, states its role."""
    filled = [place for place in range(len(columns)) if any(value(row[place]) for row in body)]
    stated: set[int] = set()
    while True:
        headers = [
            f"{header} {STATED[role]}" if place in stated else header
            for place, (header, role) in enumerate(columns)
        ]
        draft = read_draft([headers, *body], None, with_rulebook)
        roles = {each.letter: each.role for each in draft.columns} if draft.header_row == 1 else {}
        misread = {place for place in filled if roles.get(letter(place)) != columns[place].role} - stated
        guessed = {at for each in draft.warnings if isinstance(each, Located) for at in each.guessed}
        if not (misread := misread or {place for place in guessed - stated if columns[place].header}):
            return headers
        # A column that was passed over often loses its rival once it speaks up.
        stated |= {place for place in misread if columns[place].role in FIELDS} or misread


def _of_formats(origins: Sequence[Origin]) -> list[str]:
    examples = {
        heading.label: f'"{heading.label}" ({as_shown(cell)} for {brief(as_stored(cell), 12)})'
        for origin in reversed(origins)
        for heading, cell in zip(origin.headings, origin.row.cells, strict=False)
        if heading.role == "figures" and is_number(as_stored(cell)) and as_shown(cell) != as_stored(cell)
    }
    if not examples:
        return []
    return [
        f"Numbers are kept as the sheet shows them, in {listed(list(examples.values()))}. "
        "That is also what the rules will read."
    ]


def _of_groups(origins: Sequence[Origin]) -> list[str]:
    headings = dict.fromkeys(heading for origin in origins for heading in origin.headings)
    joined = [f'"{label}"' for label, header, _ in headings if header and label.endswith(f": {header}")]
    return (
        [f"Two rows of headers became one. The rules will know them as {listed(joined)}."] if joined else []
    )


def _of_misreadings(cards: list[Card], rows: Rows, with_rulebook: bool) -> list[str]:
    """The last word is the reader's, which judges a row by its neighbours too."""
    again = {origin.row.number: origin.card for origin in read_draft(rows, None, with_rulebook).origins}
    unlike = [
        f'"{brief(card.key, 30)}"'
        for number, card in enumerate(cards, 2)
        if card.count and (number not in again or _face(again[number]) != _face(card))
    ]
    return [f"Check {listed(unlike)}, which one plain table does not give exactly."] if unlike else []


def _face(card: Card) -> object:
    figures = {label.casefold(): cell for label, cell in card.figures.items()}
    return card.name, card.type, card.text, card.flavour, card.art, card.back, figures
