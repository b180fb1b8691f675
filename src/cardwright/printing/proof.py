"""A proof: every different side once, marked where it will be cut and where it is safe."""

from pathlib import Path

from cardwright.printing.binder import Binder, numbers, rounded
from cardwright.printing.cutting import every_cut
from cardwright.printing.order import Order
from cardwright.printing.plates import Deck


def write_proof(decks: list[Deck], order: Order, title: str, path: Path) -> None:
    whole = order.trim.grown(order.bleed)
    middle = whole.width / 2, whole.height / 2
    with Binder(f"{title}: proof") as binder:
        for plate, cut in every_cut(decks, order.trim):
            size = cut.size.turned() if cut.turns else cut.size
            edge = rounded(middle, size, cut.radius)
            safe = rounded(middle, size.grown(-order.safe), cut.radius - order.safe if cut.is_round else 0)
            guides = [
                f"q /Veil gs 1 g {numbers(0, 0, *whole)} re {edge} f* Q",
                f"1 0 0.6 RG 0.6 w {edge} S",
                f"1 G 0.9 w {safe} S 0 0.45 1 RG 0.5 w [3 2] 0 d {safe} S",
            ]
            page = binder.add_page(whole, [binder.draw(plate), *guides])
            page.Resources.ExtGState = {"/Veil": {"/ca": 0.65}}
            page.Rotate = 90 * (cut.turns % 4)
        binder.save(path)
