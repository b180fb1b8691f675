"""Which way a card's words run, and a guess at their language for hyphenating one that is too wide."""

import re
from collections import Counter

_SAMPLE = 5_000  # characters
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_SCRIPTS = {"uk": "[ієїґ]", "ru": "[ыэъ]|[а-я]{4}", "el": "[α-ω]{4}"}
_COMMON = {
    "en": "the you your of and each this card draw",
    "de": "der die das und eine einen ein du nimm ziehe karte karten nicht oder",
    "nl": "het een je kaart kaarten niet trek van",
    "fr": "le les une vous votre et carte cartes piochez du",
    "es": "el los una tu roba cartas y del",
    "it": "il gli tuo pesca di che della",
    "pt": "uma você seu compre não os",
    "sv": "och ett dra kort på din",
    "fi": "ja kortti korttia nosta tai",
    "pl": "kartę karty dobierz się na lub",
}


def is_rtl(text: str) -> bool:
    """Whether at least a third of the letters are of a script such as Hebrew or Arabic."""
    found = len(_RIGHT_TO_LEFT.findall(text))
    return found > 0 and 3 * found >= sum(map(str.isalpha, text))


def language_of(text: str, otherwise: str = "en") -> str:
    sample = text[:_SAMPLE].lower()
    words = Counter(sample.split())
    votes = {language: sum(words[word] for word in common.split()) for language, common in _COMMON.items()}
    if not sample.isascii():
        votes |= {language: len(re.findall(letters, sample)) for language, letters in _SCRIPTS.items()}
        votes["uk"] *= 10  # it has most of Russian's letters too
    return max(votes, key=votes.__getitem__) if any(votes.values()) else otherwise
