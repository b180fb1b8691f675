"""A print shop's file: one side a page, each back before its face, as PDF/X-1a."""

from itertools import groupby

import pikepdf

from cardwright.printing.cutting import back_is_inverted
from cardwright.printing.prepress.inks import Press
from cardwright.printing.prepress.pdfx import ShopFile
from cardwright.printing.targets import PressJob


def write(job: PressJob) -> list[str]:
    press = Press(job.order.profile)
    sides = [
        side for deck in job.decks for card, face in deck.copies() for side in (deck.back_of(card), face)
    ]
    inverted = {
        deck.back_of(card) for deck in job.decks for card, _ in deck.faces if back_is_inverted(deck, card)
    }
    different = sorted(set(sides))
    with ShopFile(job.contents.title, press) as file:
        pages = {}
        for path, plates in groupby(different, key=lambda plate: plate.file):
            with pikepdf.open(path) as source:
                for plate in plates:
                    pages[plate] = file.inked(source, plate.page, job.order.bleed, inverted=plate in inverted)
                    job.progress(len(pages), len(different))
        for side in sides:
            file.add(pages[side])
        file.save(job.folder / "cards.pdf")
    return press.warnings
