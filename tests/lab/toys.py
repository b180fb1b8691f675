"""Tiny game folders whose odds can be worked out on paper."""

from pathlib import Path
from textwrap import dedent, indent

KUHN = Path(__file__).parents[2] / "examples" / "kuhn_poker"

_RULES = """\
import os
from cardwright import *

class Toy(Game):
    title = "Toy"
    min_players = max_players = 2
    options = [Option("needed", 1, high=1000), Option("bonus", 0, high=1000)]
    options += [Option("spare", 5), Option("easy", False)]

    def __init__(self, table):
        super().__init__(table)
        self.deck = table.zone("Deck", "deck", table.cards)
        self.shown = table.zone("Shown", "row")
        self.points = table.counters("Points")

    def result(self):
        points = [each.value for each in self.points]
        return Result([seat for seat in (0, 1) if points[seat] > 0], points)

{body}
"""


def toy(parent, body, bots="", cards="name,count\nWin,1\nLose,3\n"):
    """A folder for a two-seat game with these methods. Unless they say otherwise, one turn ends it."""
    folder = parent / "toy"
    folder.mkdir(parents=True)
    (folder / "rules.py").write_text(_RULES.format(body=indent(dedent(body), "    ")))
    (folder / "cards.csv").write_text(cards)
    if bots:
        (folder / "bots.py").write_text("from cardwright import *\n" + dedent(bots))
    return folder


ONE_CARD = """
    def turn(self, seat):
        won = self.deck.deal(to=self.shown).name == "Win" or self.table.options["easy"]
        for points in self.points:
            points.add(int(won))
"""

CRASHING = """
    def turn(self, seat):
        stake = self.table.ask(seat, [Move("stake", amount=amount) for amount in (1, 2)]).amount
        self.points[seat].add(12 // (self.table.roll() - 3 * stake))
"""
