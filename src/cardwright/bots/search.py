"""A bot for any game: information-set Monte Carlo tree search, from its seat's view alone."""

from collections.abc import Callable
from math import log, sqrt
from typing import ClassVar, Final, final

from cardwright.bots.bot import Bot, RandomBot, RatingBot
from cardwright.bots.learned.bot import LearnedBot
from cardwright.bots.lookahead import Lookahead
from cardwright.engine.box import Box
from cardwright.engine.moves import Move
from cardwright.engine.replay.steps import move_step
from cardwright.engine.rng import Luck
from cardwright.engine.sampling.recollection import World, recollect
from cardwright.engine.view import View

USUAL_BUDGET: Final = 400  # simulations for one decision
_MOST_WORLDS: Final = 48
_SHORT_LIST: Final = 8  # of the moves that a habit rates best
_RESPECT: Final = 0.1  # for the habit's order, which fades as the evidence grows
_UNTHINKABLE: Final = 8.0  # how far below its best a learned habit may rate a candidate


@final
class Candidate:
    def __init__(self, move: Move, step: str, doubt: float) -> None:
        self.move = move
        self.step = step
        self.doubt = doubt
        self.rewards = 0.0


@final
class SearchBot(Bot):
    """Imagines the hidden cards, and plays each likely move out against rivals who follow a `habit`.

    At the root every candidate meets the same worlds and the same luck, and the worse half is dropped
    after each stage. That tells moves apart in far fewer simulations than sampling each on its own.
    """

    name: ClassVar[str] = "search"
    summary: ClassVar[str] = "Guesses at the hidden cards and plays ahead before each move."
    listens: ClassVar[bool] = True

    def __init__(self, box: Box, habit: Callable[[Box], Bot] = RandomBot, budget: int | None = None) -> None:
        super().__init__(box)
        self.budget = budget or USUAL_BUDGET
        self.simulations = 0
        self._habit = habit(box)
        self._ahead = Lookahead(box, habit)
        self.worlds = min(_MOST_WORLDS, 4 + self.budget // 32)

    def choose(self, view: View, moves: list[Move], luck: Luck) -> Move:
        worlds = self._imagine(view, luck) if len(moves) > 1 and not view._turn_drags() else []
        if not worlds:
            return self._habit.choose(view, moves, luck)
        candidates = self._candidates(view, moves, luck)
        stages = (len(candidates) - 1).bit_length()
        seed, trials = luck.below(1 << 30), 0
        self._ahead.tree = {}
        while len(candidates) > 1:
            for _ in range(max(1, self.budget // (stages * len(candidates)))):
                world = worlds[trials % len(worlds)]
                trials += 1
                for candidate in candidates:
                    self._ahead.reseed(seed, trials)
                    candidate.rewards += self._ahead.simulate(world, candidate.step, view.seat)
                self.simulations += len(candidates)
            merits = [each.rewards - each.doubt * sqrt(trials) for each in candidates]
            candidates = [candidates[place] for place in _best_first(merits)[: (len(candidates) + 1) // 2]]
        return candidates[0].move

    def weights(self, view: View, moves: list[Move]) -> list[float]:
        chosen = self.choose(view, moves, Luck(0))
        return [float(move is chosen) for move in moves]

    def _imagine(self, view: View, luck: Luck) -> list[World]:
        return recollect(view).imagine(self._ahead.table, luck, self.worlds)

    def _candidates(self, view: View, moves: list[Move], luck: Luck) -> list[Candidate]:
        order = _best_first([float(luck.below(1 << 30)) for _ in moves])
        shuffled = [moves[place] for place in order]
        habit = self._habit
        if isinstance(habit, LearnedBot):
            ratings = habit.ratings(view, shuffled)
            top = max(ratings)
            gaps = [top - rating for rating in ratings]
            return [
                Candidate(shuffled[place], move_step(view.seat, shuffled[place].name), _RESPECT * gaps[place])
                for place in _best_first(ratings)[:_SHORT_LIST]
                if gaps[place] < _UNTHINKABLE
            ]
        if not isinstance(habit, RatingBot):
            affordable = shuffled[: max(2, self.budget // 4)]
            return [Candidate(move, move_step(view.seat, move.name), 0.0) for move in affordable]
        habit.study(view)
        ratings = [habit.sign * habit.rate(view, move) for move in shuffled]
        best = [shuffled[place] for place in _best_first(ratings)[:_SHORT_LIST]]
        return [
            Candidate(move, move_step(view.seat, move.name), _RESPECT * log(1 + rank))
            for rank, move in enumerate(best)
        ]


def _best_first(merits: list[float]) -> list[int]:
    return sorted(range(len(merits)), key=merits.__getitem__, reverse=True)
