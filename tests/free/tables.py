"""Free tables to test on, and players who do anything at all."""

import json

from cardwright.engine.box import Box
from cardwright.engine.card import Card
from cardwright.engine.driver import Seeded
from cardwright.engine.present.picture import reports
from cardwright.engine.present.sentences import text_of
from cardwright.free.picture import picture
from cardwright.library.playing import in_play
from cardwright.library.rulebooks import rules_from

NAMES = ["Ann", "Bo", "Cy"]
HEADING = "Trial, for 1 to 6 players\n"
SET_UP = """Trial, for 2 to 3 players
Rulebook 1
The table has
  a Deck
  a Market row
  a Board, in a 2 by 2 grid
Each player has
  a Hand
  a Brow, as a hand, seen by everyone else
  a Vault row, seen by its owner
  Coins, starting at 3
  Plot, starting at 0, seen by its owner
When the game starts
  fill the Market to 2 cards
  for each player
    draw 2 cards
    deal 1 card from the Deck to their Brow
    deal 1 card from the Deck to their Vault
"""


def beasts(kinds=24, copies=1):
    """No name is part of another, or of any other word that a table says."""
    return [Card(f"Beast{n:03}x", copies, back="Night" * (n % 4 == 3)) for n in range(kinds)]


class Sitting:
    """A game, with its piles by name."""

    def __init__(self, rules=HEADING, cards=None, seed=0, **options):
        box = Box("trial", rules_from(rules), cards or beasts(), len(NAMES), options)
        self.game = in_play(box, chance=Seeded(seed))

    def pile(self, name, owner=None):
        piles = self.game.state.piles.values()
        return next(pile for pile in piles if (pile.name.lower(), pile.owner) == (name.lower(), owner))

    def do(self, by, do, **fields):
        fields = {name: getattr(value, "id", value) for name, value in fields.items()}
        return self.game.answer(by, json.dumps({"do": do, **fields}))

    def draw(self, seat, count=1):
        self.do(seat, "move", pile=self.pile("Deck"), top=count, to=self.pile("hand", seat))
        return self.pile("hand", seat).cards[-1]

    def undo(self, seat):
        self.do(seat, "undo", action=picture(self.game, seat)["free"]["undo"]["action"])

    def seen(self, seat, pile):
        return next(each for each in picture(self.game, seat)["free"]["piles"] if each["id"] == pile.id)

    def faces(self, seat, pile):
        return [card["card"] for card in self.seen(seat, pile)["cards"] if "card" in card]

    def log(self, seat):
        return [text_of(report["words"]) for report in reports(self.game.events, seat, NAMES)]


def anything(luck, seen, players):
    """An action made up from a picture. Many are not allowed, and some name cards that it does not list."""
    free = seen["free"]
    pile = luck.choice(
        [pile for pile in free["piles"] if pile["count"]] if luck.random() < 0.9 else free["piles"]
    )
    other, seat = luck.choice(free["piles"])["id"], luck.randrange(players)
    ids = [card["id"] for card in pile["cards"] if "id" in card] or [luck.randrange(200)]
    some = {
        "pile": pile["id"],
        **luck.choice([{"cards": [luck.choice(ids)]}] * 4 + [{"top": 1}] * 4 + [{"top": 3}]),
    }
    counter = luck.choice(free["counters"] or [{"id": 0}])["id"]
    weighted = [
        (20, {"do": "move", **some, "to": other, "up": luck.choice([None, None, False, False, True])}),
        (4, {"do": "move", **some, "up": False}),
        (2, {"do": "move", **some, "to": other, "under": True}),
        (2, {"do": "move", "pile": pile["id"], "to": other, "up": False}),
        (3, {"do": "flip", **some, "up": luck.random() < 0.4}),
        (2, {"do": "turn", **some, "quarters": luck.randrange(4)}),
        (2, {"do": "mark", **some, "name": "Wound", "add": luck.choice([-1, 2])}),
        (2, {"do": "look", **some}),
        (0.3, {"do": "look", "pile": pile["id"]}),
        (3, {"do": "show", **some, "seat": luck.choice([seat, seat, None])}),
        (3, {"do": "deal", "pile": pile["id"]}),
        (6, {"do": "shuffle", "pile": pile["id"], "into": luck.choice([None, other])}),
        (1, {"do": "sort", "pile": pile["id"]}),
        (1, {"do": "arrange", "pile": pile["id"], "spread": luck.random() < 0.5, "before": other}),
        (0.5, {"do": "add_pile", "name": f"Heap {luck.randrange(4)}", "up": False}),
        (0.5, {"do": "remove_pile", "pile": other}),
        (0.5, {"do": "add_counter", "name": "Points", "whose": "each"}),
        (2, {"do": "count", "counter": counter, "add": 1}),
        (1, {"do": "roll", "dice": 2}),
        (10, {"do": "undo", "action": (free["undo"] or {"action": 0})["action"]}),
        (1, {"do": "deal_again"}),
    ]
    return luck.choices([action for _, action in weighted], [weight for weight, _ in weighted])[0]
