"""A fair draft. Everyone picks at once, and no kind of card differs from another."""

from collections import Counter
from math import comb

from cardwright import Game, Result, total


class Picnic(Game):
    title = "Picnic"
    summary = "Keep a card and pass the rest. Each two cards of one kind score 1, and then a die is added."
    min_players, max_players, usual_players = 2, 4, 3

    def __init__(self, table):
        super().__init__(table)
        self.deck = table.zone("Deck", "deck", table.cards)
        self.hands = table.zones("Hand", "hand")
        self.passed = table.zones("Passed", "deck", fleeting=True)
        self.rugs = table.zones("Rug", "row")
        self.points = table.counters("Points")

    def setup(self):
        for hand in self.hands:
            self.deck.fill(hand, 6)

    def turn(self, seat):
        table = self.table
        for picker, (card,) in table.pick_all(dict(enumerate(self.hands)), 1, prompt="Keep one.").items():
            self.hands[picker].give(card, to=self.rugs[picker])
            self.hands[picker].give_all(to=self.passed[picker])
        for picker in table.seats:
            self.passed[picker].give_all(to=self.hands[table.left(picker)])
        for picker in table.seats if not self.hands[seat].cards else []:
            self.points[picker].add(self.score(self.rugs[picker].cards) + table.roll(12))

    def score(self, cards):
        return sum(comb(n, 2) for n in Counter(card.type for card in cards).values()) + total(cards, "points")

    def result(self):
        return None if self.hands[0].cards else Result.highest([points.value for points in self.points])
