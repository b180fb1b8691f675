"""Where the designer's own words end, in the few spots where the grammar takes any words at all."""

from collections.abc import Callable, Sequence

from cardwright.rulebook.limits import LONGEST_NAME
from cardwright.rulebook.reading.grammar import grammar
from cardwright.rulebook.reading.words import Vocabulary, Word

_COUNTS = {"a", "another", "any", "up", "("}
_PICKED = {"rival", "player", "partner", "number", "space"}
_NARROWING = {"from", "in", "whose", "who", "that", "which", "where", "called"}
_JOINTS = {"on", "to", "with", "for", "at", "by", "against", "from", "onto", "into"}
_ADJECTIVES = {"empty", "random", "face", "face-up", "face-down", "sideway", "turned", "upright", "unturned"}
_TAKEN = {"card", "player", "rival", "number", "place", "space"}


def _until(words: Sequence[Word], at: int, stops: set[str]) -> int:
    end = at
    while end < len(words) and words[end].kind not in ("mark", "quoted") and words[end].stem not in stops:
        end += 1
    return end


def _name(words: Sequence[Word], at: int, stops: set[str]) -> int:
    end = _until(words, at, stops)
    return end if end - at <= LONGEST_NAME else at


def new_name(words: Sequence[Word], at: int, names: Vocabulary | None = None) -> int:
    return at if words[at].kind == "number" or words[at].stem == "a" else _name(words, at, {"be"})


def meant(words: Sequence[Word], at: int, names: Vocabulary | None = None) -> int:
    end = _name(words, at, {"mean"})
    return end if end < len(words) and words[end].stem == "mean" else at


def _item(words: Sequence[Word], at: int, names: Vocabulary) -> int:
    return _name(words, at, {"or"})


def _nickname(words: Sequence[Word], at: int, names: Vocabulary) -> int:
    """Up to the next word that means something, unless that has a capital."""
    end = at + (words[at].kind == "word")
    while at < end < min(len(words), at + LONGEST_NAME) and words[end].kind == "word":
        is_known = grammar().keywords.starting(words[end].stem) or names.starting(words[end].stem)
        if is_known and not words[end].text[0].isupper():
            break
        end += 1
    return end


def new_action(words: Sequence[Word], at: int, names: Vocabulary) -> int:
    """Up to the first thing that it is given, such as "a card", less any joining word before that."""
    end = _name(words, at, set()) if len(words) - at <= LONGEST_NAME else _until(words, at, set())
    for index in range(at + 1, end - 1):
        if words[index].stem in ("a", "some") and _is_one(words, index + 1, _TAKEN, names):
            end = index
            break
    while end - 1 > at and end < len(words) and words[end].kind == "word" and words[end - 1].stem in _JOINTS:
        end -= 1
    return end if end - at <= LONGEST_NAME else at


def _label(words: Sequence[Word], at: int, names: Vocabulary) -> int:
    """Up to the first thing that the option picks. "Draw a card" says no place, so picks nothing."""
    end = _until(words, at, {"if", "unless"})
    reach = end + (end < len(words) and words[end].stem == "(")
    for index in range(at + 1, reach):
        if words[index].stem == "a" and not _starts_a_noun(words[index + 1 : index + 2], names):
            continue  # "Lay a set of 3 cards"
        if (
            words[index].stem in _COUNTS
            or words[index].kind == "number"
            or _counts_cards(words, index, names)
        ):
            narrowed = any(
                word.stem in _NARROWING for word in words[index + 1 :] if word.start < _limit(words, index)
            )
            after = index + 1 + (index + 2 < len(words) and words[index + 1].stem in ("empty", "random"))
            counted = words[index].stem in ("a", "another") and _is_one(words, after, _PICKED, names)
            if narrowed or counted or words[index].stem == "(" or _is_list(words, index):
                return index
    return end


def _counts_cards(words: Sequence[Word], at: int, names: Vocabulary) -> bool:
    """As in "Play Set size cards"."""
    stems = tuple(word.stem for word in words[at:])
    return any(stems[: len(key) + 1] == (*key, "card") for key in names.starting(stems[0]))


def _starts_a_noun(words: Sequence[Word], names: Vocabulary) -> bool:
    return any(word.stem in _TAKEN | _PICKED | _ADJECTIVES or names.starting(word.stem) for word in words)


def _limit(words: Sequence[Word], at: int) -> int:
    """Where the option's own words end, and its condition or its steps begin."""
    return next(
        (word.start for word in words[at:] if word.stem in (",", ":", ";", "if", "unless")), words[-1].end
    )


def _is_list(words: Sequence[Word], at: int) -> bool:
    """As in "Bid 1 to 7" or "Take 2 of those cards"."""
    return at + 2 < len(words) and (words[at + 1].stem == "of" or words[at + 2].kind == "number")


def _is_one(words: Sequence[Word], at: int, nouns: set[str], names: Vocabulary) -> bool:
    if at >= len(words):
        return False
    stems = tuple(word.stem for word in words[at:])
    return stems[0] in nouns or any(
        "SORT" in terminals and stems[: len(key)] == key
        for key, terminals in names.starting(stems[0]).items()
    )


def _title(words: Sequence[Word], at: int, names: Vocabulary) -> int:
    ends = [
        index
        for index in range(at, len(words) - 1)
        if (words[index].stem, words[index + 1].stem) == (",", "for")
    ]
    return ends[-1] if ends else len(words)


ENDS: dict[str, Callable[[Sequence[Word], int, Vocabulary], int]] = {
    "TITLE": _title,
    "REST": lambda words, at, names: len(words),
    "NEW": new_name,
    "MEANT": meant,
    "ITEM": _item,
    "NICKNAME": _nickname,
    "NEW_ACTION": new_action,
    "LABEL": _label,
}
