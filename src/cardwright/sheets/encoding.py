"""Turning a text file's bytes into text."""

import re

from cardwright.errors import InputError
from cardwright.remedies import Notice, Remedy
from cardwright.sheets.grid import brief
from cardwright.wording import listed

_UNICODE = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
# What spreadsheet programs have saved in. With fewer to choose from, a short list is guessed better.
_CODE_PAGES = [
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp850", "cp866"),
    *("mac-roman", "iso8859-2", "koi8-r", "cp932", "cp949", "gb18030", "big5"),
]
_ODD_WORD = re.compile(r"[A-Za-z]{0,20}[^\x00-\x7f][^\x00-@\[-`{-\x7f]*")
_GARBLED = re.compile("\ufffd|â€|Ã[\xa0-\xbf]")


def decode(data: bytes, encoding: str = "") -> tuple[str, list[str]]:
    """A file's text, and warnings where its letters are in doubt."""
    chosen, warnings = encoding or guess_encoding(data), list[str]()
    try:
        text = data.decode(chosen)
    except UnicodeError:
        raise InputError(f'It is not {chosen} text, or is cut short. Save it as "CSV UTF-8".') from None
    except (LookupError, ValueError):
        raise InputError(f'There is no encoding "{chosen}". Try utf-8, cp1252 or shift_jis.') from None
    if not encoding and (read := doubt("The file", text, chosen)):
        warnings.append(
            Notice(
                read, ' "CSV UTF-8" is the surest way to save it.', Remedy("If that looks wrong", "encoding")
            )
        )
    if garbled := _GARBLED.search(text):
        near = brief(text[max(0, garbled.start() - 10) : garbled.end() + 10])
        warnings.append(f'Some letters were already garbled when the file was saved, as in "{near}".')
    return text.lstrip("\ufeff"), warnings


def doubt(file: str, text: str, guessed: str) -> str:
    """What to say of a guess at a file's encoding, unless it is a safe one."""
    if guessed in _UNICODE:
        return ""
    words = [f'"{brief(word, 20)}"' for word in dict.fromkeys(_ODD_WORD.findall(text[:50_000]))][:3]
    gives = f", which gives {listed(words)}" if words else ""
    return f"{file} is not UTF-8, so it was read as {guessed}{gives}."


def guess_encoding(data: bytes) -> str:
    import chardet

    among = _UNICODE + _CODE_PAGES
    ranked = chardet.detect_all(
        data, ignore_threshold=True, max_bytes=len(data) + 1, compat_names=False, include_encodings=among
    )
    tied = [each["encoding"] for each in ranked if each["confidence"] >= 0.999 * ranked[0]["confidence"]]
    # A tie goes to the commonest. Text with many control characters is given no encoding.
    return "cp1252" if "cp1252" in tied else tied[0] or "utf-8"
