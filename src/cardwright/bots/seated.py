"""The driver for simulations: bots in every seat, and nothing pauses."""

from mypy_extensions import mypyc_attr

from cardwright.bots.bot import Bot
from cardwright.engine.box import Box
from cardwright.engine.driver import Seeded
from cardwright.engine.game import Result
from cardwright.engine.moves import Move, Question
from cardwright.engine.replay.steps import Recording
from cardwright.engine.table import Table
from cardwright.engine.view import View


@mypyc_attr(allow_interpreted_subclasses=True)
class Seated(Seeded):
    """Plays game after game on one table. Each depends only on the seed and its own number."""

    def __init__(self, box: Box, bots: list[Bot]) -> None:
        super().__init__()
        self.bots = bots
        self.table = Table(box, self, listening=any(type(bot).listens for bot in bots))
        self.views = [View(self.table, seat) for seat in self.table.seats]
        self.decisions = 0  # questions with more than one answer, over all games

    def begin(self, seed: int, game: int) -> None:
        """Clear the table for a game, to be played by `table.advance` or `table.play`."""
        self.reseed(seed, game)
        self.table.load(self.table.opening)

    def play(self, seed: int, game: int) -> Result:
        self.begin(seed, game)
        return self.table.play()

    def record(self, seed: int, game: int, steps: list[str]) -> Result:
        """Play the same game, adding to `steps` as it goes, so that they outlive a crash in the rules."""
        self.table.driver = Recording(self, steps)
        try:
            return self.play(seed, game)
        finally:
            self.table.driver = self

    def answer(self, question: Question) -> Move:
        moves, seat = question.moves, question.seat
        if len(moves) == 1:
            return moves[0]
        self.decisions += 1
        return self.bots[seat].choose(self.views[seat], moves, self.luck_of(seat))
