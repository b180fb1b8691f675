"""A table's plan: all that is stored about it, apart from its cards and its steps."""

from collections.abc import Sized
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeAlias

from pydantic import BaseModel

from cardwright.engine.options import Value
from cardwright.engine.seats import SPECTATOR, Seat
from cardwright.engine.spec import BoxSpec

Pace: TypeAlias = Literal["slow", "normal", "fast", "instant"]
MOST_NOTICES = 50


class StoredBox(BaseModel):
    """A `BoxSpec` as the store keeps it, with its cards apart, and how the table shows it."""

    game: str  # its id in the catalogue
    title: str
    source: str  # its name on the shelf, its folder, or "" for a rulebook that came in a record
    rules_version: int
    players: int
    options: dict[str, Value]
    deck: str  # the digest of the table's own copy of the cards, and of any rulebook
    art: str = ""  # the folder of their pictures, if it is not the game's
    skin: str = ""
    legend: list[dict[str, Any]] = []
    code: str = ""  # the stamp of a designer's rules when the cards were dealt
    free: bool = False  # it has no rules yet, so anyone may act at any time, and no bot ever does

    @property
    def rules_name(self) -> str:
        """What a record calls the game: for an edition, its base."""
        return Path(self.source).name.replace("_", "-") or self.game

    def spec(self, cards: str) -> BoxSpec:
        options = tuple(self.options.items())
        return BoxSpec(self.game, self.rules_version, self.players, options, cards, self.source)


class Progress(NamedTuple):
    """Where a game stands."""

    turn: int
    waiting: list[Seat]  # empty once it is over


class Chair(BaseModel):
    name: str
    bot: str  # the kind that plays here whenever a person does not
    holder: str = ""  # the digest of a person's key
    lent: bool = False  # to the bot, until the holder takes it back
    claim: str = ""  # the digest of a secret that gives the seat to whoever brings it, once
    who: int = 0  # stands for its holder on the pages, whatever their name or seat
    expected: bool = False  # the holder was seated by a rematch, and has not yet come to it

    @property
    def by_bot(self) -> bool:
        return self.lent or not (self.holder or self.claim)


class Told(BaseModel):
    """What was done to someone. It is kept, so that they hear of it however long they are away."""

    number: int  # which no other notice at this table has
    text: str


class Plan(BaseModel):
    kit: StoredBox
    chairs: list[Chair]
    host: str  # the digest of the key that made the table, or was handed it
    invitation: str  # good for an empty chair in the lobby, and nothing else
    started: bool = False
    inherited: bool = False  # the game began at another table, so its box and seats are fixed
    skip: int = 0  # turns for bots to play before anyone else does
    seating: dict[str, Any] | None = None
    pace: Pace = "normal"
    clock: int = 0
    rematch: str | None = None
    timeouts: list[tuple[int, Seat]] = []  # the clock's moves: how many events came before each, and for whom
    notices: dict[str, Told] = {}  # the latest for each key
    counter: int = 0  # the last number given to a person or a notice

    @property
    def names(self) -> list[str]:
        return [chair.name for chair in self.chairs]

    @property
    def members(self) -> set[str]:
        return {self.host, *(chair.holder for chair in self.chairs if chair.holder)}

    def seat_of(self, key: str) -> Seat:
        for seat, chair in enumerate(self.chairs):
            if chair.holder == key:
                return seat
        return SPECTATOR

    def next_number(self) -> int:
        self.counter += 1
        return self.counter

    def tell(self, key: str, text: str) -> None:
        others = [(other, told) for other, told in self.notices.items() if other != key]
        self.notices = dict([*others[-MOST_NOTICES:], (key, Told(number=self.next_number(), text=text))])

    def status(self, waiting_for: Sized) -> str:
        return "lobby" if not self.started else "playing" if waiting_for else "finished"
