"""The decks that The Game Crafter makes. It takes a picture only at its product's exact size, upright."""

from functools import lru_cache
from typing import NamedTuple

from cardwright.printing.sizes import INCH, MM, Size, parse_size

_CLOSE = 1 * MM  # 63 x 89 mm is a poker card to anyone who types it


class Product(NamedTuple):
    name: str
    size: str  # as a user would type it
    pixels: tuple[int, int]  # at 300 dpi, with the bleed

    @property
    def picture(self) -> Size:
        return Size(*(dots * INCH / 300 for dots in self.pixels))

    @property
    def trim(self) -> Size:
        return parse_size(self.size)

    def misses(self, trim: Size) -> float:
        return max(abs(own - other) for own, other in zip(self.trim, sorted(trim), strict=True))

    def bleed(self, trim: Size) -> float:
        """Enough to fill the picture on every side."""
        return max(whole - cut for whole, cut in zip(self.picture, sorted(trim), strict=True)) / 2


PRODUCTS = (
    Product("Poker", "2.5x3.5in", (825, 1125)),
    Product("Euro Poker", "63x88mm", (825, 1125)),
    Product("Bridge", "2.25x3.5in", (750, 1125)),
    Product("US Game", "56x87mm", (750, 1125)),
    Product("Tarot", "2.75x4.75in", (900, 1500)),
    Product("Jumbo", "3.5x5.5in", (1125, 1725)),
    Product("Mini", "1.75x2.5in", (600, 825)),
    Product("Micro", "1.25x1.75in", (450, 600)),
    Product("Domino", "1.75x3.5in", (600, 1125)),
    Product("Business", "2x3.5in", (675, 1125)),
    Product("Square", "3.5x3.5in", (1125, 1125)),
    Product("Euro Square", "70x70mm", (900, 900)),
    Product("Small Square", "2.5x2.5in", (825, 825)),
)
CIRCLE = Product("Circle", "3.5x3.5in", (1125, 1125))


def nearest_product(trim: Size) -> Product:
    return min(PRODUCTS, key=lambda product: product.misses(trim))


@lru_cache(maxsize=16)
def product_for(trim: Size) -> Product | None:
    nearest = nearest_product(trim)
    return nearest if nearest.misses(trim) <= _CLOSE else None
