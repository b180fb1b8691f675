"""A print shop's file: one side a page, each back before its face, in CMYK."""

from __future__ import annotations

from cardwright.printing.binder import Binder
from cardwright.printing.cmyk import separate
from cardwright.printing.targets import Run


def write(run: Run) -> list[str]:
    decks, order = run.decks, run.order
    whole = [0, 0, *order.trim.grown(order.bleed)]
    trim = [order.bleed, order.bleed, *(side + order.bleed for side in order.trim)]
    sides = [side for deck in decks for _, face in deck.copies() for side in (deck.back, face)]
    with Binder(run.contents.title) as binder:
        for plate in dict.fromkeys(sides):
            page = binder.source(plate).obj
            page.MediaBox, page.BleedBox, page.TrimBox = whole, whole, trim
        for plate in sides:
            binder.pdf.pages.append(binder.source(plate))
        warnings = separate(binder.pdf, run.progress)
        binder.save(run.folder / "cards.pdf")
    return warnings
