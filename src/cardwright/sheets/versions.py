"""Tabs that are versions of one list: "v0.2" and "v0.3", "Cards" and "Cards final", or one for each date."""

import re
from collections import defaultdict
from collections.abc import Mapping
from itertools import combinations
from typing import NamedTuple

from cardwright.sheets import vocabulary
from cardwright.sheets.headers import fold, phrases

_WORDS = "|".join(word.strip() for word in vocabulary.VERSIONS.split(","))
_NUMBERED = re.compile(rf"(?i)(?<![^\W\d_])(?:{_WORDS})[ ._#-]*(\d+(?:[._]\d+)*)([a-z]?)(?![^\W_])")
_YEAR_FIRST = re.compile(r"(?<!\d)(20\d\d)[-._ ]?([01]\d)(?:[-._ ]?([0-3]\d))?(?!\d)")
_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH_NAMED = re.compile(rf"(?i)(?:(\d\d?) )?\b({'|'.join(_MONTHS)})[a-z]* (?:(\d\d?),? )?(20\d\d)")
_DOTTED = re.compile(r"\d+(?:\.\d+)+")
_LATEST = (10**9,)


class _Version(NamedTuple):
    of: str  # the tab's name without it
    number: tuple[int, ...] = ()
    is_declared: bool = False  # "v1.2" is a version; "1.2" or "May 2026" may be a chapter or an expansion


def superseded(names: Mapping[str, set[str]]) -> dict[str, str]:
    """The newest version of each tab that has a newer one, from the names of the cards on each tab."""
    lists: dict[str, dict[str, _Version]] = defaultdict(dict)
    for tab in names:
        version = _version(tab)
        lists[version.of][tab] = version

    def overlap(one: str, other: str) -> bool:
        return len(names[one] & names[other]) > 0.3 * min(len(names[one]), len(names[other]))

    found: dict[str, str] = {}
    for versions in lists.values():
        numbers = {tab: version.number for tab, version in versions.items() if version.number}
        is_declared = all(versions[tab].is_declared for tab in numbers)
        if not (is_declared or any(overlap(*pair) for pair in combinations(versions, 2))):
            continue
        for tab in versions.keys() - numbers.keys():
            if any(overlap(tab, other) for other in numbers):
                # "Cards" came before "Cards v2", but "Cards v1" is a copy put by.
                numbers[tab] = (
                    (0,) if (2,) <= min(numbers.values()) < (3,) or _LATEST in numbers.values() else _LATEST
                )
        newest = max(numbers, key=numbers.__getitem__, default="")
        found |= {tab: newest for tab in numbers if numbers[tab] < numbers[newest]}
    return found


def _version(tab: str) -> _Version:
    if found := _NUMBERED.search(tab):
        number = [*map(int, re.split("[._]", found[1])), *map(ord, found[2].lower())]
    elif found := _YEAR_FIRST.search(tab):
        number = [int(part or 0) for part in found.groups()]
    elif found := _MONTH_NAMED.search(tab):
        number = [int(found[4]), _MONTHS.index(found[2].lower()), int(found[1] or found[3] or 0)]
    elif found := _DOTTED.search(tab):
        number = [*map(int, found[0].split("."))]
    else:
        said = fold(tab).split()
        rest = [word for word in said if word not in phrases(vocabulary.LATEST)]
        return _Version(" ".join(rest), _LATEST if rest != said else ())
    rest = fold(tab.replace(found[0], " ")).split()
    of = " ".join(word for word in rest if word not in phrases(vocabulary.LATEST))
    return _Version(of, tuple(number), found.re is _NUMBERED)
