"""Art that no cell names: pictures placed in a workbook, and files that are named after cards."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from cardwright.engine.card import Card
from cardwright.remedies import Notice, Remedy
from cardwright.sheets.grid import Cell, Picture, Row, as_stored, letter
from cardwright.sheets.headers import fold, meaning
from cardwright.sheets.tables import Table
from cardwright.sheets.values import is_error, is_picture
from cardwright.wording import listed

MAX_ENTRIES = 5_000  # looked at in one folder


def with_pictures(table: Table, pictures: Sequence[Picture]) -> tuple[Table, list[str]]:
    """The table with each row's picture in a cell, as if its name had been typed there; and warnings."""
    last = max((row.number for row in table.rows), default=0)
    below = [each for each in pictures if each.row > table.header.number]  # above is a logo
    target = _art_column(table, below)
    used: dict[int, Picture] = {}
    if target is not None:
        for each in sorted(below, key=lambda each: abs(each.place - target)):
            has_room = each.place == target or meaning(table.header.at(each.place)).kind == "name"
            if has_room and (each.row <= last or each.place == target):
                used.setdefault(each.row, each)
        table = _filled_in(table, target, used)
    spare = [
        each for each in below if used.get(each.row) != each and each.row <= last and each.place < table.width
    ]
    warnings = []
    if spare:
        where = listed(list(dict.fromkeys(f"{letter(each.place)}{each.row}" for each in spare)))
        warnings.append(f"Pictures at {where} are not printed. Put one for each card in a column headed Art.")
    if not used and any(not each.row for each in pictures):
        warnings.append("Pictures that are anchored to the page are not printed. Anchor each to its cell.")
    return table, warnings


def _art_column(table: Table, pictures: list[Picture]) -> int | None:
    """One that is headed so, or else one that holds only pictures, or has one for most cards."""
    rows = Counter(place for _, place in {(each.row, each.place) for each in pictures})
    headed = [at for at in range(table.width) if meaning(table.header.at(at)).kind == "art"]
    if found := [at for at in headed if rows[at]]:
        return found[0]
    for place, count in rows.most_common():
        is_kept_clear = table.header.at(place) and all(map(is_error, table.values(place)))
        is_wording = meaning(table.header.at(place)).kind in ("text", "flavour", "figure")
        if not is_wording and (is_kept_clear or count > len(table.rows) / 2):
            return place
    return None


def _filled_in(table: Table, target: int, pictures: dict[int, Picture]) -> Table:
    is_free = meaning(table.header.at(target)).kind == "art" or all(map(is_error, table.values(target)))
    place = target if is_free and target <= table.width else table.width
    rows = {row.number: row for row in table.rows}
    for number, picture in pictures.items():
        row = rows.get(number, Row(number, []))
        if not is_picture(row.at(place)):  # a file that is named is likely the better copy
            cells = [row.at(at) for at in range(max(place + 1, len(row.cells)))]
            cells[place] = Cell(picture.name, stored=as_stored(row.at(place)))
            rows[number] = row._replace(cells=cells)
    return table._replace(rows=sorted(rows.values()))


def give_namesakes(cards: Sequence[Card], folder: Path) -> list[str]:
    """Gives Old Owl the picture `old_owl.png`, from the list's folder or one such as `art/`; and warnings."""
    files = defaultdict(list)
    for file in _pictures_beside(folder) if cards else ():
        files[fold(file.stem).replace(" ", "")].append(file.relative_to(folder).as_posix())
    given, doubtful = [], []
    for card in cards:
        found = files.get(fold(card.name).replace(" ", "") or "/", [])
        if len(found) == 1:
            card.art = found[0]
            given.append(found[0])
        elif found:
            doubtful.append(card.name)
    warnings: list[str] = []
    if given:
        warnings.append(
            Notice(
                f"No column names the art, so pictures named after cards were used: {listed(given)}.",
                Remedy("To do without", "column", "art", "none"),
            )
        )
    if doubtful:
        warnings.append(
            f"Several pictures are named after {listed(doubtful)}. Name one in a column headed Art."
        )
    return warnings


def _pictures_beside(folder: Path) -> list[Path]:
    def entries(place: Path) -> list[Path]:
        with suppress(OSError):
            return sorted(islice(place.iterdir(), MAX_ENTRIES))
        return []

    here = entries(folder)
    for_art = [each for each in here if each.is_dir() and meaning(each.name.removesuffix("s")).kind == "art"]
    every = [*here, *(file for each in for_art for file in entries(each))]
    return [file for file in every if is_picture(file.name) and not file.name.startswith(".")]
