"""Bringing a newer sheet together with what was done in the Workshop since the last one.

Unlike two edits to one file, the two may be sorted differently, so cards and columns are matched by name.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from cardwright.sheets.columns import FIELDS
from cardwright.sheets.grid import brief
from cardwright.sheets.headers import meaning, stated_role

Rows = list[list[str]]

MOST_COMPARED = 100_000  # pairs that are looked at for a new name
ALIKE = 0.55  # the least that is left of a line that was only renamed


class Choice(NamedTuple):
    """Something in the Workshop that the sheet does not have, with both sides of it."""

    id: str
    card: str
    column: str
    mine: str
    theirs: str
    clashes: bool  # the sheet has changed it too, or nobody can tell
    kept: bool  # whether the Workshop's side stands


class Reconciled(NamedTuple):
    rows: Rows
    choices: list[Choice]


class _Line(NamedTuple):
    """A row or a column, as it is recognised."""

    name: str
    contents: frozenset[str]
    role: str = ""  # that a column's header plainly gives it: Qty is the same column as Count


class _Trio(NamedTuple):
    """Where one row, or one column, is in each of the three sheets."""

    base: int | None
    mine: int | None
    theirs: int | None


class _Sheet:
    def __init__(self, rows: Rows) -> None:
        width = max(map(len, rows), default=0)
        self.header, *body = [[*row, *[""] * (width - len(row))] for row in rows] or [[]]
        self.body = [row for row in body if any(row)]
        naming = [at for at, header in enumerate(self.header) if meaning(header).kind == "name"]
        place = min(naming, key=lambda at: meaning(self.header[at]).rank, default=0)
        self.names = [row[place].strip() for row in self.body]
        named = list(zip(self.names, self.body, strict=True))
        self.rows = [_Line(name.casefold(), frozenset(filter(None, row))) for name, row in named]
        self.columns = [
            _Line(
                stated_role(header)[0].strip().casefold(),
                frozenset(f"{name}\n{row[at]}" for name, row in named if row[at]),
                means.kind if (means := meaning(header)).exact and means.kind in FIELDS else "",
            )
            for at, header in enumerate(self.header)
        ]

    def at(self, row: int | None, column: int | None) -> str:
        return "" if row is None or column is None else self.body[row][column].strip()


def reconcile(base: Rows | None, mine: Rows, theirs: Rows, wishes: Mapping[str, bool]) -> Reconciled:
    """`wishes` say, by a choice's id, whether to keep the Workshop's side.

    Given the last import as `base`, that side stands unless it is unchanged. With none, the sheet is taken
    to be the newer: it wins wherever it has something to say.
    """
    return _Reconciler(base, mine, theirs, wishes).result()


class _Reconciler:
    def __init__(self, base: Rows | None, mine: Rows, theirs: Rows, wishes: Mapping[str, bool]) -> None:
        self._has_base, self._wishes = base is not None, wishes
        self._base, self._mine, self._theirs = sheets = _Sheet(base or []), _Sheet(mine), _Sheet(theirs)
        self._rows = _aligned(*(sheet.rows for sheet in sheets))
        self._columns = _aligned(*(sheet.columns for sheet in sheets))
        self._choices: list[Choice] = []

    def result(self) -> Reconciled:
        rows = [row for row in self._rows if self._keeps_row(row)]
        columns = [column for column in self._columns if self._keeps_column(column, rows)]
        header = [self._header(column) for column in columns]
        body = [[self._cell(row, column) for column in columns] for row in rows]
        return Reconciled([header, *body], sorted(self._choices, key=lambda choice: not choice.clashes))

    def _ask(
        self, id: str, card: str, column: str, sides: tuple[str, str], clashes: bool, usually: bool
    ) -> bool:
        kept = self._wishes.get(id, usually)
        self._choices.append(Choice(id, card, column, *sides, clashes, kept))
        return kept

    def _sides(self, row: _Trio, column: _Trio) -> tuple[str, str, str]:
        return (
            self._base.at(row.base, column.base),
            self._mine.at(row.mine, column.mine),
            self._theirs.at(row.theirs, column.theirs),
        )

    def _keeps_row(self, row: _Trio) -> bool:
        cells = [self._sides(row, column) for column in self._columns if column.mine is not None]
        return self._keeps(row, "row", self._name(row), "", cells, usually=self._has_base)

    def _keeps_column(self, column: _Trio, rows: list[_Trio]) -> bool:
        cells = [self._sides(row, column) for row in rows if row.mine is not None]
        if not self._has_base and column.theirs is None and not any(mine for _, mine, _ in cells):
            return False
        return self._keeps(column, "column", "", self._label(column), cells, usually=True)

    def _keeps(
        self, line: _Trio, kind: str, card: str, column: str, cells: list[tuple[str, str, str]], usually: bool
    ) -> bool:
        """Whether a row or a column is in the result. It is a choice if the Workshop had a hand in it."""
        id = f"{kind} {line.mine} {line.theirs}"
        if line.theirs is None:
            summary = brief(", ".join(mine for _, mine, _ in cells if mine), 120) or f"An empty {kind}"
            if line.base is None:
                return self._ask(id, card, column, (summary, f"No such {kind}"), not usually, usually)
            is_edited = any(base != mine for base, mine, _ in cells)
            return is_edited and self._ask(id, card, column, (summary, "Deleted"), True, True)
        if line.mine is None and line.base is not None:
            is_edited = any(base != theirs for base, _, theirs in cells)
            summary = brief(", ".join(theirs for _, _, theirs in cells if theirs), 120)
            return not self._ask(id, card, column, ("Deleted", summary), is_edited, True)
        return True

    def _header(self, column: _Trio) -> str:
        if column.mine is None or column.theirs is None:
            return self._label(column)
        base = "" if column.base is None else self._base.header[column.base]
        sides = base, self._mine.header[column.mine], self._theirs.header[column.theirs]
        if not self._has_base:  # the rules may know the column by its header here
            return sides[2] if stated_role(sides[2])[1] else sides[1]
        return self._settled(f"header {column.mine}", "Header", self._label(column), *sides)

    def _cell(self, row: _Trio, column: _Trio) -> str:
        base, mine, theirs = self._sides(row, column)
        if row.mine is None or column.mine is None or row.theirs is None or column.theirs is None:
            return mine or theirs
        id = f"cell {row.mine} {column.mine}"
        return self._settled(id, self._name(row), self._label(column), base, mine, theirs)

    def _settled(self, id: str, card: str, column: str, base: str, mine: str, theirs: str) -> str:
        if mine in (base, theirs):
            return theirs
        clashes, usually = theirs != base, self._has_base or not theirs
        return mine if self._ask(id, card, column, (mine, theirs), clashes, usually) else theirs

    def _name(self, row: _Trio) -> str:
        name = self._theirs.names[row.theirs or 0] if row.mine is None else self._mine.names[row.mine]
        return brief(name) or "A card with no name"

    def _label(self, column: _Trio) -> str:
        return (
            self._theirs.header[column.theirs or 0] if column.mine is None else self._mine.header[column.mine]
        )


def _aligned(base: list[_Line], mine: list[_Line], theirs: list[_Line]) -> list[_Trio]:
    """Every line that either side has: in the Workshop's order, unless the sheet has a new one."""
    in_mine, in_theirs = _paired(base, mine, renamed=True), _paired(base, theirs, renamed=True)
    trios = [_Trio(at, in_mine.get(at), in_theirs.get(at)) for at in sorted({*in_mine, *in_theirs})]
    added = [
        sorted(set(range(len(side))) - set(known.values()))
        for side, known in ((mine, in_mine), (theirs, in_theirs))
    ]
    twins = _paired([mine[at] for at in added[0]], [theirs[at] for at in added[1]], renamed=False)
    trios += [_Trio(None, at, added[1][twins[n]] if n in twins else None) for n, at in enumerate(added[0])]
    trios += [_Trio(None, None, added[1][n]) for n in set(range(len(added[1]))) - set(twins.values())]
    own = sorted((each for each in trios if each.mine is not None), key=lambda each: each.mine or 0)
    other = sorted((each for each in trios if each.theirs is not None), key=lambda each: each.theirs or 0)
    order = [each.base for each in other if each.base is not None]
    return _woven(own, other) if base and order == sorted(order) else _woven(other, own)


def _woven(leading: list[_Trio], other: list[_Trio]) -> list[_Trio]:
    """What only `other` has goes after whatever it follows there."""
    known = set(leading)
    after: dict[_Trio | None, list[_Trio]] = defaultdict(list)
    last = None
    for each in other:
        if each in known:
            last = each
        else:
            after[last].append(each)
    return [*after[None], *(line for each in leading for line in (each, *after[each]))]


def _paired(old: Sequence[_Line], new: Sequence[_Line], renamed: bool) -> dict[int, int]:
    """By name, then by role, then by likeness if they may have been `renamed`. Likeness also breaks ties."""
    pairs: dict[int, int] = {}

    def unpaired(key: Callable[[_Line], str]) -> dict[str, tuple[list[int], list[int]]]:
        groups: dict[str, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for side, (lines, taken) in enumerate([(old, set(pairs)), (new, set(pairs.values()))]):
            for at, line in enumerate(lines):
                if at not in taken:
                    groups[key(line)][side].append(at)
        return groups

    def pair(olds: list[int], news: list[int], least: float) -> None:
        if len(olds) * len(news) > MOST_COMPARED:
            pairs.update(zip(olds, news, strict=False) if not least else ())
            return
        taken: set[int] = set()
        for unlike, was, now in sorted((-_likeness(old[a], new[b]), a, b) for a, b in product(olds, news)):
            if -unlike >= least and was not in pairs and now not in taken:
                pairs[was] = now
                taken.add(now)

    for olds, news in unpaired(lambda line: line.name).values():
        pair(olds, news, 0)
    for role, (olds, news) in unpaired(lambda line: line.role).items():
        if role:
            pair(olds, news, 0)
    if renamed:
        pair(*unpaired(lambda _: "")[""], ALIKE)
    return pairs


def _likeness(was: _Line, now: _Line) -> float:
    """The share of the older one's text that is still there."""
    return sum(map(len, was.contents & now.contents)) / max(1, sum(map(len, was.contents)))
