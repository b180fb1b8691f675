"""A bot for this game. If your rules outgrow it, delete this file: `random` and `search` play any game."""

from random import Random

from cardwright import Box, Card, Move, RatingBot, View

from .rules import stay_dry


class Sensible(RatingBot):
    name = "sensible"
    summary = "Boards whoever would earn most against a guess at the others."

    def __init__(self, box: Box) -> None:
        super().__init__(box)
        deck = [card.number("weight") for card in box.cards for _ in range(card.count)]
        guess = Random(1)  # always the same guesses, so that a seed always gives the same games
        self.crowds = [guess.choices(deck, k=box.players - 1) for _ in range(40)]
        self.ratings: dict[tuple[Card, int], float] = {}

    def rate(self, view: View, move: Move) -> float:
        assert move.card
        case = move.card, view.count("Weight limit")
        if case not in self.ratings:
            self.ratings[case] = sum(self.earnings(*case, crowd) for crowd in self.crowds)
        return self.ratings[case]

    def earnings(self, card: Card, limit: int, crowd: list[int]) -> int:
        dry = stay_dry([card.number("weight"), *crowd], limit)
        return card.number("fare") + int(self.box.options["splash"]) * dry.count(False) if dry[0] else 0
