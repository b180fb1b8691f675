"""A whole playtest: plan it, run it and weigh the evidence."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from cardwright.engine.box import Box
from cardwright.lab.batches import Job, Workers
from cardwright.lab.playtest.checks import cards, choices, comebacks, difficulty, gaps, pace, seats
from cardwright.lab.playtest.evidence import Evidence
from cardwright.lab.playtest.findings import MINOR, SERIOUS, Status, Verdict
from cardwright.lab.playtest.plan import choose_effort, make_plan
from cardwright.lab.stats import FALSE_ALARMS
from cardwright.support.workers import Progress, cores

SECONDS = 50  # of each worker's time, when nobody says how many games

# Findings of equal severity are told in this order.
CHECKS = [
    pace.check_stalls,
    choices.check_choices,
    difficulty.check_ease,
    difficulty.check_hardness,
    seats.check_seats,
    choices.check_luck,
    comebacks.check_leaders,
    comebacks.check_stragglers,
    cards.check_use,
    pace.check_length,
    cards.check_worth,
    gaps.check_gaps,
]
RISK = FALSE_ALARMS / len(CHECKS)  # each check shares its part among its own tests


@dataclass(frozen=True)
class Study:
    evidence: Evidence
    verdicts: list[Verdict]

    @property
    def games(self) -> int:
        return self.evidence.main.games

    @property
    def findings(self) -> list[Verdict]:
        """Worst first."""
        found = self.having("found")
        kinds = [finding.kind for finding in found]
        return sorted(
            found,
            key=lambda each: (
                -each.severity,
                kinds.index(each.kind),
                -abs(each.size.value if each.size else 0),
            ),
        )

    @property
    def verdict(self) -> str:
        title, worst = self.evidence.box.title, max((each.severity for each in self.findings), default=0)
        if worst == SERIOUS:
            serious = {each.kind for each in self.findings if each.severity == SERIOUS}
            return (
                f"{title} has {'a serious fault' if len(serious) == 1 else f'{len(serious)} serious faults'}."
            )
        if self.evidence.plan.has_choices and not any(level.skilled for level in self.evidence.levels):
            return f"{title} shows no serious fault among random players."
        if 2 * len(self.having("unsure")) > len(self.having("sound")):
            return f"{title} shows no serious fault so far, but more games would tell more."
        if worst > MINOR:
            return f"{title} works, with some things to look at."
        return f"{title} looks sound{', with only small things to note' if worst else ''}."

    def having(self, status: Status) -> list[Verdict]:
        return [verdict for verdict in self.verdicts if verdict.status == status]

    def to_json(self) -> dict[str, Any]:
        evidence = self.evidence
        return {
            "game": evidence.box.name,
            "players": evidence.box.players,
            "options": evidence.box.options,
            "bots": list(evidence.main.lineup.bots),
            "seed": evidence.seed,
            "games": self.games,
            "deals": evidence.deals,
            "verdict": self.verdict,
            "findings": [verdict.to_json() for verdict in self.findings],
            "sound": [verdict.to_json() for verdict in self.having("sound")],
            "unsure": [verdict.to_json() for verdict in self.having("unsure")],
            "unchecked": [verdict.to_json() for verdict in self.having("unchecked")],
            "cards": [
                {"name": each.card.name, **each.gain.to_json()} for each in cards.worths(evidence, RISK)
            ],
        }


def playtest(
    box: Box,
    workers: Workers,
    seed: int,
    games: int | None = None,
    bots: str | Sequence[str] | None = None,
    progress: Progress | None = None,
    seconds: float = 0,
) -> Study:
    """`games` is the size of the main run, and the other experiments grow with it.

    Without it, a pilot chooses as many as the workers can play in `seconds`, or about a minute.
    `progress` is told the work done and the work in all, which is 0 until the pilot is over.
    """
    tell = progress or (lambda done, in_all: None)
    plan = make_plan(box, workers, seed, bots, lambda *_: tell(0, 0))
    if games is None:
        games = choose_effort(
            plan, box, workers, seed, (seconds or SECONDS) * _pace(workers), lambda *_: tell(0, 0)
        )
    deals = plan.deals(games)
    jobs = [
        Job(plan.experiments[name].play, box, seed, range(count), _batch(count))
        for name, count in deals.items()
    ]
    costs = [plan.experiments[name].cost for name in deals]

    def weighed(played: int, _: int) -> None:
        """A deal that is played twenty ways counts as twenty games."""
        done = in_all = 0.0
        for count, cost in zip(deals.values(), costs, strict=True):
            done += max(0, min(played, count)) * cost
            in_all += count * cost
            played -= count
        tell(int(done), int(in_all))

    evidence = Evidence(box, seed, plan, deals, dict(zip(deals, workers.run_all(jobs, weighed), strict=True)))
    return Study(evidence, [verdict for check in CHECKS for verdict in check(evidence, RISK)])


def _pace(workers: Workers) -> int:
    """How many workers can really run at once. More processes than cores play no faster."""
    return min(workers.size(), cores())


def _batch(deals: int) -> int:
    """Large enough that laying out the table is a small part of the work."""
    return min(500, max(5, deals // 40))
