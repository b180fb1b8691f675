"""From a card that is out of line to the smallest change that brings it in.

Each of its numbers is tried at both ends of its column's range, and those that are enough are bisected. The
careful players then learn the changed game afresh, and fresh deals say whether the change holds.
"""

import csv
import io
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from cardwright.engine.box import Box
from cardwright.engine.card import Card
from cardwright.errors import InputError
from cardwright.lab.batches import Job, Play, Workers
from cardwright.lab.cells import Number, is_price, numbers_in, numbers_on, prices, with_card, with_number
from cardwright.lab.players import policies_for
from cardwright.lab.playtest.checks.worth import MATTERS, Worth, drawn_worth
from cardwright.lab.playtest.conclusions import Study
from cardwright.lab.playtest.findings import Fix, Verdict
from cardwright.lab.playtest.tally import Tally
from cardwright.lab.playtest.watching import watch
from cardwright.lab.stats import FALSE_ALARMS, Estimate, difference, turned_round
from cardwright.library.faults import Fault
from cardwright.sheets.values import is_number
from cardwright.support.workers import Progress

MOST_CARDS, MOST_NUMBERS, MOST_BISECTED = 3, 6, 2
AIM = MATTERS / 2  # a change that only just gets in line would fail on fresh deals half the time
FEWEST_GAMES = 600  # for one try
SEARCHED, FRESH = 3 * 2**30, 3 * 2**30 + 2**29  # first deals, beyond all of the playtest's own
COUNT = "count"


class _Change(NamedTuple):
    number: Number
    value: int

    @property
    def size(self) -> float:
        return abs(self.value - self.number.value) / max(1, abs(self.number.value))

    def made(self, box: Box) -> Box:
        card = box.card(self.number.card)
        if self.number.column == COUNT:
            return with_card(box, card.but(count=self.value))
        return with_card(box, with_number(card, self.number, self.value, box.rulebook))


class _Case(NamedTuple):
    worth: Worth
    kind: str


class Tries:
    """Plays changed games, and keeps one progress bar for them all."""

    def __init__(self, workers: Workers, progress: Progress | None) -> None:
        self._workers, self._progress, self._made = workers, progress, 0

    def run(self, job: Job[Tally]) -> Tally | None:
        """None if the rules crash."""
        tally = self._workers.run(replace(job, play=partial(_unless_it_crashes, job.play)), self._report)
        self._made += 1
        return None if tally.counts["crashed",] else tally

    def _report(self, played: int, in_all: int) -> None:
        """How many tries there will be is not known, so the bar always has a few to go."""
        if self._progress is not None:
            self._progress(100 * self._made + 100 * played // in_all, 100 * (self._made + 5))


def bisected(now: int, enough: int, will_do: Callable[[int], bool]) -> int:
    """The value nearest to `now` that will do, to within a twentieth."""
    short = now
    while abs(enough - short) > max(1, abs(now) // 20):
        middle = (enough + short) // 2
        enough, short = (middle, short) if will_do(middle) else (enough, middle)
    return enough


def can_be_fixed(finding: Verdict, study: Study) -> bool:
    return bool(_cases(finding, study))


def _cases(finding: Verdict, study: Study) -> list[_Case]:
    return [
        _Case(worth, finding.kind)
        for worth in study.worths
        if worth.card.key == finding.details.get("key") and finding.kind in worth.tests
        if worth.way == finding.details["way"] or (worth.chief and finding.details["way"] == "every chance")
    ]


def with_fixes(
    study: Study, workers: Workers, progress: Progress | None = None, training: Progress | None = None
) -> Study:
    """For the few cards that are furthest out of line. Each change is sought with the earlier ones made."""
    cases = [case for finding in study.findings for case in _cases(finding, study)][:MOST_CARDS]
    cases.sort(key=lambda case: case.kind == "weak_card")  # it may be weak only beside the strong ones
    fixer, box = _Fixer(study, workers, progress), study.evidence.box
    changes: list[_Change | None] = []
    spared = []
    for case in cases:
        spared.append(any(changes) and fixer.is_in_line(box, case))
        changes.append(None if spared[-1] else fixer.smallest(box, case))
        box = box if changes[-1] is None else changes[-1].made(box)
    if any(changes):
        fixer.learn(box, training)
    fixes = [fixer.confirmed(box, *each) for each in zip(cases, changes, spared, strict=True)]
    return replace(study, fixes=fixes)


def errata_for(fixes: Sequence[Fix], box: Box) -> str:
    """A sheet of the changes that held, or "" if none did."""
    held = [fix for fix in fixes if fix.holds]
    sheet = io.StringIO()
    columns = dict.fromkeys(_inert(fix.column) for fix in held)
    rows = csv.DictWriter(sheet, ["name", *columns, "why"], lineterminator="\n")
    rows.writeheader()
    for fix in held:
        card = box.card(fix.card)
        twins = card.key == card.name and sum(each.name == card.name for each in box.cards) > 1
        why = f"It was too {'strong' if fix.before.value > 0 else 'weak'}."
        name, column, now = map(_inert, (card.key + " #1" * twins, fix.column, fix.now))
        rows.writerow({"name": name, column: now, "why": why})
    return sheet.getvalue() if held else ""


def _inert(cell: str) -> str:
    """A space keeps a spreadsheet from running "+2 coins" as a formula, and is dropped on reading."""
    return f" {cell}" if cell.startswith(tuple("=+-@")) and not is_number(cell) else cell


class _Fixer:
    def __init__(self, study: Study, workers: Workers, progress: Progress | None) -> None:
        self._plan, self._seed, self._games = study.evidence.plan, study.evidence.seed, study.games
        self._workers, self._tries = workers, Tries(workers, progress)

    def is_in_line(self, box: Box, case: _Case) -> bool:
        """As a weak card may be, once the strong ones have been toned down."""
        found = self._measured(box, case, [case.kind], SEARCHED, max(FEWEST_GAMES, self._games // 2))
        return bool(found) and found[case.kind].value <= AIM

    def smallest(self, box: Box, case: _Case) -> _Change | None:
        games = max(FEWEST_GAMES, self._games // 2)
        probes = _extremes(box, case)
        excesses = {probe: self._excess(probe, box, case, games) for probe in probes}
        enough = sorted((probe for probe in probes if excesses[probe] <= AIM), key=excesses.__getitem__)

        def will_do(number: Number, value: int) -> bool:
            return self._excess(_Change(number, value), box, case, games) <= AIM

        found = [
            _Change(number, bisected(number.value, far, partial(will_do, number)))
            for number, far in enough[:MOST_BISECTED]
        ]
        return min(found, key=lambda change: change.size, default=None)

    def learn(self, box: Box, progress: Progress | None) -> None:
        careful = self._plan.careful
        policies = policies_for(box, careful.bots, self._workers, progress, short=careful.short_training)
        self._plan = replace(self._plan, careful=replace(careful, policies=policies))

    def confirmed(self, box: Box, case: _Case, change: _Change | None, spared: bool) -> Fix:
        card, games = case.worth.card, 3 * max(FEWEST_GAMES, self._games)
        signed = (lambda excess: excess) if case.kind == "strong_card" else turned_round
        before = signed(case.worth.tests[case.kind].excess)
        found = self._measured(box, case, list(case.worth.tests), FRESH, games) if change or spared else {}
        if case.kind not in found:
            return Fix(card.key, before)
        if change is None:
            return Fix(card.key, before, after=signed(found[case.kind]))
        column = change.number.column
        was, now = (
            str(each.count) if column == COUNT else each.cells[column] for each in (card, box.card(card.key))
        )
        holds = all(excess.value < MATTERS for excess in found.values())
        sure = all(excess.high < MATTERS for excess in found.values())
        sure &= not self._plan.careful.short_training
        return Fix(card.key, before, column, was, now, signed(found[case.kind]), holds, sure)

    def _excess(self, change: _Change, box: Box, case: _Case, games: int) -> float:
        try:
            found = self._measured(change.made(box), case, [case.kind], SEARCHED, games)
        except (InputError, Fault):
            found = {}  # the rules refuse that number
        return found[case.kind].value if found else 1.0

    def _measured(
        self, box: Box, case: _Case, kinds: list[str], first: int, games: int
    ) -> dict[str, Estimate]:
        """How far out of line the card is in these directions. Nothing, where that cannot be told."""
        plan, tests = self._plan, {kind: case.worth.tests[kind] for kind in kinds}
        contests = tuple(dict.fromkeys(test.contest for test in tests.values() if test.contest))
        play: Play[Tally] = partial(watch, plan.careful, plan.briefs["main"])
        if contests:
            trial = plan.trial("forks", contests)
            play, games = trial.play, int(games / trial.cost)
        tally = self._tries.run(Job(play, box, self._seed, range(first, first + games), max(5, games // 8)))
        if tally is None:
            return {}
        drawn = drawn_worth(case.worth.card, case.worth.way, tally, FALSE_ALARMS)
        found = {}
        for kind, test in tests.items():
            sums = (
                tally.sums["chosen", test.contest] if test.contest else tally.sums[drawn.way, drawn.card.id]
            )
            gain = difference(sums, FALSE_ALARMS) if test.contest else drawn.gain
            if sums.games:
                found[kind] = (gain if kind == "strong_card" else turned_round(gain)).less(test.allowed)
        return found


def _extremes(box: Box, case: _Case) -> list[_Change]:
    card = box.card(case.worth.card.key)
    numbers = sorted(numbers_on(card), key=lambda number: not (number.value or is_price(number.column)))
    changes = []
    for number in numbers[:MOST_NUMBERS]:
        column = [each.value for other in box.cards for each in numbers_in(other, number.column)]
        ends = min(0, *column), max(column) if max(column) > number.value else 2 * number.value + 1
        if is_price(number.column) and card.id in prices(box):
            # Beyond the other cards' prices there is nothing to compare it with.
            dearer = case.kind == "strong_card"
            ends = (max(column),) * 2 if dearer else (min(column),) * 2
        changes += [_Change(number, end) for end in dict.fromkeys(ends) if end != number.value]
    return changes + _counts(card)


def _counts(card: Card) -> list[_Change]:
    number = Number(card.key, COUNT, 0, card.count)
    return [_Change(number, count) for count in (1, 2 * card.count) if count != card.count]


def _unless_it_crashes(play: Play[Tally], box: Box, seed: int, games: range) -> Tally:
    """Rules need not survive a number that their designer never wrote."""
    try:
        return play(box, seed, games)
    except Fault:
        tally = Tally()
        tally.counts["crashed",] += 1
        return tally
