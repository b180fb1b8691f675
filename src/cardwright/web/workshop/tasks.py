"""What the pages may ask for. The server checks each task, and a worker process carries it out.

No field holds a path: a file is named by the id of its upload, and a game by its id on the shelf.
"""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, TypeAlias

from cardwright.library.folders import ShelvedGame
from cardwright.library.opening import find_game
from cardwright.support.validation import Exact

Outcome: TypeAlias = dict[str, Any]


@dataclass(frozen=True)
class Corrections(Exact):
    """How to read a card list, where the reader's guesses are wrong."""

    sheet: str = ""  # which spreadsheet, in a zip of several
    tabs: list[str] = field(default_factory=list)
    roles: dict[str, dict[str, str]] = field(default_factory=dict)  # by tab, then by column letter
    headed: bool | None = None  # whether the first row names the columns
    encoding: str = ""


@dataclass(frozen=True)
class Choices(Exact):
    """The part of a print `Order` that a page may set. A template is code, so it is not here."""

    target: str = "home"
    size: str = "poker"
    paper: str = "letter"
    backs: str = "duplex"
    offset: str = "0,0"
    gap: float = 0
    low_ink: bool = False
    test_page: bool = False
    proof: bool = False
    base_url: str = ""  # for tts: a web address, or the folder that the download will be unzipped in
    flip: str = "long"
    back_marks: bool = False
    profile: str = "swop"  # one of ours, or "own"
    own_profile: str = ""  # an upload


@dataclass(frozen=True)
class Printing(Exact):
    """Of a game, or else of uploaded `cards`."""

    kind: Literal["preview", "print"]
    game: str = ""
    cards: str = ""
    corrections: Corrections = Corrections()
    title: str | None = None  # for a back with no name
    order: Choices = Choices()
    page: int = 0  # of the preview

    @property
    def uploads(self) -> list[str]:
        return [self.cards, self.order.own_profile]


@dataclass(frozen=True)
class Quoting(Exact):
    kind: Literal["quote"]
    price: str = ""
    deck_cost: str = ""
    card_cost: str = ""
    cards: str = ""
    batch: str = ""
    setup: str = ""
    copies: str = ""
    pledges: str = ""
    product: str = ""

    @property
    def uploads(self) -> list[str]:
        return [self.pledges]


@dataclass(frozen=True)
class Playtesting(Exact):
    """A comparison sets the game as it is on the shelf beside the game with these changes."""

    kind: Literal["playtest", "compare"]
    game: str
    players: int | None = None
    options: dict[str, str | int | bool] = field(default_factory=dict)
    house_rules: str = ""
    cards: str = ""
    errata: str = ""
    bots: str = ""
    effort: Literal["quick", "usual", "thorough"] = "usual"
    games: int | None = None  # overrules the effort
    seed: int | None = None

    @property
    def uploads(self) -> list[str]:
        return [self.cards, self.errata]


Task: TypeAlias = Printing | Quoting | Playtesting


@dataclass(frozen=True)
class JobFiles:
    """Where a worker finds what its task names, and where it leaves its files."""

    out: Path
    data: Path
    uploads: dict[str, Path]
    shelved: str | Path = ""  # a plug-in's name, or a game's folder

    def game(self) -> ShelvedGame:

        return find_game(self.shelved, data=self.data)
