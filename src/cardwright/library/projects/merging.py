"""A three-way merge of two edits to one document: by lines of text, or by rows and then cells."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import Any, NamedTuple, cast

from cardwright.library.projects.documents import Content, Rows

Row = tuple[str, ...]


class Part(NamedTuple):
    """A stretch of lines or rows, as each side would have it. They are equal unless the edits clash."""

    mine: Sequence[Any]
    theirs: Sequence[Any]

    @property
    def clashes(self) -> bool:
        return self.mine != self.theirs


def merge(base: Content, mine: Content, theirs: Content) -> list[Part]:
    if isinstance(base, str):
        lines = (cast(str, text).split("\n") for text in (base, mine, theirs))
        return [_settled(*stretch) for stretch in _stretches(*lines)]
    was, own, other = _under_one_header(base, cast(Rows, mine), cast(Rows, theirs))
    if own and other and own[0] != other[0] and not _in_step(was, own, other):
        return [_settled(was, own, other)]  # a row from one side would lie under the other's columns
    namesakes = Counter(row[0] for row in was)
    return [part for stretch in _stretches(was, own, other) for part in _row_by_row(stretch, namesakes)]


def joined(parts: list[Part], like: Content) -> Content:
    units = [unit for part in parts for unit in part.mine]
    return "\n".join(units) if isinstance(like, str) else [list(row) for row in units]


def _stretches(*sides: Sequence[Hashable]) -> Iterator[list[Sequence[Any]]]:
    """All three, cut before and after each run that nobody changed."""
    base, mine, theirs = sides
    in_mine, in_theirs = _kept(base, mine), _kept(base, theirs)
    start = at = (0, 0, 0)  # of the unchanged run, and just past it
    for place in [*sorted(in_mine.keys() & in_theirs.keys()), len(base)]:
        found = place, in_mine.get(place, len(mine)), in_theirs.get(place, len(theirs))
        if found != at or place == len(base):
            for first, last in ((start, at), (at, found)):
                if first != last:
                    yield [side[begin:end] for side, begin, end in zip(sides, first, last, strict=True)]
            start = found
        at = found[0] + 1, found[1] + 1, found[2] + 1


def _kept(base: Sequence[Hashable], edited: Sequence[Hashable]) -> dict[int, int]:
    blocks = SequenceMatcher(None, base, edited).get_matching_blocks()
    return {was + step: now + step for was, now, size in blocks for step in range(size)}


def _settled(base: Sequence[Any], mine: Sequence[Any], theirs: Sequence[Any]) -> Part:
    return Part(theirs if mine == base else mine, mine if theirs == base else theirs)


def _row_by_row(stretch: list[Sequence[Row]], namesakes: Counter[str]) -> list[Part]:
    """Where rows were changed in place, cell by cell. Only its first cell can show that a row stayed put."""
    whole = _settled(*stretch)
    if not whole.clashes or len(set(map(len, stretch))) > 1:
        return [whole]
    parts = []
    for was, own, other in zip(*stretch, strict=True):
        part = _settled([was], [own], [other])
        if part.clashes:
            if not (was[0] == own[0] == other[0] and namesakes[was[0]] == 1):
                return [whole]
            cells = [_settled(*each) for each in zip(was, own, other, strict=True)]
            part = Part([tuple(cell.mine for cell in cells)], [tuple(cell.theirs for cell in cells)])
        parts.append(part)
    return parts


def _under_one_header(*sheets: Rows) -> list[list[Row]]:
    """If columns were only added or moved, and by one side or alike, every sheet is given them."""
    headers = [sheet[0] if sheet else [] for sheet in sheets]
    was, own, other = headers
    wanted = (
        other if own == was else own if other in (was, own) else [*own, *(h for h in other if h not in own)]
    )
    if all(set(was) <= set(each) and len(set(each)) == len(each) for each in headers) and wanted != was:
        places = [[header.index(name) if name in header else None for name in wanted] for header in headers]
        return [
            [tuple(wanted), *(tuple("" if at is None else row[at] for at in order) for row in sheet[1:])]
            for sheet, order in zip(sheets, places, strict=True)
        ]
    width = max(map(len, headers))
    return [[(*row, *[""] * (width - len(row))) for row in sheet] for sheet in sheets]


def _in_step(*sheets: list[Row]) -> bool:
    """Whether columns were only renamed: none came, went or moved."""
    was, *edited = (sheet[0] if sheet else () for sheet in sheets)
    return all(
        old == new or (old and new and old not in header and new not in was)
        for header in edited
        for old, new in zip(was, header, strict=False)
    )
