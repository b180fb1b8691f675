"""A page of cards as they will be cut, and each warning beside the card that earned it."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from cardwright.engine.card import Card
from cardwright.printing.job import preview
from cardwright.printing.order import Contents, Order
from cardwright.printing.preflight import subject_of
from cardwright.web.workshop.jobs.tasks import Outcome

ON_A_PAGE = 18
PIXELS = 500  # across a previewed card


def in_order(contents: Contents) -> list[Card]:
    """Deck by deck, as they are printed."""
    decks = contents.designer().by_deck(contents.cards if contents.only is None else contents.only)
    return [card for deck in decks.values() for card in deck if card.count > 0]


def draw_page(contents: Contents, order: Order, page: int, out: Path) -> Outcome:
    every = in_order(contents)
    pages = -(-len(every) // ON_A_PAGE)
    page = max(0, min(page, pages - 1))
    cards = every[page * ON_A_PAGE :][:ON_A_PAGE]
    shown: Outcome = {
        "page": page,
        "pages": pages,
        "first": page * ON_A_PAGE,
        "printed": len(every),
        "copies": sum(card.count for card in every),
        "size": {"words": str(order.trim), **order.trim._asdict(), "safe": order.safe},
    }
    if not cards:
        return shown | {"faces": [], "backs": [], "general": []}
    drawn = preview(replace(contents, only=cards), order, ON_A_PAGE, PIXELS)
    sides = []
    for number, ((name, png), cut) in enumerate(zip([*drawn.faces, *drawn.backs], drawn.cuts, strict=True)):
        (out / f"{number}.png").write_bytes(png)
        sides.append({"name": name, "picture": f"{number}.png", **cut.size._asdict(), "round": cut.is_round})
    found = by_card(drawn.warnings, cards)
    faults = {flagged["place"]: flagged["faults"] for flagged in found["flagged"]}
    faces = [
        {**sides[place], "key": card.key, "count": card.count, "faults": faults.get(place, [])}
        for place, card in enumerate(cards)
    ]
    return shown | {"faces": faces, "backs": sides[len(cards) :], "general": found["general"]}


def by_card(warnings: Sequence[str], cards: Sequence[Card]) -> Outcome:
    """Sorts warnings into those that name a card, and the rest."""
    places = {
        f"{side}{subject_of(card)}: ": (place, "on its back, " * bool(side))
        for place, card in enumerate(cards)
        for side in ("", "The back of ")
    }
    flagged: dict[int, dict[str, Any]] = {}
    general = []
    for warning in warnings:
        # A card's name may itself hold a colon, so each one is tried.
        starts = (warning[: at + 2] for at in range(len(warning)) if warning.startswith(": ", at))
        if subject := next((start for start in starts if start in places), ""):
            place, side = places[subject]
            card = {"card": subject_of(cards[place]), "key": cards[place].key, "faults": []}
            flagged.setdefault(place, {**card, "place": place, "page": place // ON_A_PAGE})
            flagged[place]["faults"].append(side + warning.removeprefix(subject))
        else:
            general.append(warning)
    return {"flagged": [flagged[place] for place in sorted(flagged)], "general": general}
