"""One simulation of the search: from an imagined world, down the tree, and on by habit."""

from collections.abc import Callable
from math import exp, log, sqrt
from typing import Final, final

from cardwright.bots.bot import Bot
from cardwright.bots.learned.bot import LearnedBot
from cardwright.bots.seated import Seated
from cardwright.engine.box import Box
from cardwright.engine.moves import Move, Question
from cardwright.engine.replay.steps import Playback
from cardwright.engine.sampling.recollection import World
from cardwright.engine.seats import Seat

_ROUNDS_AHEAD: Final = 2  # in a game that can say how its players stand
_FEWEST_TURNS: Final = 4  # a learned value takes over after one round, or this many turns if that is more
_DECISIVENESS: Final = 6.0  # how steeply a better standing becomes a better chance
_CURIOSITY: Final = 0.7
_SCORE_WORTH: Final = 0.02  # enough to choose between two wins, or two losses
_GOOD_SCORE: Final = 20.0  # is worth half a win, in a game with no rivals


@final
class Node:
    """An information set: every position that looks the same to the seat which is to move."""

    def __init__(self, moves: int) -> None:
        self.arrivals = 0
        self.visits = [0] * moves
        self.rewards = [0.0] * moves

    def pick(self) -> int:
        """UCB1."""
        if 0 in self.visits:
            return self.visits.index(0)
        spread = _CURIOSITY * sqrt(log(sum(self.visits)))
        bounds = [self.rewards[at] / visits + spread / sqrt(visits) for at, visits in enumerate(self.visits)]
        return bounds.index(max(bounds))


@final
class Lookahead(Seated):
    def __init__(self, box: Box, habit: Callable[[Box], Bot]) -> None:
        super().__init__(box, [habit(box) for _ in range(box.players)])
        self.tree: dict[int, Node] = {}
        self._listens = self.table.listening
        first = self.bots[0]
        self._judge = first if isinstance(first, LearnedBot) else None
        self._can_stop_early = self._judge is not None or self.table.game._has_standing()
        self._turns_ahead = (
            _ROUNDS_AHEAD * box.players if self._judge is None else max(_FEWEST_TURNS, box.players)
        )
        self._path: list[tuple[Node, int, Seat]] = []
        self._in_tree = False
        seats = self.table.seats
        self._rivals = [[other for other in seats if other not in self.table.team(seat)] for seat in seats]

    def simulate(self, world: World, step: str, seat: Seat) -> float:
        """What `seat` gets, from 0 to about 1, in one way that play could go on after this step."""
        table = self.table
        self._path.clear()
        self._in_tree = True
        table.listening = self._listens
        table.load(world.start)
        table.driver = Playback([*world.steps, step], self)
        try:
            table.advance()
            table.driver = self
            horizon = table.turn + self._turns_ahead
            while table.result is None and not (self._can_stop_early and table.turn >= horizon):
                table.advance()
        except Exception:  # a fault in the rules is reported if real play reaches it, not before
            return 0.0
        for node, place, mover in self._path:
            node.visits[place] += 1
            node.rewards[place] += self._reward(mover)
        return self._reward(seat)

    def answer(self, question: Question) -> Move:
        moves = question.moves
        if not self._in_tree or len(moves) == 1:
            return super().answer(question)
        key = self.views[question.seat].signature(len(self._path))
        node = self.tree.get(key)
        if node is None or len(node.visits) != len(moves):
            node = self.tree[key] = Node(len(moves))
        node.arrivals += 1
        # Trying every move pays only where play often comes. Elsewhere habit is the better guess.
        if node.arrivals <= 2 * len(moves):
            self._in_tree = False
            return super().answer(question)
        place = node.pick()
        self._path.append((node, place, question.seat))
        return moves[place]

    def _reward(self, seat: Seat) -> float:
        result, game, rivals = self.table.result, self.table.game, self._rivals[seat]
        if self._judge is not None:
            view = self.views[seat]
            return self._judge.prospects(view) if result is None else self._judge.payoff(view, result)
        if result is not None:
            # With no rivals, it is the score itself that counts.
            par = sum(result.scores) / len(result.scores) if rivals else 0.0
            lead = result.scores[seat] - par
            worth = _SCORE_WORTH * lead / (1 + abs(lead)) if rivals else lead / (_GOOD_SCORE + abs(lead))
            return float(seat in result.winners) + worth
        own = game.standing(seat)
        odds = 1.0 if rivals else 1 + exp(min(50.0, _DECISIVENESS * (0.5 - own)))
        for other in rivals:
            odds += exp(min(50.0, _DECISIVENESS * (game.standing(other) - own)))
        return 1 - 1 / odds if self.table.box.losers_win else 1 / odds
