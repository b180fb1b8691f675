"""Which column is what: the user's word first, then the headers, checked against the cells under them."""

import re
from collections.abc import Mapping
from itertools import pairwise

from cardwright.errors import InputError
from cardwright.remedies import Notice, Remedy
from cardwright.sheets import vocabulary
from cardwright.sheets.card_list import Column
from cardwright.sheets.grid import brief, letter
from cardwright.sheets.headers import fold, meaning, phrases
from cardwright.sheets.tables import Table
from cardwright.sheets.values import count_in, is_count, is_number, is_picture, is_prose, is_sentence, mostly

FIELDS = ("name", "count", "type", "text", "flavour", "art", "back")
ROLES = (*FIELDS, "figures", "ignore")

_JOINABLE = {"name", "type", "text", "flavour", "figures", "ignore"}
_FOR_MACHINES = re.compile(r"(?i)#[0-9a-f]{6,8}$|https?://|\[\[|\{\"")
_PLAIN_WORDS = re.compile(r"[^\W\d_]+([ -][^\W\d_]+)*")
_ORDINALS = {"#", "no", "nr", "number", "numero", "nummer"}
_COPIES = {"copies", "qty", "exemplaires", "copias"}
_YES_OR_NO = {"yes", "no", "y", "n", "true", "false", "x", "0", "1", "ja", "nein", "oui", "non", "sí"}


def places_named(table: Table, wanted: str) -> list[int]:
    """The columns that a user means by "Copies", "C" or "Effect+Passive", less any that are not here."""
    headers = [table.header.at(place) for place in range(table.width)]
    for spellings in (
        [header.casefold() for header in headers],
        [" ".join(header.split()).casefold() for header in headers],
        [letter(place).casefold() for place in range(table.width)],
    ):
        if wanted.casefold() in spellings:
            return [spellings.index(wanted.casefold())]
    if "+" in wanted:
        return [place for part in wanted.split("+") for place in places_named(table, part.strip())]
    return [place for place, header in enumerate(headers) if header and fold(header) == fold(wanted) != ""][
        :1
    ]


class Columns:
    """The role of each column of a table, and the reason for it."""

    def __init__(self, table: Table, chosen: Mapping[str, str]) -> None:
        self.table = table
        self.warnings: list[str] = []
        self._roles: dict[int, tuple[str, str]] = {}
        self._values = [table.values(place) for place in range(table.width)]
        self._meanings = [meaning(table.header.at(place)) for place in range(table.width)]
        self._settled: set[str] = set()
        self._obey(chosen)
        self._set_aside_summary()
        self._reconsider_headers()
        self._choose_count()
        self._choose_by_header()
        self._choose_by_contents()
        self._choose_the_rest()
        if not self.of("name"):
            self._stand_in_for_name()

    def of(self, role: str) -> list[int]:
        return [place for place, (its_role, _) in self._roles.items() if its_role == role]

    def first(self, role: str) -> int | None:
        return next(iter(self.of(role)), None)

    def is_headed(self, role: str) -> bool:
        """Whether a header or the user, rather than a guess, says that there is such a column."""
        return any(role in self._settled or self._meanings[at].kind == role for at in self.of(role))

    @property
    def lacks_count(self) -> bool:
        """Whether there is no count, though the user did not ask for none."""
        return self._wants("count")

    def account(self) -> tuple[Column, ...]:
        return tuple(
            Column(
                letter(place), self.table.header.at(place), role, why, brief("".join(self._values[place][:1]))
            )
            for place, (role, why) in sorted(self._roles.items())
            if self.table.header.at(place) or self._values[place]
        )

    def _give(self, place: int, role: str, why: str = "its header") -> None:
        self._roles[place] = role, why

    def _free(self, *kinds: str) -> list[int]:
        """The columns with no role yet, of these kinds, the best headers first and empty columns last."""
        found = [at for at, its in enumerate(self._meanings) if at not in self._roles and its.kind in kinds]
        return sorted(found, key=lambda at: (not self._values[at], self._meanings[at].rank))

    def _wants(self, role: str) -> bool:
        return role not in self._settled and not self.of(role)

    def _quoted(self, place: int) -> str:
        return f'"{self.table.label(place)}"' if self.table.header.at(place) else f"Column {letter(place)}"

    def _choosing(self, purpose: str, role: str, place: int) -> Remedy:
        header = self.table.header.at(place)
        return Remedy(purpose, "column", role, header if header.isalnum() else letter(place))

    def _warn(self, *parts: str | Remedy) -> None:
        self.warnings.append(Notice(*parts))

    def _obey(self, chosen: Mapping[str, str]) -> None:
        for role, wanted in chosen.items():
            places = places_named(self.table, wanted)
            if len(places) > 1 and role not in _JOINABLE:
                raise InputError(f'Only one column can be the {role}, not "{wanted}".')
            if places or wanted.lower() == "none":
                self._settled.add(role)
            for place in places:
                if self._roles.get(place, (role,))[0] != role:
                    raise InputError(
                        f"{self._quoted(place)} cannot be both {self._roles[place][0]} and {role}."
                    )
                self._give(place, role, "you chose it")

    def _set_aside_summary(self) -> None:
        """A short table of sums often stands to the right of the list, past an empty column."""
        table, name = self.table, min(self.of("name") + self._free("name"), default=self.table.width)
        gaps = [at for at in range(name, table.width) if not (table.header.at(at) or self._values[at])]
        beyond = [at for at in range(min(gaps, default=table.width), table.width) if self._values[at]]
        depth = max((n for n, row in enumerate(table.rows, 1) if any(map(row.at, beyond))), default=0)
        wording = self._free("text", "flavour", "art") + list(self._roles)
        if beyond and depth < 0.7 * len(table.rows) and not set(beyond) & set(wording):
            for place in beyond:
                self._give(place, "ignore", "it stands apart from the list")
            self._warn(
                f"The cells from column {letter(beyond[0])} on stand apart from the list, and were left out."
            )

    def _reconsider_headers(self) -> None:
        """Some headers have two meanings, and only the cells can tell which."""
        for place, cells in enumerate(self._values):
            said = fold(self.table.header.at(place))
            if place in self._roles or not cells:
                continue
            if said == "nombre" and mostly(is_count, cells):  # a name in Spanish, a number in French
                self._meanings[place] = meaning("count")
            elif _is_switch(said, cells):
                self._meanings[place] = meaning("include")
            elif said in ("art", "kartenart", "art der karte") and all(map(_PLAIN_WORDS.fullmatch, cells)):
                self._weigh_art_as_type(place)

    def _weigh_art_as_type(self, place: int) -> None:
        """In German, "Art" is a type. In English it may hold pictures' names without their endings."""
        cells, headers = self._values[place], [fold(header) for header in self.table.header.cells]
        repeats = len(set(cells)) < 0.7 * len(cells) and all(map(str.istitle, cells))
        if headers[place] != "art" or phrases(vocabulary.GERMAN).keys() & headers:
            self._meanings[place] = meaning("kind")
        elif repeats and self._wants("type") and not self._free("type"):
            self._give(place, "type", "it repeats a few plain words")
            self._warn(
                f"{self._quoted(place)} was taken as the type.", Remedy("If it names pictures", "column")
            )

    def _choose_count(self) -> None:
        for place in self._free("count"):
            if self._wants("count") and self._meanings[place].exact:
                self._give(place, "count")
        if "count" not in self._settled:
            doubtful = [at for at in self._free("count", "number") if mostly(is_count, self._values[at], 0.7)]
            for place in doubtful:
                self._weigh_as_count(place, alone=len(doubtful) == 1)

    def _weigh_as_count(self, place: int, alone: bool) -> None:
        """Under "Number" or "#" may be ids, ranks or copies. Whichever is guessed, the user is told."""
        cells, (kind, _, exact) = self._values[place], self._meanings[place]
        is_counted = bool(self.of("count"))
        if kind == "number" and _is_numbering(cells, fold(self.table.header.at(place)) in _ORDINALS):
            if len(set(cells)) == len(cells):
                self._give(place, "ignore", "it numbers the rows")
            if not is_counted and _could_be_counts(cells) and len(cells) < 12:
                self._warn_of_unused_count(place)
        elif not is_counted and (exact or (alone and self._says_copies(place))):
            self._give(place, "count", "a guess from its header and its numbers")
            self._warn(
                f"{self._quoted(place)} was taken as the number of copies.",
                Remedy("If it is not", "column", "count", "none"),
            )
        elif not is_counted or (kind == "count" and (exact or self._says_copies(place))):
            self._warn_of_unused_count(place)

    def _says_copies(self, place: int) -> bool:
        """Unlike "Player count" or "Gold quantity", "Starter copies" counts the card itself."""
        said = fold(self.table.header.at(place)).split()
        if any(meaning(word).kind == "figure" for word in said):
            return False
        return any(word in _COPIES or word in phrases(vocabulary.OF_CARDS) for word in said)

    def _warn_of_unused_count(self, place: int) -> None:
        self._warn(
            f"{self._quoted(place)} might be a count of copies, but was not used as one.",
            self._choosing("If it is", "count", place),
        )

    def _choose_by_header(self) -> None:
        for role in ("name", "type", "art", "back"):
            for place in self._free(role):
                cells, exact = self._values[place], self._meanings[place].exact
                if role in ("art", "back") and mostly(is_prose, cells):
                    self._meanings[place] = meaning("notes" if role == "art" else "text")
                elif role == "name" and mostly(is_number, cells) and len(self._free("name")) > 1:
                    self._give(place, "ignore", "it numbers the rows")
                elif role == "name" and mostly(is_picture, cells):
                    continue
                elif self._wants(role) and (exact or not mostly(is_number, cells)):
                    self._give(place, role)
        for role in ("text", "flavour"):
            for place in sorted(self._free(role)):
                if role not in self._settled and self._is_wording(place, role):
                    self._give(place, role)

    def _is_wording(self, place: int, role: str) -> bool:
        cells = self._values[place]
        if self._is_translation(place) and self.of(role):
            return False
        if cells and all(cell.lower() in _YES_OR_NO or is_number(cell) for cell in cells):
            return self._meanings[place].rank == 0
        return not mostly(_FOR_MACHINES.match, cells)

    def _is_translation(self, place: int) -> bool:
        said = fold(self.table.header.at(place)).split()
        return len(said) > 1 and any(word in phrases(vocabulary.LANGUAGES) for word in (said[0], said[-1]))

    def _choose_by_contents(self) -> None:
        for place in sorted(self._free("", "figure", "name", "type")):
            cells = self._values[place]
            if self._wants("art") and mostly(is_picture, cells):
                self._give(place, "art", "it holds pictures' names")
            elif self._wants("name") and not self._meanings[place].kind and _could_be_names(cells):
                self._guess_name([place])
            elif self._wants("text") and mostly(is_prose, cells) and self._is_headed_or_full(place):
                self._give(place, "text", "it holds sentences")
        for place in sorted(self._free("")):
            if (
                self._wants("text")
                and self.table.header.at(place)
                and mostly(is_sentence, self._values[place])
            ):
                self._give(place, "text", "it holds sentences")

    def _is_headed_or_full(self, place: int) -> bool:
        if self.table.header.at(place):
            return True
        return self.table.header.number > 0 and len(self._values[place]) > len(self.table.rows) / 2

    def _choose_the_rest(self) -> None:
        for place, cells in enumerate(self._values):
            if place in self._roles:
                continue
            why_not = self._why_not_printed(place)
            self._give(place, "ignore" if why_not else "figures", why_not or "no other role")
            kind = self._meanings[place].kind
            if kind == "switch" and cells and (len(set(cells)) > 1 or len(cells) < len(self.table.rows)):
                self._warn(
                    f"{self._quoted(place)} does not switch cards on or off here. "
                    "A count of 0 leaves a card out."
                )
            elif (
                not kind
                and self._wants("count")
                and self._is_headed_or_full(place)
                and _could_be_counts(cells)
            ):
                self._warn_of_unused_count(place)
            elif why_not == "it has no header" and not self._is_left_blank(place):
                self._warn(f'{self._quoted(place)} has no header, so it was left out ("{brief(cells[0])}").')
            elif kind == "note" and self._wants("text") and mostly(is_prose, cells):
                self._warn(
                    f"{self._quoted(place)} is not printed.",
                    self._choosing("If it is the cards' text", "text", place),
                )

    def _is_left_blank(self, place: int) -> bool:
        """Whether the user, naming the columns, passed over this one."""
        return not self.table.header.number and place < len(self.table.header.cells)

    def _why_not_printed(self, place: int) -> str:
        cells, (kind, _, exact) = self._values[place], self._meanings[place]
        is_headless = not self.table.header.at(place)
        reasons = {
            "it is empty": not cells,
            "it numbers the rows": is_headless and all(map(is_count, cells)) and _is_numbering(cells, True),
            "it has no header": is_headless,
            "you chose the figures": "figures" in self._settled,
            "an id": kind == "id",
            "notes, not for the card": kind in ("note", "switch"),
            "a translation": kind in FIELDS and self._is_translation(place),
            "it repeats the name": any(cells == self._values[at] for at in self.of("name")),
            f"not used as the {kind}": exact and kind in ("count", "text", "flavour", "art", "back"),
            "file names, links or codes": mostly(
                lambda cell: is_picture(cell) or _FOR_MACHINES.match(cell), cells
            ),
        }
        return next((why for why, holds in reasons.items() if holds), "")

    def _stand_in_for_name(self) -> None:
        """With no names, cards go by what best tells them apart: "Hearts 7", an id, or their text."""
        if "name" in self._settled:
            raise InputError("Every card needs a name, so the name column cannot be none.")
        guessed = [
            at for at in sorted(self._roles) if self._values[at] and self._roles[at][1] != "you chose it"
        ]
        ids = [
            at for at in guessed if self._meanings[at].kind in ("id", "number") and at not in self.of("count")
        ]
        kinds = [at for at in guessed if self._roles[at][0] in ("type", "figures")]
        text = [at for at in guessed if self._roles[at][0] == "text"]
        worded = [at for at in kinds + ids if _could_be_names(self._values[at], distinct=0.9)]
        if places := worded[:1] or (ids[:1] if text else []) or kinds[:2] or ids[:1] or text[:1]:
            self._guess_name(places)

    def _guess_name(self, places: list[int]) -> None:
        for place in places:
            self._give(place, "name", "a guess: no header says name")
        self._warn(
            f"No column is headed Name, so the names come from {' and '.join(map(self._quoted, places))}.",
            Remedy("To choose another", "column", "name", "HEADER"),
        )


def _is_numbering(cells: list[str], expected: bool) -> bool:
    """Whether numbers run like ids or ranks. A short run of them says so only where that is `expected`."""
    numbers = [number for cell in cells if (number := count_in(cell)) is not None]
    steps = [after - before for before, after in pairwise(numbers)]
    if any(re.match(r"0\d", cell) for cell in cells) or min(numbers, default=0) > 99:
        return True
    if len(numbers) < 5 and not (expected and numbers and (numbers[0] <= 1 or numbers[0] > 9)):
        return False
    all_differ = len(numbers) > 7 and len(set(numbers)) == len(numbers)
    return all_differ or min(steps, default=1) > 0 or steps.count(1) > 0.6 * len(steps)


def _is_switch(header: str, cells: list[str]) -> bool:
    """Yes and no under "Active" or "Include in print?". Under "Print run", 1 and 0 may be copies."""
    is_yes_or_no = all(cell.lower() in _YES_OR_NO for cell in cells)
    asks = header in ("in use", "in game") or header.partition(" ")[0] in phrases(vocabulary.SWITCHES)
    return asks and is_yes_or_no and not all(map(is_number, cells))


def _could_be_counts(cells: list[str]) -> bool:
    counts = [count_in(cell) for cell in cells]
    return (
        bool(counts)
        and None not in counts
        and mostly(lambda cell: 0 < (count_in(cell) or 0) <= 30, cells, 0.8)
    )


def _could_be_names(cells: list[str], distinct: float = 0.5) -> bool:
    unlike = mostly(
        lambda cell: is_count(cell) or is_number(cell) or is_prose(cell) or is_picture(cell), cells
    )
    return not unlike and len(set(cells)) > distinct * len(cells)
