"""A print shop's file: one side a page, each back before its face, in CMYK."""

import pikepdf

from cardwright.printing.binder import Binder
from cardwright.printing.cmyk import separate
from cardwright.printing.plates import Plate
from cardwright.printing.targets import PressJob


def write(job: PressJob) -> list[str]:
    bleed = job.order.bleed
    whole = [0, 0, *job.order.trim.grown(bleed)]
    trim = [bleed, bleed, *(side + bleed for side in job.order.trim)]
    sides = [side for deck in job.decks for _, face in deck.copies() for side in (deck.back, face)]
    inked = {side.file: side.file.with_suffix(".cmyk.pdf") for side in sides}
    warnings = []
    # A batch at a time and by way of the disk, since art in CMYK is large.
    for done, file in enumerate(inked, 1):
        with pikepdf.open(file) as pdf:
            for page in pdf.pages:
                page.MediaBox, page.BleedBox, page.TrimBox = whole, whole, trim
            warnings += separate(pdf)
            pdf.save(inked[file])
        job.progress(done, len(inked))
    with Binder(job.contents.title) as binder:
        for side in sides:
            binder.pdf.pages.append(binder.source(Plate(inked[side.file], side.page)))
        binder.save(job.folder / "cards.pdf")
    return warnings
