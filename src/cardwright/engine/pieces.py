"""Steps from the built-in games that any game can borrow."""

from collections.abc import Mapping
from typing import final

from cardwright.engine.card import Card
from cardwright.engine.counters import Token
from cardwright.engine.seats import Seat
from cardwright.engine.table import Table
from cardwright.engine.zones import Zone
from cardwright.errors import RulesError


@final
class Pot:
    """Betting: each seat has "Coins" and a "Stake", and a pot that nobody wins can be "Carried over"."""

    def __init__(self, table: Table, coins: int) -> None:
        coin = [Token("Coin", "1", "#d9a521", coins * len(table.seats))]
        self._table = table
        self.coins = table.counters("Coins", coins, tokens=coin)
        self.stakes = table.counters("Stake", tokens=coin, fleeting=True)
        self.carried = table.counter("Carried over", tokens=coin, fleeting=True)

    def amounts(self, seat: Seat) -> list[int]:
        """What a seat may stake: from one coin to all, or nothing if it has none."""
        return list(range(1, self.coins[seat].value + 1)) or [0]

    def stake(self, seat: Seat, amount: int) -> None:
        if not 0 <= amount <= self.coins[seat].value:
            raise RulesError(f"Player {seat + 1} cannot stake {amount} of {self.coins[seat].value} coins.")
        self.coins[seat].pay(amount, to=self.stakes[seat])

    def share(self, winners: list[Seat], rest_to: Seat, by_stake: bool = False) -> None:
        """Split the pot equally or in proportion to the winners' stakes, rounding down."""
        parts = [self.stakes[seat].value for seat in winners]
        if not by_stake or not any(parts):
            parts = [1] * len(winners)
        pot = left = self._sweep() + self.carried.value
        self.carried.set(0)
        for place, seat in enumerate(winners):
            won = pot * parts[place] // sum(parts)
            left -= won
            self.coins[seat].add(won)
            self._table.say("{seat} won {amount:coin}.", seat, amount=won)
        if left:
            self.coins[rest_to].add(left)
            self._table.say("{seat} took the {amount:coin} left over.", rest_to, amount=left)

    def refund(self) -> None:
        for seat, stake in enumerate(self.stakes):
            stake.pay(stake.value, to=self.coins[seat])
        self._table.say("The stakes went back to their owners.")

    def carry(self) -> None:
        self.carried.add(self._sweep())
        self._table.say("The pot of {amount:coin} stayed on the table.", amount=self.carried.value)

    def _sweep(self) -> int:
        staked = 0
        for stake in self.stakes:
            staked += stake.value
            stake.set(0)
        return staked


@final
class Fatigue:
    """Cards that stay in front of a player, in a "Fatigue" row, and weigh on all they do until relieved."""

    def __init__(self, table: Table, weights: Mapping[Card, int], discards: Zone) -> None:
        self._weights = [weights.get(card, 0) for card in table.box.cards]
        self._discards = discards
        self.rows = table.zones("Fatigue", "row")

    def on(self, seat: Seat) -> int:
        """How tired this seat is."""
        total = 0
        for card in self.rows[seat].cards:
            total += self._weights[card.id]
        return total

    def tire(self, seat: Seat, card: Card, source: Zone) -> None:
        source.give(card, to=self.rows[seat])

    def relieve(self, seat: Seat, card: Card | None) -> None:
        self.rows[seat].give(card, to=self._discards)
