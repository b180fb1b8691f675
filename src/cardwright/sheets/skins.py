"""Reskins: one game's cards under other names. Keys, types, text and counts stay, so the rules still work."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from cardwright.engine.card import Card
from cardwright.errors import nearest
from cardwright.sheets.grid import refusal
from cardwright.wording import listed

MATCHING_COLUMN = "replaces"
PACK = 52
SUITS = {"♥": "heart", "♠": "spade", "♦": "diamond", "♣": "club"}
RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
# Ways to part a pack into equal groups, the easiest to tell apart first.
_GROUPINGS = [
    ["Red card", "Black card"],
    [f"Any {suit} {sign}" for sign, suit in SUITS.items()],
    [f"Any {rank}" for rank in RANKS],
]


class StandIn(NamedTuple):
    name: str
    stands_for: str
    copies: int


class Reskin(NamedTuple):
    cards: list[Card]
    legend: list[StandIn]
    warnings: list[str]


def reskin(cards: Sequence[Card], skin: Sequence[Card]) -> Reskin:
    """The cards with the names, art and flavour of `skin`. Any that it has no card for stay as they are."""
    skin = [card for card in skin if card.name] or [card.but(name=card.key) for card in skin]
    is_explicit = any(MATCHING_COLUMN in card.cells for card in skin)
    pairs = _pair_by_column(cards, skin) if is_explicit else _pair_by_type(cards, skin)
    dressed = [
        card.but(name=new.name, art=new.art, flavour=new.flavour, key=card.key)
        if (new := pairs.get(card.key))
        else card.but()
        for card in cards
    ]
    warnings = []
    if bare := [card.name for card in cards if card.key not in pairs]:
        why = "names no card for" if is_explicit else "has too few cards to rename"
        warnings.append(f"The skin {why} {listed(bare)}. Those keep their own names.")
    if twins := [new.name for new in pairs.values() if new.name in bare]:
        warnings.append(f"Two different cards are now called {listed(twins)}.")
    legend = [StandIn(pairs[card.key].name, card.name, card.count) for card in cards if card.key in pairs]
    return Reskin(dressed, legend, warnings)


def playing_cards(cards: Sequence[Card]) -> Reskin:
    """The cards as ordinary playing cards, one for each copy, from as few packs as will do."""
    packs = -(-sum(card.count for card in cards) // PACK)
    most_copies = max((card.count for card in cards), default=0)
    roomy = [
        names
        for names in _GROUPINGS
        if len(cards) <= len(names) and most_copies <= packs * PACK // len(names)
    ]
    names = roomy[0] if roomy else _stretches(cards, packs)
    pairs = list(zip(cards, names, strict=False))
    advice = (
        "with matching backs" if roomy else "with matching backs, and write each pack's number on its faces"
    )
    return Reskin(
        [
            card.but(name=name, art="", flavour=f"Stands for {card.name}.", key=card.key)
            for card, name in pairs
        ],
        [StandIn(name, card.name, card.count) for card, name in pairs],
        [f"For a real table, use {packs} packs {advice}."] if packs > 1 else [],
    )


def _pair_by_column(cards: Sequence[Card], skin: Sequence[Card]) -> dict[str, Card]:
    pairs: dict[str, Card] = {}
    problems = []
    for new in skin:
        typed = " ".join(new.cells.get(MATCHING_COLUMN, "").split())
        found = [card for card in cards if typed.casefold() in (card.name.casefold(), card.key.casefold())]
        if typed and not found:
            guess = nearest(typed, [card.key for card in cards])
            problems.append(f'row {new.row}: there is no card "{typed}". The nearest is "{guess}".')
        for card in found:
            earlier = pairs.get(card.key)
            if earlier and earlier.cells[MATCHING_COLUMN].casefold() == typed.casefold():
                problems.append(f'row {new.row}: "{typed}" is already replaced in row {earlier.row}.')
                break
            if not earlier or typed.casefold() == card.key.casefold():  # "Bat #2" outranks "Bat"
                pairs[card.key] = new
    if problems:
        raise refusal("The skin", problems)
    return pairs


def _pair_by_type(cards: Sequence[Card], skin: Sequence[Card]) -> dict[str, Card]:
    """Like types first, then the other types in their order, then whatever is left on both sides."""
    distinct = list({card.name: card for card in skin}.values())
    ours, theirs = _by_type(cards), _by_type(distinct)
    unshared = [kind for kind in ours if kind not in theirs], [kind for kind in theirs if kind not in ours]
    types = [(kind, kind) for kind in ours if kind in theirs] + list(zip(*unshared, strict=False))
    pairs = {
        card.key: new for our, their in types for card, new in zip(ours[our], theirs[their], strict=False)
    }
    used = set(pairs.values())
    left = [card.key for card in cards if card.key not in pairs]
    return pairs | dict(zip(left, (new for new in distinct if new not in used), strict=False))


def _by_type(cards: Sequence[Card]) -> dict[str, list[Card]]:
    groups: dict[str, list[Card]] = {}
    for card in cards:
        groups.setdefault(card.type.casefold(), []).append(card)
    return groups


def _stretches(cards: Sequence[Card], packs: int) -> list[str]:
    """A stretch of the sorted packs for each card: "7♥", "8♥ to 10♥", "2♠ (pack 3)"."""

    def face(place: int, with_pack: bool) -> str:
        pack, suit, rank = (
            place // PACK + 1,
            list(SUITS)[place % PACK // len(RANKS)],
            RANKS[place % len(RANKS)],
        )
        return f"{rank}{suit} (pack {pack})" if with_pack and packs > 1 else f"{rank}{suit}"

    names = []
    for card, end in zip(cards, accumulate(card.count for card in cards), strict=True):
        first, last = end - card.count, end - 1
        start = f"{face(first, first // PACK != last // PACK)} to " if card.count > 1 else ""
        names.append(start + face(last, with_pack=True))
    return names
