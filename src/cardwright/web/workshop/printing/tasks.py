"""What may be previewed, printed or quoted for."""

from dataclasses import dataclass, field
from typing import Literal

from cardwright.support.validation import Exact
from cardwright.web.workshop.corrections import Corrections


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
    """Of uploaded `cards`, or else of a game or a project.

    What has changed is told `against` a project's version, or since an `earlier` upload, or by the errata.
    """

    kind: Literal["preview", "print"]
    game: str = ""
    cards: str = ""
    corrections: Corrections = field(default_factory=Corrections)
    title: str | None = None  # for a back with no name
    order: Choices = Choices()
    page: int = 0  # of the preview
    errata: str = ""  # an upload
    changed_only: bool = False
    ignore_look: bool = False  # a card has changed only if its words or art have
    against: int | None = None
    earlier: str = ""
    earlier_title: str | None = None
    earlier_errata: str = ""  # an upload: the errata that the earlier cards were printed with

    @property
    def uploads(self) -> list[str]:
        return [self.cards, self.order.own_profile, self.errata, self.earlier, self.earlier_errata]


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
