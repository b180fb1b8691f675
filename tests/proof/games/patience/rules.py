"""A patience, for one: fans of face-down and face-up cards, moved several at a time."""

from cardwright import Game, Move, Result

GIVE_UP = Move("give up", says="{seat} gave up.")


class Patience(Game):
    title = "Short Patience"
    summary = "Build each suit up from its ace. In the columns, build down in alternate colours."
    min_players = max_players = usual_players = 1

    def __init__(self, table):
        super().__init__(table)
        self.stock = table.zone("Stock", "deck", table.cards)
        self.waste = table.zone("Waste", "pile")
        suits = dict.fromkeys(card.type for card in table.cards)
        self.homes = {suit: table.zone(suit, "pile", group="Foundations") for suit in suits}
        self.columns = [table.zone(f"Column {number}", "fan", group="Columns") for number in range(1, 6)]
        self.stuck = table.counter("Given up", fleeting=True)

    def setup(self):
        for size, column in enumerate(self.columns, 1):
            for _ in range(size):
                self.stock.deal(to=column, face_down=True)
            column.places[-1].flip()

    def turn(self, seat):
        moves = [Move("turn up", at=self.stock, says="{seat} turned up a card.")] if self.stock.cards else []
        if self.waste.cards:
            moves += self.ways(self.waste.top, self.waste, True)
        for column in self.columns:
            for depth, place in enumerate(column.places):
                if place.face_up:
                    loose = depth == 0 or not column.places[depth - 1].face_up
                    moves += self.ways(place.card, place, depth == len(column) - 1, loose, depth > 0)
        move = self.table.ask(seat, moves if self.stock.cards else [*moves, GIVE_UP], "Move a card.")
        if move is GIVE_UP:
            self.stuck.set(1)
        elif move.at is self.stock:
            self.stock.deal(to=self.waste)
        elif move.at is self.waste:
            self.waste.give(move.card, to=move.to)
        else:
            column = move.at.zone
            for place in column.places[move.at.number - 1 :]:
                place.give(to=move.to)
            if column.cards:
                column.places[-1].flip()

    def ways(self, card, at, alone, loose=True, to_a_gap=True):
        rank, home = card.number("rank"), self.homes[card.type]
        aims = [home] if alone and rank == len(home) + 1 else []
        for column in self.columns if loose else []:
            if not column.cards:
                aims += [column] * (rank == 6 and to_a_gap)
            elif column.top.number("rank") == rank + 1 and column.top["colour"] != card["colour"]:
                aims.append(column)
        return [Move("move", card, at=at, to=aim, says="{seat} moved {card} to {to}.") for aim in aims]

    def standing(self, seat):
        return sum(map(len, self.homes.values())) / 24

    def result(self):
        score = sum(map(len, self.homes.values()))
        if score == 24 or self.stuck.value:
            return Result([0] if score == 24 else [], [score])
        return None
