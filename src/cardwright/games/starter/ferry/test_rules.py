"""Tests of the rules. `cardwright check` runs them, and so do `python -m unittest` and pytest."""

from pathlib import Path
from typing import Any
from unittest import TestCase

from cardwright import Card, Table, check, open_box

HERE = Path(__file__).parent


def earnings(limit: int, *weights: int) -> list[int]:
    """What each player earns from one crossing, if all the passengers pay 5."""
    cards = [Card(f"Weighs {weight}", cells={"weight": str(weight), "fare": "5"}) for weight in weights]
    box = open_box(HERE, players=len(cards), options={"splash": 1}, cards=cards)
    game: Any = Table(box).game
    game.limit.set(limit)
    for seat, card in enumerate(box.cards):
        game.deck.give(card, to=game.aboard[seat])
    game.sail()
    return [coins.value for coins in game.coins]


class Rules(TestCase):
    def test_everyone_pays_when_the_ferry_is_exactly_full(self) -> None:
        self.assertEqual(earnings(10, 2, 3, 5), [5, 5, 5])

    def test_the_heaviest_goes_overboard_and_the_others_earn_a_coin(self) -> None:
        self.assertEqual(earnings(9, 2, 3, 5), [6, 6, 0])

    def test_passengers_who_tie_go_overboard_together(self) -> None:
        self.assertEqual(earnings(11, 2, 5, 5), [7, 0, 0])

    def test_whole_games_end_and_keep_their_secrets(self) -> None:
        check(open_box(HERE), games=2)
