"""A deck-builder: a market of stacks, a deck and discards for each seat, searching and reordering."""

from cardwright import Game, Move, Result, total

DONE = Move("done", says="{seat} moved on.")


class Builder(Game):
    title = "Homestead"
    summary = "Buy cards for your deck. The most points wins, when the Manors run out or after ten rounds."
    min_players, max_players, usual_players = 2, 3, 2

    def __init__(self, table):
        super().__init__(table)
        self.stock = table.zone("Stock", "pile", table.cards, fleeting=True)
        self.market = table.zone("Market", "grid", size=(2, 4))
        self.play = table.zone("In play", "row")
        self.ashes = table.zone("Ashes", "pile")
        self.hands = table.zones("Hand", "hand")
        self.discards = table.zones("Discards", "pile")
        self.decks = table.zones("Deck", "deck", refill=self.discards)
        self.coins, self.points = table.counter("Coins"), table.counters("Points")

    def setup(self):
        box = self.table.box
        for seat, deck in enumerate(self.decks):
            for key in ["Penny"] * 6 + ["Hut"] * 2:
                self.stock.give(box.card(key), to=deck)
            self.points[seat].set(2)
            deck.fill(self.hands[seat], 4)
        for place, card in zip(self.market.places, box.cards, strict=True):
            while card in self.stock.cards:
                self.stock.give(card, to=place)

    def turn(self, seat):
        table, hand = self.table, self.hands[seat]
        actions = [Move("play", c, says="{seat} played {card}.") for c in hand.distinct() if c["does"]]
        if card := table.ask(seat, [*actions, DONE], "Play an action.").card:
            hand.give(card, to=self.play)
            getattr(self, card["does"])(seat)
        hand.give_all(to=self.play)
        self.coins.set(total(self.play.cards, "coins"))
        buys = [
            Move("buy", place.card, at=place, says="{seat} bought {card}.")
            for place in self.market.places
            if len(place) and place.card.number("cost") <= self.coins.value
        ]
        if place := table.ask(seat, [*buys, DONE], "Buy a card.").at:
            self.points[seat].add(place.give(to=self.discards[seat]).number("points"))
        self.coins.set(0)
        self.play.give_all(to=self.discards[seat])
        self.decks[seat].fill(hand, 4)

    def draw(self, seat):
        self.decks[seat].fill(self.hands[seat], len(self.hands[seat]) + 2)

    def burn(self, seat):
        for card in self.table.pick(
            seat, self.hands[seat], 0, 2, "Burn up to two.", says="{seat} burned {cards}."
        ):
            self.hands[seat].give(card, to=self.ashes)
            self.points[seat].add(-card.number("points"))

    def search(self, seat):
        deck = self.decks[seat]
        deck.show(to=seat)
        for card in self.table.pick(seat, deck, min(1, len(deck)), prompt="Take a card from your deck."):
            deck.give(card, to=self.hands[seat])
        deck.shuffle()

    def order(self, seat):
        deck = self.decks[seat]
        if top := deck.peek(4, by=seat):
            deck.reorder(self.table.pick_order(seat, top, "Put them back, top card first."), known_to=seat)

    def standing(self, seat):
        return self.points[seat].value / 12

    def result(self):
        if self.table.box.card("Manor") not in self.market.cards or self.table.turn >= 10 * len(self.hands):
            return Result.highest([points.value for points in self.points])
        return None
