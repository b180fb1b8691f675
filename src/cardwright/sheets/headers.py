"""What a header says about its column, before any cell is looked at."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import NamedTuple

from cardwright.sheets import vocabulary

_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Za-z])(?=\d)")
_WORD = re.compile(r"[^\W_]+|#")
_ASIDE = re.compile(r"(?<=.)[(\[].*")
_HOW_MANY = re.compile("^(how many|wie viele)( to make| are there)?")
_PLAIN = str.maketrans({"ł": "l", "ı": "i", "ø": "o", "°": "o"})

# A header may end by stating its role, as in "Spare [as count]". To cards and rules it is still "Spare".
STATED = {
    **{role: f"[as {role}]" for role in ("name", "count", "type", "text", "flavour", "art", "back")},
    "figures": "[as figure]",
    "ignore": "[not printed]",
}
_KINDS = {"figures": "figure", "ignore": "note"}


class Meaning(NamedTuple):
    kind: str = ""  # a key of vocabulary.HEADERS
    rank: int = 0  # lower is better
    exact: bool = False  # the header is a known phrase, rather than holding a known word


def fold(text: str) -> str:
    """Text without its case, accents and punctuation, for comparing."""
    if not text.isascii():
        apart = unicodedata.normalize("NFKD", text).casefold().translate(_PLAIN)
        text = "".join(char for char in apart if not unicodedata.combining(char))
    return " ".join(_WORD.findall(text.lower()))


@cache
def phrases(listed: str) -> dict[str, int]:
    """The place of each phrase in one of the lists in `vocabulary`."""
    return {fold(phrase): place for place, phrase in reversed(list(enumerate(listed.split(","))))}


def stated_role(header: str) -> tuple[str, str]:
    """The header without the role that it states, and that role or ""."""
    for role, ending in STATED.items() if header.endswith("]") else ():
        if header.lower().endswith(ending) and (bare := header[: -len(ending)].rstrip()):
            return bare, role
    return header, ""


def words_of(header: str) -> list[str]:
    """The words of "buyCost" or "back_text"."""
    return fold(_HUMP.sub(" ", header)).split()


@cache
def _languages() -> dict[str, str]:
    return {name: names.split()[0] for names in phrases(vocabulary.LANGUAGES) for name in names.split()}


def language_of(header: str) -> tuple[str, str]:
    """For "Text (French)", "fr" and "text". The language is "" if the header names none."""
    said = words_of(header)
    for end in (-1, 0) if len(said) > 1 else ():
        if said[end] in _languages():
            return _languages()[said.pop(end)], " ".join(said)
    return "", " ".join(said)


def side_of(header: str) -> str:
    """ "back" for "Back text" or "Cost (side B)"; "back name" for what may only name a deck; or ""."""
    kind = meaning(rest).kind if (rest := _without(vocabulary.BACKS, header)) else ""
    if kind == "name":
        return "back name"
    is_look = rest in ("colour", "color", "type", "kind", "deck", "set")  # of a plain back
    return "back" if kind in ("text", "flavour", "figure", "type") and not is_look else ""


def _without(sides: str, header: str) -> str:
    """The rest of a header that starts or ends with one of these phrases, or ""."""
    said = " ".join(words_of(header))
    rests = (said.removeprefix(f"{side} ").removesuffix(f" {side}") for side in phrases(sides))
    return min((rest for rest in rests if rest != said), key=len, default="")


@cache
def _vocabulary() -> dict[str, Meaning]:
    return {
        phrase: Meaning(kind, rank, exact=True)
        for kind, listed in reversed(vocabulary.HEADERS.items())
        for phrase, rank in phrases(listed).items()
    }


@lru_cache(maxsize=2048)
def meaning(header: str) -> Meaning:
    if role := stated_role(header)[1]:
        return Meaning(_KINDS.get(role, role), exact=True)
    if len(header) > 80:
        return Meaning()
    known = _vocabulary()
    if found := known.get(fold(header)):
        return found
    if (rest := _without(vocabulary.FRONTS, header)) in known and known[rest].kind in (
        "name",
        "text",
        "type",
    ):
        return known[rest]
    language, rest = language_of(header)
    if language and rest in known and known[rest].kind in ("name", "text", "flavour", "type"):
        return known[rest]._replace(rank=known[rest].rank + 100)
    spaced = fold(_HUMP.sub(" ", _ASIDE.sub("", header)))
    said = _HOW_MANY.sub("qty", spaced).split()
    if _is_number_of_cards(said):
        return Meaning("count", 0, exact=True)
    core = [word for word in said if word not in phrases(vocabulary.FILLERS)]
    if found := known.get(" ".join(core)) or known.get(" ".join(said)):
        if found.kind == "number" and core != said and core[0] not in ("amount", "frequency", "total"):
            return Meaning("id", 0, exact=True)  # "Card no."
        return found._replace(rank=found.rank + 100 * bool(_ASIDE.search(header)))
    if len(core) == 1:
        return _by_its_parts(core[0])
    return _by_its_words(core) if 1 < len(core) <= 6 else Meaning()


def _is_number_of_cards(said: list[str]) -> bool:
    """As in "# in deck", "Nombre de cartes", "Total copies" or "Per deck"."""
    known = _vocabulary()
    rest = [word for word in said if word not in phrases(vocabulary.LINKS)]
    if rest != said and rest in (["deck"], ["box"], ["mazo"], ["talii"]):
        return True
    counting = [w for w in said if w == "nombre" or known.get(w, Meaning()).kind in ("count", "number")]
    if not counting or len(said) < 2:
        return False
    others = [word for word in said if word not in counting]
    allowed = phrases(vocabulary.OF_CARDS) | phrases(vocabulary.LINKS) | phrases(vocabulary.FILLERS)
    if any(word not in allowed for word in others):
        return False
    if any(known[word].kind == "count" for word in counting):
        return True
    return said[0] in counting and any(word in phrases(vocabulary.OF_CARDS) for word in said[1:])


def _by_its_parts(word: str) -> Meaning:
    """The meaning of a header with no spaces, such as "Kartentext" or "效果描述"."""
    known = _vocabulary()
    for prefix in phrases(vocabulary.PREFIXES):
        if word.startswith(prefix) and (found := known.get(word.removeprefix(prefix))):
            return Meaning("id", 0, exact=True) if found.kind == "number" else found
    is_ideographic = word[-1] >= "\u3000"
    return Meaning(known[word[-2:]].kind, 200) if is_ideographic and word[-2:] in known else Meaning()


def _by_its_words(core: list[str]) -> Meaning:
    """The meaning of a header such as "Flavour text", "Top effect" or "Art notes"."""
    core = [word for word in core if not word.isdigit() and word not in _languages()] or core
    kinds = [_vocabulary().get(word, Meaning()).kind for word in core]
    plain = [kind for word, kind in zip(core, kinds, strict=True) if word not in phrases(vocabulary.FILES)]
    if "flavour" in kinds and set(kinds) <= {"flavour", "text"}:
        return Meaning("flavour", 50, exact=True)
    if set(kinds) == {"text"}:
        return Meaning("text", 50, exact=len(core) > 1)
    if plain and set(plain) <= {"art", "back"}:
        return Meaning("back" if "back" in plain else "art", 50, exact=True)
    if "note" in kinds or {"art", "text"} <= set(kinds):
        return Meaning("note", 200)
    if "count" in kinds or core[0] in ("#", "number", "num", "nb"):
        return Meaning("count", 200)
    if kinds[-1] == "name" and not plain:  # "File name"
        return Meaning("note", 200)
    if kinds[-1] == "name" and kinds[0] in ("figure", "text", "type"):  # "Artist name"
        return Meaning("figure", 200)
    # English puts the main word last, and French or Polish first.
    for kind in (kinds[-1], kinds[0]):
        if kind in ("name", "text", "flavour", "type", "id", "figure"):
            return Meaning(kind, 200)
    return Meaning()
