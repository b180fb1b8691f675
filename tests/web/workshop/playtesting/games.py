"""A small rulebook game with two planted faults: everyone wins, and the Goose is worth far too much."""

from pathlib import Path

from tests.web.hosting import until
from tests.web.workshop.designer import PATIENCE

RULES = """\
Market Day, for 2 to 4 players, usually 2
Rulebook 1
Option: Goal, usually 2, from 1 to 30, "The coins that win." # too few

The table has
  a Deck, face down, holding all cards
  a Stall, face up
Each player has
  a Hand
  Coins, starting at 0

On your turn
  draw 1 card
  choose
    Sell a card from your Hand
      move it to the Stall
      do what it does
    Haggle: ruling "A haggle earns a coin."; gain 1 Coin

The game ends after 4 turns
  each player whose Coins is at least Goal wins
"""
CARDS = "Name,Copies,Does\nTurnip,8,gain 1 Coin\nCheese,6,gain 2 Coins\nGoose,2,gain 9 Coins\n"
MARKET = {"rules.txt": RULES, "cards.csv": CARDS}
# Here the richest wins, so that what a card gives decides the game.
RACE = MARKET | {"rules.txt": RULES.replace("each player whose Coins is at least Goal", "the most Coins")}
SAMPLE = Path(__file__).parent / "samples" / "result-1.json"  # of a playtest of MARKET, as it is stored
BRIEF = {"bots": "random", "games": 200, "seed": 1}


def start(project, **task):
    answer = project.ask("POST", "jobs", json=task)
    assert answer.status_code == 200, answer.text
    return answer.json()


def ended(project, job):
    def news():
        now = project.get(f"jobs/{job['id']}")
        return now["state"] in ("done", "failed") and now

    return until(news, PATIENCE)
