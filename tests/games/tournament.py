"""Gold Hat positions for rule tests. Each card is named by its effect."""

from cardwright.library.opening import open_box
from tests.games.scripted import Scene, card

BLANK = "points 0"  # all that the Combat deck holds, until a test says otherwise
EVEN = "start 0"  # and the Desk deck
DESK = "go to the desk"
WAIT = f"discard [{BLANK}]"

GRUDGE = "start -1; grudge family -1"
COUSIN = "start +1"
_EFFECTS = {
    "matchup": [
        EVEN,
        "start +2",
        "start -2",
        "start -6",
        "start coin(+1, -1)",
        "start die(-3, -2, -1, +1, +2, +3)",
        "start choose(+1, -1)",
        "start +1; each turn -1",
        "unscored",
        "lose turn",
        GRUDGE,
        COUSIN,
    ],
    "tactic": [BLANK, "points +1", "points +2", "points -1", "points -2", "each turn +1"],
    "fate": [
        "points +3",
        "points coin(+2, -1)",
        "points die(-2, -1, 0, +1, +2, +3)",
        "points choose(+1, -1)",
        "points +2; each turn -1",
        "each turn -1",
        "borrow",
        "scout",
    ],
    "fatigue": ["fatigue 1", "fatigue 2", "relieve", "ignore fatigue"],
}
CARDS = [
    card(effect, kind, effect, count=2, tags="family" if effect in (GRUDGE, COUSIN) else "")
    for kind, effects in _EFFECTS.items()
    for effect in effects
]


def play(effect, on, choosing=None, curing=None):
    details = "" if choosing is None else f" {choosing}"
    return f"play [{effect}] on {on}" + (f" with [{curing}]" if curing else details)


def discard(effect):
    return f"discard [{effect}]"


def plays_of(effect, offers):
    return {name for name in offers if name.startswith(f"play [{effect}]")}


class Tournament(Scene):
    def __init__(self, players=4, cards=CARDS, **options):
        super().__init__(open_box("gold-hat", players, options, cards))
        self.lay("Desk", [EVEN] * 10)
        self.lay("Combat", [BLANK] * 40)

    def sit(self, seat, points=0, against=EVEN, wins=0, lasting=()):
        """Put a player in a match."""
        self.lay("Opponent", [against], seat)
        self.lay("Victories", [EVEN] * wins, seat)
        self.lay("In effect", lasting, seat)
        self.counter("Points", seat).set(points)

    def give(self, seat, *effects):
        self.lay("Hand", effects, seat)

    def tire(self, seat, *effects):
        self.lay("Fatigue", effects, seat)

    def plays(self, seat, effect, on, rolls=(), **details):
        """A whole turn for a player in a match: be given a card, and play it."""
        self.give(seat, effect)
        self.turn(seat, play(effect, on, **details), rolls=rolls)

    def points(self, seat):
        return self.counter("Points", seat).value

    def wins(self, seat):
        return len(self.cards("Victories", seat))

    def in_match(self, seat):
        return bool(self.cards("Opponent", seat))
