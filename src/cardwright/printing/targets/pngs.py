"""A picture of every side: with bleed for the shops that take PNGs, or cut out for a screen."""

from collections.abc import Iterator

from cardwright.engine.card import Card
from cardwright.printing.cutting import back_is_inverted, cut_of
from cardwright.printing.order import Order
from cardwright.printing.plates import Deck, Plate
from cardwright.printing.raster import Renderer, View
from cardwright.printing.sizes import INCH
from cardwright.printing.targets import PressJob, distinct
from cardwright.support.names import file_slug

DPI = 300


def write(job: PressJob) -> list[str]:
    names: dict[tuple[View, float], list[str]] = {}
    prefixes = distinct([file_slug(deck.name, "deck") for deck in job.decks])
    for deck, prefix in zip(job.decks, prefixes, strict=True):
        for name, card, side, behind in _files(deck, prefix):
            names.setdefault(_picture(job.order, deck, card, side, behind), []).append(name)
    with Renderer() as renderer:
        for done, ((view, radius), files) in enumerate(names.items(), 1):
            canvas = renderer.picture(view, view.window.pixels(DPI))
            encoded = canvas.cut_png(DPI, radius / INCH * DPI) if radius else canvas.png(DPI)
            for name in files:
                (job.folder / name).write_bytes(encoded)
            job.progress(done, len(names))
    return []


def _files(deck: Deck, prefix: str) -> Iterator[tuple[str, Card, Plate, bool]]:
    """A file for each copy, so that uploading the folder makes the right deck with no counts to type."""
    copies = deck.copies()
    if sharing := [card for card, _ in deck.faces if deck.back_of(card) == deck.back]:
        yield f"{prefix}-back.png", min(sharing, key=deck.is_round), deck.back, True
    digits = max(3, len(str(len(copies))))
    for number, (card, face) in enumerate(copies, 1):
        stem = f"{prefix}-{number:0{digits}}-{file_slug(card.name, 'card')}"
        yield f"{stem}.png", card, face, False
        if deck.back_of(card) != deck.back:
            yield f"{stem}-back.png", card, deck.back_of(card), True


def _picture(order: Order, deck: Deck, card: Card, side: Plate, behind: bool) -> tuple[View, float]:
    """What the file shows, and the radius of its clear corners."""
    if order.target == "png":
        cut = cut_of(deck, card, side, order.trim)
        return View(side, cut.size, cut.turns), cut.radius
    turns = 2 if behind and back_is_inverted(deck, card) else 0
    if not order.product:
        return View(side, order.trim.grown(order.bleed), turns), 0
    if order.trim.is_wide:
        # Products are upright. The back is turned the other way from the face, for their heads to meet.
        turns = -1 if behind else 1
    return View(side, order.product.picture, turns), 0
