from typing import ClassVar

from cardwright import Move, RatingBot, View

from .rules import WILD


class Sensible(RatingBot):
    name: ClassVar[str] = "sensible"
    summary: ClassVar[str] = "Plays from its longest suit, and keeps its eights for when it is stuck."
    remembers: ClassVar[bool] = False

    def study(self, view: View) -> None:
        self.suits = [card.type for card in view.cards("Hand") if card["rank"] != WILD]

    def rate(self, view: View, move: Move) -> float:
        if move.card is None:
            return self.suits.count(move.choice) if move.choice else -1
        if move.card["rank"] == WILD:
            return 0
        return self.suits.count(move.card.type) + move.card.number("penalty") / 20
