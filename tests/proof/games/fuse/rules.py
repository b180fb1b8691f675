"""Take that: reactions that answer each other, a peek, a secret depth, and being out."""

from cardwright import Game, Move, Result, Turns

DRAW = Move("draw", says="{seat} drew.")


class Fuse(Game):
    title = "Short Fuse"
    summary = "Play cards, then draw. Draw a Bomb with no Pliers and you are out. The last one in wins."
    min_players, max_players, usual_players = 2, 4, 3

    def __init__(self, table):
        super().__init__(table)
        self.turns = Turns(table)
        self.bomb, self.pliers, self.no = (table.box.card(key) for key in ("Bomb", "Pliers", "No"))
        self.deck = table.zone(
            "Deck", "deck", [card for card in table.cards if card not in (self.bomb, self.pliers)]
        )
        self.discards = table.zone("Discards", "pile")
        self.bombs = table.zone("Bombs", "pile", [self.bomb] * (len(table.seats) - 1), fleeting=True)
        self.hands = table.zones("Hand", "hand", [self.pliers])

    def setup(self):
        for hand in self.hands:
            self.deck.fill(hand, 4)
        self.bombs.shuffle_into(self.deck)

    def turn(self, seat):
        table, hand, rivals = self.table, self.hands[seat], self.turns.playing(after=seat)[:-1]
        while True:
            moves = [DRAW]
            for card in hand.distinct():
                if card.key == "Pinch":
                    moves += [
                        Move("play", card, target=rival, says="{seat} played {card} on {target}.")
                        for rival in rivals
                    ]
                elif card.type == "Action":
                    moves.append(Move("play", card, says="{seat} played {card}."))
            move = table.ask(seat, moves, "Play a card, or draw to end your turn.")
            if move is DRAW:
                return self.draw(seat)
            hand.give(move.card, to=self.discards)
            if not self.cancelled(seat):
                if move.card.key == "Duck":
                    return None
                self.carry_out(move, seat, rivals[0])

    def cancelled(self, seat):
        no = Move("play", self.no, says="{seat} said {card}!")
        offers = {
            rival: [no] * (self.no in self.hands[rival].cards)
            for rival in self.turns.playing(after=seat)[:-1]
        }
        if reaction := self.table.react(offers, "Say No to that?"):
            self.hands[reaction[0]].give(self.no, to=self.discards)
            return not self.cancelled(reaction[0])
        return False

    def carry_out(self, move, seat, next_seat):
        match move.card.key:
            case "Shove":
                self.turns.extra(next_seat)
            case "Doze":
                self.turns.miss(next_seat)
            case "Peek":
                self.table.say("You saw {cards}.", cards=self.deck.peek(3, by=seat), seen_by=seat)
            case "Stir":
                self.deck.shuffle()
            case "Bury":
                self.deck.deal(to=self.deck.bottom)
            case "Pinch" if self.hands[move.target].cards:
                self.hands[move.target].deal(to=self.hands[seat])

    def draw(self, seat):
        table, hand = self.table, self.hands[seat]
        if self.deck.deal(to=hand) is not self.bomb:
            return
        saved = self.pliers in hand.cards
        table.disclose("{seat} drew a Bomb, and " + ("had Pliers." if saved else "had no Pliers."), seat)
        if saved:
            hand.give(self.pliers, to=self.discards)
            depth = table.pick_number(seat, 0, len(self.deck), "Hide it under how many cards?")
            hand.give(self.bomb, to=self.deck.at_depth(depth, known_to=seat), shown=True)
        else:
            hand.give_all(to=self.discards)
            self.turns.put_out(seat)

    def result(self):
        if len(self.turns.playing()) == 1:
            return Result.highest([int(not self.turns.is_out(seat)) for seat in self.table.seats])
        return None
