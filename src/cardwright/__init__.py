"""Play, playtest and print small card games. The names in `__all__` are the public API."""

# ruff: noqa: E402
from cardwright.support import stopping

if stopping.is_the_command():
    stopping.stop_on_signals()  # before the imports below, which take long enough to be interrupted

from cardwright import compiled

compiled.prefer()

from cardwright.bots.bot import Bot, RatingBot
from cardwright.checking.conformance import check
from cardwright.engine.box import Box
from cardwright.engine.card import Card
from cardwright.engine.counters import Counter, Token, Track
from cardwright.engine.counting import group_by, runs, sets, total, trick_winner
from cardwright.engine.game import Game, Result
from cardwright.engine.moves import Move
from cardwright.engine.options import Option
from cardwright.engine.pieces import Fatigue, Pot
from cardwright.engine.places import Place
from cardwright.engine.seats import Seat
from cardwright.engine.table import Table
from cardwright.engine.turns import Rounds, Turns
from cardwright.engine.view import View
from cardwright.engine.zones import Zone
from cardwright.errors import IllegalMove, InputError, MalformedMove, nearest
from cardwright.library.opening import open_box

__all__ = [
    "Bot",
    "Box",
    "Card",
    "Counter",
    "Fatigue",
    "Game",
    "IllegalMove",
    "InputError",
    "MalformedMove",
    "Move",
    "Option",
    "Place",
    "Pot",
    "RatingBot",
    "Result",
    "Rounds",
    "Seat",
    "Table",
    "Token",
    "Track",
    "Turns",
    "View",
    "Zone",
    "check",
    "group_by",
    "nearest",
    "open_box",
    "runs",
    "sets",
    "total",
    "trick_winner",
]
