"""Kuhn poker: one card each and one round of betting."""

from typing import ClassVar

from cardwright import Card, Game, InputError, Move, Result, Seat, Table

CHIPS = 2  # one for the ante and one to bet

CHECK = Move("check", says="{seat} checked.")
BET = Move("bet", says="{seat} bet a chip.")
FOLD = Move("fold", says="{seat} folded.")
CALL = Move("call", says="{seat} called.")


class KuhnPoker(Game):
    title: ClassVar[str] = "Kuhn Poker"
    summary: ClassVar[str] = "The smallest poker: one card each, one chip to bet, and room to bluff."
    min_players: ClassVar[int] = 2
    max_players: ClassVar[int] = 3
    usual_players: ClassVar[int] = 2

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        needed = len(table.seats) + 1
        if len(table.cards) < needed:
            raise InputError(f"Kuhn poker needs {needed} cards: one more than there are players.")
        self.deck = table.zone("Deck", "deck", sorted(table.cards, key=rank)[:needed])
        self.hands = table.zones("Hand", "hand")
        self.chips = table.counters("Chips", CHIPS)
        self.pot = table.counter("Pot")

    def setup(self) -> None:
        for seat in self.table.seats:
            self.chips[seat].pay(1, to=self.pot)
            self.deck.deal(to=self.hands[seat])
        self.table.say("Everyone put a chip in the pot and took a card.")

    def turn(self, first: Seat) -> None:
        """The whole hand is one turn."""
        table = self.table
        still_in = self.betting(first)
        if len(still_in) > 1:
            for seat in still_in:
                self.hands[seat].show()
                table.say("{seat} showed the {card}.", seat, self.hands[seat].cards[0])
        winner = max(still_in, key=lambda seat: rank(self.hands[seat].cards[0]))
        table.say("{seat} took the pot of {amount:chip}.", winner, amount=self.pot.value)
        self.pot.pay(self.pot.value, to=self.chips[winner])

    def betting(self, first: Seat) -> list[Seat]:
        """The seats that stay in."""
        table = self.table
        for seat in [first, *table.left_of(first)[:-1]]:
            if table.ask(seat, [CHECK, BET], "Check, or bet a chip.") is BET:
                self.chips[seat].pay(1, to=self.pot)
                return [seat, *[rival for rival in table.left_of(seat)[:-1] if self.calls(rival)]]
        return table.seats

    def calls(self, seat: Seat) -> bool:
        if self.table.ask(seat, [FOLD, CALL], "Fold, or pay a chip to call.") is FOLD:
            return False
        self.chips[seat].pay(1, to=self.pot)
        return True

    def result(self) -> Result:
        won = [chips.value - CHIPS for chips in self.chips]
        return Result([seat for seat in self.table.seats if won[seat] > 0], won)


def rank(card: Card) -> int:
    return int(card["rank"])
