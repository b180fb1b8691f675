"""A fair little game, with an option to plant one fault in it.

Each turn you score a die and draw a card. Play the card to score its value in place of the die, or
discard it. Nobody affects anybody else and the cards are all alike, so no seat or card is better.
"""

from cardwright import Game, Move, Option, RatingBot, Result

FAULTS = ["none", "seat", "reversing", "easy", "hard", "toll", "luck", "drag", "long", "stall", "runaway"]
FAULTS += ["trapdoor", "gap", "crash"]


class Planted(Game):
    title = "Planted"
    usual_players = 2
    min_players = 1
    max_turns = 400
    options = [Option("fault", "none", choices=FAULTS)]

    def __init__(self, table):
        super().__init__(table)
        self.fault = table.options["fault"]
        self.discards = table.zone("Discards", "pile")
        self.deck = table.zone("Deck", "deck", table.cards, refill=self.discards)
        self.hands = table.zones("Hand", "hand")
        self.points = table.counters("Points")
        self.die = table.counter("Die")
        self.rounds = table.counter("Rounds", 190 if self.fault == "long" else 4)
        self.lot = table.counter("Lot")

    def setup(self):
        table = self.table
        self.lot.set(table.roll(len(table.seats) * 6) - 1)
        unlucky = self.lot.value < len(table.seats)  # one game in six
        if self.fault == "seat":
            self.points[0].add(2)
        if self.fault in ("drag", "stall") and unlucky:
            self.rounds.set(30 if self.fault == "drag" else 1000)
        if self.fault == "trapdoor" and self.lot.value < 4:
            self.points[self.lot.value % 2].add(-30)

    def turn(self, seat):
        table, points = self.table, self.points[seat]
        self.die.set(table.roll())
        card = self.deck.deal(to=self.hands[seat])
        points.add(self.die.value - int(card["fine"]))
        moves = [Move("discard", card)] + [Move("play", card)] * (card["value"] != "locked")
        if table.ask(seat, moves).verb == "play" and card["value"] != "blank":
            points.add(int(card["value"]) - self.die.value)
        self.hands[seat].give(card, to=self.discards)
        self.planted(seat, card)

    def planted(self, seat, card):
        table, points = self.table, self.points[seat]
        if self.fault == "toll":
            points.add(-table.ask(seat, [Move("tip", amount=coins) for coins in range(3)]).amount)
        if self.fault == "gap" and self.die.value == 6:
            table.ruling(f"A six is rolled with {card.name}." if card["fine"] != "0" else "A six is rolled.")
        if self.fault == "crash" and table.turn == 5 and self.die.value == 6:
            raise KeyError("six")
        if self.fault == "reversing" and table.turn == 1:
            points.add(1 if points.value == max(self.die.value, 4) else -20)  # a reward for the right move
        if self.fault == "runaway" and table.turn == len(table.seats):
            best = max(each.value for each in self.points)
            for each in self.points:
                each.add(9 * (each.value == best))

    def result(self):
        seats = self.table.seats
        if self.table.turn < self.rounds.value * len(seats):
            return None
        scores = [points.value for points in self.points]
        if self.fault == "luck":
            return Result([self.lot.value % len(seats)], scores)
        needed = {"easy": 16, "hard": 23}.get(self.fault, max(scores))
        return Result([seat for seat in seats if scores[seat] >= needed], scores)

    def standing(self, seat):
        return self.points[seat].value / 20


class Sensible(RatingBot):
    name = "sensible"

    def rate(self, view, move):
        if move.verb == "play" and move.card["value"] != "blank":
            return float(int(move.card["value"]) - view.count("Die"))
        return -float(move.amount or 0)
