"""Which tabs of a workbook hold the cards, and which hold notes about them."""

from collections.abc import Sequence

from cardwright.errors import InputError, unknown
from cardwright.remedies import Notice, Remedy
from cardwright.sheets import vocabulary
from cardwright.sheets.grid import Tab
from cardwright.sheets.headers import fold, meaning, phrases
from cardwright.sheets.rows import TabReading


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


def why_set_aside(tab: Tab, has_card_columns: bool = False) -> str:
    """Why a tab is unlikely to hold the cards. One called "Rules" still may, if it has counts and text."""
    said = [word for word in fold(tab.name).split() if not word.isdigit() and word not in ("card", "game")]
    ends = {*said[:1], *said[-1:]}
    if tab.hidden:
        return "it is hidden"
    if ends & phrases(vocabulary.RETIRED).keys():
        return "its name suggests cards that are not in the game"
    is_notes = " ".join(said) in phrases(vocabulary.NOTES_TABS) or ends & {"notes", "balance"}
    return "its name suggests notes" if is_notes and not has_card_columns else ""


def sort_out(readings: list[TabReading]) -> dict[str, str]:
    """The tabs to leave out, each with the reason. No test may leave out all that remain."""
    left_out: dict[str, str] = {}
    for test in (_why_no_cards, _why_by_name, _why_other_things, _why_no_card_columns, _why_a_digest):
        remaining = [reading for reading in readings if reading.tab.name not in left_out]
        found = {reading.tab.name: why for reading in remaining if (why := test(reading, remaining))}
        if len(found) < len(remaining):
            left_out |= found
    return left_out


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


def _why_no_cards(reading: TabReading, _: list[TabReading]) -> str:
    return "" if reading.cards or reading.problems else "it has no cards"


def _why_by_name(reading: TabReading, _: list[TabReading]) -> str:
    return why_set_aside(reading.tab, has_card_columns=all(_fullness(reading)))


def _why_other_things(reading: TabReading, others: list[TabReading]) -> str:
    """Components and playtesters have names and counts too. But a game may have cards called Components."""
    columns, headers = reading.columns, _headers(reading)
    is_laid_out_alike = any(_headers(other) == headers for other in others if other is not reading)
    has_text = bool(columns.of("text"))
    if columns.of("flavour") or (has_text and (is_laid_out_alike or columns.of("art"))):
        return ""
    office = [
        header for header in columns.table.header.filled if fold(header) in phrases(vocabulary.OFFICE_HEADERS)
    ]
    if office and not (has_text and columns.of("type")):
        return f'its column "{office[0]}" suggests that it does not list cards'
    name = fold(reading.tab.name).removeprefix("game ").removesuffix(" list")
    is_like_cards = is_laid_out_alike or (has_text and columns.of("figures"))
    if name in phrases(vocabulary.OTHER_TABS) and not is_like_cards:
        return "its name suggests that it does not list cards"
    return ""


def _headers(reading: TabReading) -> set[str]:
    return set(map(fold, reading.columns.table.header.filled))


def _why_no_card_columns(reading: TabReading, _: list[TabReading]) -> str:
    columns = reading.columns
    if columns.is_headed("name") or columns.is_headed("text"):
        return ""
    named_by = [meaning(columns.table.header.at(place)).kind for place in columns.of("name")]
    if columns.is_headed("count") and named_by != ["type"]:  # types and counts alone are a summary
        return ""
    return "no column is headed as a name or as text"


def _why_a_digest(reading: TabReading, others: list[TabReading]) -> str:
    """A balance tab lists the cards again, without their text."""
    fuller = [other for other in others if _fullness(other) > _fullness(reading)]
    if not reading.columns.of("text") and fuller and _share_in(reading, *fuller) > 0.7:
        return "it lists cards that are on other tabs"
    return ""


def _fullness(reading: TabReading) -> tuple[bool, bool]:
    return bool(reading.columns.of("text")), bool(reading.columns.of("count"))


def _share_in(reading: TabReading, *others: TabReading) -> float:
    elsewhere = {name for other in others for name in other.names}
    return len(reading.names & elsewhere) / max(1, len(reading.names))
