"""A whole playtest: plan it, run it, and look again at whatever it leaves open."""

import time
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from cardwright.engine.box import Box
from cardwright.lab.batches import Job, Workers
from cardwright.lab.crashes import SET_ASIDE
from cardwright.lab.playtest.checks import (
    choices,
    comebacks,
    difficulty,
    gaps,
    pace,
    pairs,
    seats,
    skill,
    use,
    worth,
)
from cardwright.lab.playtest.conclusions import Study
from cardwright.lab.playtest.effort import choose_effort
from cardwright.lab.playtest.evidence import LOOKS, Evidence
from cardwright.lab.playtest.findings import Doubt, Verdict
from cardwright.lab.playtest.leads import promising_moves, promising_pairs
from cardwright.lab.playtest.plan import Experiment, make_plan
from cardwright.lab.stats import FALSE_ALARMS
from cardwright.library.unfinished import need_rules
from cardwright.support.workers import Progress, cores

SECONDS = 50  # of each worker's time, when nobody says how many games
SECONDS_IF_LEARNED = 90  # it plays more slowly than a bot that is written by hand
SECONDS_IN_ALL, FEWEST_SECONDS = 150, 30  # slow training leaves less time to play, within three minutes

# Findings of equal severity are told in this order.
CHECKS = [
    pace.check_stalls,
    choices.check_choices,
    difficulty.check_ease,
    difficulty.check_hardness,
    seats.check_seats,
    skill.check_luck,
    comebacks.check_leaders,
    comebacks.check_stragglers,
    use.check_use,
    pace.check_length,
    worth.check_worth,
    pairs.check_pairs,
    gaps.check_gaps,
]
RISK = FALSE_ALARMS / len(CHECKS)  # each check shares its part among its own tests
ASK_FOR_THEMSELVES = {
    choices.check_choices,
    skill.check_luck,
    use.check_use,
    worth.check_worth,
    pairs.check_pairs,
}

# Each further look has as many games as the main run, for so many of each experiment's gravest doubts.
FURTHER_LOOKS = (12, 3)
STAGES = (200, 250, 100, 100)  # their rough shares of the work, for the progress bar
FRESH = SET_ASIDE  # the first deal of the trials, which must not be those that gave the leads


def playtest(
    box: Box,
    workers: Workers,
    seed: int,
    games: int | None = None,
    bots: str | Sequence[str] | None = None,
    progress: Progress | None = None,
    seconds: float = 0,
    *,
    training: Progress | None = None,
    short_training: bool = False,
) -> Study:
    """`games` is the size of the main run, and the other experiments grow with it.

    Without it, a pilot chooses as many as the workers can play in `seconds`, or in a minute or so.
    `progress` is told the work done and the work in all, which is 0 until the pilot is over.
    """
    need_rules(box, "A playtest")
    tell = progress or (lambda done, in_all: None)
    started = time.monotonic()
    plan = make_plan(box, workers, seed, bots, lambda *_: tell(0, 0), training, short_training)
    if games is None:
        left = max(FEWEST_SECONDS, SECONDS_IN_ALL - (time.monotonic() - started))
        seconds = seconds or (min(left, SECONDS_IF_LEARNED) if plan.careful.policies else SECONDS)
        seconds *= min(workers.size(), cores())  # more processes than cores play no faster
        games = choose_effort(plan, workers, seed, seconds, len(FURTHER_LOOKS) + 0.5, lambda *_: tell(0, 0))
    evidence = Evidence(plan, seed, games)
    for stage, experiments in enumerate(_stages(evidence)):
        _run(experiments, evidence, workers, partial(_tell_stage, tell, stage))
    verdicts = [each for each in _weighed(evidence) if isinstance(each, Verdict)]
    return Study.of(evidence, verdicts, RISK)


def _stages(evidence: Evidence) -> Iterator[dict[str, Experiment]]:
    """Each is chosen when the last has been played."""
    plan = evidence.plan
    yield plan.opening()
    evidence.charges = plan.charges(promising_moves(evidence.at_random, plan.habits))
    likely = promising_pairs(level.tally for level in evidence.levels)
    yield plan.trials({"habits": evidence.charges, "forks": plan.contests(), "pairs": likely})
    for most in FURTHER_LOOKS:
        doubts = sorted(
            (each for each in _weighed(evidence) if isinstance(each, Doubt)), key=lambda d: -d.gravity
        )
        foci: dict[str, list[Hashable]] = {}
        for doubt in doubts:
            foci.setdefault(doubt.experiment, []).append(doubt.about)
        trials = plan.trials({name: list(dict.fromkeys(focus))[:most] for name, focus in foci.items()})
        # The games go where a finding is likeliest.
        claims = {
            name: trial.weight * min(2.0, max(0.3, *(d.gravity for d in doubts if d.experiment == name))) ** 2
            for name, trial in trials.items()
        }
        parts = {name: claim / sum(claims.values()) for name, claim in claims.items()}
        yield {
            name: replace(trial, weight=parts[name], extra=trial.extra * parts[name] ** 0.5)
            for name, trial in trials.items()
        }


def _weighed(evidence: Evidence) -> Iterator[Verdict | Doubt]:
    """A check that names no experiment of its own rests on the main run."""
    for check in CHECKS:
        asks = check in ASK_FOR_THEMSELVES
        for each in check(evidence, RISK if asks else RISK / LOOKS):
            yield each
            if not asks and isinstance(each, Verdict) and each.status == "unsure":
                yield Doubt("main", None, 0.8)


def _run(
    experiments: dict[str, Experiment], evidence: Evidence, workers: Workers, progress: Progress
) -> None:
    plan, jobs = evidence.plan, []
    deals, opening = plan.deals(experiments, evidence.games), plan.opening()
    for name, count in deals.items():
        first = evidence.deals.get(name, 0) + FRESH * (name not in opening)
        batch = min(500, max(5, count // 12))  # so that laying out the table and the bots is a small part
        jobs.append(Job(experiments[name].play, plan.box, evidence.seed, range(first, first + count), batch))

    def weighed(played: int, _: int) -> None:
        """A deal that is played twenty ways counts as twenty games."""
        done = in_all = 0.0
        for name, count in deals.items():
            done += max(0, min(played, count)) * experiments[name].cost
            in_all += count * experiments[name].cost
            played -= count
        progress(int(done), int(in_all))

    for (name, count), tally in zip(deals.items(), workers.run_all(jobs, weighed), strict=True):
        evidence.add(name, experiments[name], count, tally)


def _tell_stage(tell: Progress, stage: int, done: int, in_all: int) -> None:
    tell(sum(STAGES[:stage]) + (STAGES[stage] * done // in_all if in_all else STAGES[stage]), sum(STAGES))
