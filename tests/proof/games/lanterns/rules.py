"""Everyone against the game, for a score, with hands that face out."""

from cardwright import Game, Move, Result

COLOURS = ["Red", "Blue", "Green"]
HINTS = [*COLOURS, "1", "2", "3", "4"]


class Lanterns(Game):
    title = "Lanterns"
    summary = "You see every hand but your own. Hang each colour from 1 to 4, with few hints to help."
    min_players, max_players, usual_players = 2, 3, 2

    def __init__(self, table):
        super().__init__(table)
        table.set_teams(table.seats)
        self.deck = table.zone("Deck", "deck", table.cards)
        self.strings = {colour: table.zone(colour, "fan", group="Strings") for colour in COLOURS}
        self.discards = table.zone("Discards", "pile")
        self.hands = table.zones("Hand", "hand", seen_by="others", counters=HINTS)
        self.hints, self.slips = table.counter("Hints", 5), table.counter("Slips")

    def setup(self):
        for hand in self.hands:
            self.deck.fill(hand, 4)

    def turn(self, seat):
        table, hand = self.table, self.hands[seat]
        moves = [Move("hang", at=place, says="{seat} tried to hang {at}.") for place in hand.places]
        moves += [Move("discard", at=place, says="{seat} discarded {at}.") for place in hand.places]
        for other in table.left_of(seat)[:-1] if self.hints.value else []:
            true = [hint for hint in HINTS if self.fitting(other, hint)]
            moves += [
                Move("hint", target=other, choice=hint, says="{seat} told {target}: {choice}.")
                for hint in true
            ]
        move = table.ask(seat, moves, "Hang a lantern, discard one, or give a hint.")
        if move.verb == "hint":
            self.hint(move.target, move.choice)
            return
        move.at.show()
        card, string = move.at.card, self.strings[move.at.card.type]
        if move.verb == "hang" and card.number("number") == len(string) + 1:
            move.at.give(to=string)
        else:
            move.at.give(to=self.discards)
            (self.slips if move.verb == "hang" else self.hints).add(1)
        if self.deck.cards:
            self.deck.deal(to=hand.places[0].before)

    def fitting(self, seat, hint):
        return [place for place in self.hands[seat].places if hint in (place.card.type, place.card["number"])]

    def hint(self, seat, hint):
        self.hints.add(-1)
        for place in self.fitting(seat, hint):
            self.table.disclose(
                "{seat}'s card {amount} was a {choice}.", seat, amount=place.number, choice=hint
            )
            place.add(hint, 1 - place.count(hint))

    def standing(self, seat):
        return (sum(map(len, self.strings.values())) - self.slips.value) / 12

    def result(self):
        score = sum(map(len, self.strings.values()))
        if score == 12 or self.slips.value == 4 or not self.deck.cards:
            return Result(self.table.seats if score >= 9 else [], [score] * len(self.hands))
        return None
