"""A fair market. Every ware gives two points more than it costs, and nobody affects anybody else.

A move names only a place.
"""

from cardwright import Game, Move, Result

KINDS = ["Spice", "Cloth", "Metal"]


class Bazaar(Game):
    title = "Bazaar"
    summary = "Buy a ware each turn. The kind in season gives 3 more. Coins left over count as points."
    usual_players = 2

    def __init__(self, table):
        super().__init__(table)
        self.deck = table.zone("Deck", "deck", table.cards)
        self.stall = table.zone("Stall", "row", places=True)
        self.carts = table.zones("Cart", "row", fleeting=True)
        self.season = table.counter("Season", words=KINDS)
        self.rounds = table.counter("Rounds", 5)
        self.coins, self.points = table.counters("Coins", 40), table.counters("Points")

    def turn(self, seat):
        table = self.table
        self.season.set(table.roll(3))
        self.deck.fill(self.stall, 3)
        moves = [Move("haggle for", at=place, says="{seat} bought {at}.") for place in self.stall.places]
        card = table.ask(seat, moves, "Buy a ware.").at.give(to=self.carts[seat])
        self.coins[seat].add(-card.number("cost"))
        self.points[seat].add(card.number("points") + 3 * (card.type == KINDS[self.season.value - 1]))
        self.points[seat].add(table.roll(4))
        self.stall.shuffle_into(self.deck)
        self.carts[seat].shuffle_into(self.deck)

    def result(self):
        if self.table.turn < self.rounds.value * len(self.carts):
            return None
        return Result.highest([self.points[seat].value + self.coins[seat].value for seat in self.table.seats])
