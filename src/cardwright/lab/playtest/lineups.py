"""Who plays in an experiment, and the drivers that seat them."""

from dataclasses import dataclass

from cardwright.bots.bot import Bot
from cardwright.bots.seated import Seated
from cardwright.engine.box import Box
from cardwright.engine.game import Result
from cardwright.engine.moves import Move, Question
from cardwright.engine.seats import Seat
from cardwright.lab.crashes import crashed
from cardwright.lab.playtest.restrictions import Habit
from cardwright.library.roster import make_bot

RANDOM, SEARCH = "random", "search"


@dataclass(frozen=True)
class Lineup:
    """Who plays. The bots move round a seat with each game, so that no seat has the better one.

    The subject moves round as well. It is the `guest` bot, if one is named, held to any `habit`.
    """

    bots: tuple[str, ...]
    guest: str = ""
    habit: Habit | None = None

    @property
    def searches(self) -> bool:
        return any(name.partition(":")[0] == SEARCH for name in self.bots)

    def names(self, game: int, players: int) -> list[str]:
        names = [self.bots[(seat + game // players) % len(self.bots)] for seat in range(players)]
        if self.guest:
            names[game % players] = self.guest
        return names


class LineupDriver(Seated):
    def __init__(self, box: Box, lineup: Lineup) -> None:
        super().__init__(box, [])
        self.lineup = lineup
        self.subject: Seat = 0
        self._made: dict[tuple[Seat, str], Bot] = {}

    def begin(self, seed: int, game: int) -> None:
        box = self.table.box
        seats = list(enumerate(self.lineup.names(game, box.players)))
        for seat, name in seats:
            if (seat, name) not in self._made:
                self._made[seat, name] = make_bot(box, name)
        self.bots = [self._made[seat] for seat in seats]
        self.table.listening = any(bot.listens for bot in self.bots)
        self.subject = game % box.players
        super().begin(seed, game)

    def run(self, seed: int, game: int) -> Result:
        """Play a game. A crash in the rules comes back with its record."""
        try:
            self.begin(seed, game)
            while self.table.result is None:
                self.step()
        except Exception as error:
            raise crashed(self, seed, game, error) from None
        return self.table.result

    def step(self) -> None:
        self.table.advance()


class Restricting(LineupDriver):
    """Holds the subject to its habit. Until the habit bites, the game is the unrestricted one."""

    def answer(self, question: Question) -> Move:
        move = super().answer(question)
        habit, seat = self.lineup.habit, question.seat
        if habit is None or seat != self.subject:
            return move
        if habit.has(move, question.moves, seat) in (None, habit.always):
            return move
        allowed = habit.allowed(question.moves, seat)
        if move in allowed:
            return move
        return super().answer(Question(seat, allowed, question.prompt, question.at))
