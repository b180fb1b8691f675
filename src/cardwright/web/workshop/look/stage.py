"""The side that is being edited: what it draws, and each of its boxes as the page shows and changes them."""

from typing import Any

from cardwright.engine.card import Card
from cardwright.faces.layouts.placing import styled, styles_met
from cardwright.faces.look import BackStyle, Style
from cardwright.faces.markup import one_line
from cardwright.faces.sides import plain
from cardwright.web.workshop.look.easel import Easel, Subject
from cardwright.web.workshop.look.editing import deciding_styles, with_boxes
from cardwright.web.workshop.look.faults import faults_of


def described(easel: Easel, card: Card, back: bool) -> dict[str, Any]:
    """`side` is what is printed now, and `boxed` what would be once a box was changed."""
    subject, editable = easel.subject(card, back), with_boxes(easel, card, back)
    boxed = subject if editable is easel else editable.subject(card, back)
    fields = easel.fields(subject)
    name, deck, look = one_line(card.name), easel.designer.deck_of(card), easel.look
    return {
        "side": easel.served(subject.side),
        "boxed": easel.served({**boxed.side, "drawing": editable.drawing(boxed)}),
        "role": subject.role,
        "layout": subject.layout,
        "unit": editable.surface(boxed).ruler.unit,
        "boxes": _boxes(editable, boxed),
        "faults": faults_of(easel, subject.side),
        "cells": {each.field: plain(fields.value(each.field))[:200] for each in easel.columns},
        "kind": kind_of(easel, card),
        "card": {"name": name, "chosen": vars(look.cards.get(name.casefold(), Style()))},
        "deck": {"name": deck, "chosen": vars(look.backs.get(deck.casefold(), BackStyle()))},
        "decks": len(easel.designer.decks),
    }


def kind_of(easel: Easel, card: Card) -> dict[str, Any]:
    """A card's type: what the look has chosen for it, and what it has in the end."""
    key = easel.designer.kind_of(card)
    livery, typed = easel.designer.liveries[key], one_line(card.type or card.name)[: len(key)]
    return {
        "key": key,
        "name": typed if typed.casefold() == key else key,
        "chosen": vars(easel.look.types.get(key, Style())),
        "has": {"colour": livery.colour, "mark": livery.mark},
    }


def _boxes(easel: Easel, subject: Subject) -> list[dict[str, Any]]:
    """From the bottom up."""
    fields, surface = easel.fields(subject), easel.surface(subject)
    drawn = {piece["box"] for piece in easel.drawing(subject)["pieces"]}
    boxes = []
    for name, box in easel.layout(subject.layout).boxes.items():
        now = styled(box, fields)
        area = surface.area(now)
        measured = {key: getattr(now, key) for key in ("size", "padding", "radius", "border_width")}
        boxes.append(
            {
                "name": name,
                "area": area._asdict(),
                "settings": vars(now),
                "points": {
                    key: surface.ruler.points(each, area.short) for key, each in measured.items() if each
                },
                "met": styles_met(box, fields),
                "deciding": deciding_styles(box, fields),
                "drawn": name in drawn,
                "removed": box.hidden and now.hidden,
            }
        )
    return boxes
