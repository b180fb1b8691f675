"""A draft: hands that pass, secret picks and scores, sets and runs, a sealed bid and a race."""

from cardwright import Game, Move, Result, Rounds, runs, sets, total


class Draft(Game):
    title = "Orchard"
    summary = "Keep a card and pass the rest. Pairs of a number and runs of a fruit score."
    min_players, max_players, usual_players = 2, 3, 3

    def __init__(self, table):
        super().__init__(table)
        self.rounds = Rounds(table)
        self.deck = table.zone("Deck", "deck", table.cards)
        self.windfall = table.zone("Windfall", "row")
        self.discards = table.zone("Discards", "deck")
        self.hands = table.zones("Hand", "hand")
        self.passed = table.zones("Passed", "deck", fleeting=True)
        self.baskets = table.zones("Basket", "row", seen_by="owner")
        self.points = table.counters("Points", seen_by="owner")
        self.purses = table.counters("Purse", 50)

    def turn(self, seat):
        table = self.table
        if not self.hands[seat].cards:
            for hand in self.hands:
                self.deck.fill(hand, 4)
        for picker, (card,) in table.pick_all(
            dict(enumerate(self.hands)), 1, prompt="Keep one card."
        ).items():
            self.hands[picker].give(card, to=self.baskets[picker])
            self.hands[picker].give_all(to=self.passed[picker])
        for picker in table.seats:
            self.passed[picker].give_all(to=self.hands[table.left(picker)])
        if not self.hands[seat].cards:
            self.share_windfalls()
            self.score()

    def share_windfalls(self):
        table = self.table
        card = self.deck.deal_from_bottom(to=self.windfall)
        grab = Move("grab", card, says="{seat} was first to grab {card}.")
        seat, _ = table.ask_any({seat: [grab] for seat in table.seats}, "Be first to grab it!")
        self.windfall.give(card, to=self.baskets[seat])
        card = self.deck.deal(to=self.windfall)
        bids = [table.pick_number(seat, 0, self.purses[seat].value, "Bid in secret.") for seat in table.seats]
        buyer = bids.index(max(bids))
        table.disclose("{seat} bid most, and paid {amount:coin}.", buyer, amount=bids[buyer])
        self.purses[buyer].add(-bids[buyer])
        self.windfall.give(card, to=self.baskets[buyer])

    def score(self):
        for seat, basket in enumerate(self.baskets):
            cards = basket.cards
            points = 3 * len(sets(cards, "number", 2)) + 5 * len(runs(cards, "number", 3, same="fruit"))
            self.points[seat].add(points + total(cards, "number") // 5)
            self.table.say("You have {total:point} so far.", total=self.points[seat].value, seen_by=seat)
            basket.give_all(to=self.discards)
        self.rounds.advance()

    def result(self):
        if self.rounds.number > 2:
            return Result.highest(
                [
                    points.value + purse.value // 20
                    for points, purse in zip(self.points, self.purses, strict=True)
                ]
            )
        return None
