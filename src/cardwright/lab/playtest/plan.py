"""Which experiments to run, and how many games each gets.

The plan follows from the game, the seed and `games` alone. The clock only ever chooses `games`.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from cardwright.engine.box import Box
from cardwright.engine.table import Table
from cardwright.lab.batches import Job, Play, Workers
from cardwright.lab.cells import prices
from cardwright.lab.players import named_for_seats, policies_for
from cardwright.lab.playtest import words
from cardwright.lab.playtest.forks import Contest, Peers, try_forks
from cardwright.lab.playtest.keeping import try_keeping
from cardwright.lab.playtest.lineups import LEARNED, RANDOM, SEARCH, Lineup
from cardwright.lab.playtest.offers import GAINING, Ways, ways_from
from cardwright.lab.playtest.pairs import ARMS, try_pairs
from cardwright.lab.playtest.restrictions import PARTICULAR, Habit
from cardwright.lab.playtest.survey import survey
from cardwright.lab.playtest.tally import Tally
from cardwright.lab.playtest.trials import Charge, arms_of, can_be_followed_blindly, try_habits, try_skill
from cardwright.lab.playtest.uses import try_cards
from cardwright.lab.playtest.watching import Brief, watch
from cardwright.lab.playtest.yardstick import Side, Yardstick, sides_at
from cardwright.library.roster import bots_of, training_budget
from cardwright.support.workers import Progress

SURVEY = range(2**31, 2**31 + 40)  # game numbers that no experiment reaches
SCORED = 200  # games that settle the usual score
MOST_HABITS = 12
ENOUGH = 300  # a small game's experiments never get fewer deals
SPARE_STEPS = 150_000  # what an experiment may spend to get them, in turns and decisions
FEWEST_SPARE_STEPS = 25_000  # for a learned bot, which is so slow that it may spend only two main runs
WORTH_ADDING = 300  # deals, for search as a second opinion


@dataclass(frozen=True)
class Experiment:
    title: str
    play: Play[Tally]
    lineup: Lineup
    weight: float  # its part of the effort, where the main run has 1
    cost: float = 1.0  # of one deal, in ordinary games
    optional: bool = False
    extra: float = 1.0  # its part of the games that are spared to get enough deals

    def deals(self, games: int, spare_games: float) -> int:
        wanted = int(games * self.weight / self.cost)
        spare = int(spare_games * self.extra / self.cost)
        if self.optional:
            return max(wanted, WORTH_ADDING) if max(wanted, spare) >= WORTH_ADDING else 0
        return max(1, wanted, min(ENOUGH, spare))


@dataclass(frozen=True)
class Plan:
    box: Box
    careful: Lineup
    seen: Tally  # by the survey
    briefs: dict[str, Brief]  # for the main run and the careless one
    steps: float  # the turns and decisions of a usual game, with those that its players imagine
    decisions: float

    @property
    def has_choices(self) -> bool:
        return bool(self.seen.sums["moves",].games or self.decisions)

    @property
    def yardstick(self) -> Yardstick:
        return self.briefs["main"].yardstick

    @property
    def ways(self) -> Ways:
        return self.briefs["main"].ways

    @property
    def has_standing(self) -> bool:
        return self.briefs["main"].has_standing

    @property
    def sides(self) -> list[Side]:
        return sides_at(Table(self.box))

    @property
    def gained(self) -> frozenset[int]:
        """The ids of the cards that players were seen to get by choice, and not mostly by the deal."""
        chosen = self.seen.counted("gained") if set(GAINING) & set(self.ways.values()) else {}
        return frozenset(chosen) - self.dealt

    @property
    def dealt(self) -> frozenset[int]:
        """A draft deals every card that it offers, so a card must be dealt far more often than chosen."""
        counts = self.seen.counts
        return frozenset(
            card
            for card, times in self.seen.counted("dealt").items()
            if times > 3 * counts["gained", card] + 2
        )

    @property
    def habits(self) -> list[Habit]:
        often = self.seen.counted("habit")
        return sorted(often, key=lambda habit: -often[habit])[:MOST_HABITS]

    def charges(self, leads: Iterable[Habit]) -> tuple[Charge, ...]:
        habits = [each for habit in self.habits for each in (habit, habit.opposite())] + list(leads)
        # A move that is sometimes the only one is there as a fallback, and need not be good.
        idle = [
            h for h in habits if h.trait == "verb" and (not h.always or self.seen.counts["fallback", h.verb])
        ]
        return (
            *(Charge("dominated", h) for h in habits if h not in idle and h.trait not in PARTICULAR),
            *(Charge("dominant", habit) for habit in habits if can_be_followed_blindly(habit)),
            *(Charge("essential", habit) for habit in habits if habit.trait == "card"),
        )

    def contests(self) -> tuple[Contest, ...]:
        """A card that is bought and then played is judged as bought, which takes in the playing."""
        costs, gained, dealt = prices(self.box), self.gained, self.dealt
        every: tuple[Peers, ...] = ("any", "dearer", "cheaper")
        return tuple(
            Contest(way, card.id, peers)
            for way in sorted(set(self.ways.values()))
            for card in self.box.cards
            if card.id not in (dealt if way in GAINING else gained)
            for peers in every[: 3 if card.id in costs else 1]
        )

    def opening(self) -> dict[str, Experiment]:
        """The experiments that need no other's result, other than those that cannot tell anything."""
        careful, careless = self.careful, Lineup((RANDOM,))
        budget = max(24, min(100, round(2 * self.seen.sums["moves",].mean)))
        searchers = self._searchers(f"{SEARCH}:{budget}")
        searching = 1 + self.decisions * budget  # a simulation is half a game, and a guess as much again

        def watching(lineup: Lineup, brief: Brief | None, weight: float) -> Experiment:
            return Experiment(
                f"Games among {words.players(lineup)}", partial(watch, lineup, brief), lineup, weight
            )

        found = {"main": replace(watching(careful, self.briefs["main"], 1), extra=0)}
        if not careful.careless:
            found["careless"] = watching(careless, self.briefs["careless"], 0.5)
        if self.has_choices and not careful.careless:
            title = "Deals played twice against random players: with care, and without"
            found["skill"] = Experiment(title, partial(try_skill, careful, self.yardstick), careful, 0.2, 1.5)
        if self.has_choices and not careful.searches:
            found["searching"] = replace(watching(searchers, None, 0.5), cost=searching, optional=True)
            play, each = partial(try_skill, searchers, self.yardstick), searching / len(self.sides)
            title = "Deals played twice against random players: looking ahead, and not"
            found["searching skill"] = Experiment(title, play, searchers, 0.3, each, optional=True)
        if self.seen.counts["names a card",]:
            title = "Games run again with one card used differently, or not at all"
            found["uses"] = Experiment(title, partial(try_cards, self.ways), careless, 0.2, 5)
        if self.gained or "played" in self.ways.values():
            title = "Games run again with one card taken away from the player who chose it"
            found["keeping"] = Experiment(title, partial(try_keeping, self.ways), careless, 0.1, 5)
        return found

    def _searchers(self, name: str) -> Lineup:
        """They start from what the careful players have learned, and have no training of their own."""
        policy = next(iter(self.careful.policies.values()), None)
        return Lineup((name,), policies={name: policy} if policy and training_budget(self.box, name) else {})

    def trial(self, name: str, focus: tuple[Any, ...]) -> Experiment:
        """The experiment that settles these charges, contests or pairs."""
        careful, yardstick = self.careful, self.yardstick
        if name == "habits":
            title = "Deals played over and over, with one player held to each habit in turn"
            play = partial(try_habits, careful, yardstick, focus)
            return Experiment(title, play, careful, 1, max(2, 0.7 * len(arms_of(focus))))
        if name == "forks":
            title = "Games forked at a choice of cards, and played on with each"
            weight = 1.2 if any(contest.way in GAINING for contest in focus) else 0.4
            play = partial(try_forks, careful, yardstick, self.ways, focus)
            return Experiment(title, play, careful, weight, min(8, 3 + len(focus)))
        if name == "pairs":
            title = "Deals played with both of two cards, with each, and with neither"
            play = partial(try_pairs, careful, yardstick, self.ways, self.gained, focus)
            return Experiment(title, play, careful, 0.4, len(ARMS) * len(focus))
        return self.opening()[name]

    def trials(self, foci: dict[str, Sequence[Hashable]]) -> dict[str, Experiment]:
        return {name: self.trial(name, tuple(focus)) for name, focus in foci.items() if focus}

    def deals(self, experiments: dict[str, Experiment], games: int) -> dict[str, int]:
        """For each experiment that can be afforded."""
        spare, most = self.spare_games(games), SPARE_STEPS / self.steps
        deals = {
            name: each.deals(games, most if each.optional else spare) for name, each in experiments.items()
        }
        return {name: count for name, count in deals.items() if count}

    def spare_games(self, games: int) -> float:
        most = SPARE_STEPS / self.steps
        return min(most, max(2 * games, FEWEST_SPARE_STEPS / self.steps)) if self.careful.policies else most


def careful_bots(box: Box, bots: str | Sequence[str] | None) -> list[str]:
    """Those named, or the game's own, or else the one that learns."""
    own = [name for name in bots_of(box) if name not in (RANDOM, SEARCH, LEARNED)]
    usual = "sensible" if "sensible" in own else [LEARNED, *own][-1]
    return named_for_seats(box, bots or usual)


def careful_lineup(
    box: Box, workers: Workers, bots: str | Sequence[str] | None, progress: Progress | None, short: bool
) -> Lineup:
    names = careful_bots(box, bots)
    policies = policies_for(box, names, workers, progress, short=short)
    seated = tuple(names if len(set(names)) > 1 else names[:1])
    return Lineup(seated, policies=policies, short_training=short and bool(policies))


def make_plan(
    box: Box,
    workers: Workers,
    seed: int,
    bots: str | Sequence[str] | None,
    progress: Progress,
    training: Progress | None = None,
    short_training: bool = False,
) -> Plan:
    seen, careless = workers.run(Job(survey, box, seed, SURVEY, 10), progress), Lineup((RANDOM,))
    has_choices = bool(seen.sums["moves",].games)
    bots = bots or (None if has_choices else RANDOM)
    careful = careful_lineup(box, workers, bots, training or progress, short_training)
    alone, ways = len(sides_at(Table(box))) == 1, ways_from(seen.counted("way"))
    sample = range(SURVEY.start, SURVEY.start + (SCORED if alone else len(SURVEY)))
    jobs = [
        Job(
            partial(watch, lineup, None),
            box,
            seed,
            sample[: len(sample) // 20] if lineup.searches else sample,
            10,
        )
        for lineup in (careful, careless)
    ]
    played, briefs = workers.run_all(jobs, progress), {}
    for name, tally in zip(("main", "careless"), played, strict=True):
        yardstick = Yardstick.among(Counter(tally.counted("ending"))) if alone else Yardstick()
        par = tally.sums["win",].mean if yardstick.usual is None else 0.5
        briefs[name] = Brief(yardstick, par, ways, name == "main", bool(seen.counts["standings differ",]))
    decisions = played[0].sums["decisions",].mean
    steps = max(1.0, decisions + played[0].sums["turns",].mean) * (1 + 50 * decisions * careful.searches)
    return Plan(box, careful, seen, briefs, steps, decisions)
