"""Sheets of faces, and the saved object that makes decks of them in Tabletop Simulator."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator
from itertools import count
from typing import Any, NamedTuple

from cardwright.engine.card import Card
from cardwright.engine.counters import Token
from cardwright.faces.art import ArtFolder
from cardwright.faces.colours import NAMED, parse_colour
from cardwright.faces.markup import clean, one_line
from cardwright.printing.plates import Plate
from cardwright.printing.raster import Canvas, Renderer, View
from cardwright.printing.sizes import INCH, SIZES, Size
from cardwright.printing.targets import PressJob, distinct
from cardwright.support.names import ascii_slug, file_slug

MAX_PIXELS = 4096
MAX_ACROSS, MAX_DOWN = 10, 7
_FEWEST = 2  # the game takes no sheet narrower or shorter
_DPI = 200
_ROUNDED_RECTANGLE, _CIRCLE = 0, 4  # the game's numbers for them
_SPACING = 4.0  # between piles of poker cards


class Design(NamedTuple):
    card: Card
    face: Plate
    back: Plate
    sideways: bool


class Pile(NamedTuple):
    """One deck on the table. Its cards are all one shape."""

    name: str
    is_round: bool
    designs: list[Design]


def write(job: PressJob) -> list[str]:
    piles = _piles(job)
    # These names go into addresses, so they keep to the letters that an address holds as they are.
    prefixes = distinct([ascii_slug(pile.name, "deck") for pile in piles])
    spacing = _SPACING * max(1, _scale(job.order.trim))
    objects: list[dict[str, Any]] = []
    with Renderer() as renderer:
        sheets = _Sheets(job, renderer)
        for place, (pile, prefix) in enumerate(zip(piles, prefixes, strict=True)):
            lying = _face_down(place * spacing, _scale(sheets.window(pile)))
            cards = [
                {**_card(design), **slot, "Transform": lying}
                for design, slot in sheets.write(pile, prefix)
                for _ in range(design.card.count)
            ]
            objects.append(_deck(pile.name, cards) if len(cards) > 1 else cards[0])
    if job.contents.only is None:
        tokens = enumerate(job.contents.tokens, len(objects))
        objects += [_bag(token, place * spacing) for place, token in tokens]
    saved = json.dumps({"SaveName": job.contents.title, "ObjectStates": objects}, indent=1)
    (job.folder / f"{file_slug(job.contents.title, 'deck')}.json").write_text(saved, encoding="utf-8")
    return []


def _piles(job: PressJob) -> list[Pile]:
    """A pile for each deck. But a tab's cards that each have their own picture for a back are one deck."""
    art = ArtFolder(job.contents.folder)
    alone = {
        place: card.tab
        for place, ((card, _), *others) in enumerate(deck.faces for deck in job.decks)
        if not others and art.find(card.back)
    }
    on_tab = Counter(alone.values())
    piles: dict[tuple[int | str, bool], Pile] = {}
    for place, deck in enumerate(job.decks):
        joined = place in alone and on_tab[alone[place]] > 1
        key, name = (alone[place], alone[place] or job.contents.title) if joined else (place, deck.name)
        for card, face in deck.faces:
            is_round = deck.is_round(card)
            sideways = deck.is_sideways(card) or (job.order.trim.is_wide and not is_round)
            pile = piles.setdefault((key, is_round), Pile(name, is_round, []))
            pile.designs.append(Design(card, face, deck.back_of(card), sideways))
    return list(piles.values())


class _Sheets:
    def __init__(self, job: PressJob, renderer: Renderer) -> None:
        self._job = job
        self._renderer = renderer
        self._base = (job.order.base_url or job.order.folder_url or job.out.resolve().as_uri()).rstrip("/")
        self._numbers = count(1)
        self._done = 0

    def window(self, pile: Pile) -> Size:
        """The game's cards are all upright. It shows a sideways one turned back, a quarter anticlockwise."""
        short, long = sorted(self._job.order.trim)
        return Size(short, short if pile.is_round else long)

    def write(self, pile: Pile, prefix: str) -> Iterator[tuple[Design, dict[str, Any]]]:
        """Writes a pile's pictures. Yields each design, and where the game will find it."""
        window = self.window(pile)
        cell = window.pixels(min(_DPI, MAX_PIXELS / _FEWEST / window.height * INCH))
        across, down = min(MAX_ACROSS, MAX_PIXELS // cell[0]), min(MAX_DOWN, MAX_PIXELS // cell[1])
        turns = int(self._job.order.trim.is_wide and not pile.is_round)

        def picture(name: str, plates: list[Plate], columns: int = 1, rows: int = 1) -> str:
            canvas = Canvas((columns * cell[0], rows * cell[1]))
            for slot, plate in enumerate(plates):
                corner = slot % columns * cell[0], slot // columns * cell[1]
                self._renderer.draw(View(plate, window, turns), canvas, corner, cell)
            return self._saved(f"{prefix}-{name}", canvas.png(_DPI))

        for part, start in enumerate(range(0, len(pile.designs), across * down), 1):
            designs = pile.designs[start : start + across * down]
            columns = max(_FEWEST, min(across, len(designs)))
            grid = columns, max(_FEWEST, -(-len(designs) // columns))
            backs = [design.back for design in designs]
            unique = len(set(backs)) > 1
            sheet = {
                "FaceURL": picture(f"sheet-{part}", [design.face for design in designs], *grid),
                "BackURL": picture(f"backs-{part}", backs, *grid) if unique else picture("back", backs[:1]),
                "NumWidth": grid[0],
                "NumHeight": grid[1],
                "BackIsHidden": True,
                "UniqueBack": unique,
                "Type": _CIRCLE if pile.is_round else _ROUNDED_RECTANGLE,
            }
            number = next(self._numbers)
            for slot, design in enumerate(designs):
                yield design, {"CardID": number * 100 + slot, "CustomDeck": {str(number): sheet}}
            self._done += len(designs)
            self._job.progress(self._done, sum(len(deck.faces) for deck in self._job.decks))

    def _saved(self, stem: str, png: bytes) -> str:
        """The game keeps a picture for ever under its address, so a changed picture needs a new one."""
        name = f"{stem}-{hashlib.sha256(png).hexdigest()[:10]}.png"
        (self._job.folder / name).write_bytes(png)
        return f"{self._base}/{name}"


def _card(design: Design) -> dict[str, Any]:
    return {
        "Name": "Card",
        "Nickname": _unformatted(one_line(design.card.name)),
        "Description": _unformatted(clean(design.card.text).replace("**", "")),
        "SidewaysCard": design.sideways,
    }


def _deck(name: str, cards: list[dict[str, Any]]) -> dict[str, Any]:
    return {
        "Name": "DeckCustom",
        "Nickname": _unformatted(name),
        "SidewaysCard": all(card["SidewaysCard"] for card in cards),
        "DeckIDs": [card["CardID"] for card in cards],
        "CustomDeck": {number: sheet for card in cards for number, sheet in card["CustomDeck"].items()},
        "ContainedObjects": cards,
        "Transform": cards[0]["Transform"],
    }


def _bag(token: Token, across: float) -> dict[str, Any]:
    """An endless supply of the game's own draughts pieces, in a token's colour."""
    tint = bytes.fromhex((parse_colour(token.colour) or NAMED["gold"])[1:])
    both = {
        "Nickname": _unformatted(f"{token.name} ({token.face})"),
        "ColorDiffuse": {channel: round(level / 255, 3) for channel, level in zip("rgb", tint, strict=True)},
        "Transform": {**_face_down(across, 1), "rotZ": 0},
    }
    return {"Name": "Infinite_Bag", **both, "ContainedObjects": [{"Name": "Checker_white", **both}]}


def _scale(size: Size) -> float:
    """The game makes every card as long as a poker card, and as wide as its picture asks."""
    return round(max(size) / SIZES["poker"].height, 3)


def _face_down(across: float, scale: float) -> dict[str, float]:
    position = {"posX": across, "posY": 1, "posZ": 0}
    return {**position, "rotX": 0, "rotY": 180, "rotZ": 180, "scaleX": scale, "scaleY": 1, "scaleZ": scale}


def _unformatted(text: str) -> str:
    """The game reads [b] and [ff0000] in names as formatting."""
    return text.replace("[", "(").replace("]", ")")
