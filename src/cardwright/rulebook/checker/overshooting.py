"""An ending that waits for a number to be just so, when the rules can step past that."""

from collections.abc import Iterator
from typing import NamedTuple

from cardwright.rulebook.interpreter.changing import Account
from cardwright.rulebook.interpreter.core import Number
from cardwright.rulebook.interpreter.layout import NumberPiece, Piece
from cardwright.rulebook.interpreter.numbers import Constant, Counted, Mark, OptionValue
from cardwright.rulebook.problems import Line, Problem
from cardwright.rulebook.reading.parser import Phrase

UP, DOWN = 1, -1


class Change(NamedTuple):
    account: Account
    amount: Number
    way: int
    is_certain: bool  # each time that its rule comes up, so any other change comes on top of it
    stops_at_zero: bool  # as a payment does


class Equality(NamedTuple):
    account: Account
    target: Number
    phrase: Phrase  # of the target


class Tallies:
    """What the rules do to their numbers, and what they ask of them."""

    def __init__(self) -> None:
        self.changes: list[Change] = []
        self.equalities: list[Equality] = []
        self.ranged: list[tuple[Account, Phrase]] = []  # tested for more or less
        self.last_lines: set[Line] = set()  # which end a game or a round, or a player's part in it

    def warnings(self, pieces: list[Piece]) -> Iterator[Problem]:
        caught = {account.piece for account, phrase in self.ranged if self._is_awaited(phrase)}
        starts = {each.name.casefold(): each.start for each in pieces if isinstance(each, NumberPiece)}
        for test in self.equalities:
            if test.account.piece not in caught and self._is_awaited(test.phrase):
                changes = [each for each in self.changes if each.account.piece == test.account.piece]
                if way := _way_past(test, starts.get(test.account.name.casefold()), changes):
                    yield _warning(test, way)

    def _is_awaited(self, phrase: Phrase) -> bool:
        entry = phrase.entry
        before = [word.stem for word in entry.words[: phrase.first]]
        if before[-1] in ("not", "isn't"):
            return "while" in before
        is_ending = before[:2] == ["game", "end"] or before[:3] == ["a", "round", "end"]
        lines = [each.line for each in (entry, *entry.under)]
        return is_ending or "until" in before or not self.last_lines.isdisjoint(lines)


def _way_past(test: Equality, start: Number | None, changes: list[Change]) -> int:
    """UP or DOWN, or 0 if it cannot be passed."""
    store, target = test.account.store, _fixed(test.target)
    if not isinstance(store, Counted | Mark) or not isinstance(test.target, Constant | OptionValue):
        return 0
    first = _fixed(start)
    gap = None if first is None or target is None else target - first
    rises = gap > 0 if gap else target != 0 and any(each.way == UP for each in changes)
    way = UP if rises else DOWN
    if target == (store.high if rises else store.low):
        return 0
    onward = [each for each in changes if each.way == way and not (each.stops_at_zero and target == 0)]
    if not onward:
        return 0
    sizes = {_fixed(each.amount) for each in onward}
    stride = sizes.pop() if len(sizes) == 1 else None
    if not stride or (len(onward) > 1 and any(each.is_certain for each in onward)):
        return way
    stays_in_step = gap is not None and gap % stride == 0 and all(_fixed(c.amount) == stride for c in changes)
    return 0 if stride == 1 or stays_in_step else way


def _fixed(number: Number | None) -> int | None:
    return number.value if isinstance(number, Constant) else None


def _warning(test: Equality, way: int) -> Problem:
    target = test.phrase.text
    wanted = f"{target} or {'more' if way == UP else 'less'}"
    problem = test.phrase.problem(
        f"{test.account.name} can go past {target} without stopping on it, and then this never comes true. "
        f'Write "{wanted}".'
    )
    words = test.phrase.entry.words[: test.phrase.first]
    is_plain = words[-1].stem == "is"  # "is equal to 0 or less" would not be understood
    if is_plain:
        return problem.offering(wanted)
    if [word.stem for word in words[-2:]] == ["equal", "to"]:
        return problem.offering(wanted, words[-2].start, problem.end)
    return problem
