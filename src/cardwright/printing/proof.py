"""A proof: every different side once, marked where it will be cut and where it is safe."""

from pathlib import Path

from cardwright.printing.binder import Binder, numbers
from cardwright.printing.order import Order
from cardwright.printing.plates import Deck, every_plate
from cardwright.printing.sizes import INCH, Size

CORNER = INCH / 8
_ARC = 0.4477  # how far from a corner the handles of a quarter circle lie, as a share of its radius


def write_proof(decks: list[Deck], order: Order, title: str, path: Path) -> None:
    whole = order.trim.grown(order.bleed)
    cut = _rounded(order.bleed, order.trim)
    inset = order.bleed + order.safe
    safe = f"{numbers(inset, inset, *order.trim.grown(-order.safe))} re"
    guides = [
        f"q /Veil gs 1 g {numbers(0, 0, *whole)} re {cut} f* Q",
        f"1 0 0.6 RG 0.6 w {cut} S",
        f"1 G 0.9 w {safe} S 0 0.45 1 RG 0.5 w [3 2] 0 d {safe} S",
    ]
    with Binder(f"{title}: proof") as binder:
        for plate in every_plate(decks):
            page = binder.add_page(whole, [binder.draw(plate), *guides])
            page.Resources.ExtGState = {"/Veil": {"/ca": 0.65}}
        binder.save(path)


def _rounded(start: float, size: Size) -> str:
    left, bottom, right, top = start, start, start + size.width, start + size.height
    path = [f"{numbers(left + CORNER, bottom)} m"]
    # Each corner, and the ways that the outline comes into it and goes out.
    for x, y, (in_x, in_y), (out_x, out_y) in (
        (right, bottom, (1, 0), (0, 1)),
        (right, top, (0, 1), (-1, 0)),
        (left, top, (-1, 0), (0, -1)),
        (left, bottom, (0, -1), (1, 0)),
    ):
        before = [(x - in_x * CORNER * share, y - in_y * CORNER * share) for share in (1, _ARC)]
        after = [(x + out_x * CORNER * share, y + out_y * CORNER * share) for share in (_ARC, 1)]
        path.append(f"{numbers(*before[0])} l {numbers(*before[1], *after[0], *after[1])} c")
    return " ".join(path) + " h"
