"""A duel: creatures that are turned, carry damage and have cards tucked under them; face-down traps."""

from cardwright import Game, Move, Result, Turns, total

END = Move("end the turn", says="{seat} ended the turn.")


class Duel(Game):
    title = "Thicket"
    summary = "Play a card each turn, and attack until your rival has no life left."
    min_players = max_players = usual_players = 2

    def __init__(self, table):
        super().__init__(table)
        self.turns = Turns(table)
        self.decks = table.zones("Deck", "deck", table.cards)
        self.hands = table.zones("Hand", "hand")
        self.boards = table.zones("Board", "row", counters=["Damage"])
        self.traps = table.zones("Traps", "row", places=True)
        self.graves = table.zones("Graveyard", "pile")
        self.life = table.counters("Life", 8)

    def setup(self):
        for deck, hand in zip(self.decks, self.hands, strict=True):
            deck.fill(hand, 3)

    def turn(self, seat):
        for place in self.boards[seat].places:
            place.turn(False)
        self.decks[seat].deal(to=self.hands[seat])
        self.play(seat)
        while self.life[1 - seat].value > 0 and self.attack(seat, 1 - seat):
            pass

    def play(self, seat):
        hand, board, moves = self.hands[seat], self.boards[seat], []
        for card in hand.distinct():
            moves.append(
                Move("lay face down", card, to=self.traps[seat], says="{seat} laid a card face down.")
            )
            if card.type == "Gear":
                moves += [
                    Move("equip", card, to=at, says="{seat} put {card} under {to}.") for at in board.places
                ]
            elif card.type != "Trap":
                moves.append(Move("play", card, says="{seat} played {card}."))
        move = self.table.ask(seat, moves, "Play a card, or lay one face down.")
        if move.verb == "lay face down":
            hand.give(move.card, to=move.to, face_down=True)
        elif move.verb == "equip":
            hand.give(move.card, to=move.to.underneath)
        elif move.card.type == "Spell":
            hand.give(move.card, to=self.graves[seat])
            self.turns.extra(seat)
        else:
            hand.give(move.card, to=board)
            board.places[-1].turn()

    def attack(self, seat, rival):
        moves = []
        for at in [place for place in self.boards[seat].places if not place.turned]:
            moves.append(Move("attack with", at.card, at=at, target=rival, says="{at} attacked {target}."))
            moves += [
                Move("attack with", at.card, at=at, to=to, says="{at} attacked {to}.")
                for to in self.boards[rival].places
            ]
        move = self.table.ask(seat, [*moves, END], "Attack, or end your turn.", unless_forced=True)
        if move is END:
            return False
        move.at.turn()
        strength = total(move.at.cards, "attack")
        if move.to:
            self.hurt(move.at, total(move.to.cards, "attack"))
            self.hurt(move.to, strength)
        elif not self.sprung(rival):
            self.life[rival].add(-strength)
        return True

    def hurt(self, place, damage):
        place.add("Damage", damage)
        if place.count("Damage") >= place.card.number("health"):
            place.give_all(to=self.graves[place.zone.owner])

    def sprung(self, seat):
        for place in self.traps[seat].places[:1]:
            place.flip()
            return place.give(to=self.graves[seat]).type == "Trap"
        return False

    def standing(self, seat):
        return (self.life[seat].value + total(self.boards[seat].cards, "attack")) / 16

    def result(self):
        lives = [life.value for life in self.life]
        if min(lives) <= 0 or not all(self.decks):
            return Result.highest(lives)
        return None
