"""Which layouts a side can be given, and what to write so that it has one."""

from collections.abc import Mapping
from typing import NamedTuple

from cardwright.engine.card import Card
from cardwright.errors import InputError, unknown
from cardwright.faces.layouts.choosing import FITTING
from cardwright.faces.layouts.reading import CLASSIC, SHIPPED
from cardwright.faces.layouts.writing import BACKS, BLANK, USUAL_BACK, free_name, starter
from cardwright.faces.look_editing import LookText, Place
from cardwright.faces.markup import one_line
from cardwright.web.workshop.look.easel import Easel, Subject

NEW = "new:"  # before the name of a design that is copied into the look when it is chosen
_ABOUT = {
    FITTING: "Each card gets the layout that suits what is on it",
    "": "A seal and a title, or the picture that you give it",
}


class Offer(NamedTuple):
    layout: str
    about: str
    own: bool = False


def offers(easel: Easel, role: str) -> list[Offer]:
    look = easel.look
    for_backs = {style.layout for style in (look.back, *look.backs.values())}
    own = [
        Offer(name, layout.about, own=True)
        for name, layout in look.layouts.items()
        if name not in SHIPPED and (name in for_backs or name.split("-")[0] == "back") == (role == "back")
    ]
    if role == "back":
        new = [Offer(NEW + name, starter(name)["about"]) for name in BACKS if name != USUAL_BACK]
        return [*own, Offer(CLASSIC, _ABOUT[""]), *new]
    names = sorted(SHIPPED, key=lambda name: name != CLASSIC)
    ours = [Offer(name, easel.layout(name).about) for name in names]
    fitting = [Offer(FITTING, _ABOUT[FITTING])] if role == "front" else []
    return [*own, *ours, *fitting, Offer(NEW + BLANK, starter(BLANK)["about"])]


def choose(easel: Easel, text: LookText, card: Card, back: bool, layout: str, everywhere: bool) -> None:
    """Whatever would outrank the choice gives way to it."""
    role = easel.subject(card, back).role
    if layout not in (known := [offer.layout for offer in offers(easel, role)]):
        raise unknown("layout", layout, known)
    if layout.startswith(NEW):
        design = layout.removeprefix(NEW)
        layout = _create(easel, text, f"back-{design}" if role == "back" else "mine", starter(design))
    if role == "reverse":
        text.change({("layouts", easel.subject(card).layout, "reverse"): layout})
    elif role == "back":
        _give_back(easel, text, card, layout, everywhere)
    else:
        _give_front(easel, text, card, layout, everywhere)


def detach(easel: Easel, text: LookText, card: Card) -> None:
    if not (kind := easel.designer.kind_of(card)):
        raise InputError("This card has no type.")
    name = _create(easel, text, kind, {"based_on": easel.subject(card).layout})
    _give_front(easel, text, card, name, everywhere=False)


def has_boxes_to_itself(subject: Subject) -> bool:
    """The classic back has no boxes, and a token's are those of its front."""
    return subject.role != "back" or subject.layout not in ("", *SHIPPED)


def give_back_boxes(easel: Easel, text: LookText, card: Card, subject: Subject) -> None:
    """A layout that looks like the back that this deck has, and for all decks if they have the same."""
    design = {"based_on": subject.layout} if subject.layout else starter(USUAL_BACK)
    layouts = {Subject(side, card, "back").layout for side in easel.backs.values()}
    _give_back(easel, text, card, _create(easel, text, "back", design), everywhere=len(layouts) == 1)


def _create(easel: Easel, text: LookText, wanted: str, design: Mapping[str, object]) -> str:
    name = free_name(wanted, [*easel.look.layouts, *SHIPPED, FITTING])
    text.add_section(("layouts", name), design)
    return name


def _give_back(easel: Easel, text: LookText, card: Card, layout: str, everywhere: bool) -> None:
    if not everywhere:
        return text.change({("backs", easel.designer.deck_of(card), "layout"): layout})
    others: dict[Place, None] = {("backs", deck, "layout"): None for deck in easel.look.backs}
    return text.change({**others, ("back", "layout"): None if layout == CLASSIC else layout})


def _give_front(easel: Easel, text: LookText, card: Card, layout: str, everywhere: bool) -> None:
    look, kind_of = easel.look, easel.designer.kind_of
    if everywhere:
        sections = {"tabs": look.tabs, "types": look.types, "cards": look.cards}
        outranking: list[Place] = [(section, name) for section, named in sections.items() for name in named]
        outranking.append(("face",))
        chosen: Place = ()
    else:
        alike = {one_line(each.name).casefold() for each in easel.cards if kind_of(each) == kind_of(card)}
        outranking = [("cards", name) for name in look.cards if name in alike]
        chosen = ("types", kind_of(card))
    gone = {(*place, "layout"): None for place in outranking if text.get(*place, "layout")}
    text.change({**gone, (*chosen, "layout"): layout})
