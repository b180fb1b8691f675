"""What designers write into a list for people to read: "Guard (x5)", or "CUT" beside a card."""

import re
from collections import defaultdict
from itertools import zip_longest
from math import inf

from cardwright.sheets import vocabulary
from cardwright.sheets.columns import Columns
from cardwright.sheets.grid import Row, brief, name_rows
from cardwright.sheets.headers import fold, meaning, phrases
from cardwright.sheets.located import Notices, located
from cardwright.sheets.values import count_in

_BRACKETED = re.compile(r"(?P<name>.*\S) ?[(\[](?P<count>[^()\[\]]{1,20})[)\]]")
_AFTER = re.compile(r"(?i)(?P<name>.*\S)(?: [x*]| ?×) ?(?P<count>\d{1,4})")
_BEFORE = re.compile(r"(?i)(?=\d+ ?[x×] |[x×]\d+ )[x×]?(?P<count>\d{1,4})(?: ?[x×])? (?P<name>.+)")
_BARE = re.compile(r".*\S ?\([1-9]\d?\)|[1-9]\d? [^\W\d].*")
_COPIES = re.compile(r"(?i)(^|\()([x×] ?\d+|\d+ ?([x×]|cop(y|ies)|in (the )?deck))\)?$")
_CLAUSES = re.compile(r"[,;:.!?()\[\]\n]| [-–—] ")
_WHEN = re.compile(r" (in|from|for|after|since|by|v?\d+)\b.*")
_STRUCK = re.compile(r"(?i)~~[^\s~][^~\n]*~~|</(s|del|strike)>|\[/s\]")
_DITTO_MARKS = {'"', "''", "”", "〃", '-"-', "-//-"}

Counted = list[tuple[Row, int]]


def counts_from_names(rows: list[Row], place: int) -> tuple[Counted, list[str]]:
    """Each row with its copies, taking the 5 out of "Guard (x5)", "Guard x5" or "5x Guard"; and warnings."""
    names = {row.number: " ".join(row.at(place).split()) for row in rows}
    found = {number: split for number, name in names.items() if (split := _split(name))}
    # A stray "Damage x2", or "Score x2" beside "Score x3", is likely the card's own name.
    is_habit = (
        len(found) >= max(2, len(rows) / 3) and len({name for name, _ in found.values()}) > len(found) / 2
    )
    taken = {n: split for n, split in found.items() if is_habit or _BRACKETED.fullmatch(names[n])}
    doubtful = [number for number in found if number not in taken] or _with_bare_numbers(names)
    warnings = Notices()
    if taken:
        first = next(iter(taken))
        warnings.add(
            f'Counts were read from the names in {name_rows(list(taken))}: "{brief(names[first])}" is '
            f'{taken[first][1]} of "{brief(taken[first][0])}". '
            "If those are not counts, add a column headed Count.",
            taken,
            place,
        )
    if doubtful:
        warnings.add(
            f'A name may hold a count in {name_rows(doubtful)} ("{brief(names[doubtful[0]])}"), but one copy '
            "was made. To make more, add a column headed Count.",
            doubtful,
            place,
        )
    counted = []
    for row in rows:
        name, count = taken.get(row.number, (row.at(place), 1))
        counted.append((row._replace(cells=[*row.cells[:place], name, *row.cells[place + 1 :]]), count))
    return counted, warnings


def _split(name: str) -> tuple[str, int] | None:
    if len(name) > 200:
        return None
    if (found := _BRACKETED.fullmatch(name)) and not found["count"].lstrip("+").isdigit():
        count = count_in(found["count"])
        if count is not None:
            return found["name"], count
    found = _AFTER.fullmatch(name) or _BEFORE.fullmatch(name)
    return (found["name"].rstrip(" -–,:"), int(found["count"])) if found else None


def _with_bare_numbers(names: dict[int, str]) -> list[int]:
    """The 5 in "Guard (5)" or "5 Guard" may be a count, a rank or a cost. In "5 of Cups" it is a rank."""
    found = [number for number, name in names.items() if _BARE.fullmatch(name)]
    things = {re.sub(r"[\d() ]", "", names[number]) for number in found}
    return found if len(things) > max(1, 0.7 * len(names)) else []


def marked_as_cut(rows: list[Row], columns: Columns) -> list[str]:
    """Warnings of cards that the sheet itself says are out of the game."""
    warnings = Notices()
    for role in ("name", "type", "figures", "ignore"):
        for place in columns.of(role):
            label = columns.table.label(place)
            if meaning(label).kind == "switch":
                continue  # it has a warning of its own
            if cut := [row for row in rows if _says_cut(row.at(place), role)]:
                warnings.add(
                    f'"{label}" says "{brief(cut[0].at(place), 40)}" or the like in '
                    f"{name_rows([row.number for row in cut])}, but that does not switch cards off here. "
                    "A count of 0 leaves a card out.",
                    [row.number for row in cut],
                    place,
                )
    return warnings


def under_cut_headings(rows: list[Row], headings: list[Row]) -> list[str]:
    """Warnings of cards under a heading such as "Cut cards" or "Ideas"."""
    warnings = Notices()
    retired = phrases(vocabulary.CUT).keys() | phrases(vocabulary.RETIRED).keys() - {"copy", "scratch"}
    for heading, following in zip_longest(headings, headings[1:]):
        clause = fold(_CLAUSES.split(heading.filled[0].strip("[]"))[0]).lstrip("# ")
        if _WHEN.sub("", clause).removesuffix(" cards").removeprefix("card ") in retired:
            end = following.number if following else inf
            if under := [row.number for row in rows if heading.number < row.number < end]:
                warnings.add(
                    f'The cards in {name_rows(under)} were read, though under "{heading.summary}". '
                    "A count of 0 leaves a card out.",
                    under,
                )
    return warnings


def in_two_versions(rows: list[Row], columns: Columns) -> list[str]:
    """Warnings of a card whose earlier version is still in the list."""
    warnings = Notices()
    for place in columns.of("ignore"):
        if columns.of("name") and fold(columns.table.header.at(place)) == "version":
            versions = defaultdict(set)
            for row in rows:
                versions[row.at(columns.first("name"))].add(row.at(place))
            if twice := [row.number for row in rows if len(versions[row.at(columns.first("name"))]) > 1]:
                warnings.add(
                    f"Cards come in more than one version, in {name_rows(twice)}, and all were read. "
                    "A count of 0 leaves a card out.",
                    twice,
                    place,
                )
    return warnings


def unread_counts(rows: list[Row], columns: Columns) -> list[str]:
    """Warnings of "x5" or "(5 copies)" in the notes or the text of a list that has no counts."""
    warnings = Notices()
    for place in columns.of("ignore") + columns.of("text"):
        cells = [row.at(place) for row in rows if _COPIES.search(row.at(place))]
        if cells and columns.table.header.at(place) and len(cells) >= len(rows) / 3:
            warnings.add(
                f'"{columns.table.label(place)}" may hold counts ("{brief(cells[0], 40)}"), but one copy of '
                "each card was made. To make more, add a column headed Count.",
                place=place,
            )
    return warnings


def placeholders(rows: list[Row], columns: Columns) -> list[str]:
    """A warning of names such as "TBD" or "???"."""
    place = columns.first("name")
    found = [row for row in rows if _is_placeholder(row.at(place))]
    if not found:
        return []
    numbers = [row.number for row in found]
    warning = (
        f'A name looks like a placeholder in {name_rows(numbers)} ("{brief(found[0].at(place), 40)}"), '
        "but was read as a card. A count of 0 leaves a card out."
    )
    return [located(warning, numbers, place)]


def left_to_the_row_above(rows: list[Row], columns: Columns) -> list[str]:
    """Warnings of ditto marks, and of a type that is written once for a whole group."""
    warnings = Notices()
    for role in ("name", "type", "text", "flavour", "figures"):
        for place in columns.of(role):
            label = columns.table.label(place)
            if dittos := [row.number for row in rows[1:] if _is_ditto(row.at(place))]:
                warnings.add(
                    f'"{label}" seems to point to the row above in {name_rows(dittos)}, but is printed as '
                    "it stands. Write it out in each row.",
                    dittos,
                    place,
                )
            elif role == "type" and _heads_groups([row.at(place) for row in rows]):
                empty = [row.number for row in rows if not row.at(place)]
                warnings.add(
                    f'"{label}" is empty in {name_rows(empty)}, so those cards have none. '
                    "If they share the one above, write it out in each row.",
                    empty,
                    place,
                )
    return warnings


def struck_out(rows: list[Row], columns: Columns) -> list[str]:
    """A warning of text that markup strikes out, as in "Deal ~~3~~ 2"."""
    places = [place for role in ("text", "flavour", "figures") for place in columns.of(role)]
    found = [row.number for row in rows if any(_STRUCK.search(row.at(place)) for place in places)]
    return [located(f"What is struck out in {name_rows(found)} is not printed.", found)] if found else []


def _is_placeholder(name: str) -> bool:
    return name.startswith("??") or fold(name).rstrip("0123456789# ") in phrases(vocabulary.PLACEHOLDERS)


def _is_ditto(cell: str) -> bool:
    return cell in _DITTO_MARKS or (len(cell) < 20 and fold(cell) in phrases(vocabulary.DITTO))


def _heads_groups(cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell]
    return 1 < len(filled) == len(set(filled)) <= len(cells) * 0.6 and bool(cells[0])


def _says_cut(cell: str, role: str) -> bool:
    """A note may say "cut in v3". On a card "Cut" may be meant, so it takes "CUT" or "Axe (cut)"."""
    if role == "name":
        if cell.startswith("~~") and cell.endswith("~~"):
            return True
        remarks = _CLAUSES.split(cell)[1:] if cell.endswith((")", "]")) else re.findall(r"^\[(.*?)\]", cell)
    elif role == "ignore":
        remarks = _CLAUSES.split(cell)
    elif role == "type":
        remarks = [cell] if cell in ("CUT", "REMOVED") else []
    else:
        remarks = [cell] if cell.isupper() or cell.lower() not in ("cut", "old", "remove") else []
    return any(_WHEN.sub("", fold(remark)) in phrases(vocabulary.CUT) for remark in remarks)
