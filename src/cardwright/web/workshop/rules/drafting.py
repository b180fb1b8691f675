"""Adding rules to a rulebook, each where it belongs, and leaving every other line as it was typed."""

import re
from typing import Literal, TypeAlias

from cardwright.rulebook.checker.pieces import OWNERS, spellings
from cardwright.rulebook.problems import Report
from cardwright.rulebook.reading.front import heading_kind
from cardwright.rulebook.reading.outline import Entry, outline
from cardwright.rulebook.reading.words import Key, key_of

# What becomes of a rule that the rulebook has already.
Clash: TypeAlias = Literal["replace", "extend", "keep"]

TITLE, PIECES, SET_UP, TURN, ENDING = "title", "pieces", "set-up", "turn", "ending"
_ORDER = [TITLE, "front", PIECES, "term", SET_UP, TURN, "other", ENDING]
_STARTING = {
    r"when game start": SET_UP,
    r"on your turn": TURN,
    r"game end": ENDING,
    r"(?!when |to ).* mean\b": "term",
}
_SEATS = re.compile(r"(?i),\s*for\s+\w+(\s+\w+\s+\w+)?\s+players?(,\s*usually\s+\w+)?")


def part_of(entry: Entry) -> str:
    """Which part of a rulebook a line with no indent begins."""
    if kind := heading_kind(entry):
        return PIECES if kind in OWNERS else "front"
    stems = " ".join(word.stem for word in entry.words)
    named = next((part for start, part in _STARTING.items() if re.match(start, stems)), "")
    return TITLE if _SEATS.search(entry.line.text) and not entry.under else named or "other"


def entries_of(text: str) -> list[Entry]:
    return outline(text, Report())


def piece_name(entry: Entry) -> Key:
    """ "A Market row, seen by nobody" is the Market."""
    name = re.sub(r"(?i)^(an?|\d+)\s+", "", entry.line.text.partition(",")[0])
    return key_of(spellings(name.strip())[-1])


def with_rules(text: str, addition: str, clash: Clash) -> str:
    draft, source = _Draft(text), addition.split("\n")
    new = entries_of(addition)
    if clash == "replace" and any(part_of(entry) == ENDING for entry in new):
        for old in reversed(draft.parts(ENDING)):
            draft.remove(old)
    for entry in new:
        draft.add(entry, _lines_of(entry, source), clash)
    return "\n".join(draft.lines).strip("\n") + "\n"


def _end_of(entry: Entry) -> int:
    return max(each.line.number for each in entry.and_all_under())


def _lines_of(entry: Entry, lines: list[str]) -> list[str]:
    return lines[entry.line.number - 1 : _end_of(entry)]


def _indent_of(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


class _Draft:
    def __init__(self, text: str) -> None:
        self.lines = text.split("\n")

    def parts(self, *parts: str) -> list[Entry]:
        return [entry for entry in entries_of("\n".join(self.lines)) if part_of(entry) in parts]

    def remove(self, entry: Entry) -> None:
        start = entry.line.number - 1
        del self.lines[start : _end_of(entry)]
        if start and not "".join(self.lines[start - 1 : start + 1]).strip():
            del self.lines[start - 1]

    def add(self, entry: Entry, lines: list[str], clash: Clash) -> None:
        part, old = part_of(entry), self._namesake(entry)
        if part == TITLE:
            self._add_title(lines[0], clash)
        elif part == PIECES:
            self._add_pieces(entry, clash)
        elif old is None:
            self._insert(part, lines)
        elif clash == "replace" or (clash == "extend" and entry.under and not old.under):
            self.lines[old.line.number - 1 : _end_of(old)] = lines
        elif clash == "extend" and part in (SET_UP, TURN, ENDING):
            self._append(old, lines[1:])

    def _namesake(self, entry: Entry) -> Entry | None:
        def name(each: Entry) -> Key:
            key = key_of(each.line.text)
            return key[: key.index("mean")] if part_of(each) == "term" else key

        return next((old for old in self.parts(part_of(entry)) if name(old) == name(entry)), None)

    def _add_title(self, line: str, clash: Clash) -> None:
        titles, seats = self.parts(TITLE), _SEATS.search(line)
        if not titles:
            self.lines.insert(0, line)
        elif clash == "replace" and seats:
            at = titles[0].line.number - 1
            self.lines[at] = _SEATS.sub(seats[0], self.lines[at], count=1)

    def _add_pieces(self, heading: Entry, clash: Clash) -> None:
        for piece in heading.under:
            holders = {
                piece_name(each): (heading_kind(holder), each)
                for holder in self.parts(PIECES)
                for each in holder.under
            }
            if held := holders.get(piece_name(piece)):
                if clash == "replace" and held[0] == heading_kind(heading):
                    self._share_out(held[1], piece)
                if clash != "replace" or held[0] == heading_kind(heading):
                    continue
                self.remove(held[1])  # no two things can have one name, and its owner is changing
            if holder := self._namesake(heading):
                self._append(holder, [f"  {piece.line.text}"])
            else:
                self._insert(PIECES, [heading.line.text, f"  {piece.line.text}"])
        for emptied in reversed([holder for holder in self.parts(PIECES) if not holder.under]):
            self.remove(emptied)

    def _share_out(self, old: Entry, new: Entry) -> None:
        """A deck that held all the cards would leave none for a second."""
        if some := re.search(r"holding the [^,]+", new.line.text):
            at = old.line.number - 1
            self.lines[at] = self.lines[at].replace("holding all cards", some[0])

    def _append(self, old: Entry, lines: list[str]) -> None:
        """With the indent that its own lines have."""
        indent = _indent_of(self.lines[old.under[0].line.number - 1]) if old.under else "  "
        given = len(_indent_of(lines[0])) if lines else 0
        self.lines[_end_of(old) : _end_of(old)] = [indent + line[given:] for line in lines]

    def _insert(self, part: str, lines: list[str]) -> None:
        earlier = self.parts(*_ORDER[: _ORDER.index(part) + 1])
        at = max(map(_end_of, earlier), default=0)
        while at < len(self.lines) and self.lines[at].strip() and _indent_of(self.lines[at]):
            at += 1  # past the notes and comments that end the rule above
        self.lines[at:at] = lines if part == "front" else ["", *lines]
