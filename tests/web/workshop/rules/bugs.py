"""A small game whose columns are not the recipes', and ways to ask the Rules view's workers about it."""

from cardwright.web.workshop.rules.review import review
from cardwright.web.workshop.rules.table import Deal, deal

CARDS = """\
Card,Qty,Colour,Price,Power,Does
Ant,12,Red,1,2,gain 1 Point
Bee,12,Blue,2,3,
Wasp,12,Red,3,5,"draw 1 card
choose
  Sting: gain 2 Points
  Buzz"
"""
RULES = """\
Bugs, for 2 to 4 players, usually 2
Rulebook 1
Option: Hand size, usually 5, from 1 to 9

The table has
  a Deck, face down
  a Discard pile
Each player has
  a Hand
  Points

When the game starts
  each player draws Hand size cards

On your turn
  choose
    Play a card from your Hand
      discard it
      do what it does
    Rest
      draw 1 card

The game ends after 3 rounds
  the most Points wins
"""
CHOOSE = 16  # its line
COLUMNS = {"Cost": "Price", "Rank": "Power", "Suit": "Colour"}


class Bugs:
    def __init__(self, folder):
        self.folder = folder
        self.write(RULES, CARDS)

    def write(self, rules=None, cards=None):
        for name, text in {"rules.txt": rules, "cards.csv": cards}.items():
            if text is not None:
                (self.folder / name).write_text(text, encoding="utf-8")

    def problems(self, rules):
        return review(self.folder, rules)["problems"]

    def deal(self, seed=1, **asked):
        return deal(self.folder, self.folder / ".data", "files/", Deal(seed=seed, **asked))

    def played_out(self, seed=1):
        return self.deal(seed, bots=list(range(12)), bot_moves=1000)
