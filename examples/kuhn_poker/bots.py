"""A Kuhn poker player that cannot be exploited at a table of its own kind."""

from typing import ClassVar

from cardwright import Bot, Move, View

from .rules import BET, CALL, rank


class Equilibrium(Bot):
    name: ClassVar[str] = "equilibrium"
    summary: ClassVar[str] = (
        "Bets only from the last seat: always with the top card, at times with the lowest."
    )
    remembers: ClassVar[bool] = False

    def weights(self, view: View, moves: list[Move]) -> list[float]:
        players, left = self.box.players, view.left(view.seat)
        ranks = sorted(rank(card) for card in self.box.cards for _ in range(card.count))[: players + 1]
        mine = rank(view.cards("Hand")[0])
        at_times = 1 / 3 if players == 2 else 1 / 2
        if BET in moves:
            last = left == view.active
            chance = 0 if not last else 1 if mine == ranks[-1] else at_times if mine == ranks[0] else 0
        else:
            # With the second-best card, only the last to answer a bet that nobody has called may call it.
            last = view.count("Chips", left) == 0 and view.count("Pot") == players + 1
            chance = 1 if mine == ranks[-1] else at_times if last and mine == ranks[-2] else 0
        return [chance if move in (BET, CALL) else 1 - chance for move in moves]
