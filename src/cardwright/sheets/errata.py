"""Errata: a second sheet that changes, adds or bans cards, and leaves the first as it is."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from cardwright.engine.card import Card
from cardwright.errors import InputError, nearest, unknown
from cardwright.sheets.columns import FIELDS
from cardwright.sheets.files import read_tabs
from cardwright.sheets.grid import Row, brief, check_readable, name_rows, refusal
from cardwright.sheets.headers import fold, meaning
from cardwright.sheets.rows import MAX_CARDS
from cardwright.sheets.tables import SEARCHED, Table
from cardwright.sheets.values import count_in, is_error, spoilage, value
from cardwright.wording import listed

ACTIONS = {"change": "change", "add": "add", "ban": "ban", "": "change", "new": "add", "remove": "ban"}
_OWN_HEADERS = {"action": "action", "errata": "action", "new name": "new name", "why": "", "reason": ""}
_MOST_PROBLEMS = 10  # that are spelled out; the rest are told by their rows


class Corrected(NamedTuple):
    cards: list[Card]
    changes: list[str]  # a sentence for each row of the errata
    warnings: list[str]


def apply_errata(cards: Sequence[Card], path: Path) -> Corrected:
    """New cards, in the old order with additions last. A card that a row touches takes that row's number."""
    if not cards:
        raise InputError("There are no cards for the errata to change.")
    layout = _Columns(cards)
    table, warnings = _errata_table(path, layout)
    places = layout.match(table, warnings)
    corrected: dict[str, Card | None] = {card.key: card.but() for card in cards}
    index = _Index(cards)
    rows_by_key: dict[str, int] = {}
    changes: list[str] = []
    problems: dict[int, InputError] = {}
    for row in table.rows:
        cells = {header: cell for header, place in places.items() if (cell := row.at(place))}
        if len(row.filled) == 1 and row.filled[0].startswith("# "):
            continue
        try:
            if 0 < table.header.width < len(row.cells):
                raise InputError(
                    "it has more cells than headers. Put quotation marks round text with commas."
                )
            old, new = _correct(index, layout, cells, row)
            key = (old or new or cards[0]).key
            if rows_by_key.setdefault(key, row.number) != row.number:
                raise InputError(f'"{key}" is already in row {rows_by_key[key]}. Give each card one row.')
        except InputError as mistake:
            problems[row.number] = mistake
            continue
        corrected[key] = new
        if change := _describe(old, new):
            changes.append(change)
        else:
            warnings.append(f'Row {row.number} of {path.name} changes nothing about "{key}".')
    if problems:
        raise refusal(path.name, _told(problems, index))
    kept = [card for card in corrected.values() if card]
    if not 0 < sum(card.count for card in kept) <= MAX_CARDS:
        raise InputError(f"{path.name} must leave from 1 to {MAX_CARDS:,} cards.")
    return Corrected(kept, changes, warnings)


def changed_cards(before: Sequence[Card], after: Sequence[Card]) -> list[Card]:
    """What the owner of `before` must print to have `after`. Swap the two for what they must take out."""
    owned: Counter[object] = Counter()
    for card in before:
        owned[_face(card)] += card.count
    needed = []
    for card in after:
        reused = min(card.count, owned[_face(card)])
        owned[_face(card)] -= reused
        if reused < card.count:
            needed.append(card.but(count=card.count - reused))
    return needed


def _face(card: Card) -> object:
    return card.name, card.type, card.text, card.flavour, card.art, card.back, frozenset(card.figures.items())


class _NoSuchCard(InputError):
    """Its argument is the name. Finding the nearest is slow, so that waits until it is to be shown."""


class _Index:
    """A list's cards by name, by key and by type."""

    def __init__(self, cards: Sequence[Card]) -> None:
        self.cards = cards
        self._by_name: dict[str, list[Card]] = {}
        self._by_key: dict[str, list[Card]] = {}
        for card in cards:
            self._by_name.setdefault(card.name.casefold(), []).append(card)
            self._by_key.setdefault(card.key.casefold(), []).append(card)
        self._tabs = {card.type: card.tab for card in reversed(cards)}

    def __contains__(self, name: str) -> bool:
        return name.casefold() in self._by_name or name.casefold() in self._by_key

    def tab_for(self, type: str) -> str:
        return self._tabs.get(type, self.cards[0].tab)

    def named(self, name: str) -> Card:
        wanted = name.casefold()
        found = self._by_name.get(wanted) or self._by_key.get(wanted.removesuffix(" #1"))
        if not found:
            raise _NoSuchCard(name)
        if len(found) > 1:
            choices = [
                f'"{card.key}{" #1" * (card.key == card.name)}" (row {card.row})' for card in found[:9]
            ]
            choices += [f"{len(found) - 9:,} more"] * (len(found) > 9)
            raise InputError(f'several cards are called "{name}". Choose from {listed(choices, most=10)}.')
        return found[0]


def _told(problems: dict[int, InputError], index: _Index) -> list[str]:
    lines = []
    for row, problem in list(problems.items())[:_MOST_PROBLEMS]:
        words = str(problem)
        if isinstance(problem, _NoSuchCard):
            guess = nearest(words, [card.key for card in index.cards])
            words = (
                f'there is no card "{brief(words)}". The nearest is "{brief(guess)}". '
                "For a new card, use the action add."
            )
        lines.append(f"row {row}: {words}")
    if rest := list(problems)[_MOST_PROBLEMS:]:
        lines.append(f"...and {len(rest):,} more, in {name_rows(rest)}.")
    if (strangers := sum(isinstance(each, _NoSuchCard) for each in problems.values())) > _MOST_PROBLEMS:
        lines.append(f"{strangers:,} of its names are not in the list. Is it meant for another game?")
    return lines


class _Columns:
    """Which of a list's columns made each field of its cards, worked out from the cards themselves."""

    def __init__(self, cards: Sequence[Card]) -> None:
        self.headers = list(dict.fromkeys(header for card in cards for header in card.cells))
        self.sources = {field: self._sources(cards, field) for field in FIELDS}
        self.name = self.sources["name"][0]
        self._figures = {label.lower(): label for card in cards for label in card.figures}
        for header in self.headers:  # an empty column becomes a figure once it has something in it
            if meaning(header).kind in ("", "figure") and not any(card.cells.get(header) for card in cards):
                self._figures[header] = header.capitalize()

    def _sources(self, cards: Sequence[Card], field: str) -> list[str]:
        def feeds(header: str, named: bool) -> bool:
            pairs = [(value(card.cells.get(header, "")), getattr(card, field)) for card in cards]
            if field == "count":
                agree = [count_in(cell) == count for cell, count in pairs if cell]
            else:
                agree = [fold(cell) in fold(its) if named else cell == its for cell, its in pairs if cell]
            return all(agree) and (named or bool(agree))

        kinds = ("count", "number") if field == "count" else (field,)
        named = [h for h in self.headers if meaning(h).kind in kinds and feeds(h, named=True)]
        unnamed = [h for h in self.headers if not meaning(h).kind or field == "text"]
        printed = {label.lower() for card in cards for label in card.figures}
        found = named or [header for header in unnamed if feeds(header, named=False)][:1]
        return [header for header in found if header not in printed] or [field]

    def header_for(self, typed: str) -> str | None:
        """The list's own header for one of the errata's, "" for one to pass over, or None."""
        same = [header for header in self.headers if fold(header) == fold(typed)]
        means = meaning(typed)
        if same:
            return self.name if same[0] in self.sources["name"] else same[0]
        if fold(typed) in _OWN_HEADERS:
            own = _OWN_HEADERS[fold(typed)]
            return f"<{own}>" if own else ""
        if means.exact and means.kind in FIELDS and (means.kind != "text" or len(self.sources["text"]) == 1):
            return self.sources[means.kind][0]
        return "" if means.kind == "note" else None

    def match(self, table: Table, warnings: list[str]) -> dict[str, int]:
        places: dict[str, int] = {}
        for place in range(len(table.header.cells)):
            typed = table.header.at(place)
            header = self.header_for(typed) if typed else ""
            if header is None:
                raise unknown("column", typed, [*self.headers, "action", "new name", "why"])
            if header in places:
                raise InputError(f'The errata have two columns for "{header.strip("<>")}". Keep one.')
            if header:
                places[header] = place
        stray = [place for place in range(table.width) if not table.header.at(place)]
        if rows := [row.number for row in table.rows if any(map(row.at, stray))]:
            warnings.append(f"Cells with no header were passed over, in {name_rows(rows)} of the errata.")
        return places

    def rewrite(self, card: Card, cells: dict[str, str]) -> Card:
        """The card with these cells, and with the fields and figures that come from them."""
        merged = card.cells | {header: value(cell) for header, cell in cells.items()}
        fields: dict[str, Any] = {"cells": merged, "figures": dict(card.figures), "key": card.key}
        for field, headers in self.sources.items():
            if touched := [header for header in headers if header in cells]:
                parts = [
                    value(merged.get(header, "")) for header in (headers if field == "text" else touched)
                ]
                fields[field] = "\n".join(filter(None, parts))
        if "count" in fields:
            typed, fields["count"] = fields["count"], count_in(fields["count"])
            if fields["count"] is None:
                raise InputError(f'"{brief(typed) or "-"}" is not a count. Write a whole number, 0 or more.')
        for header in cells.keys() & self._figures.keys():
            fields["figures"][self._figures[header]] = merged[header]
        order = [label for label in self._figures.values() if fields["figures"].get(label)]
        fields["figures"] = {label: fields["figures"][label] for label in order}
        return card.but(**fields)


def _errata_table(path: Path, layout: _Columns) -> tuple[Table, list[str]]:
    found = []
    tabs = [tab for tab in read_tabs(path) if not tab.hidden]
    for tab in [tab for tab in tabs if fold(tab.name) == "errata"] or tabs:
        check_readable(tab, path.name)
        for at, row in enumerate(tab.rows[:SEARCHED]):
            if len(row.filled) > 1 and layout.name in map(layout.header_for, row.filled):
                found.append((Table(row, tab.rows[at + 1 :]), list(tab.warnings)))
                break
    if len(found) > 1:
        raise InputError(f'{path.name} has cards on several tabs. Name the tab to use "Errata".')
    if not found:
        raise InputError(f"{path.name} needs a header row: name, then action or the columns to change.")
    return found[0]


def _correct(
    index: _Index, layout: _Columns, cells: dict[str, str], row: Row
) -> tuple[Card | None, Card | None]:
    """The card before and after one row. None stands before an addition and after a ban."""
    for cell in filter(is_error, cells.values()):
        raise InputError(f'"{cell}" is {spoilage(cell)}.')
    name, typed = " ".join(cells.pop(layout.name, "").split()), value(cells.pop("<action>", ""))
    action = ACTIONS.get(typed.lower())
    if action is None:
        raise unknown("action", typed, list(ACTIONS)[:3])
    if not name:
        raise InputError("it names no card.")
    if new_name := value(cells.pop("<new name>", "")):
        cells[layout.name] = new_name
    if action == "add":
        if name in index:
            raise InputError(f'"{name}" is already in the list. To change it, leave the action empty.')
        blank = Card(name, cells=dict.fromkeys(layout.headers, ""), row=row.number)
        new = layout.rewrite(blank, {layout.name: name, layout.sources["count"][0]: "1", **cells})
        new.tab = index.tab_for(new.type)
        return None, new if new.count else None
    old = index.named(name)
    new = layout.rewrite(old, cells).but(row=row.number)
    return old, new if action == "change" and new.count else None


def _describe(old: Card | None, new: Card | None) -> str:
    if old is None or new is None:
        return f"Added {new.name} (×{new.count})." if new else f"Banned {old.name}." if old else ""
    changes = [
        f'{header} from "{brief(old.cells.get(header, ""))}" to "{brief(cell)}"'
        for header, cell in new.cells.items()
        if cell != old.cells.get(header, "")
    ]
    return f"Changed {old.name}: {'; '.join(changes)}." if changes else ""
