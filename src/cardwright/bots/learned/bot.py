"""The bot named `learned`. Naming it imports no NumPy."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar, Final, final

from cardwright.bots.bot import Bot
from cardwright.engine.box import Box
from cardwright.engine.game import Result
from cardwright.engine.moves import Move
from cardwright.engine.view import View

if TYPE_CHECKING:
    from cardwright.bots.learned.policy import Policy

SHARPNESS: Final = 3.0  # it explores less than in training, but still mixes moves that are nearly as good


@final
class LearnedBot(Bot):
    """The policy may be one that was trained on other cards or options of the same game."""

    name: ClassVar[str] = "learned"
    summary: ClassVar[str] = "Teaches itself the game, which takes a minute or two the first time."

    def __init__(self, box: Box, policy: Policy) -> None:
        from cardwright.bots.learned.mind import Mind

        super().__init__(box)
        self.policy = policy
        self.mind = Mind(box, policy)

    def weights(self, view: View, moves: list[Move]) -> list[float]:
        # It remembers no move, so it could repeat a harmless one for ever. Drawing lots gets it out.
        return self.mind.weights(view, moves, 0.0 if view._turn_drags() else SHARPNESS)

    def ratings(self, view: View, moves: list[Move]) -> list[float]:
        """The logarithms of how much it likes each move."""
        return self.mind.logits(view, moves)

    def value(self, view: View) -> float:
        """The seat's chance of winning from here, if everyone plays as this bot does."""
        return self.mind.outlook(view)[1]

    def prospects(self, view: View) -> float:
        """The same, but counting the score too, so that it still tells where wins are rare or certain."""
        return self.mind.outlook(view)[0]

    def payoff(self, view: View, result: Result) -> float:
        """What `prospects` come to at the end."""
        return self.mind.payoff(result, view.seat, view.team())
