"""Walks every branch of a game. Plain, strictly typed code, so that mypyc can compile it.

Rules cannot be copied in mid-turn, so a turn is run again from its start for each way it can go.
Between turns, branches that reach the same state are merged and their chances added.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import Final, final

from cardwright.bots.bot import Bot
from cardwright.bots.seated import Seated
from cardwright.engine.box import Box
from cardwright.engine.driver import Driver
from cardwright.engine.events import Event
from cardwright.engine.game import Result
from cardwright.engine.moves import Move, Question
from cardwright.engine.replay.steps import Recording
from cardwright.engine.rng import Luck
from cardwright.engine.state import State
from cardwright.engine.table import Table
from cardwright.engine.view import View
from cardwright.engine.zones import Zone
from cardwright.errors import InputError, RulesError

SCOUTS: Final = 40  # games played beforehand, to see how widely each turn branches
NEGLIGIBLE: Final = 1e-16  # a chance too small to change a float near 1
CHECK_EVERY: Final = 37  # branches
REPORT_EVERY: Final = 2000  # branches


class TooBig(InputError):
    """The game has more branches than can be walked."""


@final
class Fork:
    """A deal, roll or question in a turn: how it can go, and which way is being walked."""

    def __init__(self, outcomes: list[int], weights: list[float], width: int, reached: float) -> None:
        self.outcomes = outcomes
        self.width = width  # how many cards, sides or moves there were
        self.taken = 0
        total = 0.0
        for weight in weights:
            total += weight
        self.chances = [reached * weight / total for weight in weights]  # from the start of the game


@final
class Branch:
    """A state between turns, its chance, and one way of getting there."""

    def __init__(
        self, state: State, chance: float, events: list[Event], before: Branch | None, route: list[int]
    ) -> None:
        self.state = state
        self.chance = chance
        self.events = events
        self.before = before
        self.route = route


@final
class Walker(Driver):
    """After `walk`, its figures are expected values for one game."""

    def __init__(self, box: Box, bots: list[Bot], limit: int, progress: Callable[[int, int], None]) -> None:
        self.wins = [0.0] * box.players
        self.winner_counts = [0.0] * (box.players + 1)
        self.scores = [0.0] * box.players
        self.turns = 0.0
        self.unfinished = 0.0
        self.rulings: dict[str, float] = {}  # turns in which each is reached
        self.branches = 0

        self._bots = bots
        self._limit = limit
        self._progress = progress
        self._remembering = any(type(bot).remembers for bot in bots)
        self._table = Table(box, self, listening=any(type(bot).listens for bot in bots))
        self._views = [View(self._table, seat) for seat in self._table.seats]
        self._checker = Seated(box, bots)
        self._from = Branch(self._table.opening, 1.0, [], None, [])
        self._forks: list[Fork] = []
        self._depth = 0
        self._ruled: list[str] = []
        self._scouting: Luck | None = None

    def walk(self) -> None:
        positions = [self._from]
        ahead = self._scout(self._from)
        turn = 0
        while sum([position.chance for position in positions]) > NEGLIGIBLE:
            turn += 1
            positions = self._walk_turn(positions, sum(ahead[turn:]))
        self._progress(self.branches, self.branches)

    def steps_to_here(self) -> list[str]:
        """The steps of the branch being walked, as far as they go. For the record of a crash."""
        script = self._route()
        position: Branch | None = self._from
        while position is not None:
            script = position.route + script
            position = position.before
        steps: list[str] = []
        self._table.driver = Recording(_Script(script), steps)
        self._table.load(self._table.opening)
        with suppress(Exception, SystemExit):
            self._table.play()
        return steps

    # As a driver.

    def draw(self, zone: Zone, to: Zone) -> int:
        cards = zone.cards
        if self._depth == len(self._forks):
            places: list[int] = []
            copies: list[float] = []
            for place in range(zone.floor(), len(cards)):
                if places and cards[place] is cards[place - 1]:
                    copies[-1] += 1.0
                else:
                    places.append(place)
                    copies.append(1.0)
            self._fork(places, copies, len(cards))
        return self._follow(len(cards))

    def roll(self, sides: int) -> int:
        if self._depth == len(self._forks):
            if sides > self._limit:
                raise self._too_big()
            self._fork(list(range(1, sides + 1)), [1.0] * sides, sides)
        return self._follow(sides)

    def answer(self, question: Question) -> Move:
        moves, seat = question.moves, question.seat
        if self._depth == len(self._forks):
            weights = [1.0] if len(moves) == 1 else self._weights(seat, moves)
            places = [place for place in range(len(moves)) if weights[place] > 0]
            self._fork(places, [weights[place] for place in places], len(moves))
        return moves[self._follow(len(moves))]

    def answer_all(self, questions: list[Question]) -> list[Move]:
        return [self.answer(question) for question in questions]

    def first(self, questions: list[Question]) -> int:
        return questions[self.roll(len(questions)) - 1].seat

    def ruling(self, text: str) -> None:
        if text not in self._ruled:
            self._ruled.append(text)

    # Walking.

    def _scout(self, opening: Branch) -> list[float]:
        """About how many branches each turn has from one position, by Knuth's estimate."""
        ahead: list[float] = []
        self._scouting = Luck(0)
        for _ in range(SCOUTS):
            self._from, turn = opening, 0
            while True:
                self._forks = []
                self._run()
                if turn == len(ahead):
                    ahead.append(0.0)
                branches = 1.0 / SCOUTS
                for fork in self._forks:
                    branches *= len(fork.outcomes)
                ahead[turn] += branches
                if ahead[turn] > self._limit:
                    raise self._too_big()
                if self._table.result is not None:
                    break
                self._from, turn = self._position(self._table.save(), 1.0), turn + 1
        self._scouting = None
        return ahead

    def _walk_turn(self, positions: list[Branch], ahead_of_each: float) -> list[Branch]:
        table = self._table
        reached: dict[object, Branch] = {}
        before = self.branches
        for done, start in enumerate(positions):
            self._from, self._forks = start, []
            while True:
                self._run()
                chance = self._chance()
                self._count(chance, table.result)
                if table.result is None:
                    state = table.save()
                    key = self._key(state)
                    known = reached.get(key)
                    if known is None:
                        reached[key] = self._position(state, chance)
                    else:
                        known.chance += chance
                        if self.branches % CHECK_EVERY == 0:
                            self._check_alike(known.state, state)
                if self.branches % REPORT_EVERY == 0 or self.branches > self._limit:
                    this_turn = (self.branches - before) * len(positions) / (done + 1)
                    self._forecast(before + this_turn, len(reached) * ahead_of_each)
                if not self._next_branch():
                    break
        return list(reached.values())

    def _key(self, state: State) -> object:
        """Equal for states with the same future. To a bot that listens, no two histories are alike."""
        if self._table.listening:
            return self.branches
        gist = None if self._remembering else self._table.game.gist()
        return state.key(self._remembering) if gist is None else (gist, state.up_next)

    def _check_alike(self, one: State, other: State) -> None:
        """States merged by their gist must, with the same luck, end in the same way."""
        if one.key(False) != other.key(False) and self._ending(one) != self._ending(other):
            raise InputError(
                "The game's `gist` leaves out something that matters, so exact odds would be wrong."
            )

    def _ending(self, state: State) -> tuple[list[int], list[int]]:
        self._checker.reseed(0, self.branches)
        self._checker.table.load(state)
        result = self._checker.table.play()
        return result.winners, result.scores

    def _forecast(self, by_end_of_turn: float, later: float) -> None:
        """Stop as soon as the limit is out of reach, not when it is passed."""
        if self.branches + later > self._limit:
            raise self._too_big()
        self._progress(self.branches, int(by_end_of_turn + later))

    def _run(self) -> None:
        table = self._table
        table.load(self._from.state)
        if table.listening:
            table.events = self._from.events.copy()
        self._depth = 0
        self._ruled.clear()
        table.advance()
        if self._depth != len(self._forks):
            raise _unrepeatable()

    def _next_branch(self) -> bool:
        forks = self._forks
        while forks:
            fork = forks[-1]
            if fork.taken + 1 < len(fork.outcomes):
                fork.taken += 1
                return True
            forks.pop()
        return False

    def _count(self, chance: float, result: Result | None) -> None:
        self.branches += 1
        for text in self._ruled:
            self.rulings[text] = self.rulings.get(text, 0.0) + chance
        if result is None:
            return
        self.turns += chance * self._table.turn
        if result.unfinished:
            self.unfinished += chance
        winners = 0
        for seat in self._table.seats:
            self.scores[seat] += chance * result.scores[seat]
            if seat in result.winners:
                self.wins[seat] += chance
                winners += 1
        self.winner_counts[winners] += chance

    def _weights(self, seat: int, moves: list[Move]) -> list[float]:
        bot = self._bots[seat]
        weights = bot.weights(self._views[seat], moves)
        if len(weights) != len(moves) or not max(weights) > 0 or min(weights) < 0:
            raise RulesError(f"The {bot.name} bot must weigh each move: none below 0, and one above.")
        return weights

    def _fork(self, outcomes: list[int], weights: list[float], width: int) -> None:
        fork = Fork(outcomes, weights, width, self._chance())
        if self._scouting is not None:
            fork.taken = self._scouting.below(len(outcomes))
        self._forks.append(fork)

    def _follow(self, width: int) -> int:
        fork = self._forks[self._depth]
        if fork.width != width:
            raise _unrepeatable()
        self._depth += 1
        return fork.outcomes[fork.taken]

    def _chance(self) -> float:
        return self._forks[-1].chances[self._forks[-1].taken] if self._forks else self._from.chance

    def _route(self) -> list[int]:
        return [fork.outcomes[fork.taken] for fork in self._forks]

    def _position(self, state: State, chance: float) -> Branch:
        return Branch(state, chance, self._table.events, self._from, self._route())

    def _too_big(self) -> TooBig:
        return TooBig(
            f"{self._table.box.title} is too big for exact odds with these bots: it can go more than "
            f"{self._limit:,} ways. Use `cardwright simulate`, with the same settings, for a close estimate."
        )


@final
class _Script(Driver):
    """Follows a route, and raises IndexError at its end."""

    def __init__(self, route: list[int]) -> None:
        self._left = route[::-1]

    def draw(self, zone: Zone, to: Zone) -> int:
        return self._left.pop()

    def roll(self, sides: int) -> int:
        return self._left.pop()

    def first(self, questions: list[Question]) -> int:
        return questions[self._left.pop() - 1].seat

    def answer_all(self, questions: list[Question]) -> list[Move]:
        return [question.moves[self._left.pop()] for question in questions]


def _unrepeatable() -> InputError:
    return InputError(
        "A turn went differently when run again from the same start, so exact odds would be wrong. "
        "Keep all state in zones and counters, and take all chance from the table."
    )
