"""Checking one rule, action or card: what its words stand for so far, and the steps that it has made.

Each phrase of the grammar has one function, which `reads` enters in a table under the phrase's name.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple, TypeVar

from cardwright.rulebook.checker.book import Book
from cardwright.rulebook.checker.values import Kind, Value
from cardwright.rulebook.interpreter.core import Number, Routine, Step, Test
from cardwright.rulebook.interpreter.layout import PlacePiece
from cardwright.rulebook.interpreter.numbers import Constant, Remembered
from cardwright.rulebook.interpreter.tests import Truth
from cardwright.rulebook.problems import Mistake
from cardwright.rulebook.reading.outline import Entry
from cardwright.rulebook.reading.parser import Phrase

VALUES: dict[str, Callable[[Context, Phrase], Value]] = {}
TESTS: dict[str, Callable[[Context, Phrase], Test]] = {}
STEPS: dict[str, Callable[[Context, Phrase], None]] = {}

_Function = TypeVar("_Function", bound=Callable[..., Any])
_Step = TypeVar("_Step", bound=Step)


def reads(table: dict[str, Any], *kinds: str) -> Callable[[_Function], _Function]:
    def enter(function: _Function) -> _Function:
        table.update(dict.fromkeys(kinds, function))
        return function

    return enter


class Mention(NamedTuple):
    """Something that later words can refer back to. A name that `let` gave answers to that alone."""

    value: Value
    by_name_only: bool = False
    on_use: Callable[[], None] | None = None


@dataclass
class State:
    """What a block takes over from the one around it, and gives up at its end."""

    you: Value | None = None
    doer: Value | None = None  # of a step: you, unless its sentence names another
    subject: Value | None = None  # as the sentence names it, which may be a card or several players
    this: Value | None = None
    items: tuple[Value, ...] = ()  # being tested or ranked, the innermost last
    mentions: tuple[Mention, ...] = ()
    lift: Callable[[Context, Value], Value] | None = None  # settles which is meant by "a" or "each"
    invariants: tuple[int, list[tuple[int, Number]]] | None = None  # of the filter with this slot
    going_round: tuple[Value, Value] | None = None  # under "for each player": who still acts, and each
    last_choice: int = -1
    branches: int = 0  # how many conditions stand between the rule's start and here
    in_reaction: bool = False
    broken: bool = False  # a line above was not understood, so what it would have named is missing


class Context:
    def __init__(self, book: Book, routine: Routine, state: State, stage: str = "") -> None:
        self.book = book
        self.routine = routine
        self.state = state
        self.stage = stage  # "start", "round end", "end", "action", "card" or ""
        self.line = 0
        self.verb: Phrase | None = None  # the step that is being read
        self.under: list[Entry] = []  # the lines under the present one, until a sentence takes them
        self.card = -1  # whose Does cell this is
        self.lying_in: list[PlacePiece] = []
        self.tests: dict[Step, tuple[Test, Test]] = {}  # of each "if": plain, and disclosing
        self.counts_those_out = False
        self.last_subject: Value | None = None
        self.last_player: Value | None = None  # that the present sentence has spoken of
        self.secrets_read = 0
        self.slots_read: list[int] = []
        self._blocks: list[tuple[list[Step], Callable[[Step | None], None], State]] = []

    # Phrases.

    def value(self, phrase: Phrase) -> Value:
        self.book.kinds_used.add(phrase.kind)
        self.book.phrases_read += 1
        if phrase.kind in TESTS and phrase.kind not in VALUES:
            return Value(Kind.FLAG, Truth(self.test(phrase)), phrase)
        return VALUES[phrase.kind](self, phrase)

    def test(self, phrase: Phrase) -> Test:
        self.book.kinds_used.add(phrase.kind)
        return TESTS[phrase.kind if phrase.kind in TESTS else "yes_or_no"](self, phrase)

    def step(self, phrase: Phrase) -> None:
        self.book.kinds_used.add(phrase.kind)
        if phrase.kind in ("win", "lose_game", "score", "tie_break"):
            self.book.deciding.add(self.routine)
        if phrase.kind in ("win", "lose_game", "end_game", "end_round", "goes_out", "goes_out_for_good"):
            self.book.tallies.last_lines.add(phrase.entry.line)
        STEPS[phrase.kind](self, phrase)

    def one(self, value: Value) -> Value:
        """One at a time. What "a" and "each" come to depends on whether this is a step or a test."""
        if value.how_many is None and not value.many:
            return value
        if self.state.lift is None:
            raise value.phrase.mistake(f'"{value.phrase.text}" could be more than one. Say which is meant.')
        lifted = self.state.lift(self, value)
        self.last_player = lifted if lifted.kind is Kind.PLAYER else self.last_player
        return lifted

    def invariant(self, number: Number, read: int) -> Number:
        """What is the same for every card of a filter is worked out once. It began at `slots_read[read]`."""
        if self.state.invariants is None or isinstance(number, Constant):
            return number
        item, fixed = self.state.invariants
        if any(slot >= item for slot in self.slots_read[read:]):
            return number
        fixed.append((self.slot(), number))
        return Remembered(fixed[-1][0])

    # Names that last for a block.

    def slot(self) -> int:
        self.routine.slots += 1
        return self.routine.slots - 1

    def mention(
        self, value: Value, by_name_only: bool = False, on_use: Callable[[], None] | None = None
    ) -> Value:
        self.state.mentions = (Mention(value, by_name_only, on_use), *self.state.mentions)
        return value

    def recall(self, phrase: Phrase, fits: Callable[[Value], bool], by_name: bool = False) -> Value | None:
        for value, by_name_only, on_use in self.state.mentions:
            if (by_name or not by_name_only) and fits(value):
                if on_use is not None:
                    on_use()
                return self.using(value, phrase)
        return None

    def has_named(self, kind: Kind) -> bool:
        named = [each.value for each in self.state.mentions if not each.by_name_only]
        return any(each.kind is kind for each in (*self.state.items, *named))

    def using(self, value: Value, phrase: Phrase) -> Value:
        self.slots_read.append(value.slot)
        self.secrets_read += value.secret
        self.last_player = value if value.kind is Kind.PLAYER and not value.many else self.last_player
        return value.but(phrase=phrase)

    def item(self, phrase: Phrase, *kinds: Kind) -> Value | None:
        found = next((each for each in reversed(self.state.items) if each.kind in kinds), None)
        return None if found is None else self.using(found, phrase)

    def doer(self, phrase: Phrase) -> Value:
        if self.state.doer is None:
            raise self.missing(phrase, 'It is nobody\'s turn here, so say who, as in "each player".')
        return self.using(self.state.doer, phrase)

    def missing(self, phrase: Phrase, message: str) -> Mistake:
        return Mistake() if self.state.broken or self.book.lacks_pieces else phrase.mistake(message)

    @contextmanager
    def scoped(self) -> Iterator[State]:
        outer, self.state = self.state, copy(self.state)
        try:
            yield self.state
        finally:
            self.state = outer

    # Blocks of steps.

    def emit(self, step: _Step) -> _Step:
        step.line = self.line
        self._blocks[-1][0].append(step)
        self.book.program.steps.append(step)
        return step

    @property
    def steps(self) -> list[Step]:
        return self._blocks[-1][0]

    @property
    def depth(self) -> int:
        return len(self._blocks)

    def open(self, keep: Callable[[Step | None], None], branches: bool = True) -> None:
        """Steps go to a new block. When it closes, `keep` is given the first."""
        self._blocks.append(([], keep, self.state))
        self.state = copy(self.state)
        self.state.branches += branches

    def close_to(self, depth: int) -> None:
        while len(self._blocks) > depth:
            steps, keep, self.state = self._blocks.pop()
            for step, after in pairwise(steps):
                step.after = after
            keep(steps[0] if steps else None)

    @contextmanager
    def block(self, owner: object, field: str, branches: bool = True) -> Iterator[State]:
        depth = self.depth
        self.open(lambda first: setattr(owner, field, first), branches)
        try:
            yield self.state
        finally:
            self.close_to(depth)
