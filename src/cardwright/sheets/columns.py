"""Which column is what: the user's word first, then the best scores, with a warning for each close call."""

from collections.abc import Mapping

from cardwright.errors import InputError
from cardwright.remedies import Notice, Remedy
from cardwright.sheets.card_list import Column
from cardwright.sheets.column_signs import (
    HIDDEN,
    NO_HEADER,
    REMARKS,
    Candidate,
    candidates,
    figure_score,
    score,
)
from cardwright.sheets.grid import as_shown, brief, letter
from cardwright.sheets.headers import fold, stated_role
from cardwright.sheets.located import located
from cardwright.sheets.scores import LIKELY, NEVER, SURE, Score
from cardwright.sheets.tables import Table
from cardwright.sheets.values import is_number, is_prose
from cardwright.wording import listed

FIELDS = ("name", "count", "type", "text", "flavour", "art", "back")
ROLES = (*FIELDS, "figures", "ignore")
DOES = "does"  # the header of the column that a rulebook runs
# The headers under which one plain table keeps what a workbook or a skin said of a card.
TAB, KEY = "sheet tab", "name in the rules"

_JOINABLE = {"name", "type", "text", "flavour", "figures", "ignore"}
_CHOSEN = "you chose it"
_RESERVED = {TAB: "the tab that a card came from", KEY: "what the rules call a card"}


def places_named(table: Table, wanted: str) -> list[int]:
    """The columns that a user means by "Copies", "C" or "Effect+Passive", less any that are not here."""
    headers = [table.header.at(place) for place in range(table.width)]
    wanted = stated_role(wanted)[0]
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
        self._roles: dict[int, tuple[str, Score]] = {}
        self._settled: set[str] = set()
        self._obey(chosen)
        self._obey_headers()
        self._every = candidates(table, [at for role in FIELDS for at in self.of(role)])
        self._set_aside_summary()
        self._choose_fields()
        self._choose_figures()
        if self._wants("name"):
            self._stand_in_for_name()
        for column in self._every:
            self._voice_doubts(column)
        self._name_the_hidden()

    def of(self, role: str) -> list[int]:
        return [place for place, (its_role, _) in self._roles.items() if its_role == role]

    def role(self, place: int) -> str:
        return self._roles[place][0]

    def first(self, role: str) -> int | None:
        return next(iter(self.of(role)), None)

    def is_headed(self, role: str) -> bool:
        """Whether a header or the user, rather than a guess, says that there is such a column."""
        return any(role in self._settled or self._every[at].kind == role for at in self.of(role))

    @property
    def lacks_count(self) -> bool:
        """Whether there is no count, though the user did not ask for none."""
        return self._wants("count")

    @property
    def lacks_art(self) -> bool:
        return "art" not in self._settled and not any(self._every[at].filled for at in self.of("art"))

    @property
    def ids(self) -> list[int]:
        found = [each.place for each in self._every if each.kind in ("id", "number") and each.cells]
        return [at for at in found if at not in self.of("count") and self._roles[at][1].why != _CHOSEN]

    def account(self) -> tuple[Column, ...]:
        return tuple(
            Column(letter(at), each.header, role, found.why, brief(as_shown(sample)), str(found))
            for at, (role, found) in sorted(self._roles.items())
            if (sample := next(iter((each := self._every[at]).filled), "")) or each.header
        )

    def _give(self, place: int, role: str, why: str, points: int = SURE) -> None:
        self._roles[place] = role, Score.of((points, why, True))

    def _free(self) -> list[Candidate]:
        return [column for column in self._every if column.place not in self._roles]

    def _wants(self, role: str) -> bool:
        return role not in self._settled and not self.of(role)

    def _quoted(self, place: int) -> str:
        return f'"{self.table.label(place)}"' if self.table.header.at(place) else f"Column {letter(place)}"

    def _choosing(self, purpose: str, role: str, place: int) -> Remedy:
        header = self.table.header.at(place)
        return Remedy(purpose, "column", role, header if header.isalnum() else letter(place))

    def _warn(self, place: int, *parts: str | Remedy) -> None:
        self.warnings.append(located(Notice(*parts), place=place))

    def _doubt(self, place: int, *parts: str | Remedy) -> None:
        """A warning that the column's role is a guess."""
        guessed = self.of("name") if self.role(place) == "name" else [place]
        self.warnings.append(located(Notice(*parts), place=place, guessed=guessed))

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
                self._give(place, role, _CHOSEN)

    def _obey_headers(self) -> None:
        overruled = set(self._settled)
        for place, role in self.table.stated.items():
            is_taken = role in overruled or (role not in _JOINABLE and self.of(role))
            if place not in self._roles and (role == "ignore" or not is_taken):
                self._give(place, role, _CHOSEN)
                self._settled |= {role} - {"text", "flavour", "figures", "ignore"}  # others may join those
        for place, header in enumerate(self.table.header.cells):
            if why := _RESERVED.get(header.lower()):
                self._roles.setdefault(place, ("ignore", Score.of((NEVER, why, True))))

    def _set_aside_summary(self) -> None:
        """A short table of sums often stands to the right of the list, past an empty column."""
        table, free = self.table, self._free()
        name = min(
            self.of("name") + [each.place for each in free if each.kind == "name"], default=table.width
        )
        gaps = [each.place for each in self._every[name:] if not (each.header or each.filled)]
        beyond = [each.place for each in self._every[min(gaps, default=table.width) :] if each.filled]
        depth = max((n for n, row in enumerate(table.rows, 1) if any(map(row.at, beyond))), default=0)
        wording = [each.place for each in free if each.kind in ("text", "flavour", "art")] + list(self._roles)
        if beyond and depth < 0.7 * len(table.rows) and not set(beyond) & set(wording):
            for place in beyond:
                self._give(place, "ignore", "it stands apart from the list", NEVER)
            self._warn(
                beyond[0],
                f"The cells from column {letter(beyond[0])} on stand apart from the list, and were left out.",
            )

    def _choose_fields(self) -> None:
        """The best bids first. Text may run over several columns, but not on the strength of a guess."""
        free = self._free()
        bids = [
            (found, column, role)
            for column in free
            for rivals in [[each for each in free if each is not column]]
            for role in FIELDS
            if role not in self._settled and (found := score(column, role, rivals)).passes
        ]
        bids.sort(key=lambda bid: (bid[0].total < LIKELY, not bid[1].filled, -bid[0].total, _rank(*bid[:2])))
        for found, column, role in bids:
            joins = role in ("text", "flavour") and found.total >= LIKELY
            if column.place not in self._roles and (joins or not self.of(role)):
                self._roles[column.place] = role, found
        for role in {"text", "flavour"} - self._settled:  # joined from left to right
            self._roles |= {place: self._roles.pop(place) for place in sorted(self.of(role))}

    def _choose_figures(self) -> None:
        names = [self._every[place] for place in self.of("name")]
        for column in self._free():
            found = figure_score(column, names, "figures" in self._settled)
            self._roles[column.place] = "figures" if found.passes else "ignore", found

    def _stand_in_for_name(self) -> None:
        """Cards go by what tells them apart, as in "Hearts 7". Those with text or art can do without."""
        ids = [self._every[place] for place in self.ids]
        kinds = [
            each
            for each in self._every
            if each.cells
            and self._roles[each.place][0] in ("type", "figures")
            and self._roles[each.place][1].why != _CHOSEN
            and not each.is_other_face
        ]
        found = [each for each in kinds + ids if each.could_be_names(distinct=0.9)][:1]
        if not any(self._every[place].cells for place in self.of("text") + self.of("art")):
            found = found or kinds[:2] or ids[:1]
        elif not (found or ids) and kinds and kinds[0].place in self.of("type"):
            found = [each for each in kinds[:2] if not each.mostly(lambda cell: cell.count(" ") > 2)]
        for column in found:
            self._give(column.place, "name", "a guess: no header says name", 1)

    def _voice_doubts(self, column: Candidate) -> None:
        place, kind = column.place, column.kind
        (role, found), quoted = self._roles[place], self._quoted(place)
        if found.why in (_CHOSEN, *_RESERVED.values()) or not column.cells:
            return
        if role == "name" and kind != "name":
            if place == self.first("name"):
                source = " and ".join(map(self._quoted, self.of("name")))
                self._doubt(
                    place,
                    f"No column is headed Name, so the names come from {source}.",
                    Remedy("To choose another", "column", "name", "HEADER"),
                )
        elif role == "count" and found.total < LIKELY:
            self._doubt(
                place,
                f"{quoted} was taken as the number of copies.",
                Remedy("If it is not", "column", "count", "none"),
            )
        elif role == "type" and kind == "art":
            self._doubt(place, f"{quoted} was taken as the type.", Remedy("If it names pictures", "column"))
        elif role not in ("figures", "ignore") or found.why == "it stands apart from the list":
            return
        elif kind == "switch" and role == "ignore":
            if len(set(column.cells)) > 1 or len(column.cells) < len(self.table.rows):
                self._warn(
                    place, f"{quoted} does not switch cards on or off here. A count of 0 leaves a card out."
                )
        elif self._may_be_the_count(column):
            self._doubt(
                place,
                f"{quoted} might be a count of copies, but was not used as one.",
                self._choosing("If it is", "count", place),
            )
        elif found.why == NO_HEADER and not self._is_left_blank(place) and not column.is_hidden:
            self._warn(place, f'{quoted} has no header, so it was left out ("{brief(column.cells[0])}").')
        elif role == "ignore" and kind == "note" and self._wants("text") and column.mostly(is_prose):
            self._doubt(
                place, f"{quoted} is not printed.", self._choosing("If it is the cards' text", "text", place)
            )
        elif found.why == REMARKS:
            self._doubt(
                place,
                f"{quoted} is not printed, as {REMARKS}.",
                Remedy("If it belongs on the cards", "column"),
            )

    def _may_be_the_count(self, column: Candidate) -> bool:
        """Games are full of small numbers, so it takes a header about copies, or nothing else to go on."""
        if "count" in self._settled or not column.holds_counts:
            return False
        if self.of("count"):
            return column.kind == "count" and (column.means.exact or column.says_copies)
        if column.kind == "number" and column.is_numbering:
            is_ordinal = column.is_padded or column.is_before_name or column.said in ("#", "no", "nr")
            return not is_ordinal and column.could_be_counts and len(column.cells) < 12
        if column.kind in ("count", "number"):
            return not column.counts_something_else
        others = [each for each in self._every if each.cells and each is not column and each.kind != "name"]
        is_alone = not any(each.mostly(is_number) or (each.kind and column.header) for each in others)
        is_unknown = not column.kind and column.is_headed_or_full
        return is_unknown and is_alone and column.could_be_counts and not column.is_numbering

    def _name_the_hidden(self) -> None:
        """Hiding a column may be only a way to see the others."""
        if hidden := [at for at in self.of("ignore") if self._roles[at][1].why == HIDDEN]:
            names = listed([self._quoted(at) for at in hidden])
            self._warn(
                hidden[0], f"Hidden columns are not printed: {names}.", Remedy("To print one", "column")
            )

    def _is_left_blank(self, place: int) -> bool:
        """Whether the user, naming the columns, passed over this one."""
        return not self.table.header.number and place < len(self.table.header.cells)


def _rank(found: Score, column: Candidate) -> int:
    """Of two headers that score alike, the better word wins. Of two guesses, the first."""
    return column.means.rank if found.total >= LIKELY else 0
