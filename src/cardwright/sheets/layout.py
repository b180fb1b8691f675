"""Telling the cards in a table from the headings, totals and placeholders among them."""

import re
from itertools import pairwise, takewhile, zip_longest

from cardwright.sheets import vocabulary
from cardwright.sheets.columns import Columns
from cardwright.sheets.grid import Row, as_shown, name_rows
from cardwright.sheets.headers import fold, phrases
from cardwright.sheets.located import Notices
from cardwright.sheets.values import count_in, is_count, is_error, is_number, is_picture, is_prose, value

HEADING, TOTAL, NAMELESS = "a heading or a note", "a total", "it has no name"

_COMMENT = re.compile(r"//|# +[^\d ]")
_DECORATED = re.compile(r"(?s)(--|==|\*\*|__|~~|##|—).*|\[.*\]|.*:")


def is_total_label(cell: str) -> bool:
    """As in "Total:" or "Total cards", but not "Total Eclipse"."""
    spare = phrases(vocabulary.OF_CARDS) | phrases(vocabulary.FILLERS) | phrases(vocabulary.LINKS)
    label = [word for word in fold(cell).split() if word not in ("count", "number", "all", "qty", "#")]
    kept = [word for word in label if word not in spare or word == "total"]
    return " ".join(kept) in phrases(vocabulary.TOTALS)


def _is_deck_label(cell: str) -> bool:
    """As in "Cards in deck", "Deck size" or "Nombre de cartes"."""
    said = set(fold(cell).split())
    of_cards = phrases(vocabulary.OF_CARDS).keys() | {"card"}
    measuring = phrases(",".join([vocabulary.LINKS, vocabulary.SIZES, vocabulary.ALL])).keys()
    return bool(said & of_cards and said & measuring) and said <= of_cards | measuring | set(
        phrases(vocabulary.FILLERS)
    )


def _is_reckoning(cell: str) -> bool:
    return any(f" {phrase} " in f" {fold(cell)} " for phrase in phrases(vocabulary.RECKONING))


class Layout:
    """Which rows of a table are not cards, and why."""

    def __init__(self, columns: Columns) -> None:
        self.skipped = {row.number: HEADING for row in columns.table.rows if _COMMENT.match(row.filled[0])}
        self.warnings = Notices()
        self._columns = columns
        self._names, self._count = columns.of("name"), columns.first("count")
        self._wording = [at for role in ("text", "flavour", "art") for at in columns.of(role)]
        self._rows = rows = columns.table.rows
        self._faces = self._wording + columns.of("figures") + columns.of("type")
        self._others = self._faces + columns.of("count")
        self._has_names = any(map(self.name, rows))
        after_gap = {row.number for above, row in pairwise(rows) if row.number > above.number + 1}
        is_double_spaced = len(after_gap) > max(1, 0.8 * (len(rows) - 1))
        self._after_gap = set() if is_double_spaced else after_gap
        self._cards_have_more = sum(len(row.filled) > 2 for row in rows) >= len(rows) / 2
        self._find_headings()
        self._find_counted_headings()
        self._find_totals()
        self._doubt_the_foot()

    def name(self, row: Row) -> str:
        return " ".join(" ".join(value(as_shown(row.at(place))) for place in self._names).split())

    def _is_unnamed_card(self, row: Row) -> bool:
        """A card needs no name, if it has text or a picture and is as well filled in as its neighbours."""
        wording = [cell for place in self._wording if (cell := value(row.at(place))) and not is_error(cell)]
        if not self._has_names:
            return any(value(row.at(place)) for place in self._faces)
        if not wording or any(map(_is_unwritten, wording)):
            return False
        return any(map(is_picture, wording)) or sum(bool(value(row.at(at))) for at in self._others) > len(
            wording
        )

    def _copies(self, row: Row) -> int:
        count = count_in(row.at(self._count))
        return 1 if count is None else count

    def _find_headings(self) -> None:
        """A row with one cell is a heading or a card with only a name. Its dress and its place decide."""
        lone = {row.number for row in self._rows if len(row.filled) == 1}
        full = [row for row in self._rows if row.number not in lone]
        capitals = sum(self.name(row).isupper() for row in full or self._rows)
        capitals_stand_out = capitals <= len(full or self._rows) / 2
        fuller = sum(len(row.filled) > 2 or bool(row.at(self._count)) for row in full) > 0.8 * len(full)
        opens_with_one = len(lone) > 1 and self._rows[0].number in lone
        doubtful = []
        for row, below in zip_longest(self._rows, self._rows[1:]):
            if row.number not in lone or row.number in self.skipped or is_total_label(row.filled[0]):
                continue
            cell = row.filled[0]
            leads = below is not None and below.number not in lone
            dressed = _DECORATED.fullmatch(cell) or (leads and capitals_stand_out and _is_shouted(cell))
            set_apart = row.number in self._after_gap and (leads or below is None) and len(lone) <= len(full)
            at_top = row is self._rows[0] and any(number in self._after_gap for number in lone)
            if not self.name(row) and self._is_unnamed_card(row) and any(map(row.at, self._wording)):
                if _DECORATED.fullmatch(cell) and not is_prose(cell):
                    self.skipped[row.number] = HEADING
            elif not self.name(row):
                if not is_number(cell) and not row.at(self._count):
                    self.skipped[row.number] = NAMELESS if any(map(row.at, self._wording)) else HEADING
            elif dressed or set_apart or (leads and (at_top or (fuller and opens_with_one))):
                self.skipped[row.number] = HEADING
            elif fuller or len(lone) <= len(full) / 2:
                doubtful.append(row.number)
        if doubtful:
            self.warnings.add(
                f"There is only a name in {name_rows(doubtful)}. That was read as a card; "
                "if it is a heading, put # and a space before it.",
                doubtful,
            )

    def _find_counted_headings(self) -> None:
        """A heading may carry the sum of its section: "TOOLS, 5"."""

        def is_bare(row: Row) -> bool:
            return len(row.filled) == 2 and bool(self.name(row) and row.at(self._count))

        def is_within(row: Row) -> bool:
            return len(row.filled) > 2 and row.number not in self._after_gap

        is_habit = False
        for at, row in enumerate(self._rows):
            stands_out = at == 0 or row.number in self._after_gap or _is_shouted(self.name(row))
            if is_bare(row) and (stands_out or is_habit):
                section = list(takewhile(is_within, (self._rows[i] for i in range(at + 1, len(self._rows)))))
                if len(section) > 1 and sum(map(self._copies, section)) == self._copies(row):
                    self.skipped[row.number], is_habit = HEADING, True

    def _find_totals(self) -> None:
        whole = section = cards = largest = doubted = 0
        run: list[Row] = []  # the cards of this section
        for row in self._rows:
            if row.number in self.skipped:
                section, run = 0, []
                continue
            stated = count_in(row.at(self._count))
            adds_up = cards > 1 and stated in (whole, section, whole - doubted)
            stands_out = stated > max(largest, 1) if stated is not None else cards > 1
            if self._is_total(row, adds_up) or self._is_unlabelled_total(row, run, adds_up, stands_out):
                self.skipped[row.number] = TOTAL
                if (
                    stated not in (None, whole, section, whole - doubted)
                    and cards
                    and "average" not in fold(row.summary)
                ):
                    self.warnings.add(
                        f"Row {row.number} gives a total of {stated}, "
                        f"but the cards above it come to {whole}.",
                        [row.number],
                        self._count,
                    )
                section, run = 0, []
            elif not (self.name(row) or self._is_unnamed_card(row)):
                self.skipped[row.number] = NAMELESS
            else:
                copies = self._copies(row)
                if adds_up and (len(run) > 1 or copies != section) and self._may_be_total(row, cards):
                    self.warnings.add(
                        f'Row {row.number} ("{row.summary}") was read as a card, but its count is the sum '
                        "of those above it. If it is a total, put # and a space before it.",
                        [row.number],
                        self._count,
                    )
                    doubted, section, run = doubted + copies, 0, []
                else:
                    section += copies
                    run.append(row)
                whole, cards, largest = whole + copies, cards + 1, max(largest, copies)

    def _is_unlabelled_total(self, row: Row, run: list[Row], adds_up: bool, stands_out: bool) -> bool:
        """A total that does not say "total" has only a name and numbers, and speaks of the cards above."""
        name = self.name(row)
        rest = [cell for cell in row.filled if value(cell) and cell != name]
        if not (name and rest):
            return False
        is_bare = all(is_number(cell) or is_count(cell) or is_error(cell) for cell in rest)
        if (adds_up or (is_bare and stands_out)) and _is_deck_label(name):
            return True
        if not (adds_up and is_bare):
            return False
        said = fold(name)
        types = {fold(card.at(place)) for card in run for place in self._columns.of("type")}
        names_the_type = len(types) == 1 and said.removesuffix("s") in {t.removesuffix("s") for t in types}
        names_a_group = said.partition(" ")[0] in phrases(vocabulary.ALL) or said in ("cards", "deck")
        closes_a_long_list = row is self._rows[-1] and len(run) > 4
        if self._is_thin(row):
            return names_the_type or names_a_group or closes_a_long_list
        return names_a_group and row is self._rows[-1]

    def _may_be_total(self, row: Row, cards_above: int) -> bool:
        closes = row is self._rows[-1] and cards_above > 2
        if closes and self._is_only_figures(row) and not self._is_only_figures(self._rows[-2]):
            return True
        return self._is_thin(row) or (len(row.filled) == 2 and (closes or self._copies(row) > 9))

    def _is_only_figures(self, row: Row) -> bool:
        return all(is_number(cell) or cell == self.name(row) for cell in row.filled)

    def _is_thin(self, row: Row) -> bool:
        """Whether a row has only a name and a count, where cards have more."""
        return len(row.filled) == 2 and self._cards_have_more

    def _doubt_the_foot(self) -> None:
        """Under the list there may be sums with any label: "Target, 54"."""
        foot = list(takewhile(lambda row: len(row.filled) <= 2, reversed(self._rows)))[::-1]
        has_more = any(len(row.filled) > 2 for row in self._rows)
        is_apart, doubtful = False, []
        for row in foot:
            is_apart = is_apart or row.number in self._after_gap or self.skipped.get(row.number) == TOTAL
            is_apart = is_apart or _is_reckoning(self.name(row))
            if has_more and is_apart and row.number not in self.skipped and count_in(row.at(self._count)):
                doubtful.append(row.number)
        if doubtful:
            self.warnings.add(
                f"There is only a name and a count in {name_rows(doubtful)}, below the rest. That was read "
                "as a card; if it is a sum, put # and a space before it.",
                doubtful,
            )

    def _is_total(self, row: Row, adds_up: bool) -> bool:
        name = self.name(row)
        labels = [cell for cell in row.filled if not is_number(cell) and not is_error(cell) and value(cell)]
        has_wording = any(row.at(place) in labels for place in self._wording)
        if name and has_wording:
            return adds_up and is_total_label(name)
        if not name:
            return (adds_up and not labels) or any(map(is_total_label, labels))
        if is_total_label(name):
            return True
        mentions_total = any(word in phrases(vocabulary.TOTALS) for word in fold(name).split())
        closes = row is self._rows[-1] and row.number in self._after_gap
        return len(labels) == 1 and (
            (adds_up or name.endswith(":")) if mentions_total else adds_up and closes
        )


def _is_unwritten(text: str) -> bool:
    said = fold(text)
    return (
        said in phrases(vocabulary.PLACEHOLDERS)
        or said.startswith(("to be written", "todo", "tbd"))
        or not text.strip("?.… ")
    )


def _is_shouted(cell: str) -> bool:
    return cell.isupper() and len(cell) > 2
