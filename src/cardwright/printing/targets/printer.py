"""A print shop's file: one side a page, each back before its face, in CMYK."""

from __future__ import annotations

import pikepdf

from cardwright.printing.binder import Binder
from cardwright.printing.cmyk import separate
from cardwright.printing.plates import Plate
from cardwright.printing.targets import Run


def write(run: Run) -> list[str]:
    bleed = run.order.bleed
    whole = [0, 0, *run.order.trim.grown(bleed)]
    trim = [bleed, bleed, *(side + bleed for side in run.order.trim)]
    sides = [side for deck in run.decks for _, face in deck.copies() for side in (deck.back, face)]
    inked = {side.file: side.file.with_suffix(".cmyk.pdf") for side in sides}
    warnings = []
    # A batch at a time and by way of the disk, since art in CMYK is large.
    for done, file in enumerate(inked, 1):
        with pikepdf.open(file) as pdf:
            for page in pdf.pages:
                page.MediaBox, page.BleedBox, page.TrimBox = whole, whole, trim
            warnings += separate(pdf)
            pdf.save(inked[file])
        run.progress(done, len(inked))
    with Binder(run.contents.title) as binder:
        for side in sides:
            binder.pdf.pages.append(binder.source(Plate(inked[side.file], side.page)))
        binder.save(run.folder / "cards.pdf")
    return warnings
