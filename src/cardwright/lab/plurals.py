"""The noun after a number in a Does cell. A rulebook reads both of its forms alike, but people do not."""

import re

from cardwright.rulebook.reading.words import stem

_WORD = re.compile(r"[^\W\d_]+")
_NOT_A_NOUN = r"(?!(?i:to|from|of|per|for|in|into|on|onto|at|and|or|by|plus|minus|if|unless|then|with)\b)"
_NOUN = re.compile(rf" +{_NOT_A_NOUN}({_WORD.pattern})(?: +{_NOT_A_NOUN}({_WORD.pattern}))?")


def agreeing(rest: str, number: int, rulebook: str) -> str:
    """What follows a number, with its noun singular or plural to match: the last, in "Ocean cards"."""
    found = _NOUN.match(rest)
    if found is None:
        return rest
    noun = 2 if found[2] else 1
    return (
        rest[: found.start(noun)] + _form(found[noun], abs(number) != 1, rulebook) + rest[found.end(noun) :]
    )


def _form(word: str, plural: bool, rulebook: str) -> str:
    """As the designer spells it. No plural is made up, since Air and Gold have none."""
    if _is_plural(word) == plural:
        return word
    for other in (found[0] for found in _WORD.finditer(rulebook)):
        if stem(other) == stem(word) and _is_plural(other) == plural:
            return word[0] + other[1:]
    return word[:-1] if not plural and stem(word) == word[:-1].casefold() else word


def _is_plural(word: str) -> bool:
    folded = word.casefold()
    return stem(word) != folded and (folded.endswith("s") or folded in ("dice", "men"))
