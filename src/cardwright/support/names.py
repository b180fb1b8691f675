"""File names made from users' words, safe on every system."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import count

LONGEST_SLUG = 60
_LONGEST_ASCII_SLUG = 40
_LONGEST_FILE_SLUG = 90  # bytes, so that a name has room for two
_LONGEST_NAME = 200  # bytes
_SPELLING = ("Lu", "Ll", "Lt", "Lo", "Nd")  # Unicode's letters and digits
_SMALL_WORDS = {"a", "an", "and", "at", "for", "in", "of", "on", "or", "the", "to"}
_AWKWARD = re.compile(r'[\x00-\x1f<>:"|?*\ud800-\udfff]')
_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d) *(\.|$)")  # to Windows


def slug(words: str) -> str:
    """A name that is easy to type, in any script: "Run! Fire!" gives "run-fire"."""
    letters = re.sub("['’\ufe0f]", "", unicodedata.normalize("NFC", words).lower())
    spaced = "".join(letter if unicodedata.category(letter)[0] in "LMN" else " " for letter in letters)
    name = "-".join(spaced.split())[:LONGEST_SLUG].rstrip("-")
    return f"{name}-game" if _DEVICE.match(name) else name


def title_for(name: str) -> str:
    """The name "king-of-the-hill" gives "King of the Hill". Capitals that were typed stay."""
    words = re.split(r"[-_\s]+", name.strip("-_ "))
    small = [place > 0 and word in _SMALL_WORDS for place, word in enumerate(words)]
    return " ".join(w if keep else w[:1].upper() + w[1:] for w, keep in zip(words, small, strict=True))


def ascii_slug(words: str, otherwise: str) -> str:
    """One that a web address or a header can hold as it is."""
    letters = unicodedata.normalize("NFKD", words).encode("ascii", "ignore").decode()
    return slug(letters)[:_LONGEST_ASCII_SLUG].rstrip("-") or otherwise


def file_slug(words: str, otherwise: str) -> str:
    """Plain letters where they lose only accents, as in "cafe"; otherwise the words' own script."""
    letters = unicodedata.normalize("NFKD", words)
    if all(letter.isascii() or unicodedata.category(letter) not in _SPELLING for letter in letters):
        return ascii_slug(words, otherwise)
    return slug(words).encode()[:_LONGEST_FILE_SLUG].decode(errors="ignore").rstrip("-") or otherwise


def safe_name(given: str, otherwise: str) -> str:
    """As like the last part of the given path as every system allows."""
    name = _AWKWARD.sub("_", re.split(r"[/\\]", given)[-1])
    name = name.encode()[-_LONGEST_NAME:].decode(errors="ignore").strip(". ") or otherwise
    return f"_{name}" if _DEVICE.match(name) else name


def numbered(name: str) -> Iterator[str]:
    """Names to try until one is free: "bat", "bat-2", "bat-3" and so on."""
    yield name
    yield from (f"{name}-{copy}" for copy in count(2))


def is_awkward(name: str) -> bool:
    """Whether some system refuses one of its characters."""
    return bool(_AWKWARD.search(name))


def leads_elsewhere(name: str) -> bool:
    """Whether Windows reads it as a drive, a device, a hidden stream or another folder."""
    return bool(_DEVICE.match(name) or re.search(r"[\x00-\x1f:]|^[. ]+$", name))
