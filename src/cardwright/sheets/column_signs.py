"""The signs for and against each role that a column might have."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import pairwise

from cardwright.sheets import vocabulary
from cardwright.sheets.headers import Meaning, fold, language_of, meaning, phrases, side_of, words_of
from cardwright.sheets.scores import LIKELY, NEVER, SURE, Score
from cardwright.sheets.tables import Table
from cardwright.sheets.values import (
    count_in,
    is_count,
    is_error,
    is_number,
    is_picture,
    is_prose,
    is_sentence,
    mostly,
)

HIDDEN, NO_HEADER, NUMBERING = "it is hidden", "it has no header", "it numbers the rows"
REMARKS = "its cells read like remarks"

_FOR_MACHINES = re.compile(r"(?i)#[0-9a-f]{6,8}$|https?://|\[\[|\{\"")
_PLAIN_WORDS = re.compile(r"[^\W\d_]+([ -][^\W\d_]+)*")
_WORKING_DATE = re.compile(r"20[1-9]\d-\d\d-\d\d.*|\d\d?[-/. ]\w+[-/., ]+(20)?[1-9]\d|\w+ \d\d?,? 20[1-9]\d")
_ORDINALS = {"#", "no", "nr", "number", "numero", "nummer"}
_COPIES = {"copies", "qty", "exemplaires", "copias"}
_YES_OR_NO = {"yes", "no", "y", "n", "true", "false", "x", "0", "1", "ja", "nein", "oui", "non", "sí"}


class Candidate:
    """One column: what its header says, and what its cells look like."""

    def __init__(self, table: Table, place: int) -> None:
        self.table, self.place = table, place
        self.header = table.header.at(place)
        self.said = fold(self.header)
        self.filled = table.values(place)
        self.cells = [cell for cell in self.filled if not is_error(cell)]  # errors tell nothing of a role
        self.is_hidden = place in table.hidden
        self.language, self.untranslated = language_of(self.header)
        self.is_yes_or_no = bool(self.cells) and all(cell.lower() in _YES_OR_NO for cell in self.cells)
        self._shares: dict[object, bool] = {}
        self.means = self._meaning()
        self.is_other_face = side_of(self.header) == "back" or (
            self.means.kind == "back" and self.mostly(is_prose)
        )
        # Known only beside the other columns.
        self.is_translation = self.is_one_of_a_series = self.is_after_text = self.is_before_name = False

    def mostly(self, test: Callable[[str], object]) -> bool:
        if test not in self._shares:
            self._shares[test] = mostly(test, self.cells)
        return self._shares[test]

    @property
    def kind(self) -> str:
        return self.means.kind

    @property
    def is_headed_or_full(self) -> bool:
        is_full = self.table.header.number > 0 and len(self.cells) > len(self.table.rows) / 2
        return bool(self.header) or is_full

    @cached_property
    def holds_counts(self) -> bool:
        return mostly(is_count, self.cells, 0.7)

    @cached_property
    def is_numbering(self) -> bool:
        """Whether its numbers run like ids or ranks. A short run says so only under "#" or "No."."""
        if not self.holds_counts:
            return False
        numbers = [number for cell in self.cells if (number := count_in(cell)) is not None]
        steps = [after - before for before, after in pairwise(numbers)]
        if self.is_padded or min(numbers) > 99:
            return True
        expected = self.said in _ORDINALS or not self.header
        if len(numbers) < 5 and not (expected and (numbers[0] <= 1 or numbers[0] > 9)):
            return False
        all_differ = len(numbers) > 7 and len(set(numbers)) == len(numbers)
        return all_differ or min(steps, default=1) > 0 or steps.count(1) > 0.6 * len(steps)

    @property
    def is_padded(self) -> bool:
        return any(re.match(r"0\d", getattr(cell, "shown", cell)) for cell in self.cells)

    @property
    def counts_something_else(self) -> bool:
        """As "Player count" and "Gold quantity" do, unlike "Starter copies"."""
        return any("figure" in (meaning(word).kind, meaning(word + "s").kind) for word in self.said.split())

    @property
    def says_copies(self) -> bool:
        of_cards = any(word in _COPIES or word in phrases(vocabulary.OF_CARDS) for word in self.said.split())
        return of_cards and not any(meaning(word).kind == "figure" for word in self.said.split())

    @property
    def could_be_counts(self) -> bool:
        are_small = mostly(lambda cell: 0 < (count_in(cell) or 0) <= 30, self.cells, 0.8)
        return are_small and all(map(is_count, self.cells))

    def could_be_names(self, distinct: float = 0.5) -> bool:
        is_clause = self.is_after_text and self.mostly(lambda cell: cell.count(" ") > 2)
        if self.mostly(_is_unlike_a_name) or self.is_one_of_a_series or is_clause:
            return False
        return len(set(self.cells)) > distinct * len(self.cells)

    @property
    def repeats_plain_words(self) -> bool:
        are_plain = all(cell.istitle() and _PLAIN_WORDS.fullmatch(cell) for cell in self.cells)
        return are_plain and len(set(self.cells)) < 0.7 * len(self.cells)

    def _meaning(self) -> Meaning:
        """Some headers have two meanings, and only the cells can tell which."""
        said, means = self.said, meaning(self.header)
        if not self.cells:
            return means
        if said == "nombre" and self.mostly(is_count):  # a name in Spanish, a number in French
            return meaning("count")
        asks = said in ("in use", "in game") or said.partition(" ")[0] in phrases(vocabulary.SWITCHES)
        if asks and self.is_yes_or_no and not all(map(is_number, self.cells)):  # 1 and 0 may be copies
            return meaning("include")
        if said in ("art", "kartenart", "art der karte") and all(map(_PLAIN_WORDS.fullmatch, self.cells)):
            headers = map(fold, self.table.header.cells)
            if said != "art" or phrases(vocabulary.GERMAN).keys() & headers:  # in German, a type
                return meaning("kind")
        return meaning("notes") if means.kind == "art" and self.mostly(is_prose) else means


def candidates(table: Table, chosen: Iterable[int]) -> list[Candidate]:
    """Every column. If one that the user has `chosen` is marked with a language, the cards are in that."""
    every = [Candidate(table, place) for place in range(table.width)]
    wanted = next(filter(None, (every[place].language for place in chosen)), "")
    any_tagged = any(each.language for each in every)
    stems = [re.sub(r"( ?\d+| [a-f])$", "", each.said) for each in every]
    name = min((each.place for each in every if each.kind == "name"), default=0)
    text = min((each.place for each in every if each.kind == "text"), default=table.width)
    has_second_face = any(each.is_other_face and each.cells for each in every)
    for column, stem in zip(every, stems, strict=True):
        column.is_translation = any_tagged and _is_translation(column, every, wanted)
        column.is_one_of_a_series = stem != column.said and stems.count(stem) > 1
        column.is_before_name, column.is_after_text = column.place < name, column.place > text
        column.is_other_face |= has_second_face and side_of(column.header) == "back name"
    return every


def _is_translation(column: Candidate, every: list[Candidate], wanted: str) -> bool:
    """Of one column in several languages, cards take the one wanted, or the unmarked one, or the first."""
    versions = [each for each in every if each.untranslated == column.untranslated]
    if len(versions) == 1 and column.kind in ("name", "type", "text", "flavour"):  # "Effect" and "Text FR"
        before = every if wanted else every[: column.place + 1] if column.language else []
        versions = [each for each in before if each.kind == column.kind]
    spoken = [each.language for each in versions if each.cells]
    return column.language != next(
        (each for each in (wanted, "", *spoken) if each in spoken), column.language
    )


def _is_unlike_a_name(cell: str) -> bool:
    return is_count(cell) or is_number(cell) or is_prose(cell) or is_picture(cell)


def score(column: Candidate, role: str, rivals: list[Candidate]) -> Score:
    """For any role but the figures. `rivals` are the other columns that the user has left to be guessed."""
    is_headed = column.kind == role and (role != "count" or column.means.exact)
    found = Score.of(
        (SURE if column.means.exact else LIKELY + 1, "its header", is_headed),
        *_by_contents(column, role, rivals),
    )
    if not found.signs:
        return found
    is_wording = role in ("text", "flavour")
    are_figures = bool(column.cells) and all(
        cell.lower() in _YES_OR_NO or is_number(cell) for cell in column.cells
    )
    has_namesake = any(rival.kind == role for rival in rivals)
    is_doubted = not column.means.exact or (role == "name" and has_namesake)
    return found.plus(
        (NEVER if is_wording else -1, HIDDEN, column.is_hidden),
        (NEVER, "a translation", column.is_translation),
        (NEVER, "it is for the other face", column.is_other_face),
        (NEVER, "it holds only figures", is_wording and are_figures and column.means.rank),
        (NEVER, "it holds links or codes", is_wording and column.mostly(_FOR_MACHINES.match)),
        (
            NEVER,
            "it holds numbers",
            not is_wording and role != "count" and is_doubted and column.mostly(is_number),
        ),
        (NEVER, "it holds pictures' names", role == "name" and column.mostly(is_picture)),
    )


def _by_contents(column: Candidate, role: str, rivals: list[Candidate]) -> list[tuple[int, str, object]]:
    kind = column.kind
    is_open = kind in ("", "figure", "name", "type")
    match role:
        case "count" if kind in ("count", "number") and column.holds_counts:
            is_alone = not any(each.kind in ("count", "number") and each.holds_counts for each in rivals)
            is_meant = kind == "number" if column.means.exact else is_alone and column.says_copies
            return [
                (3, "a guess from its header and its numbers", is_meant),
                (NEVER, NUMBERING, kind == "number" and column.is_numbering),
            ]
        case "type" if column.said == "art" and kind == "art" and column.repeats_plain_words:
            return [(SURE + 1, "it repeats a few plain words", all(each.kind != "type" for each in rivals))]
        case "art" if is_open:
            return [(3, "it holds pictures' names", column.mostly(is_picture))]
        case "name" if not kind:
            return [(3, "a guess: no header says name", column.could_be_names())]
        case "text" if is_open and column.is_headed_or_full:
            is_prosy = column.mostly(is_prose)
            is_phrased = not kind and column.header and column.mostly(is_sentence)
            return [(1 + is_prosy, "it holds sentences", is_prosy or is_phrased)]
    return []


def figure_score(column: Candidate, names: list[Candidate], figures_chosen: bool) -> Score:
    """Whether a column that has no other role is printed, with its header as a label."""
    kind, cells = column.kind, column.cells
    is_aside = kind in ("id", "note", "switch") and not column.is_other_face
    is_spare = column.means.exact and not column.is_other_face
    outranks_name = kind == "name" and any(
        name.kind == "name" and name.means.rank > column.means.rank and name.is_hidden <= column.is_hidden
        for name in names
    )
    is_ordinal = column.is_numbering and (
        all(map(is_count, cells)) if not column.header else kind == "number" and len(set(cells)) == len(cells)
    )
    found = Score.of(
        (2, "it is for the other face" if column.is_other_face else "no other role", True),
        (NEVER, "it is empty", not column.filled),
        (NEVER, NUMBERING, is_ordinal or (kind == "name" and column.mostly(is_number))),
        (NEVER, NO_HEADER, not column.header),
        (NEVER, "you chose the figures", figures_chosen),
        (NEVER, "a translation", column.is_translation),
        (NEVER, "it repeats the name", any(cells == name.cells for name in names)),
        (NEVER, f"not used as the {kind}", is_spare and outranks_name),
        (
            NEVER,
            "an id" if kind == "id" else "notes, not for the card",
            is_aside and not _may_be_the_game(column),
        ),
        (
            NEVER,
            "file names, links or codes",
            column.mostly(lambda c: is_picture(c) or _FOR_MACHINES.match(c)),
        ),
        (NEVER, HIDDEN, column.is_hidden),
        (NEVER, f"not used as the {kind}", is_spare and kind in ("count", "text", "flavour", "art", "back")),
    )
    if not (is_aside and found.passes):
        return found
    slugs = {fold(cell) for name in names for cell in name.cells}
    is_slug = column.mostly(lambda cell: "_" in cell or fold(cell) in slugs)
    is_effect = any(meaning(word).kind == "text" for word in words_of(column.header))
    return found.plus(
        (-4, "an id", kind == "id" and (column.is_before_name or column.is_numbering or is_slug)),
        (-4, "notes, not for the card", column.is_yes_or_no or any(map(_tracks_work, cells))),
        (-3, REMARKS, not is_effect and column.mostly(is_sentence)),
    )


def _may_be_the_game(column: Candidate) -> bool:
    """Whether the header, like "Status" or "Date of birth", is as much at home on a card as in notes."""
    said = words_of(column.header)
    telling = [word for word in said if meaning(word).kind in ("id", "note", "switch", "art")]
    is_about_the_work = len(said) > 1 and any(map(_tracks_work, said))
    return bool(telling) and set(telling) <= phrases(vocabulary.EITHER).keys() and not is_about_the_work


def _tracks_work(cell: str) -> bool:
    said = fold(cell)
    known = phrases(f"{vocabulary.PROGRESS},{vocabulary.CUT}")
    is_tick = not said and cell in "✓✔✅☑❌✗?"
    is_known = said in known or any(word in known or re.fullmatch(r"v\d+", word) for word in said.split()[:4])
    return is_tick or is_known or bool(_WORKING_DATE.fullmatch(cell))
