"""What a cell holds: nothing, a count, a number, a picture, or something a spreadsheet has spoiled."""

import re
from collections.abc import Callable, Sequence

from cardwright.sheets import vocabulary

UNSAVED = "#UNSAVED!"  # how workbook_worker marks a formula with no saved result

_NOTHING = {"", "-", "–", "—", "--", "---", "n/a", "N/A", "NULL"}
_UNIT = "|".join(unit.strip() for unit in vocabulary.UNITS.split(","))
# The second x is Cyrillic.
_COUNT = re.compile(
    rf"(?i)['+]?[x\u0445×*]? ?(\d{{1,15}})(?:[.,](?:0{{0,2}}|0{{4,}}))?\s?(?:[x\u0445×]|(?:{_UNIT})\.?)?"
)
_WORD = re.compile(r"[^\W\d]{3}")
_EXPONENT = re.compile(r"\d(\.\d+)?[eE]\+0\d")
_NUMBER = re.compile(r"[-+−]?\d+([.,]\d+)?%?")
_PICTURE = re.compile(r"(?i)\.(png|jpe?g|svg|webp|gif|bmp|tiff?)(\"?$|[\"'][^<>]*>$|(?<=\w)\)$)")
_ERROR = re.compile(r"#(N/A|NAME\?|DIV/0!|[A-ZÄÜ¡]{3,9}!|¿NOMBRE\?|NOM\?|NV|#{3,})|Err:\d{3}")
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_DATE = re.compile(
    rf"(?i)\d{{4}}-\d\d-\d\d( [\d:]+)?|\d\d?[/.]\d\d?[/.](19|20)\d\d|\d\d?(-|\. ){_MONTH}|{_MONTH}-\d\d"
)


def value(cell: str) -> str:
    """The cell, or "" if it is a way of writing that there is nothing."""
    return "" if cell in _NOTHING else cell


def count_in(cell: str) -> int | None:
    """The whole number in "3", "3.0", "x3" or "3 copies". None for "1.000", which has two readings."""
    found = _COUNT.fullmatch(cell)
    if not found and _EXPONENT.fullmatch(cell) and float(cell).is_integer():
        return int(float(cell))
    return int(found[1]) if found else None


def is_count(cell: str) -> bool:
    return count_in(cell) is not None


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def is_picture(cell: str) -> bool:
    return bool(_PICTURE.search(cell))


def is_prose(cell: str) -> bool:
    sentence_ends = cell.endswith((".", "!", "?")) and " " in cell
    return (sentence_ends or cell.count(" ") > 4 or "。" in cell) and not is_picture(cell)


def is_sentence(cell: str) -> bool:
    """Prose, or as little as "Dig." or "Draw 2 cards"."""
    said = cell.split()
    is_phrased = cell.endswith((".", "!")) or (len(said) > 2 and said[-1].islower() and "," not in cell)
    return is_prose(cell) or bool(is_phrased and _WORD.search(cell) and not is_picture(cell))


def is_error(cell: str) -> bool:
    return bool(_ERROR.fullmatch(cell))


def spoilage(cell: str) -> str:
    """What a spreadsheet program did to this cell and how to undo it, or "" if it is sound."""
    if cell == UNSAVED:
        return "a formula with no saved result. Open the file in a spreadsheet program and save it"
    if is_error(cell):
        return "a formula's error. Mend the formula, or type ' before text that starts with + or -"
    if _DATE.fullmatch(cell):
        return "a date. If you typed something like 1/2, format the column as text and type it again"
    return ""


def mostly(test: Callable[[str], object], cells: Sequence[str], share: float = 0.5) -> bool:
    return sum(bool(test(cell)) for cell in cells) > share * len(cells)
