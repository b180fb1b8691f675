"""Which cards and columns are still in a sheet, but under new names."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Literal

from cardwright.sheets.columns import KEY
from cardwright.sheets.draft import read_draft
from cardwright.sheets.grid import Row, letter
from cardwright.sheets.headers import stated_role
from cardwright.support.validation import Exact
from cardwright.web.workshop.cards.reconciling import MOST_COMPARED, Rows

Kind = Literal["card", "column"]
_Lines = dict[str, Counter[str]]  # the other cells of each row or column, by its name


@dataclass(frozen=True)
class Rename(Exact):
    kind: Kind
    old: str
    new: str  # empty for a name that has been deleted, and may yet be typed anew


def renames(before: Rows, after: Rows, earlier: Sequence[Rename] = ()) -> list[Rename]:
    """`earlier` ones lead up to `before`. Each is followed to its latest name, or goes if it was undone."""
    was, now = _lines(before), _lines(after)
    found = list(earlier)
    for kind in was:
        for old, new in _pairs(was[kind], now[kind]):
            led_here = [each for each in found if (each.kind, each.new) == (kind, old)]
            found = [each for each in found if each not in led_here]
            found += [replace(each, new=new) for each in led_here] or [Rename(kind, old, new)]
    names = {kind: {name.casefold() for name in lines} for kind, lines in now.items()}
    return [
        each
        for each in found
        if each.old and each.old.casefold() not in names[each.kind] and each.new in now[each.kind]
    ]


def _lines(rows: Rows) -> dict[Kind, _Lines]:
    header, *body = rows or [[]]
    headers = [stated_role(each)[0].strip() for each in header]
    columns: _Lines = {
        name: Counter(row[at] for row in body if at < len(row) and row[at]) for at, name in enumerate(headers)
    }
    cards: _Lines = {}
    naming = {each.letter for each in read_draft(rows, None, True).columns if each.role == "name"}
    places = [at for at in range(len(header)) if letter(at) in naming]
    keys = [at for at, name in enumerate(headers) if name.lower() == KEY]
    for row in filter(any, body) if places else ():
        key, name = (" ".join(" ".join(Row(0, row).at(at) for at in each).split()) for each in (keys, places))
        cards[key or name] = Counter(cell for at, cell in enumerate(row) if cell and at not in places)
    return {"card": cards, "column": columns}


def _pairs(was: _Lines, now: _Lines) -> Iterator[tuple[str, str]]:
    """A name that went and one that came are the same if most of the cells are, and the closest win."""
    gone = {name: at for at, name in enumerate(was) if name not in now}
    come = {name: at for at, name in enumerate(now) if name not in was}
    if len(gone) * len(come) > MOST_COMPARED:
        return
    ranked = sorted(
        (-likeness, abs(gone[old] - come[new]), old, new)
        for old, new in product(gone, come)
        if (likeness := _likeness(was[old], now[new])) > 0.5
    )
    for *_, old, new in ranked:
        if old in gone and new in come:
            del gone[old], come[new]
            yield old, new


def _likeness(was: Counter[str], now: Counter[str]) -> float:
    return (was & now).total() / was.total() if was else float(not now)
