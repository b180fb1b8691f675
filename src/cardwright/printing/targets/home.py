"""Sheets for a desktop printer, with cut marks, and the backs where they will land behind their faces."""

from typing import NamedTuple

from pikepdf import Name

from cardwright.errors import InputError
from cardwright.printing.binder import Binder, headstand, numbers, rounded
from cardwright.printing.cutting import back_is_inverted
from cardwright.printing.order import Order
from cardwright.printing.plates import Plate
from cardwright.printing.sizes import MM, Size
from cardwright.printing.targets import PressJob
from cardwright.remedies import Remedy

_MARGIN = 6 * MM  # what desktop printers cannot reach, and room for a mark
_FOLD = 3 * MM  # from the fold to the nearest card
_FACE_BLEED = 1 * MM  # any more would push the cut marks off the paper
_MARK_START, _MARK_END = 1.3 * MM, 8 * MM


class Grid(NamedTuple):
    """Where the faces go. Each back goes in the mirror image of its face's place."""

    page: Size
    cell: Size
    turned: bool  # the cards lie on their sides
    lefts: list[float]
    bottoms: list[float]  # from the top row down

    @property
    def holds(self) -> int:
        return len(self.lefts) * len(self.bottoms)


def plan(order: Order) -> Grid:
    """The grid that holds most cards; upright, if turning gains nothing."""
    pages = [order.sheet, order.sheet.turned()] if order.backs == "fold" else [order.sheet]
    grids = [_grid(order, page, turned) for turned in (False, True) for page in pages]
    best = max(grids, key=lambda grid: grid.holds)
    if not best.holds:
        how = ", folded" if order.backs == "fold" else ""
        raise InputError(
            f"A card of {order.trim} does not fit on {order.paper_name} paper{how}.",
            Remedy("For a smaller card", "size"),
            Remedy("For a larger sheet", "paper"),
        )
    return best


def _grid(order: Order, page: Size, turned: bool) -> Grid:
    cell, gap = order.trim.turned() if turned else order.trim, order.gutter

    def starts(room: float, length: float) -> tuple[list[float], float]:
        count = int((room + gap + 0.01) // (length + gap))
        return [place * (length + gap) for place in range(count)], count * (length + gap) - gap

    folded = order.backs == "fold"
    lefts, width = starts(
        page.width / 2 - _FOLD - _MARGIN if folded else page.width - 2 * _MARGIN, cell.width
    )
    bottoms, height = starts(page.height - 2 * _MARGIN, cell.height)
    left = page.width / 2 - _FOLD - width if folded else (page.width - width) / 2
    bottom = (page.height - height) / 2
    return Grid(page, cell, turned, [left + x for x in lefts], [bottom + y for y in reversed(bottoms)])


def write(job: PressJob) -> list[str]:
    order = job.order
    grid = plan(order)
    cards = [(deck, card, face) for deck in job.decks for card, face in deck.copies()]
    upside_down = headstand(order.trim.grown(order.bleed))
    with Binder(job.contents.title) as binder:
        for start in range(0, len(cards), grid.holds):
            sheet = cards[start : start + grid.holds]
            faces = [(face, "") for _, _, face in sheet]
            backs = [
                (deck.back_of(card), upside_down * back_is_inverted(deck, card)) for deck, card, _ in sheet
            ]
            rounds = [deck.is_round(card) for deck, card, _ in sheet]
            marks = _cut_marks(grid, order, len(sheet)) + _circles(grid, rounds)
            if order.backs != "only":
                front = _lay(binder, grid, order, faces, behind=False) + marks
                if order.backs == "fold":
                    front += _lay(binder, grid, order, backs, behind=True) + _fold_line(grid)
                binder.add_page(grid.page, front)
            if order.backs in ("duplex", "only"):
                behind = _lay(binder, grid, order, backs, behind=True)
                if order.back_marks:
                    behind += [f"-1 0 0 1 {numbers(grid.page.width, 0)} cm", *marks]
                binder.add_page(grid.page, _turned_over(grid, order) + behind)
            job.progress(start + len(faces), len(cards))
        flips = Name.DuplexFlipLongEdge if order.flip == "long" else Name.DuplexFlipShortEdge
        binder.pdf.Root.ViewerPreferences.Duplex = flips if order.backs == "duplex" else Name.Simplex
        binder.save(job.folder / "cards.pdf")
    return []


def _turned_over(grid: Grid, order: Order) -> list[str]:
    """A sheet flipped on its short edge is one flipped on its long edge, and then stood on its head."""
    right, down = order.shift
    return [headstand(grid.page)] * (order.flip == "short") + [f"1 0 0 1 {numbers(right, -down)} cm"]


def _lay(
    binder: Binder, grid: Grid, order: Order, plates: list[tuple[Plate, str]], *, behind: bool
) -> list[str]:
    """Draws each plate after its operator. It bleeds where it has no neighbour, and halfway over a gap."""
    across = len(grid.lefts)
    outer = min(order.bleed, _FOLD) if behind else _FACE_BLEED
    inner = min(order.bleed, order.gutter / 2)
    width, height = grid.cell
    whole = order.trim.grown(order.bleed)
    operators = []
    for place, (plate, first) in enumerate(plates):
        row, column = divmod(place, across)
        neighbours = (
            column > 0,
            column < across - 1 and place + 1 < len(plates),
            row > 0,
            place + across < len(plates),
        )
        left, right, above, below = (inner if neighbour else outer for neighbour in neighbours)
        x, y = grid.lefts[column], grid.bottoms[row]
        if behind:
            x, left, right = grid.page.width - x - width, right, left
        # A face turned one way needs its back turned the other, for their heads to meet.
        turn = "1 0 0 1" if not grid.turned else "0 -1 1 0" if behind else "0 1 -1 0"
        operators += [
            f"q {numbers(x - left, y - below, width + left + right, height + below + above)} re W n",
            f"{turn} {numbers(x + width / 2, y + height / 2)} cm",
            f"1 0 0 1 {numbers(-whole.width / 2, -whole.height / 2)} cm {first} {binder.draw(plate)} Q",
        ]
    return operators


def _cut_marks(grid: Grid, order: Order, cards: int) -> list[str]:
    across = len(grid.lefts)
    xs = sorted({round(x + side, 3) for x in grid.lefts[:cards] for side in (0, grid.cell.width)})
    ys = sorted(
        {round(y + side, 3) for y in grid.bottoms[: -(-cards // across)] for side in (0, grid.cell.height)}
    )
    lines = [(x, ys[0] - _MARK_START, x, ys[0] - _MARK_END) for x in xs]
    lines += [(x, ys[-1] + _MARK_START, x, ys[-1] + _MARK_END) for x in xs]
    lines += [(xs[0] - _MARK_START, y, xs[0] - _MARK_END, y) for y in ys]
    end = min(xs[-1] + _MARK_END, grid.page.width / 2) if order.backs == "fold" else xs[-1] + _MARK_END
    lines += [(xs[-1] + _MARK_START, y, end, y) for y in ys]
    return ["0 G 0.4 w", *(f"{numbers(*line[:2])} m {numbers(*line[2:])} l S" for line in lines)]


def _circles(grid: Grid, rounds: list[bool]) -> list[str]:
    """A round card has no straight cut to aim along, so its line is drawn, just outside it."""
    across, radius = len(grid.lefts), min(grid.cell) / 2 + 0.3
    middles = (
        (
            grid.lefts[place % across] + grid.cell.width / 2,
            grid.bottoms[place // across] + grid.cell.height / 2,
        )
        for place, is_round in enumerate(rounds)
        if is_round
    )
    circles = [rounded(middle, Size(2 * radius, 2 * radius), radius) for middle in middles]
    return [f"q 1 G 0.6 w {circle} S 0 G [2 2] 0 d {circle} S Q" for circle in circles]


def _fold_line(grid: Grid) -> list[str]:
    middle = grid.page.width / 2
    return [f"[4 3] 0 d {numbers(middle, 0)} m {numbers(middle, grid.page.height)} l S"]
