"""A picture of every side, bleed included, for the shops that take PNGs."""

from cardwright.printing.plates import Plate, deck_slugs
from cardwright.printing.raster import png, render
from cardwright.printing.sizes import INCH
from cardwright.printing.targets import PressJob
from cardwright.support.names import ascii_slug

DPI = 300


def write(job: PressJob) -> list[str]:
    decks, order = job.decks, job.order
    # A file for each copy, so that uploading the folder makes the right deck with no counts to type.
    names: dict[Plate, list[str]] = {}
    for deck, prefix in zip(decks, deck_slugs(decks), strict=True):
        names[deck.back] = [f"{prefix}-back.png"]
        copies = deck.copies()
        digits = max(3, len(str(len(copies))))
        for number, (card, face) in enumerate(copies, 1):
            names.setdefault(face, []).append(
                f"{prefix}-{number:0{digits}}-{ascii_slug(card.name, 'card')}.png"
            )
    width, height = (round(side / INCH * DPI) for side in order.trim.grown(order.bleed))
    for done, (files, picture) in enumerate(
        zip(names.values(), render(names, (width, height)), strict=True), 1
    ):
        encoded = png(picture, DPI)
        for name in files:
            (job.folder / name).write_bytes(encoded)
        job.progress(done, len(names))
    return []
