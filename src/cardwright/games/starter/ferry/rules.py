"""The rules. Change anything, then run `cardwright check` on this folder."""

from cardwright import Game, Move, Option, Result, Seat, Table

HAND = 4


class Ferry(Game):
    title = "Last Ferry"
    summary = "Heavy passengers pay best, but the heaviest goes overboard if the ferry is too full."
    min_players, max_players = 2, 6
    options = [
        Option("crossings", 8, "How many times the ferry sails.", low=1, high=30),
        Option("room", 3, "The weight that the ferry bears for each player, before the die.", high=9),
        Option("splash", 1, "The coins that you earn for each rival who goes overboard.", high=9),
    ]

    def __init__(self, table: Table) -> None:
        """Lay out the table. Whatever changes during a game lives in a zone or a counter."""
        super().__init__(table)
        self.discards = table.zone("Discards", "pile")
        self.deck = table.zone("Deck", "deck", table.cards, refill=self.discards)
        self.hands = table.zones("Hand", "hand")
        self.aboard = table.zones("Aboard", "row")
        self.limit = table.counter("Weight limit")
        self.coins = table.counters("Coins")

    def turn(self, seat: Seat) -> None:
        """One crossing. Everyone plays at once, so it does not matter whose turn it is."""
        table = self.table
        for hand in self.hands:
            self.deck.fill(hand, HAND)
        limit = table.options["room"] * len(table.seats) + table.roll()
        self.limit.set(limit)
        table.say("Crossing {amount}: the ferry could bear {total}.", amount=table.turn, total=limit)
        moves = {player: [Move("board", c) for c in self.hands[player].distinct()] for player in table.seats}
        for player, move in table.ask_all(moves, f"Who boards? The ferry bears {limit} in all.").items():
            self.aboard[player].give_all(to=self.discards)
            self.hands[player].give(move.card, to=self.aboard[player])
        self.sail()

    def sail(self) -> None:
        cards = [place.top for place in self.aboard]
        weights = [card.number("weight") for card in cards]
        self.table.say("The passengers weighed {amount}.", amount=sum(weights))
        dry = stay_dry(weights, self.limit.value)
        bonus = self.table.options["splash"] * dry.count(False)
        for player, card in enumerate(cards):
            if dry[player]:
                earned = card.number("fare") + bonus
                self.coins[player].add(earned)
                self.table.say("{seat}'s {card} crossed, for {amount:coin}.", player, card, amount=earned)
            else:
                self.aboard[player].give(card, to=self.discards)
                self.table.say("Splash! {seat}'s {card} went overboard.", player, card)

    def result(self) -> Result | None:
        if self.table.turn < self.table.options["crossings"]:
            return None
        scores = [coins.value for coins in self.coins]
        return Result([seat for seat in self.table.seats if scores[seat] == max(scores)], scores)


def stay_dry(weights: list[int], limit: int) -> list[bool]:
    """Which passengers stay aboard. While the ferry is too full, all those who are heaviest go in."""
    left = weights
    while left and sum(left) > limit:
        left = [weight for weight in left if weight < max(left)]
    return [weight in left for weight in weights]
