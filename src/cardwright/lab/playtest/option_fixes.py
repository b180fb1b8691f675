"""From a fault of the whole game to the smallest change to one of its options that cures it.

As for a card in `fixes`, each option is tried well above and below, and those that are enough are bisected.
The careful players then learn the changed game afresh, and the playtest's own checks judge fresh deals.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from cardwright.engine.box import Box
from cardwright.engine.options import Option, Value
from cardwright.errors import InputError
from cardwright.lab.batches import Job, Workers
from cardwright.lab.knobs import Knob
from cardwright.lab.players import policies_for
from cardwright.lab.playtest.checks import difficulty, pace, seats
from cardwright.lab.playtest.conclusions import Study
from cardwright.lab.playtest.evidence import Evidence
from cardwright.lab.playtest.findings import OptionFix, Verdict
from cardwright.lab.playtest.fixes import FEWEST_GAMES, FRESH, MOST_BISECTED, SEARCHED, Tries, bisected
from cardwright.lab.playtest.tally import Tally
from cardwright.lab.playtest.watching import watch
from cardwright.lab.stats import FALSE_ALARMS, Estimate, difference, mean, share, turned_round
from cardwright.library.faults import Fault
from cardwright.support.workers import Progress

MOST_FAULTS, MOST_OPTIONS = 2, 8
FARTHEST = 4  # times its value, or one over that
CHECKS = (
    pace.check_stalls,
    difficulty.check_ease,
    difficulty.check_hardness,
    seats.check_seats,
    pace.check_length,
)


class _Gauge(NamedTuple):
    """How big a fault is in some games, and how small a change should make it, with room for luck."""

    of: Callable[[Tally], Estimate]
    aim: float


def can_be_tuned(finding: Verdict, study: Study) -> bool:
    return bool(study.evidence.box.rules.options) and _gauge(finding, study.evidence) is not None


def with_option_fixes(
    study: Study, workers: Workers, progress: Progress | None = None, training: Progress | None = None
) -> Study:
    """For the worst few faults that an option might cure. Each change is judged by itself."""
    tries = Tries(workers, progress)
    gauges = [(finding, _gauge(finding, study.evidence)) for finding in study.findings]
    searches = [
        _Search(study, finding, gauge, tries)
        for finding, gauge in gauges
        if gauge and study.evidence.box.rules.options
    ]
    return replace(study, option_fixes=[each.fix(workers, training) for each in searches[:MOST_FAULTS]])


def _gauge(finding: Verdict, evidence: Evidence) -> _Gauge | None:
    def share_of(name: str) -> Callable[[Tally], Estimate]:
        return lambda tally: share(tally.sums[name,], FALSE_ALARMS)

    def edge(tally: Tally) -> Estimate:
        side = next(at for at, seated in enumerate(evidence.plan.sides) if finding.details["seat"] in seated)
        found = difference(tally.sums["seat edge", side], FALSE_ALARMS)
        return found if finding.details["ahead"] else turned_round(found)

    if finding.kind == seats.KIND and not finding.details["reverses"]:
        return _Gauge(edge, seats.MATTERS / len(evidence.plan.sides) / 2)
    if finding.kind == "length" and finding.unit == "decisions":
        return _Gauge(lambda tally: mean(tally.sums["decisions",], FALSE_ALARMS), pace.NOT_LONG)
    return {
        "too_easy": _Gauge(share_of("win"), difficulty.FINE),
        "too_hard": _Gauge(
            lambda tally: turned_round(share_of("someone wins")(tally)).less(-1), difficulty.FINE
        ),
        "stall": _Gauge(share_of("stall"), pace.FEW_STALLS),
    }.get(finding.kind)


class _Search:
    def __init__(self, study: Study, finding: Verdict, gauge: _Gauge, tries: Tries) -> None:
        self._study, self._finding, self._gauge, self._tries = study, finding, gauge, tries
        self._plan, self._box = study.evidence.plan, study.evidence.box
        # A game is too hard or too long only for careful players. Any table may meet the other faults.
        every = finding.kind not in ("too_hard", "length")
        self._levels = [name for name in ("main", "careless")[: 1 + every] if name in study.evidence.tallies]

    def fix(self, workers: Workers, training: Progress | None) -> OptionFix:
        kind, unit, before = self._finding.kind, self._finding.unit, self._size(self._study.evidence)
        # One that only the searching players met cannot be measured in the time.
        if before.value <= self._gauge.aim or not (change := self._smallest()):
            return OptionFix(kind, unit, before)
        option, value = change
        box, careful = self._box.but(options={option: value}), self._plan.careful
        policies = policies_for(box, careful.bots, workers, training, short=careful.short_training)
        self._plan = replace(self._plan, careful=replace(careful, policies=policies))
        levels = [name for name in ("main", "careless") if name in self._study.evidence.tallies]
        fresh = self._played(box, levels, FRESH, 3 * max(FEWEST_GAMES, self._study.games))
        if fresh is None:
            return OptionFix(kind, unit, before)
        verdicts = [each for check in CHECKS for each in check(fresh, FALSE_ALARMS / len(CHECKS))]
        others = {finding.kind for finding in self._study.findings} - {kind}
        faults = [each.headline for each in verdicts if each.status == "found" and each.kind not in others]
        sure = not faults and all(each.status == "sound" for each in verdicts if each.kind == kind)
        sure &= not careful.short_training
        was = self._box.options[option]
        return OptionFix(kind, unit, before, option, was, value, self._size(fresh), not faults, sure, faults)

    def _smallest(self) -> tuple[str, Value] | None:
        options = self._box.rules.options[:MOST_OPTIONS]
        probes = [
            (option.name, far) for option in options for far in _far(option, self._box.options[option.name])
        ]
        sizes = {probe: self._size_with(*probe) for probe in probes}
        enough = sorted((probe for probe in probes if sizes[probe] <= self._gauge.aim), key=sizes.__getitem__)
        found = [(name, self._nearest(name, far)) for name, far in enough[:MOST_BISECTED]]
        return min(
            found,
            key=lambda each: Knob(each[0], [], self._box.options[each[0]]).distance(each[1]),
            default=None,
        )

    def _nearest(self, name: str, far: Value) -> Value:
        if isinstance(far, bool | str):
            return far
        return bisected(
            self._box.options[name], far, lambda each: self._size_with(name, each) <= self._gauge.aim
        )

    def _size_with(self, name: str, value: Value) -> float:
        try:
            box = self._box.but(options={name: value})
            played = self._played(box, self._levels, SEARCHED, max(FEWEST_GAMES, self._study.games // 2))
        except (InputError, Fault):
            played = None  # the rules refuse that value
        return self._size(played).value if played else float("inf")

    def _size(self, evidence: Evidence) -> Estimate:
        return max(
            (self._gauge.of(evidence.tally(name)) for name in self._levels), key=lambda size: size.value
        )

    def _played(self, box: Box, levels: Sequence[str], first: int, games: int) -> Evidence | None:
        """None if the rules crash."""
        plan = replace(self._plan, box=box)
        evidence, experiments = Evidence(plan, self._study.evidence.seed, games), plan.opening()
        for name in levels:
            play = partial(watch, experiments[name].lineup, None)
            job = Job(play, box, evidence.seed, range(first, first + games), max(5, games // 8))
            if (tally := self._tries.run(job)) is None:
                return None
            evidence.add(name, experiments[name], games, tally)
        return evidence


def _far(option: Option, now: Value) -> Iterator[Value]:
    """Not the very ends of a number's range, at which one game may take minutes."""
    if isinstance(now, bool):
        yield not now
    elif isinstance(now, str):
        yield from (choice for choice in option.choices if choice != now)
    else:
        reach = max(FARTHEST, (FARTHEST - 1) * abs(now))
        low = now // FARTHEST if now > 0 else now - reach
        yield from (end for end in (max(option.low, low), min(option.high, now + reach)) if end != now)
