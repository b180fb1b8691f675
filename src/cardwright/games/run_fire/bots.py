"""Run! Fire! players."""

from __future__ import annotations

from typing import ClassVar, final

from cardwright import Bot, Card, Move, RatingBot, View


@final
class Cautious(Bot):
    name: ClassVar[str] = "cautious"
    summary: ClassVar[str] = "Plays either kind of card, and stakes one coin."
    remembers: ClassVar[bool] = False

    def weights(self, view: View, moves: list[Move]) -> list[float]:
        return _staking(min([move.amount or 0 for move in moves]), moves)


@final
class AllIn(Bot):
    name: ClassVar[str] = "all-in"
    summary: ClassVar[str] = "Plays either kind of card, and stakes everything."
    remembers: ClassVar[bool] = False

    def weights(self, view: View, moves: list[Move]) -> list[float]:
        return _staking(max([move.amount or 0 for move in moves]), moves)


@final
class Sensible(RatingBot):
    name: ClassVar[str] = "sensible"
    summary: ClassVar[str] = "Keeps to one kind of card, and bets on what it has seen go into the pile."

    def rate(self, view: View, move: Move) -> float:
        if move.card is None:
            return 0.0
        if move.amount is None:
            # Three of a kind is a third of the nine, and so tips the majority its own way.
            return -float(view.cards("Hand").count(move.card))
        return self.expected_coins(view, move.card, move.amount)

    def expected_coins(self, view: View, card: Card, stake: int) -> float:
        known = view.cards("Pile")
        chance = (known.count(card) + (view.size("Pile") - len(known)) / 2) / view.size("Pile")
        pot = stake + view.count("Carried over")
        by_stake = self.box.options["payout"] == "by_stake"
        own = parts = float(max(stake, 1) if by_stake else 1)
        for rival in range(self.box.players):
            if rival != view.seat:
                # One who has yet to bet is taken to stake a coin, on either kind.
                bet = view.cards("Bet", rival)
                staked = view.count("Stake", rival) if bet else 1
                pot += staked
                parts += (staked if by_stake else 1) * (float(bet[0] is card) if bet else 0.5)
        return chance * pot * own / parts - stake


def _staking(coins: int, moves: list[Move]) -> list[float]:
    return [1.0 if (move.amount or 0) == coins else 0.0 for move in moves]
