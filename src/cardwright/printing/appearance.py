"""How each card comes off the press, so that two printings can be compared without typesetting either."""

import hashlib
import json
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, NamedTuple

from cardwright.engine.card import Card
from cardwright.faces.layouts.fields import ROLES, column_key
from cardwright.faces.layouts.lengths import Cut
from cardwright.faces.served import with_files
from cardwright.faces.sides import Face, Paragraphs, Side
from cardwright.printing.order import Contents, Order

# A layout's pieces hold all else that it draws.
_BESIDE_PIECES = ("fonts", "font_files", "rtl", "hyphenate")
# The language is guessed from the whole list, and matters only where words are broken.
_NOT_PRINTED = ("back", "reverse", "language")


class Difference(NamedTuple):
    """One that cannot be put into words, such as a new picture, has neither `was` nor `now`."""

    part: str
    was: str = ""
    now: str = ""


class Appearance(NamedTuple):
    """Files stand in these as their checksums: a picture may be repainted, or only renamed."""

    mark: str  # the same for two cards that nobody could tell apart
    face: Face
    back: Any  # as it is drawn, or None if backs do not count

    def differences_from(self, old: "Appearance") -> list[Difference]:
        was, now = _words(old.face), _words(self.face)
        found = [
            Difference(part, was.get(part, ""), now.get(part, ""))
            for part in now | was
            if was.get(part, "") != now.get(part, "")
        ]
        if self.face["art"] != old.face["art"]:
            found.append(Difference("Art"))
        if not found and _drawn(self.face) != _drawn(old.face):
            found += _in_boxes(old.face, self.face) or [Difference("Look")]
        if self.back != old.back and not any(each.part.startswith("Back ") for each in found):
            found.append(Difference("Back"))
        return found


def appearances(contents: Contents, order: Order, ignore_look: bool) -> dict[Card, Appearance]:
    """With `ignore_look`, cards are alike if their words and art are."""
    designer, cut = contents.designer(), Cut(*order.trim, order.safe, order.bleed)
    checksum = _checksums(contents)
    backs = {deck: _drawn(with_files(back, checksum)) for deck, back in designer.backs(cut).items()}
    boxed = {column_key(name) for field in designer.look.fields for name in field.split("|")} - set(ROLES)

    def own_cells(card: Card) -> dict[str, str]:
        """Those that are on no standard card, but that a designer's box shows."""
        shown = {column_key(label) for label in card.figures}
        return {header: cell for header, cell in card.cells.items() if column_key(header) in boxed - shown}

    found = {}
    for card in contents.cards:
        if card.count > 0:
            face = with_files(designer.face(card, cut), checksum)
            back = _drawn(face["reverse"]) if "reverse" in face else backs[designer.deck_of(card)]
            back = None if ignore_look or order.backs == "none" else back
            seen = [_words(face), face["art"], own_cells(card)] if ignore_look else [_drawn(face), back]
            mark = hashlib.sha256(json.dumps(seen, sort_keys=True).encode()).hexdigest()
            found[card] = Appearance(mark, face, back)
    return found


def _checksums(contents: Contents) -> Callable[[str, str], str]:
    @cache
    def checksum(_: str, path: str) -> str:
        assert contents.folder
        with (contents.folder / path).open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()

    return checksum


def _drawn(side: Side) -> Any:
    if "drawing" not in side:
        return {key: value for key, value in side.items() if key not in _NOT_PRINTED}
    pieces = [{**piece, "box": ""} for piece in side["drawing"]["pieces"]]
    return [side["drawing"]["shape"], pieces, *map(side.get, _BESIDE_PIECES)]


def _words(face: Face) -> dict[str, str]:
    words = {
        "Name": face["name"],
        "Type": face["type"],
        face["headline_label"] or "Figure": face["headline"],
        **{figure["label"]: _typed([figure["value"]]) for figure in face["figures"]},
        "Text": _typed(face["text"]),
        "Flavour": _typed(face["flavour"]),
    }
    if "reverse" in face:
        words |= {f"Back {part.lower()}": said for part, said in _words(face["reverse"]).items()}
    return words


def _typed(paragraphs: Paragraphs) -> str:
    """An icon is in braces, as in a card sheet, so that it is not taken for a word."""
    return "\n".join(
        "".join(f"{{{run['text']}}}" if "icon" in run else run["text"] for run in runs) for runs in paragraphs
    )


def _in_boxes(old: Face, new: Face) -> list[Difference]:
    """A designer's own box may show a column that is on no standard card."""

    def boxes(face: Face) -> Iterator[tuple[str, str]]:
        for piece in face["drawing"]["pieces"] if "drawing" in face else ():
            if "blocks" in piece:
                yield (
                    piece["box"],
                    "\n".join(_typed(block.get("paragraphs", [])) for block in piece["blocks"]),
                )

    was, now = dict(boxes(old)), dict(boxes(new))
    return [
        Difference(box.capitalize(), was[box], now[box]) for box in now if was.get(box, now[box]) != now[box]
    ]
