"""A small sound game, and versions of it with one fault each."""

from cardwright import Box, Card, Game, Move, Result

CARDS = [Card(str(rank), 2, cells={"rank": str(rank)}) for rank in range(1, 9)]


def box_of(rules, players=3, **options):
    return Box("planted", rules, CARDS, players, options)


class Tricks(Game):
    """Each turn is a trick. Everyone then passes a card to the left in secret, and draws."""

    def __init__(self, table):
        super().__init__(table)
        self.discards = table.zone("Discards", "pile")
        self.deck = table.zone("Deck", "deck", table.cards, refill=self.discards)
        self.hands = table.zones("Hand", "hand")
        self.played = table.zones("Played", "row")
        self.tricks = table.counters("Tricks")

    def setup(self):
        for hand in self.hands:
            self.deck.fill(hand, 3)

    def turn(self, leader):
        table = self.table
        for seat in table.left_of(leader):
            self.hands[seat].give(self.choose(seat).card, to=self.played[seat])
        self.score(max(table.seats, key=lambda seat: int(self.played[seat].top["rank"])))
        passes = table.ask_all({seat: self.moves("pass", seat) for seat in table.seats})
        for seat, move in passes.items():
            self.played[seat].give_all(to=self.discards)
            self.hand_over(seat, move.card)
        self.setup()

    def moves(self, verb, seat):
        return [Move(verb, card) for card in self.hands[seat].distinct()]

    def choose(self, seat):
        return self.table.ask(seat, self.moves("play", seat))

    def hand_over(self, seat, card):
        self.hands[seat].give(card, to=self.hands[self.table.left(seat)])

    def score(self, seat):
        self.tricks[seat].add(1)

    def result(self):
        scores = [tricks.value for tricks in self.tricks]
        return Result([scores.index(3)], scores) if 3 in scores else None


class LogsADraw(Tricks):
    def setup(self):
        for seat, hand in enumerate(self.hands):
            while len(hand) < 3:
                self.table.say("{seat} drew {card}.", seat, self.deck.deal(to=hand))


class LogsASecretChoice(Tricks):
    def hand_over(self, seat, card):
        super().hand_over(seat, card)
        self.table.say("{seat} passed {card}.", seat, card)


class PromptsWithARivalsCard(Tricks):
    def choose(self, seat):
        rival = self.hands[self.table.left(seat)].cards[-1]
        return self.table.ask(seat, self.moves("play", seat), f"Beat {rival}.")


class OffersMovesByARivalsHand(Tricks):
    def choose(self, seat):
        theirs = self.hands[self.table.left(seat)].cards
        moves = self.moves("play", seat)
        return self.table.ask(seat, [move for move in moves if move.card not in theirs] or moves)


class PausesOnlyForAnEight(Tricks):
    def choose(self, seat):
        if any(card.name == "8" for card in self.hands[seat].cards):
            self.table.ask(seat, [Move("gloat"), Move("keep quiet")])
        return super().choose(seat)


class CountsAHiddenHand(Tricks):
    def __init__(self, table):
        super().__init__(table)
        self.strength = table.counter("Strength")

    def choose(self, seat):
        self.strength.set(sum(int(card["rank"]) for card in self.hands[seat].cards))
        return super().choose(seat)


class KeepsScoreOnItself(Tricks):
    def __init__(self, table):
        super().__init__(table)
        self.won = [0] * len(table.seats)

    def score(self, seat):
        self.won[seat] += 1
        self.tricks[seat].set(self.won[seat])


class CountsTurnsInAGlobal(Tricks):
    turns = []

    def turn(self, leader):
        self.turns.append(leader)
        self.table.say("Turn {amount}.", amount=len(self.turns))
        super().turn(leader)


class BurnsACard(Tricks):
    def score(self, seat):
        super().score(seat)
        self.deck.cards.pop()


class OffersAMoveTwice(Tricks):
    def moves(self, verb, seat):
        return [Move(verb, card) for card in self.hands[seat].cards]


class LeavesABlank(Tricks):
    def score(self, seat):
        super().score(seat)
        self.table.say("{seat} took trick {number}.", seat)


class ForgetsTheCard(Tricks):
    def score(self, seat):
        super().score(seat)
        self.table.say("{seat} won with {card}.", seat)


class NeverEnds(Tricks):
    max_turns = 5

    def result(self):
        return None


class NeverEndsItsTurn(Tricks):
    def turn(self, leader):
        while True:
            self.table.roll()


class Crashes(Tricks):
    def score(self, seat):
        self.tricks[seat].add(1 // (2 - self.table.turn))
