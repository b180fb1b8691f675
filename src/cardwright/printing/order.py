"""What is to be printed, and how."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from cardwright.engine.box import Box
from cardwright.engine.card import Card
from cardwright.engine.counters import Token
from cardwright.engine.table import Table
from cardwright.errors import InputError, unknown
from cardwright.faces.face import Designer
from cardwright.faces.look import BackStyle
from cardwright.faces.markup import one_line
from cardwright.printing.products import Product, product_for
from cardwright.printing.sizes import INCH, MM, PAPERS, Size, parse_offset, parse_paper, parse_size
from cardwright.remedies import Notice, Remedy

if TYPE_CHECKING:
    from cardwright.sheets.card_list import CardList


class Target(NamedTuple):
    title: str
    module: str  # in targets/
    bleed: float
    safe: float
    art_dpi: int  # art coarser than this earns a warning


TARGETS = {
    "home": Target("Your own printer", "home", INCH / 8, INCH / 8, 150),
    "printer": Target("A print shop", "printer", INCH / 8, INCH / 8, 300),
    "gamecrafter": Target("The Game Crafter", "pngs", INCH / 8, INCH / 8, 300),
    "mpc": Target("MakePlayingCards", "pngs", INCH * 36 / 300, INCH * 36 / 300, 300),
    "tts": Target("Tabletop Simulator", "tabletop", INCH / 8, INCH / 8, 100),
    "png": Target("Pictures for a screen", "pngs", INCH / 8, INCH / 8, 100),
}


class Profile(NamedTuple):
    title: str
    registered: str  # the printing condition's name in the ICC's registry


PROFILES = {  # each is a file in prepress/profiles/
    "swop": Profile("SWOP (North America)", "CGATS TR 003"),
    "fogra39": Profile("FOGRA39 (Europe)", "FOGRA39"),
}
BACKS = ("duplex", "fold", "none", "only")
FLIPS = ("long", "short")
MAX_GAP_MM = 20
_TEST_PAGE_WIDTH = 130 * MM

_ADVICE = {
    "duplex": "Print on {paper} paper at actual size, on both sides, flipping on the {flip} edge.",
    "fold": "Print on {paper} paper at actual size, on one side. Fold on the dashed line, glue, then cut.",
    "none": "Print on {paper} paper at actual size, on one side.",
    "only": "Print at actual size on the backs of the {paper} sheets of faces, flipped on the {flip} edge.",
    "printer": "The PDF is PDF/X-1a:2003, with bleed, in the inks of {profile}.",
    "gamecrafter": "For each {product}, upload the numbered pictures as faces, and the back picture once.",
    "mpc": "Upload each deck's numbered pictures as its faces. Check the size against the shop's template.",
    "png": "The pictures are cut out, with clear corners. They have no bleed, so they do not suit a shop.",
}


@dataclass(frozen=True)
class Contents:
    """A card list, or a game's whole box."""

    cards: Sequence[Card]
    folder: Path | None = None  # where the art and look.toml are
    title: str = ""
    rules: str = ""  # Markdown
    tokens: Sequence[Token] = ()
    only: Sequence[Card] | None = None  # print just these, looking as they do among all the cards
    warnings: Sequence[str] = ()  # from reading the list
    left_off: str = ""  # a sentence about the list's columns that are on no card
    again: Collection[str] = ()  # which of "rules" and "tokens" to print beside `only`
    slip: Mapping[str, Any] | None = None  # for an errata slip: see `Changes.to_json`
    title_over_tabs: bool = False  # whether a back that would have its tab's name has the title instead

    @staticmethod
    def of_list(listed: CardList) -> Contents:
        stem = listed.path.stem.replace("_", " ").replace("-", " ")
        # A file's name makes a fair title for the back, unless it is only "cards" or "Sheet1 v3".
        named = stem.replace(" ", "").isalpha() and stem.lower() not in ("cards", "deck") and len(stem) <= 24
        title = (stem.title() if stem.islower() else stem) if named else ""
        folder = listed.path.resolve().parent
        return Contents(listed.cards, folder, title, warnings=listed.warnings, left_off=listed.left_off)

    @staticmethod
    def of_box(box: Box) -> Contents:
        tokens = Table(box).tokens()
        return Contents(box.cards, box.cards_folder, box.title, box.rules_page, tokens, warnings=box.warnings)

    def designer(self) -> Designer:
        designer = Designer(self.cards, self.folder, self.title)
        if self.title_over_tabs and self.title and not designer.look.back.title:
            backs = dict(designer.look.backs)
            for tab in {card.tab.casefold() for card in self.cards if card.tab}:
                style = backs.get(tab, BackStyle())
                backs[tab] = replace(style, title=style.title or self.title)
            designer.look = replace(designer.look, backs=backs)
        return designer

    def has_sheet(self, name: str) -> bool:
        return self.only is None or name in self.again

    def just(self, names: Sequence[str]) -> Contents:
        """The same, printing only the cards with these names."""
        known = {one_line(card.name).casefold(): one_line(card.name) for card in self.cards}
        for name in names:
            if one_line(name).casefold() not in known:
                raise unknown("card", name, known.values())
        wanted = {one_line(name).casefold() for name in names}
        cards = self.cards if self.only is None else self.only
        return replace(self, only=[card for card in cards if one_line(card.name).casefold() in wanted])


@dataclass(frozen=True)
class Order:
    """The user's choices, as typed. Making one checks them."""

    target: str = "home"
    size: str = "poker"
    paper: str = "letter"
    backs: str = "duplex"
    offset: str = "0,0"
    gap: float = 0  # millimetres
    low_ink: bool = False
    test_page: bool = False
    proof: bool = False
    base_url: str = ""
    folder_url: str = ""  # for tts: the folder that the files will be moved to
    template: Path | None = None
    strict: bool = False
    flip: str = "long"  # the edge of the paper that a sheet is turned over on
    back_marks: bool = False
    profile: str | Path = "swop"  # one of ours, or the user's own file

    def __post_init__(self) -> None:
        for name, what, valid in (
            ("target", "print target", TARGETS),
            ("backs", "way to print backs called", BACKS),
            ("flip", "edge to flip on called", FLIPS),
        ):
            object.__setattr__(self, name, getattr(self, name).strip().lower())
            if getattr(self, name) not in valid:
                raise unknown(what, getattr(self, name), valid)
        parse_size(self.size)
        object.__setattr__(self, "paper", self.paper.strip().lower())
        parse_paper(self.paper)
        if not 0 <= self.gap <= MAX_GAP_MM:
            raise InputError(f"The gap between cards must be from 0 to {MAX_GAP_MM} mm.")
        for setting, what, given, target in (
            ("backs", "A way to print backs", self.backs != "duplex", "home"),
            ("offset", "An offset", any(self.shift), "home"),
            ("gap", "A gap", self.gap, "home"),
            ("test_page", "A test page", self.test_page, "home"),
            ("flip", "An edge to flip on", self.flip != "long", "home"),
            ("back_marks", "Marking the backs", self.back_marks, "home"),
            ("profile", "A press profile", self.profile != "swop", "printer"),
            ("base_url", "A web address", self.base_url, "tts"),
        ):
            if given and self.target != target:
                raise InputError(
                    f'{what} goes with the target "{target}", not "{self.target}".',
                    Remedy("To keep the target", setting, leave_out=True),
                    Remedy("To change it", "for", target),
                )
        for setting, what, given in (
            ("offset", "An offset moves", any(self.shift)),
            ("flip", "An edge to flip on places", self.flip != "long"),
            ("back_marks", "Marks on the backs go on", self.back_marks),
        ):
            if given and self.backs in ("fold", "none"):
                raise InputError(
                    f'{what} the second side of a sheet, and "{self.backs}" has none.',
                    Remedy("To print that way", setting, leave_out=True),
                )
        if self.test_page and self.sheet.width < _TEST_PAGE_WIDTH:
            raise InputError(
                f"The test page does not fit on {self.paper_name} paper.",
                Remedy("For a larger sheet", "paper"),
            )
        if isinstance(self.profile, str) and self.profile not in PROFILES:
            raise unknown("press profile", self.profile, PROFILES)
        if isinstance(self.profile, Path) and not self.profile.is_file():
            raise InputError(f"There is no profile file {self.profile}.")
        if self.base_url and not self.base_url.lower().startswith(("http://", "https://")):
            raise InputError(f'The base URL "{self.base_url}" must start with https:// or http://.')
        if self.template and not self.template.is_file():
            raise InputError(f"There is no template file {self.template}.")

    @property
    def trim(self) -> Size:
        return parse_size(self.size)

    @property
    def sheet(self) -> Size:
        return parse_paper(self.paper)

    @property
    def paper_name(self) -> str:
        return self.paper.capitalize() if self.paper in PAPERS else str(self.sheet)

    @property
    def product(self) -> Product | None:
        return product_for(self.trim) if self.target == "gamecrafter" else None

    @property
    def shift(self) -> tuple[float, float]:
        return parse_offset(self.offset)

    @property
    def gutter(self) -> float:
        return self.gap * MM

    @property
    def bleed(self) -> float:
        return self.product.bleed(self.trim) if self.product else TARGETS[self.target].bleed

    @property
    def safe(self) -> float:
        return TARGETS[self.target].safe

    @property
    def advice(self) -> str:
        """What to do with the files."""
        if self.target == "tts":
            here = Notice(
                "Other players cannot see pictures on your computer.",
                Remedy("Once you have uploaded them", "base_url"),
            )
            there = f"Upload the pictures to {self.base_url}"
            return Notice(
                "Put the .json file in its Saved Objects folder. ", there if self.base_url else here
            )
        return _ADVICE[self.backs if self.target == "home" else self.target].format(
            paper=self.paper_name,
            flip=self.flip,
            profile=self.profile.name if isinstance(self.profile, Path) else PROFILES[self.profile].title,
            product=f"{self.product.name} Deck" if self.product else "deck",
        )
