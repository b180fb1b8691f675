"""Partnership tricks: teams, a simultaneous pick, a number, a trick, rounds and phases."""

from cardwright import Game, Move, Result, Rounds, trick_winner

SUITS = ["Hearts", "Spades", "Diamonds", "Clubs"]


class Tricks(Game):
    title = "Partners"
    summary = "Bid with your partner, and take that many tricks between you. Follow suit if you can."
    min_players = max_players = usual_players = 4

    def __init__(self, table):
        super().__init__(table)
        table.set_teams([0, 2], [1, 3])
        self.rounds = Rounds(table, ["Bid", "Play"])
        self.deck = table.zone("Deck", "deck", table.cards, fleeting=True)
        self.trick = table.zone("Trick", "trick")
        self.hands = table.zones("Hand", "hand")
        self.gifts = table.zones("Gift", "pile", seen_by="team", fleeting=True)
        self.taken = table.zones("Taken", "deck", fleeting=True)
        self.trumps = table.counter("Trumps", words=SUITS, fleeting=True)
        self.bids, self.won, self.points = (table.counters(name) for name in ("Bid", "Tricks", "Points"))

    def turn(self, seat):
        if self.rounds.phase == "Bid":
            self.bid(seat)
        else:
            self.play(seat)

    def bid(self, dealer):
        table = self.table
        for hand in self.hands:
            self.deck.fill(hand, 8)
        gifts = table.pick_all(dict(enumerate(self.hands)), 2, prompt="Pass two cards to your partner.")
        for seat, cards in gifts.items():
            for card in cards:
                self.hands[seat].give(card, to=self.gifts[seat])
        for seat in table.seats:
            self.gifts[seat].give_all(to=self.hands[(seat + 2) % 4])
        calls = [Move("call", choice=suit, says="{seat} called {choice}.") for suit in SUITS]
        self.trumps.set(calls.index(table.ask(dealer, calls, "Call trumps.")) + 1)
        for seat in table.left_of(dealer):
            self.bids[seat].set(
                table.pick_number(seat, 0, 8, "Bid your tricks.", says="{seat} bid {amount}.")
            )
        self.rounds.advance()

    def play(self, leader):
        table = self.table
        for seat in [leader, *table.left_of(leader)[:-1]]:
            held = self.hands[seat].distinct()
            following = [card for card in held if self.trick.cards and card.type == self.trick.cards[0].type]
            moves = [Move("play", card, says="{seat} played {card}.") for card in following or held]
            card = table.ask(seat, moves, "Play a card.", unless_forced=len(held) == 1).card
            self.hands[seat].give(card, to=self.trick)
        table.up_next = trick_winner(self.trick, "rank", "suit", SUITS[self.trumps.value - 1])
        table.say("{seat} took the trick.", table.up_next)
        self.won[table.up_next].add(1)
        self.trick.give_all(to=self.taken[table.up_next])
        if not self.hands[leader].cards:
            self.score()

    def score(self):
        for team in self.table.teams:
            bid, won = (sum(counters[seat].value for seat in team) for counters in (self.bids, self.won))
            for seat in team:
                self.points[seat].add(10 * bid + won - bid if won >= bid else won - bid)
        for seat in self.table.seats:
            self.taken[seat].shuffle_into(self.deck)
            self.bids[seat].set(0)
            self.won[seat].set(0)
        self.rounds.advance()

    def result(self):
        return Result.highest([points.value for points in self.points]) if self.rounds.number > 2 else None
