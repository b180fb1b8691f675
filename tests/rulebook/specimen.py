"""One game that has every name that the reference's examples use, and ways to put a line into it."""

from textwrap import indent

from cardwright import Card
from cardwright.engine.box import Box
from cardwright.rulebook.game import game_from

RULES = """\
{title}
Rulebook 1
{teams}
Option: Goal, usually 2
Rank goes J, Q, K

The table has
  a Deck, face down
  a Discard pile
  a Market row
  a Trick
  a Board, in a 2 by 2 grid
  3 Columns, in a fan
  Pot, starting at 3
  Trump, a Suit
  Dealer, a player
{piece}
Each player has
  a Hand
  a Field row
  Coins, starting at 3
  Safe, yes or no
{own_piece}
Each team has
  Points
Each card has
  Wounds

Wealth means your Coins plus 1
To attack a player
  they lose 1 Coin
{heading}
When the game starts
  each player draws 4 cards
  deal 2 cards to the Market
  deal 1 card to each Column
  deal 2 cards to each player's Field
  the next player is Dealer

On your turn
  move the top card of the Deck to the Trick
{step}
  attack the next player
  for each card in your Field, do what it does

The game ends after 5 turns
{ending}
"""
_USUAL = {
    "title": "Specimen, for 4 players",
    "teams": "Players form 2 teams",
    "ending": "  the most Coins wins",
}
_OPEN = dict.fromkeys(["piece", "own_piece", "heading", "step"], "")
_UNDER = {
    "To sting a player for a number": "they lose that many Coins",
    "To swap some cards called Old for a card called New": "discard the Old; take the New",
    "The table has": "Moss",
    "Each player has": "Moss",
    "Each team has": "Moss",
    "Each card has": "Moss",
}


def cards(does=""):
    kinds = [("Dragon", "Creature"), ("Wolf", "Creature"), ("Shield", "Spell")]
    rows = [
        (name + mark, sort, suit, rank, 1 + index)
        for index, ((name, sort), rank) in enumerate(zip(kinds, "KQJ", strict=True))
        for mark, suit in (("", "Hearts"), (" Cub", "Clubs"))
    ]
    return [
        Card(
            name,
            8,
            type=sort,
            row=row,
            cells={"type": sort, "suit": suit, "rank": rank, "cost": str(cost), "power": "2", "does": does},
        )
        for row, (name, sort, suit, rank, cost) in enumerate(rows, 2)
    ]


def rules(**parts):
    return RULES.format(**{**_OPEN, **_USUAL, **parts})


def with_line(setting, line):
    """The rulebook and the Does cell that have this line where its setting says."""
    steps = {
        "step": line,
        "option": f"choose\n  {line}",
        "reaction": f"choose\n  Boast\n    each rival may react\n      {line}\n    gain 1 Coin",
        "test": f"if {line}, gain 1 Coin",
        "number": f"let Sum be {line}\ngain Sum Coins",
        "cards": f"let Those be {line}\nreveal Those",
        "players": f"let Those be {line}\nfor each player in Those, they gain 1 Coin",
    }
    if setting in steps:
        return rules(step=indent(steps[setting], "  ")), ""
    if setting in ("piece", "own piece", "ending"):
        return rules(**{setting.replace(" ", "_"): f"  {line}"}), ""
    if setting == "rule" or line in _UNDER:
        return rules(heading=f"{line}\n  {_UNDER.get(line, 'add 1 to the Pot')}"), ""
    return (rules(), line) if setting == "does" else (rules(**{setting: line}), "")


def box_of(text, does="", players=4):
    return Box("specimen", game_from(text), cards(does), players, {})
