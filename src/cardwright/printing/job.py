"""A print job from start to finish: typeset the plates, check them, arrange them, deliver."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from cardwright.engine.card import Card
from cardwright.errors import InputError
from cardwright.printing import targets
from cardwright.printing.cutting import Cut, cut_of
from cardwright.printing.delivery import delivery
from cardwright.printing.extras import extras
from cardwright.printing.fonts import FontCase
from cardwright.printing.order import TARGETS, Contents, Order
from cardwright.printing.plates import Deck, Platemaker
from cardwright.printing.preflight import Preflight
from cardwright.printing.products import CIRCLE, nearest_product
from cardwright.printing.typesetter import Typesetter
from cardwright.remedies import Notice, Remedy
from cardwright.support.workers import Progress

MAX_CARDS = 20_000


@dataclass(frozen=True)
class Printed:
    files: list[Path]
    warnings: list[str]
    decks: list[tuple[str, int]]  # each name, and how many cards

    @property
    def cards(self) -> int:
        return sum(cards for _, cards in self.decks)

    def to_json(self) -> dict[str, Any]:
        return {
            "files": [str(file) for file in self.files],
            "warnings": self.warnings,
            "cards": self.cards,
            "decks": [{"name": name, "cards": cards} for name, cards in self.decks],
        }


class Preview(NamedTuple):
    faces: list[tuple[str, bytes]]  # each name, and a PNG of the card as it will be cut
    backs: list[tuple[str, bytes]]
    warnings: list[str]
    cuts: list[Cut]  # of the faces, and then of the backs


def print_cards(
    contents: Contents, order: Order, out: Path, progress: Progress = lambda done, total: None
) -> Printed:
    """Writes the target's files into `out`. `progress` is told the cards done, and the cards in all."""
    cards = _chosen(contents)
    total = sum(card.count for card in cards)
    if total > MAX_CARDS:
        raise InputError(f"That is {total:,} cards; one job prints at most {MAX_CARDS:,}. Split the list.")
    typesetting = 0.8 if order.target in ("home", "printer") else 0.25  # its share of the time

    def stage(start: float, end: float) -> Progress:
        return lambda done, of: progress(round(total * (start + (end - start) * done / of)), total)

    progress(0, total)
    with delivery(out, order.target) as folder, _press(contents, order) as (maker, typesetter, preflight):
        decks = maker.make(cards, stage(0, typesetting))
        # Imported only now: another target's libraries take as long to load as a small job to print.
        target = import_module(f"{targets.__name__}.{TARGETS[order.target].module}")
        warnings = target.write(targets.PressJob(decks, contents, order, folder, out, stage(typesetting, 1)))
        warnings += _unmade(decks, order)
        if order.proof:
            from cardwright.printing.proof import write_proof

            write_proof(decks, order, contents.title, folder / "proof.pdf")
        for name, pdf in extras(contents, order, typesetter, preflight):
            (folder / name).write_bytes(pdf)
        warnings = list(
            dict.fromkeys([*contents.warnings, *typesetter.fonts.warnings, *preflight.warnings, *warnings])
        )
        if warnings and order.strict:
            raise InputError(
                "Nothing was written, because a strict job allows no warnings:",
                *(Notice("\n", warning) for warning in warnings),
                "\n",
                Remedy("To print all the same", "strict", leave_out=True),
            )
        files = [out / file.name for file in sorted(folder.iterdir())]
    return Printed(files, warnings, [(deck.name, deck.size) for deck in decks])


def preview(contents: Contents, order: Order, count: int = 6, width: int = 400) -> Preview:
    """Pictures of the first few different cards and their backs, with the warnings about them."""
    from cardwright.printing.raster import Renderer, View

    with _press(contents, order) as (maker, typesetter, preflight), Renderer() as renderer:
        decks = maker.make(_chosen(contents)[:count], lambda done, total: None)
        cards = [(deck, card, face) for deck in decks for card, face in deck.faces]
        faces = [(card.name, face, cut_of(deck, card, face, order.trim)) for deck, card, face in cards]
        backs = dict.fromkeys(
            (deck.name if back == deck.back else card.name, back, cut_of(deck, card, back, order.trim))
            for deck, card, _ in cards
            for back in [deck.back_of(card)]
        )
        pictures, cuts = [], []
        for name, plate, cut in (*faces, *backs):
            pixels = width, round(width * cut.size.height / cut.size.width)
            pictures.append((name, renderer.picture(View(plate, cut.size, cut.turns), pixels).png(dpi=96)))
            cuts.append(cut)
        warnings = typesetter.fonts.warnings + preflight.warnings + _unmade(decks, order)
    return Preview(pictures[: len(faces)], pictures[len(faces) :], warnings, cuts)


def print_extras(contents: Contents, order: Order, out: Path) -> Printed:
    """Writes what goes on ordinary paper, and no cards."""
    with _press(contents, order) as (_, typesetter, preflight):
        files = dict(extras(contents, order, typesetter, preflight))
        for name, pdf in files.items():
            (out / name).write_bytes(pdf)
        return Printed([out / name for name in sorted(files)], [*contents.warnings, *preflight.warnings], [])


def _unmade(decks: list[Deck], order: Order) -> list[str]:
    """Warns of a size or a shape that the shop will not make."""
    has_rounds = any(deck.is_round(card) for deck in decks for card, _ in deck.faces)
    if order.target == "gamecrafter" and has_rounds and order.trim != CIRCLE.trim:
        fault = f"The Game Crafter cuts round cards only as a Circle Deck, {CIRCLE.trim}."
        return [Notice(fault, Remedy("To make one", "size", CIRCLE.size))]
    if order.target == "gamecrafter" and not order.product:
        nearest = nearest_product(order.trim)
        fault = (
            f"The Game Crafter takes only its own sizes, and we know of no deck of {order.trim}. "
            f"The nearest is its {nearest.name} Deck, {nearest.trim}."
        )
        return [Notice(fault, Remedy("To make that", "size", nearest.size))]
    if order.target in ("printer", "mpc") and has_rounds and order.trim.width != order.trim.height:
        fault = f"Round cards lie in the middle of a card of {order.trim}. A shop's round die needs a square."
        return [Notice(fault, Remedy("To make it one", "size"))]
    return []


def _chosen(contents: Contents) -> list[Card]:
    cards = [card for card in (contents.cards if contents.only is None else contents.only) if card.count > 0]
    if not cards:
        raise InputError("There are no cards to print.")
    return cards


@contextmanager
def _press(contents: Contents, order: Order) -> Iterator[tuple[Platemaker, Typesetter, Preflight]]:
    designer = contents.designer()
    preflight = Preflight(order)
    preflight.check_look(designer, list(contents.cards))
    with tempfile.TemporaryDirectory(prefix="cardwright-", ignore_cleanup_errors=True) as scratch:
        bench = Path(scratch).resolve()
        fonts = FontCase(designer.look.fonts, contents.folder, bench, everything=order.template is not None)
        typesetter = Typesetter(bench, fonts)
        yield Platemaker(contents, order, designer, typesetter, preflight), typesetter, preflight
