"""Who plays in an experiment, and the drivers that seat them."""

from dataclasses import dataclass, field

from cardwright.bots.bot import Bot, RandomBot
from cardwright.bots.search import SearchBot
from cardwright.bots.seated import Seated
from cardwright.engine.box import Box
from cardwright.engine.game import Result
from cardwright.engine.moves import Move, Question
from cardwright.engine.seats import Seat
from cardwright.lab.crashes import crashed
from cardwright.lab.players import Policies, bot_named
from cardwright.lab.playtest.offers import Offer
from cardwright.lab.playtest.restrictions import Habit
from cardwright.lab.playtest.yardstick import Side
from cardwright.library.roster import training_budget

RANDOM, SEARCH, LEARNED = "random", "search", "learned"
MOST_HELD = 50  # times in one turn. A habit such as never stopping would otherwise make the turn endless.
MOST_ASKED = 500  # in one turn. A bot that is still going by then goes in circles, and lots will get it out.


@dataclass(frozen=True)
class Lineup:
    """Who plays. The bots move round a seat with each game, so that no seat has the better one.

    The subject moves round as well. It and its partners are the `guest` bot, if one is named, and are held
    to any `habit`.
    """

    bots: tuple[str, ...]
    guest: str = ""
    habit: Habit | None = None
    policies: Policies = field(default_factory=dict, compare=False)
    short_training: bool = False  # is all that its policies had

    @property
    def searches(self) -> bool:
        return any(name.partition(":")[0] == SEARCH for name in self.bots)

    @property
    def careless(self) -> bool:
        return self.bots == (RANDOM,)

    def names(self, game: int, players: int, side: Side = ()) -> list[str]:
        names = [self.bots[(seat + game // players) % len(self.bots)] for seat in range(players)]
        return [self.guest if self.guest and seat in side else name for seat, name in enumerate(names)]


class LineupDriver(Seated):
    def __init__(self, box: Box, lineup: Lineup) -> None:
        super().__init__(box, [])
        self.lineup = lineup
        self.subject: Seat = 0
        self.side: Side = ()
        self.names: list[str] = []
        self._zones = {zone.id: zone for zone in self.table.all_zones}
        self._made: dict[object, Bot] = {}
        self._turn = self._questions = 0

    def begin(self, seed: int, game: int) -> None:
        table = self.table
        self.subject = game % len(table.seats)
        self.side = tuple(table.team(self.subject))
        self.names = self.lineup.names(game, len(table.seats), self.side)
        self.bots = [self.bot(name, seat) for seat, name in enumerate(self.names)]
        table.listening = any(bot.listens for bot in self.bots)
        super().begin(seed, game)

    def bot(self, name: str, seat: Seat = 0) -> Bot:
        policies = self.lineup.policies
        key = name if name in policies else (name, seat)  # one learned bot can play every seat
        if key not in self._made:
            self._made[key] = self._make(name)
        return self._made[key]

    def _make(self, name: str) -> Bot:
        """Searchers who were given no policy go without, where each worker would otherwise train one."""
        box, policies = self.table.box, self.lineup.policies
        kind, _, budget = name.partition(":")
        if kind == SEARCH and name not in policies and training_budget(box, name):
            return SearchBot(box, RandomBot, int(budget or 0))
        return bot_named(box, name, policies)

    def answer(self, question: Question) -> Move:
        self._questions = 1 + self._questions * (self._turn == self.table.turn)
        self._turn = self.table.turn
        if self._questions > MOST_ASKED:
            return question.moves[self.luck_of(question.seat).below(len(question.moves))]
        return super().answer(question)

    def offer(self, question: Question) -> Offer:
        return Offer(question, self._zones)

    def play(self, seed: int, game: int) -> Result:
        self.begin(seed, game)
        return self.finish()

    def finish(self) -> Result:
        self._questions = 0
        while self.table.result is None:
            self.step()
        return self.table.result

    def run(self, seed: int, game: int) -> Result:
        """Play a game. A crash in the rules comes back with its record."""
        try:
            return self.play(seed, game)
        except Exception as error:
            raise crashed(self, seed, game, error) from None

    def step(self) -> None:
        self.table.advance()


class Restricting(LineupDriver):
    """Holds the subject to its habit. Until the habit bites, the game is the unrestricted one."""

    def step(self) -> None:
        self._held = 0
        super().step()

    def answer(self, question: Question) -> Move:
        move, habit = super().answer(question), self.lineup.habit
        if habit is None or question.seat not in self.side or self._held == MOST_HELD:
            return move
        offer = self.offer(question)
        if not habit.bars(move, offer):
            return move
        self._held += 1
        return super().answer(offer.only(habit.allowed(offer)))
