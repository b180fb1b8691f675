"""A bot for any game: information-set Monte Carlo search from its seat's view."""

from __future__ import annotations

from typing import ClassVar, Final, final

from cardwright.bots.bot import Bot, RandomBot
from cardwright.bots.seated import Seated
from cardwright.engine.box import Box
from cardwright.engine.luck import Luck
from cardwright.engine.moves import Move
from cardwright.engine.steps import Playback, move_step
from cardwright.engine.view import View

USUAL_BUDGET: Final = 200


@final
class SearchBot(Bot):
    name: ClassVar[str] = "search"
    summary: ClassVar[str] = "Guesses at the hidden cards and plays ahead before each move."
    listens: ClassVar[bool] = True

    def __init__(self, box: Box, habit: type[Bot] = RandomBot, budget: int | None = None) -> None:
        super().__init__(box)
        self.budget = budget or USUAL_BUDGET
        self._ahead = Seated(box, [habit(box) for _ in range(box.players)])

    def choose(self, view: View, moves: list[Move], luck: Luck) -> Move:
        recollection = view.recollect()
        table = self._ahead.table
        wins = [0.0] * len(moves)
        seed = luck.below(1 << 30)
        for number in range(max(1, self.budget // len(moves))):
            world = recollection.imagine(table, luck, 200)
            if world is None:
                continue
            table.listening = False
            for place, move in enumerate(moves):
                self._ahead.reseed(seed, number)
                table.load(world.start)
                table.driver = Playback([*world.steps, move_step(view.seat, move.name)], self._ahead)
                table.advance()
                table.driver = self._ahead
                wins[place] += world.weight * (view.seat in table.play().winners)
        return moves[wins.index(max(wins))]
