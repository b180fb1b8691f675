"""A fair co-operative game, or one for two teams. No runner differs from another."""

from cardwright import Game, Move, Option, Result

GROUNDS = ["Field", "River", "Sky"]


class Relay(Game):
    title = "Relay"
    summary = (
        "Send a runner over each of eight legs. One at home there goes 3 further. Reach the goal together."
    )
    min_players, max_players, usual_players = 1, 4, 2
    options = [
        Option("goal", 53, "The distance that wins.", high=200),
        Option("teams", False, "Race in pairs."),
    ]

    def __init__(self, table):
        super().__init__(table)
        table.set_teams(*([[0, 2], [1, 3]] if table.options["teams"] else [table.seats]))
        self.rested = table.zone("Rested", "pile")
        self.deck = table.zone("Deck", "deck", table.cards, refill=self.rested)
        self.hands = table.zones("Hand", "hand")
        self.ground = table.counter("Ground", words=GROUNDS)
        self.distances = table.counters("Distance")

    def turn(self, seat):
        table, hand = self.table, self.hands[seat]
        self.deck.fill(hand, 3)
        self.ground.set(table.roll(3))
        moves = [Move("send", card, says="{seat} sent {card}.") for card in hand.distinct()]
        card = table.ask(seat, moves, "Send a runner.").card
        hand.give(card, to=self.rested)
        gone = card.number("pace") + 3 * (card.type == GROUNDS[self.ground.value - 1]) + table.roll(4)
        for partner in table.team(seat):
            self.distances[partner].add(gone)

    def result(self):
        table, scores = self.table, [distance.value for distance in self.distances]
        if table.turn < 8:
            return None
        if table.options["teams"]:
            return Result.highest(scores)
        return Result(table.seats if scores[0] >= table.options["goal"] else [], scores)
