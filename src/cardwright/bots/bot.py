"""What a bot's author writes."""

from typing import ClassVar, final

from mypy_extensions import mypyc_attr

from cardwright.engine.box import Box
from cardwright.engine.moves import Move, Question
from cardwright.engine.rng import Luck
from cardwright.engine.view import View


@mypyc_attr(allow_interpreted_subclasses=True)
class Bot:
    """A player that sees only its seat's view, and keeps nothing from one question to the next."""

    name: ClassVar[str] = ""
    summary: ClassVar[str] = ""
    listens: ClassVar[bool] = False  # it reads the view's history, which slows a simulation
    remembers: ClassVar[bool] = True  # it may use hidden cards that it has glimpsed, which slows exact odds

    def __init__(self, box: Box) -> None:
        self.box = box

    def weights(self, view: View, moves: list[Move]) -> list[float]:
        """How likely it is to make each move, on any scale."""
        return [1.0] * len(moves)

    def choose(self, view: View, moves: list[Move], luck: Luck) -> Move:
        return moves[luck.weighted(self.weights(view, moves))]


@mypyc_attr(allow_interpreted_subclasses=True)
class RatingBot(Bot):
    """A bot that plays to win: it makes the move it rates best, or worst when the losers win."""

    def __init__(self, box: Box) -> None:
        super().__init__(box)
        self.sign = -1.0 if box.losers_win else 1.0

    def study(self, view: View) -> object:
        """Work out, once for a question, whatever `rate` needs. What it returns is ignored."""
        return None

    def rate(self, view: View, move: Move) -> float:
        """How much this move helps to win by the game's ordinary goal."""
        raise NotImplementedError("A RatingBot needs a `rate` method.")

    def weights(self, view: View, moves: list[Move]) -> list[float]:
        best = self.best(view, moves)
        return [1.0 if move in best else 0.0 for move in moves]

    def choose(self, view: View, moves: list[Move], luck: Luck) -> Move:
        best = self.best(view, moves)
        return best[luck.below(len(best))]

    def best(self, view: View, moves: list[Move]) -> list[Move]:
        self.study(view)
        best = moves.copy()
        top, ties = 0.0, 0
        for move in moves:
            rating = self.sign * self.rate(view, move)
            if rating > top or not ties:
                top, ties = rating, 0
            if rating == top:
                best[ties] = move
                ties += 1
        return best[:ties]


@final
class RandomBot(Bot):
    name: ClassVar[str] = "random"
    summary: ClassVar[str] = "Makes any legal move."
    remembers: ClassVar[bool] = False

    def choose(self, view: View, moves: list[Move], luck: Luck) -> Move:
        return moves[luck.below(len(moves))]


def whole_move(bot: Bot, view: View, question: Question, luck: Luck) -> Move:
    """Takes every step of a choice before giving it, so that nobody at a live table can count them."""
    move = bot.choose(view, question.moves, luck)
    while question.choice is not None and move.open:
        move = bot.choose(view, question.choice.moves(move), luck)
    return move
