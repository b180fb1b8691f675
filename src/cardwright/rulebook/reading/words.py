"""A line as words, and the designer's names among them. Case, "the" and plurals make no difference."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple, TypeAlias

Key: TypeAlias = tuple[str, ...]

_OWNING = r"['’‘`ʼ´]"
_WORD = re.compile(
    rf"""(?P<quoted>["“„«][^"“”«»]*["”“»])
      | (?P<number>(?<![\w])[-+−–]?[0-9]{{1,18}}(?![\w]))
      | (?P<owning>(?<=[\w)]){_OWNING}[sS]\b | (?<=[sS]){_OWNING}(?!\w))
      | (?P<mark>[,;:.()"“”„«»，；：。（）])
      | (?P<word>(?:(?!{_OWNING}[sS]\b|(?<=[sS]){_OWNING}(?!\w))[^\s,;:.()"“”„«»，；：。（）])+)""",
    re.VERBOSE,
)
_IRREGULAR = {
    "are": "is",
    "has": "have",
    "does": "do",
    "goes": "go",
    "an": "a",
    "dice": "die",
    "dies": "die",
    "lives": "life",
    "men": "man",
    "wolves": "wolf",
    "elves": "elf",
    "thieves": "thief",
    "knives": "knife",
    "doesn't": "don't",
    "aren't": "isn't",
    ".": ";",
    "。": ";",
    "this": "this",
    "its": "its",
    "yes": "yes",
}
_COUNTING = "zero one two three four five six seven eight nine ten eleven twelve thirteen"
_NUMBERS = {word: str(number) for number, word in enumerate(_COUNTING.split())}
_IRREGULAR |= _NUMBERS
_JOINING = "and or but then if unless when to into onto on in from of for with by at as than under per plus"
JOINING_WORDS = frozenset(_JOINING.split())


class Word(NamedTuple):
    kind: str  # word, number, quoted, owning or mark
    stem: str
    text: str
    start: int
    end: int


@lru_cache(maxsize=50_000)
def stem(text: str) -> str:
    word = unicodedata.normalize("NFKC", text).casefold().replace("’", "'")
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if len(word) > 4 and word.endswith(("sses", "xes", "ches", "shes", "oes", "nuses", "tuses")):
        word = word[:-2]
    elif len(word) > 2 and word.endswith("s") and not word.endswith(("ss", "us", "is")):
        word = word[:-1]
    if len(word) > 3 and word.endswith("ie"):
        return word[:-2] + "y"
    return word[:-1] if word.endswith(("xe", "oe", "che")) else word


@lru_cache(maxsize=20_000)
def words_of(text: str) -> list[Word]:
    """Shared between callers, so not to be changed."""
    found = [
        Word(
            "number" if each[0] in _NUMBERS else kind,
            _stem_of(kind, each[0]),
            each[0],
            each.start(),
            each.end(),
        )
        for each in _WORD.finditer(text)
        if (kind := each.lastgroup or "")
    ]
    return [word for word in found if word.stem != "the"]


def _stem_of(kind: str, text: str) -> str:
    if kind == "number":
        return str(int(text.replace("−", "-").replace("–", "-")))
    return "'s" if kind == "owning" else text if kind == "quoted" else stem(text)


@lru_cache(maxsize=50_000)
def key_of(text: str) -> Key:
    words = words_of(text.translate(dict.fromkeys(map(ord, '"“”„«»'), " ")))
    while words and words[-1].stem == ";":
        words = words[:-1]
    return tuple(word.stem for word in words)


@lru_cache(maxsize=50_000)
def spelling(text: str) -> str:
    """What tells Trick from Tricks, where a designer has both."""
    return " ".join(word.text.casefold() for word in words_of(text))


def in_number_of(typed: str, name: str) -> str:
    """The name with an "s", if it takes the place of a plural and is still the same name."""
    is_plural = typed.endswith("s") and key_of(typed) == key_of(typed[:-1])
    return f"{name}s" if is_plural and name[-1] not in "sxyh" and key_of(f"{name}s") == key_of(name) else name


class Vocabulary:
    """Phrases by their first word, each with the grammar's terminals that it may be."""

    def __init__(self) -> None:
        self._by_first: dict[str, dict[Key, list[str]]] = {}
        self.spelled: dict[str, dict[Key, str]] = {}  # by terminal

    def add(self, terminal: str, text: str, key: Key | None = None) -> None:
        if key := key_of(text) if key is None else key:
            terminals = self._by_first.setdefault(key[0], {}).setdefault(key, [])
            terminals += [terminal] * (terminal not in terminals)
            self.spelled.setdefault(terminal, {}).setdefault(key, text)

    def starting(self, first: str) -> dict[Key, list[str]]:
        return self._by_first.get(first, {})
