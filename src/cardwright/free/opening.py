"""Laying out a free table: any places, numbers and set-up that its rulebook has, and whatever it lacks."""

from collections import Counter
from collections.abc import Iterator, Sequence

from cardwright.engine.card import Card
from cardwright.engine.driver import Driver, Relay
from cardwright.engine.events import SPOKEN
from cardwright.engine.moves import Move, Question
from cardwright.engine.places import Lying
from cardwright.engine.seats import EVERYONE, NOBODY, Seat, only
from cardwright.engine.table import Table
from cardwright.engine.zones import Zone
from cardwright.free.draft import Draft
from cardwright.free.knowledge import outsiders
from cardwright.free.state import Copy, Number, Pile

BY_CHANCE = "The set-up asks for choices. Until the rules have a turn, chance makes them."


class _ChanceChooses(Relay):
    """The rules stop at the end of the set-up, so there is no way to wait for an answer to one of theirs."""

    def __init__(self, chance: Driver) -> None:
        super().__init__(chance)
        self.has_chosen = False

    def answer_all(self, questions: list[Question]) -> list[Move]:
        self.has_chosen |= any(len(question.moves) > 1 for question in questions)
        return [question.moves[self.roll(len(question.moves)) - 1] for question in questions]

    def first(self, questions: list[Question]) -> Seat:
        return questions[self.roll(len(questions)) - 1].seat


def lay_out(draft: Draft) -> tuple[list[Pile], list[Number]]:
    """Deals afresh. Whenever it is done, each pile and each counter gets the same id."""
    driver = _ChanceChooses(draft.chance)
    table = Table(draft.box, driver, listening=True)
    unplaced = Counter(table.cards) - Counter(card for zone in table.all_zones for card in zone.cards)
    table.advance()
    draft.events += [event for event in table.events if event.kind in SPOKEN]
    if driver.has_chosen:
        draft.say(BY_CHANCE)
    ruled = [pile for zone in table.all_zones for pile in _piles_of(draft, zone)]
    added = [*_decks(draft, list(unplaced.elements()), ruled), *_lacking(draft, ruled)]
    piles = [pile._replace(id=id, is_fixed=True) for id, pile in enumerate([*ruled, *added], 1)]
    numbers = [
        Number(id, each.name, each.owner, each.value, each.viewers, tuple(each.words))
        for id, each in enumerate(table.all_counters, 1)
        if each.drawn
    ]
    draft.serial = max(draft.serial, len(piles), len(table.all_counters))
    return piles, numbers


def _decks(draft: Draft, cards: list[Card], ruled: list[Pile]) -> Iterator[Pile]:
    """A shuffled pile for each back."""
    taken = {pile.name for pile in ruled}
    for back in dict.fromkeys(draft.backs[card] for card in cards):
        name = back or "Deck"
        shuffled = draft.shuffled([card for card in cards if draft.backs[card] == back])
        copies = tuple(_copy(draft, card, NOBODY) for card in shuffled)
        yield Pile(0, f"{name} (the rest)" if name in taken else name, up=False, cards=copies)


def _lacking(draft: Draft, ruled: list[Pile]) -> Iterator[Pile]:
    """Everyone needs a hand and somewhere to play to, whatever the rulebook has got to so far."""
    if not any(pile.up and not (pile.spread or pile.columns) for pile in ruled):
        yield Pile(0, "Discards")
    for seat in range(draft.box.players):
        own = [pile for pile in ruled if pile.owner == seat]
        if not any(pile.is_hand for pile in own):
            viewers = EVERYONE if draft.box.open_hands else only(seat)
            yield Pile(0, "hand", seat, spread=True, is_hand=True, viewers=viewers)
        if not any(pile.spread and not pile.is_hand for pile in own):
            yield Pile(0, "play area", seat, spread=True)


def _piles_of(draft: Draft, zone: Zone) -> Iterator[Pile]:
    """What nobody sees lies face down, where anyone may turn it up. A grid is a pile for each space."""
    is_seen = zone.viewers != NOBODY
    pile = Pile(
        0,
        zone.name,
        zone.owner,
        spread=zone.look not in ("deck", "pile", "grid"),
        up=is_seen,
        is_hand=zone.look == "hand" and is_seen,
        viewers=zone.viewers if is_seen else EVERYONE,
        group=zone.name if zone.columns else zone.group,
        columns=zone.columns,
    )
    if not zone.has_places:
        yield _filled(draft, pile, zone, _in_some_order(draft, zone))
        return
    laid = [(lying[0], _laid(draft, zone, c, lying)) for c, lying in zip(zone.cards, zone.lying, strict=True)]
    for space in range(zone.rows * zone.columns):
        yield _filled(draft, pile._replace(name=""), zone, [copy for key, copy in laid if key == space])
    if not zone.columns:
        yield _filled(draft, pile, zone, [copy for _, copy in laid])


def _filled(draft: Draft, pile: Pile, zone: Zone, copies: Sequence[Copy]) -> Pile:
    told = [] if zone.columns else outsiders(pile, draft.box.players)
    return pile._replace(
        cards=tuple(copy._replace(knowers=copy.knowers & pile.handlers) for copy in copies),
        glimpses={seat: Counter(zone.seen_from(seat)) for seat in told},
    )


def _in_some_order(draft: Draft, zone: Zone) -> list[Copy]:
    """The engine keeps hidden cards in no order but their layers and their pins. Here they need one."""
    is_seen = zone.viewers != NOBODY
    if zone.face_up or (zone.look == "hand" and is_seen):
        return [_copy(draft, card, zone.viewers, is_seen) for card in zone.cards]
    from_top = [(card, NOBODY) for layer in zone.layers()[::-1] for card in draft.shuffled(layer)]
    for card, (depth, knowers) in zip(zone.cards, zone.pins, strict=False):
        from_top.insert(depth, (card, knowers))
    return [_copy(draft, card, knowers | zone.viewers, is_seen) for card, knowers in from_top[::-1]]


def _laid(draft: Draft, zone: Zone, card: Card, lying: Lying) -> Copy:
    _, up, knowers, turned, counts, _ = lying
    marks = tuple(each for each in zip(zone.card_counters, counts, strict=True) if each[1])
    return _copy(draft, card, knowers, up and zone.viewers != NOBODY)._replace(
        turned=int(turned), marks=marks
    )


def _copy(draft: Draft, card: Card, knowers: int, up: bool = False) -> Copy:
    return Copy(card, id := draft.new_id(), id, up, knowers | NOBODY)
