"""A folder's rules.txt, read however it was saved."""

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from cardwright.engine.game import Game
from cardwright.errors import InputError
from cardwright.rulebook.limits import LARGEST_FILE
from cardwright.rulebook.problems import RULEBOOK
from cardwright.support.files import reason
from cardwright.support.names import title_for

FREE_SEATS = 8  # for a folder with no rulebook to say
_LONGEST_TITLE = 80
_AS_PLAIN_TEXT = "Save it as plain text, with the name rules.txt."
_NOT_TEXT = {
    rb"PK\x03\x04|\xd0\xcf\x11\xe0": f"a word processor's file, such as Word makes. {_AS_PLAIN_TEXT}",
    rb"(\xef\xbb\xbf)?\s*\{\\rtf": f"rich text (RTF). {_AS_PLAIN_TEXT} In TextEdit: Format, Make Plain Text.",
    rb"%PDF-": f"a PDF. {_AS_PLAIN_TEXT}",
    rb"(?i)\s*<(!doctype|html|\?xml)": f"a web page. {_AS_PLAIN_TEXT}",
}
_MISNAMED = re.compile(r"(?i)rules\.txt(\.(txt|rtf|docx?|odt|pages))?")
_WORD_PROCESSED = re.compile(r"(?i)rules(\.txt)?\.(rtf|docx?|odt|pages)")
_NOT_IN_A_TITLE = re.compile(r'[,;:.()"“”„«»#\x00-\x1f\ud800-\udfff]')
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")


class Rulebook(NamedTuple):
    text: str
    warnings: list[str]


def rules_from(text: str) -> type[Game]:
    from cardwright.rulebook.game import game_from

    if len(text) > LARGEST_FILE:
        raise InputError(f"The rulebook is over the limit of {LARGEST_FILE // 1000} KB.")
    return game_from(text)


def heading_for(name: str) -> str:
    """The rulebook of a folder that has only cards. Records, packs and tables then hold it like any other."""
    from cardwright.rulebook.reading.front import front_of

    words = " ".join(_NOT_IN_A_TITLE.sub(" ", title_for(name)).split())[:_LONGEST_TITLE].strip()
    for title in (words, "My Game"):
        text = f"{title}, for 1 to {FREE_SEATS} players, usually 2\n"
        if not front_of(text).report.problems:
            break
    return text


def read_rulebook(file: Path) -> Rulebook:
    try:
        with file.open("rb") as opened:
            data = opened.read(LARGEST_FILE + 1)
    except OSError as error:
        raise InputError(f"Cannot read {file}: {reason(error)}.") from None
    for start, what in _NOT_TEXT.items():
        if re.match(start, data):
            raise InputError(f"{file} is {what}")
    if len(data) > LARGEST_FILE:
        raise InputError(f"{file} is over the limit of {LARGEST_FILE // 1000} KB.")
    text, warnings = _decoded(data)
    if text is None or len(_CONTROL.findall(text)) > len(text) // 20:
        raise InputError(f"{file} is not plain text, or is cut short. Save it again as UTF-8.")
    text = re.sub(r"\r\n?", "\n", text.lstrip("\ufeff").rstrip("\x1a"))
    if not text.strip():
        raise InputError(f'{file} is empty. It starts with a line such as "My Game, for 2 to 4 players".')
    return Rulebook(text, warnings)


def _decoded(data: bytes) -> tuple[str | None, list[str]]:
    from cardwright.sheets.encoding import doubt, guess_encoding

    guessed = guess_encoding(data)
    try:
        text = data.decode(guessed)
    except UnicodeError:
        return None, []
    read = doubt(RULEBOOK, text, guessed)
    return text, [f"{read} If that looks wrong, save it as UTF-8."] if read else []


def misnamed(folder: Path) -> str:
    """The name of a file that was surely meant to be rules.txt."""
    return _first(folder, _MISNAMED)


def unread_in(folder: Path) -> list[str]:
    """A warning, if a game with no rules has some in a word processor's file."""
    name = _first(folder, _WORD_PROCESSED)
    return [f"{name} is not read, as it is a word processor's file. {_AS_PLAIN_TEXT}"] if name else []


def no_rules_in(folder: Path) -> InputError:
    lacks = f"{folder} is not a game's folder: it has no {RULEBOOK} or rules.py."
    if name := _first(folder, _WORD_PROCESSED):
        return InputError(f"{lacks} It has {name}, which is a word processor's file. {_AS_PLAIN_TEXT}")
    if name := misnamed(folder):
        hidden = " Your computer may hide the last .txt." * (name.count(".") > 1)
        return InputError(f"{lacks} It has {name}: rename that {RULEBOOK}.{hidden}")
    return InputError(lacks)


def _first(folder: Path, pattern: re.Pattern[str]) -> str:
    with suppress(OSError):
        return min((path.name for path in folder.iterdir() if pattern.fullmatch(path.name)), default="")
    return ""
