"""Which tabs of a workbook hold the cards, and which hold notes, sums or earlier versions of them."""

from collections.abc import Sequence

from cardwright.errors import InputError, unknown
from cardwright.remedies import Notice, Remedy
from cardwright.sheets import vocabulary
from cardwright.sheets.grid import Tab
from cardwright.sheets.headers import fold, meaning, phrases
from cardwright.sheets.rows import TabReading
from cardwright.sheets.scores import NEVER, Score
from cardwright.sheets.versions import superseded


def named_tabs(tabs: list[Tab], names: Sequence[str]) -> list[Tab]:
    """The tabs that the user asked for, in the order asked."""
    if names and not any(tab.name for tab in tabs):
        raise InputError(
            "This is a text file, which has no tabs.", Remedy("To read it", "tab", leave_out=True)
        )
    by_name = {tab.name.strip().casefold(): tab for tab in tabs}
    for name in names:
        if name.strip().casefold() not in by_name:
            raise unknown("tab", name, [tab.name for tab in tabs])
    return [by_name[key] for key in dict.fromkeys(name.strip().casefold() for name in names)]


def why_set_aside(tab: Tab) -> str:
    """Why a tab is unlikely to hold what is wanted, before any cell is looked at."""
    return _by_its_name(tab).why


def score_tabs(readings: list[TabReading]) -> dict[str, Score]:
    """Each tab by itself, then beside the others that are still in the running."""
    scores = {reading.tab.name: _by_itself(reading, readings) for reading in readings}

    def running() -> list[TabReading]:
        return [reading for reading in readings if reading.tab.name in best(scores)]

    for name, newest in superseded({each.tab.name: each.names for each in running()}).items():
        scores[name] = scores[name].plus((NEVER, f'it is an older version than "{newest}"', True))
    rivals = running()
    for reading in rivals:
        others = [other for other in rivals if other is not reading]
        scores[reading.tab.name] = scores[reading.tab.name].plus(*_beside(reading, others))
    return scores


def best(scores: dict[str, Score]) -> set[str]:
    """The tabs to read: those that pass, or else those that come nearest."""
    enough = min(1, max(score.total for score in scores.values()))
    return {name for name, score in scores.items() if score.total >= enough}


def overlaps(readings: list[TabReading]) -> list[str]:
    """Warnings of tabs that may be the same cards twice."""
    warnings: list[str] = []
    for at, reading in enumerate(readings):
        for earlier in readings[:at]:
            if max(_share_in(reading, earlier), _share_in(earlier, reading)) > 0.5:
                warnings.append(
                    Notice(
                        f'Tabs "{earlier.tab.name}" and "{reading.tab.name}" name many of the same cards, '
                        "and both were read.",
                        Remedy("To read only one", "tab"),
                    )
                )
                break
    return warnings


def _by_its_name(tab: Tab) -> Score:
    said = [word for word in fold(tab.name).split() if not word.isdigit() and word not in ("card", "game")]
    ends = {*said[:1], *said[-1:]}
    is_notes = " ".join(said) in phrases(vocabulary.NOTES_TABS) or ends & phrases(vocabulary.WORKINGS).keys()
    return Score.of(
        (NEVER, "it is hidden", tab.hidden),
        (
            NEVER,
            "its name suggests cards that are not in the game",
            ends & phrases(vocabulary.RETIRED).keys(),
        ),
        (-6, "its name suggests notes", is_notes),
    )


def _by_itself(reading: TabReading, every: list[TabReading]) -> Score:
    columns, headers = reading.columns, _headers(reading)
    has_text, has_art = _has(reading, "text"), _has(reading, "art")
    is_laid_out_alike = any(_headers(other) == headers for other in every if other is not reading)
    is_dressed = _has(reading, "flavour") or (has_text and (is_laid_out_alike or has_art))
    office = [
        each for each in columns.table.header.filled if fold(each) in phrases(vocabulary.OFFICE_HEADERS)
    ]
    name = fold(reading.tab.name).removeprefix("game ").removesuffix(" list")
    is_like_cards = is_dressed or is_laid_out_alike or (has_text and columns.of("figures"))
    named_by = [meaning(columns.table.header.at(place)).kind for place in columns.of("name")]
    sums = [each for each in headers if set(each.split()) & phrases(vocabulary.STATISTICS).keys()]
    return _by_its_name(reading.tab).plus(
        (-2 * NEVER, "you named its columns", reading.is_described),
        (3, "a column is headed as a name", columns.is_headed("name")),
        (2 if columns.is_headed("text") else 1, "it has text", has_text),
        (2, "a column is headed as a count", columns.is_headed("count")),
        (1, "it has pictures", has_art),
        (3 * NEVER, "it has no cards", not (reading.cards or reading.problems)),
        (-3, "it sums up the cards by type", named_by == ["type"] and not has_text),
        (
            -5,
            "its columns are sums and averages",
            len(sums) > 1 and not (has_text or has_art or is_laid_out_alike),
        ),
        (
            -9,
            f'its column "{"".join(office[:1])}" suggests that it does not list cards',
            office and not (is_dressed or (has_text and columns.of("type"))),
        ),
        (
            -9,
            "its name suggests that it does not list cards",
            name in phrases(vocabulary.OTHER_TABS) and not is_like_cards,
        ),
    )


def _beside(reading: TabReading, others: list[TabReading]) -> list[tuple[int, str, object]]:
    """A balance tab lists the cards again, a tally lists their types, and a master list joins other tabs."""
    is_bare = not _has(reading, "text")
    fuller = [other for other in others if _fullness(other) > _fullness(reading)]
    within = [
        other
        for other in others
        if _share_in(other, reading) > 0.9
        and _share_in(reading, other) < 0.9
        and _fullness(other) >= _fullness(reading)
    ]
    tallied = {each for other in others if _has(other, "text") for each in other.traits}
    is_tally = (
        is_bare and not _has(reading, "art") and len(reading.names & tallied) > 0.7 * len(reading.names)
    )
    return [
        (-9, "it lists cards that are on other tabs", is_bare and _share_in(reading, *fuller) > 0.7),
        (
            -9,
            "it repeats the cards of several other tabs",
            reading.names and _share_in(reading, *within) == 1,
        ),
        (-6, "it lists the types or columns of other tabs", is_tally and reading.is_all_numbers),
    ]


def _has(reading: TabReading, role: str) -> bool:
    return any(getattr(card, role) for card in reading.cards) or bool(
        reading.problems and reading.columns.of(role)
    )


def _headers(reading: TabReading) -> set[str]:
    return set(map(fold, reading.columns.table.header.filled))


def _fullness(reading: TabReading) -> tuple[bool, bool]:
    return _has(reading, "text"), bool(reading.columns.of("count"))


def _share_in(reading: TabReading, *others: TabReading) -> float:
    elsewhere = {name for other in others for name in other.names}
    return len(reading.names & elsewhere) / max(1, len(reading.names))
