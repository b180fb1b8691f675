"""The answers to the Look view's requests. These run in a worker, and give JSON."""

from collections import Counter
from itertools import islice
from typing import Any

from cardwright.engine.card import Card
from cardwright.errors import InputError
from cardwright.faces import marks
from cardwright.faces.art import SUFFIXES
from cardwright.faces.colours import NAMED
from cardwright.faces.layouts.boxes import INKS
from cardwright.faces.layouts.reading import SHIPPED
from cardwright.faces.look_editing import line_of
from cardwright.faces.markup import one_line
from cardwright.faces.typefaces import FONT_SUFFIXES, is_font
from cardwright.library.game_files import files_in
from cardwright.library.projects.project import ADDABLE
from cardwright.printing.order import Order
from cardwright.printing.sizes import SIZES, parse_size
from cardwright.web.workshop.look import choosing, messages, stage
from cardwright.web.workshop.look.card_list import cards_of, stamp_of
from cardwright.web.workshop.look.easel import Easel, Home
from cardwright.web.workshop.look.editing import edited
from cardwright.web.workshop.look.faults import faults_of

Json = dict[str, Any]
STRIP = 9  # cards
_LINE_BREAK = 15  # letters: about the room that one wastes


def materials(home: Home) -> Json:
    """What a look can be made of. None of it depends on the look."""
    cards, fields, why_none, stamp = cards_of(home.folder, home.data)
    files = files_in(home.folder)
    return {
        "stamp": stamp + stamp_of(file for path, file in files.items() if path.lower().endswith(ADDABLE)),
        "names": [one_line(card.name or card.text or card.art)[:60] for card in cards],
        "figures": list(dict.fromkeys(one_line(label) for card in cards for label in card.figures)),
        "fullest": sorted(range(len(cards)), key=lambda place: -_fullness(cards[place])),
        "why_none": why_none,
        "fields": [field._asdict() for field in fields],
        "pictures": [path for path in files if path.lower().endswith(SUFFIXES)],
        "fonts": [path for path in files if path.lower().endswith(FONT_SUFFIXES) and is_font(files[path])],
        "icons": marks.MARKS,
        "patterns": marks.FIELDS,
        "seals": marks.SEALS,
        "colours": NAMED,
        "inks": INKS,
        "sizes": {name: str(size) for name, size in SIZES.items()},
    }


def preview(home: Home, asked: messages.Editing) -> Json:
    """A look that is broken is an answer, and an edit that would break it is an error."""
    parse_size(asked.size)
    try:
        easel = Easel(home, asked.text, asked.size)
        card = easel.card(asked.card)
        if not asked.edit:
            return _view(easel, card, asked)
        easel.subject(card)  # a layout that a column names is looked for only now
    except InputError as fault:
        return {"text": asked.text, "broken": str(fault), "line": line_of(str(fault), asked.text)}
    easel, made = edited(easel, card, asked.back, asked.edit)
    return {**_view(easel, card, asked), "made": made}


def gallery(home: Home, asked: messages.Viewing) -> Json:
    """Each layout on the card in hand, by making the very edit that choosing it would."""
    easel = Easel(home, asked.text, asked.size)
    card = easel.card(asked.card)
    shown = []
    for offer in choosing.offers(easel, easel.subject(card, asked.back).role):
        tried, _ = edited(easel, card, asked.back, messages.Choose(do="choose", layout=offer.layout))
        shown.append({**offer._asdict(), "side": tried.served(tried.subject(card, asked.back).side)})
    return {"layouts": shown}


def check(home: Home, asked: messages.Checking) -> Json:
    """Every side of these cards with its faults. The page finds out whether their words fit."""
    from cardwright.printing.preflight import Preflight  # the server starts without the printing libraries

    easel = Easel(home, asked.text, asked.size)
    sides: list[tuple[int, bool, Any]] = []
    for place in (place for place in asked.cards if place < len(easel.cards)):
        face = easel.designer.face(easel.cards[place], easel.cut)
        sides += [(place, False, face), *([(place, True, face["reverse"])] if "reverse" in face else [])]
    preflight = Preflight(Order())
    if asked.backs:
        preflight.check_look(easel.designer, easel.cards)
        for deck, members in easel.designer.by_deck(easel.cards).items():
            sides.append((easel.cards.index(members[0]), True, easel.backs[deck]))
    return {
        "sides": [
            {"card": place, "back": back, "side": easel.served(side), "faults": faults_of(easel, side)}
            for place, back, side in sides
        ],
        "warnings": preflight.warnings,
        "cut": easel.cut._asdict(),
    }


def _view(easel: Easel, card: Card, asked: messages.Editing) -> Json:
    look, kinds = easel.look, _kinds(easel)
    return {
        "text": easel.text.text,
        "cut": easel.cut._asdict(),
        "stage": stage.described(easel, card, asked.back),
        "strip": _strip(easel, asked.back, [kind["card"] for kind in kinds]),
        "kinds": kinds,
        "look": {
            "fonts": {role: look.fonts.get(role, "") for role in ("title", "text")},
            "icons": [{"word": word, "icon": icon} for word, icon in look.icons.items()],
            "changed": [name for name in look.layouts if name in SHIPPED],
            **{key: getattr(look, key) for key in ("headline", "hide", "hyphenate", "run_on")},
            **{key: vars(getattr(look, key)) for key in ("face", "back")},
        },
    }


def _strip(easel: Easel, back: bool, of_kinds: list[int]) -> list[Json]:
    """A few that differ: the fullest, one of each deck and type, then others from all through the list."""
    cards = easel.cards
    of_decks = [cards.index(members[0]) for members in islice(easel.designer.decks.values(), STRIP)]
    fullest = max(range(len(cards)), key=lambda place: _fullness(cards[place]))
    spread = range(0, len(cards), max(1, len(cards) // STRIP))
    shown: list[Json] = []
    for place in sorted(list(dict.fromkeys([fullest, *of_decks, *of_kinds, *spread]))[:STRIP]):
        side = easel.served(easel.subject(cards[place], back).side)
        if all(side != each["side"] for each in shown):
            shown.append({"card": place, "side": side})
    return shown


def _kinds(easel: Easel) -> list[Json]:
    """Each type, with its first card."""
    kinds = [easel.designer.kind_of(card) for card in easel.cards]
    firsts = {kind: place for place, kind in reversed(list(enumerate(kinds)))}
    return [
        {**stage.kind_of(easel, easel.cards[firsts[kind]]), "card": firsts[kind], "cards": cards}
        for kind, cards in Counter(kinds).items()
    ]


def _fullness(card: Card) -> int:
    parts = [
        card.name,
        card.text,
        card.flavour,
        *(f"{label} {value}" for label, value in card.figures.items()),
    ]
    return sum(map(len, parts)) + _LINE_BREAK * card.text.count("\n")
