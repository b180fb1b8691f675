"""Turning a text file's bytes into text.

A card list holds too few accented letters for the usual statistical detectors. So each old code page
is tried, and judged by whether the words that come out could be written in one of its languages.
"""

from __future__ import annotations

import codecs
import re
from collections.abc import Callable
from contextlib import suppress

from cardwright.errors import InputError
from cardwright.sheets.grid import brief, listing
from cardwright.sheets.headers import meaning

_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]
_PUNCTUATION = "’‘“”„«»–—…•·°×½¼¾€£©®™¡¿ºª№\xa0"
_WESTERN = ["éèêàçùâîôûëïœ", "äöüßé", "áéíóúñü", "ãõáéíóúâêôàç", "àèéìòù", "åäöé", "æøåé", "áéíóúýþæðö"]
_CENTRAL = ["ąćęłńóśźż", "áčďéěíňóřšťúůýž", "áäčďéíľňóôšťúýž", "áéíóöőúüű", "ăâîşţ", "čćđšž"]
_RUSSIAN = ["оеаинтсрвлкмдпуяыьгзб чйхжшюцщэфъёіїєґ"]
# The letters beyond ASCII of each language; any after a space are its rare ones. Ties go to the first.
_ALPHABETS = {
    "cp1252": _WESTERN,
    "cp1250": _CENTRAL,
    "mac_roman": _WESTERN,
    "cp1251": _RUSSIAN,
    "cp1254": ["çğıİöşüâ"],
    "cp1257": ["ąčęėįšųūž", "āčēģīķļņšūž"],
    "iso8859_2": _CENTRAL,
    "cp850": _WESTERN,
    "cp1253": ["αοιετσνηυρπκμλςάέίόή ωδγχθφβξζψύώϊϋ"],
    "koi8_r": _RUSSIAN,
    "cp866": _RUSSIAN,
    "cp1255": ["יוהלארתבמשנעםדקחפכ סןגטצזךףץ"],
    "cp1256": ["اليمونرتبةعدسفهكقأحج شطصىخإضزثذغئءظآؤ"],
}
# These put their punctuation and everyday characters in known ranges of two-byte codes.
_EVERYDAY = {
    "cp932": [(0x8140, 0x8396), (0x889F, 0x9872)],
    "cp949": [(0xA1A1, 0xA3FE), (0xB0A1, 0xC8FE)],
    "gbk": [(0xA1A1, 0xA3FE), (0xB0A1, 0xD7F9)],
    "cp950": [(0xA140, 0xA2CE), (0xA440, 0xC67E)],
}
_WORD = re.compile(r"[^\x00-@\[-`{-\x7f]+")  # letters, and anything beyond ASCII
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_GARBLED = re.compile("\ufffd|â€|Ã[\xa0-\xbf]")


def decode(data: bytes, encoding: str = "") -> tuple[str, list[str]]:
    """A file's text, and warnings where its letters are in doubt."""
    encoding = encoding or _wide_encoding(data)
    try:
        text, warnings = (data.decode(encoding), []) if encoding else _decode_unmarked(data)
    except LookupError:
        raise InputError(f'There is no encoding "{encoding}". Try utf-8, cp1252 or shift_jis.') from None
    except UnicodeError:
        raise InputError(f'It is not {encoding} text, or is cut short. Save it as "CSV UTF-8".') from None
    if garbled := _GARBLED.search(text):
        near = brief(text[max(0, garbled.start() - 10) : garbled.end() + 10])
        warnings.append(f'Some letters were already garbled when the file was saved, as in "{near}".')
    return text.lstrip("\ufeff"), warnings


def _wide_encoding(data: bytes) -> str:
    """UTF-16 or UTF-32, known by its mark or by the zero bytes beside separators and line ends."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    start = data[:4096].rstrip(b"\0")
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > max(len(start) / 50, 3 * min(even, odd)):
        return "utf-16-be" if even > odd else "utf-16-le"
    return ""


def _decode_unmarked(data: bytes) -> tuple[str, list[str]]:
    text = data.decode("utf-8", "surrogateescape")
    if not _STRAY_BYTE.search(text):
        return text, []
    lines = data.splitlines(keepends=True)
    old = [line for line in lines if not _is_utf8(line)]
    if len(_STRAY_BYTE.findall(text)) > 3 * len(re.findall("[\x80-\ud7ff]", text)):
        old = [line for line in lines if not line.isascii()]  # the rest were UTF-8 only by chance
    encoding = _likeliest(b"".join(line for line in old[:60] if len(line) < 5000))
    in_old = set(old)
    text = "".join(line.decode(encoding if line in in_old else "utf-8", "replace") for line in lines)
    words = [f'"{brief(word, 20)}"' for word in dict.fromkeys(_odd_words(text[:50_000]))][:3]
    return text, [
        f"The file is not UTF-8, so it was read as {encoding}, which gives {listing(words)}. "
        'If that looks wrong, save it as "CSV UTF-8" or pass --encoding.'
    ]


def _is_utf8(line: bytes) -> bool:
    return not _STRAY_BYTE.search(line.decode("utf-8", "surrogateescape"))


def _odd_words(text: str) -> list[str]:
    return [word for word in _WORD.findall(text) if not word.isascii()]


def _likeliest(sample: bytes) -> str:
    scores = {"cp1252": -9.0}
    for encoding in [*_ALPHABETS, *_EVERYDAY]:
        with suppress(UnicodeDecodeError):
            words = _odd_words(sample.decode(encoding))
            if encoding in _EVERYDAY:
                fit = _fit(words, _judge_codes(encoding))
            else:
                fit = max(_fit(words, _judge_letters(alphabet)) for alphabet in _ALPHABETS[encoding])
            scores[encoding] = fit + 0.2 * any(meaning(word).exact for word in words[:8] if word.isalpha())
    if b"\r" in sample and b"\n" not in sample:  # the line ends of old Macs
        scores["mac_roman"] = scores.get("mac_roman", 0) + 0.1
    return max(scores, key=lambda encoding: round(scores[encoding], 2))


def _fit(words: list[str], judge: Callable[[str, int], float]) -> float:
    """How well the characters beyond ASCII suit their places, from -1 to 1."""
    marks = [judge(word, at) for word in words for at, char in enumerate(word) if not char.isascii()]
    return sum(marks) / max(1, len(marks))


def _judge_letters(alphabet: str) -> Callable[[str, int], float]:
    usual, _, rare = alphabet.partition(" ")
    latin = ord(usual[0]) < 0x250

    def judge(word: str, at: int) -> float:
        char, before, after = word[at], word[at - 1 : at], word[at + 1 : at + 2]
        if char in _PUNCTUATION:
            touches_a_letter = before.isalpha() and after.isalpha()
            return 0 if touches_a_letter and char not in "’–—…\xa0" else 1
        if char not in usual + rare and char.lower() not in usual + rare:
            return -1
        if char.isupper() and before.isalpha() and (before.islower() or after.islower()):
            return -1
        plain_letters = any(each.isascii() for each in word)
        if not latin:
            is_odd = char.lower() in rare or len(word) == 1 or (char.isupper() and before.isalpha())
            return -1 if plain_letters else 0.6 if is_odd else 1.05
        if not plain_letters:
            return 0.5 if len(word) == 1 else 0  # French has "à", but no word is all accents
        return 0.3 if char.islower() and after.isupper() else 1

    return judge


def _judge_codes(encoding: str) -> Callable[[str, int], float]:
    def judge(word: str, at: int) -> float:
        code = int.from_bytes(word[at].encode(encoding, "replace"))
        if not any(low <= code <= high for low, high in _EVERYDAY[encoding]):
            return -1
        return 0.3 if re.search("[a-z]", word[max(0, at - 1) : at + 2]) else 1

    return judge
