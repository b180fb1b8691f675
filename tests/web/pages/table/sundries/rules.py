"""No game at all: a crowded table with no chance in it, and one question of the kind that an option names."""

from cardwright import Game, Move, Option, Result

SCENES = ["cards", "order", "number", "meld", "places", "react", "race", "together"]


class Sundries(Game):
    title = "Sundries"
    summary = "Answer the question."
    who_starts = "Who is asked?"
    min_players, max_players, usual_players = 2, 6, 2
    options = [Option("scene", "cards", "What is asked.", choices=SCENES)]

    def __init__(self, table):
        super().__init__(table)
        self.ant, self.bee, self.cat, self.dog = table.box.cards
        self.deck = table.zone("Deck", "deck", [self.ant, self.bee, self.cat])
        self.heaps = [table.zone(f"Heap {number}", "pile", [self.dog]) for number in range(1, 10)]
        self.row = table.zone("Row", "row", [self.ant, self.bee, self.cat])
        self.field = table.zone("Field", "grid", size=(2, 2), counters=["Wound"])
        self.hands = table.zones("Hand", "hand", [self.ant, self.ant, self.bee, self.cat])
        self.secrets = table.counters("Secret", 7, seen_by="owner")
        self.hoards = table.counters("A hoard with a long name", 123456)

    def setup(self):
        first, second, *_ = self.field.places
        for heap, to in zip(self.heaps, [first, second, second.underneath], strict=False):
            heap.give(self.dog, to=to)
        second.turn()
        second.add("Wound", 2)

    def turn(self, seat):
        getattr(self, self.table.options["scene"])(seat)
        self.table.ask(seat, [Move("finish")], "That was all.")

    def cards(self, seat):
        self.table.pick(seat, self.hands[seat], 2, 3, "Pick some.")

    def order(self, seat):
        top = self.deck.peek(3, by=seat)
        self.deck.reorder(self.table.pick_order(seat, top, "Put them back."), known_to=seat)

    def number(self, seat):
        self.table.pick_number(seat, 5, 1000, "How many?")

    def meld(self, seat):
        melds = [[self.ant], [self.ant, self.ant], [self.bee, self.cat]]
        self.table.ask(seat, [Move("meld", cards=cards) for cards in melds], "Meld.")

    def places(self, seat):
        first, *others = self.field.places
        self.table.ask(seat, [Move("send", self.dog, at=first, to=to) for to in others], "Send it.")

    def react(self, seat):
        for offer in ([Move("object", self.cat)], [], [Move("object", self.bee)]):
            self.table.react({seat: offer}, f"Object with {len(offer)} ways?")

    def race(self, _):
        grabs = [Move("grab", card, at=self.row) for card in self.row.cards]
        for _ in range(2):
            seat, move = self.table.ask_any(dict.fromkeys(self.table.seats, grabs), "Be quick.")
            self.row.give(move.card, to=self.hands[seat])
            grabs = [grab for grab in grabs if grab is not move]

    def together(self, _):
        self.table.pick_all(dict(enumerate(self.hands)), 2, prompt="All at once.", says="{seat} picked.")

    def result(self):
        return Result.highest([6] + [2] * (len(self.hands) - 1)) if self.table.turn else None
