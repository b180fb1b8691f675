"""Sheets of faces, and the saved object that makes decks of them in Tabletop Simulator."""

import json
from collections.abc import Iterator
from itertools import count
from typing import Any

from cardwright.engine.card import Card
from cardwright.engine.counters import Token
from cardwright.faces.colours import NAMED, parse_colour
from cardwright.faces.markup import clean, one_line
from cardwright.printing.plates import Deck, deck_slugs
from cardwright.printing.raster import Rows, png, render
from cardwright.printing.sizes import INCH, Size
from cardwright.printing.targets import PressJob
from cardwright.support.names import ascii_slug

MAX_PIXELS = 4096
MAX_ACROSS, MAX_DOWN = 10, 7
_FEWEST = 2  # the game takes no sheet narrower or shorter
_DPI = 200


def write(job: PressJob) -> list[str]:
    objects: list[dict[str, Any]] = []
    sheet_numbers = count(1)
    for place, (deck, prefix) in enumerate(zip(job.decks, deck_slugs(job.decks), strict=True)):
        cards = []
        for faces, sheet in _write_sheets(job, deck, prefix):
            number = next(sheet_numbers)
            for slot, card in enumerate(faces):
                cards += [_card(card, number, slot, sheet, place)] * card.count
            job.progress(place * deck.size + len(cards), len(job.decks) * deck.size)
        objects.append(_deck(deck.name, cards, place) if len(cards) > 1 else cards[0])
    if job.contents.only is None:
        objects += [_bag(token, place) for place, token in enumerate(job.contents.tokens, len(objects))]
    saved = json.dumps({"SaveName": job.contents.title, "ObjectStates": objects}, indent=1)
    (job.folder / f"{ascii_slug(job.contents.title, 'deck')}.json").write_text(saved, encoding="utf-8")
    return []


def _write_sheets(job: PressJob, deck: Deck, prefix: str) -> Iterator[tuple[list[Card], dict[str, Any]]]:
    """Writes a deck's pictures. Yields the cards on each sheet, and the sheet as the game describes it."""
    base = (job.order.base_url or job.order.folder_url or job.out.resolve().as_uri()).rstrip("/")
    cell = _cell(job.order.trim)
    across, down = min(MAX_ACROSS, MAX_PIXELS // cell[0]), min(MAX_DOWN, MAX_PIXELS // cell[1])
    (back,) = render([deck.back], cell, crop=job.order.bleed)
    (job.folder / f"{prefix}-back.png").write_bytes(png(back, _DPI))
    for number, start in enumerate(range(0, len(deck.faces), across * down), 1):
        cards, plates = zip(*deck.faces[start : start + across * down], strict=True)
        columns = max(_FEWEST, min(across, len(cards)))
        rows = max(_FEWEST, -(-len(cards) // columns))
        name = f"{prefix}-sheet-{number}.png"
        pictures = list(render(plates, cell, crop=job.order.bleed))
        (job.folder / name).write_bytes(png(_tiled(pictures, columns, rows), _DPI))
        urls = {"FaceURL": f"{base}/{name}", "BackURL": f"{base}/{prefix}-back.png"}
        grid = {"NumWidth": columns, "NumHeight": rows, "BackIsHidden": True, "UniqueBack": False}
        yield list(cards), urls | grid


def _cell(trim: Size) -> tuple[int, int]:
    scale = min(_DPI / INCH, MAX_PIXELS / _FEWEST / max(trim))
    return round(trim.width * scale), round(trim.height * scale)


def _tiled(pictures: list[Rows], columns: int, rows: int) -> Rows:
    black = [bytes(len(line)) for line in pictures[0]]
    slots = pictures + [black] * (columns * rows - len(pictures))
    shelves = (slots[start : start + columns] for start in range(0, len(slots), columns))
    return [b"".join(lines) for shelf in shelves for lines in zip(*shelf, strict=True)]


def _card(card: Card, sheet_number: int, slot: int, sheet: dict[str, Any], place: int) -> dict[str, Any]:
    return {
        "Name": "Card",
        "Nickname": _unformatted(one_line(card.name)),
        "Description": _unformatted(clean(card.text).replace("**", "")),
        "CardID": sheet_number * 100 + slot,
        "CustomDeck": {str(sheet_number): sheet},
        "Transform": _face_down(place),
    }


def _deck(name: str, cards: list[dict[str, Any]], place: int) -> dict[str, Any]:
    return {
        "Name": "DeckCustom",
        "Nickname": _unformatted(name),
        "DeckIDs": [card["CardID"] for card in cards],
        "CustomDeck": {number: sheet for card in cards for number, sheet in card["CustomDeck"].items()},
        "ContainedObjects": cards,
        "Transform": _face_down(place),
    }


def _bag(token: Token, place: int) -> dict[str, Any]:
    """An endless supply of the game's own draughts pieces, in a token's colour."""
    tint = bytes.fromhex((parse_colour(token.colour) or NAMED["gold"])[1:])
    both = {
        "Nickname": _unformatted(f"{token.name} ({token.face})"),
        "ColorDiffuse": {channel: round(level / 255, 3) for channel, level in zip("rgb", tint, strict=True)},
        "Transform": {**_face_down(place), "rotZ": 0},
    }
    return {"Name": "Infinite_Bag", **both, "ContainedObjects": [{"Name": "Checker_white", **both}]}


def _face_down(place: int) -> dict[str, float]:
    position = {"posX": 4.0 * place, "posY": 1, "posZ": 0}
    return {**position, "rotX": 0, "rotY": 180, "rotZ": 180, "scaleX": 1, "scaleY": 1, "scaleZ": 1}


def _unformatted(text: str) -> str:
    """The game reads [b] and [ff0000] in names as formatting."""
    return text.replace("[", "(").replace("]", ")")
