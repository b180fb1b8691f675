"""Who knows which card, as cards pass in and out of hands, and when an action is taken back.

A card on the table is known to its `knowers` until it is shuffled. In a private pile an outsider cannot
follow one copy, and so knows only of kinds: seeing a second Nap played must not show that the first is there.
"""

from collections import Counter
from collections.abc import Iterable, Mapping

from cardwright.engine.card import Card
from cardwright.engine.seats import SPECTATOR, Seat, eyes
from cardwright.free.state import Copy, Glimpses, Pile

Piles = Mapping[int, Pile]


def outsiders(pile: Pile, players: int) -> list[Seat]:
    return [seat for seat in range(SPECTATOR, players) if not pile.handlers & eyes(seat)]


def with_shown(pile: Pile, cards: Iterable[Card], seats: Iterable[Seat]) -> Glimpses:
    shown = Counter(cards)
    return {**pile.glimpses, **{seat: pile.glimpses.get(seat, Counter()) | shown for seat in seats}}


def with_glimpses(before: Piles, after: Piles, players: int) -> dict[int, Pile]:
    """`after`, with what outsiders can tell of each private pile from the cards that came and went."""
    piles = dict(after)
    moved = [id for id in {*before, *after} if _cards(before, id) is not _cards(after, id)]
    was, now = _by_trail(before, moved), _by_trail(after, moved)
    for id in moved:
        if id in before and id in after and after[id].is_private:
            old, new = _by_trail(before, [id]), _by_trail(after, [id])
            came = [was[trail] for trail in new if trail not in old and trail in was]
            went = [now.get(trail) for trail in old if trail not in new]
            known = {
                seat: _followed(after[id].glimpses.get(seat, Counter()), seat, came, went)
                for seat in outsiders(after[id], players)
            }
            piles[id] = after[id]._replace(glimpses=known)
    return piles


def taken_back(now: Piles, then: Piles, players: int) -> dict[int, Pile]:
    """The piles as they were `then`, but whoever has since seen a card still knows it."""
    changed = [id for id in {*now, *then} if now.get(id) is not then.get(id)]
    since = _by_trail(now, changed)

    def remembered(pile: Pile) -> Pile:
        cards = [
            copy._replace(knowers=copy.knowers | since.get(copy.trail, copy).knowers & pile.handlers)
            for copy in pile.cards
        ]
        return pile._replace(cards=tuple(cards), glimpses=now.get(pile.id, pile).glimpses)

    restored = {id: remembered(pile) if id in changed else pile for id, pile in then.items()}
    piles = with_glimpses(now, restored, players)
    for id, pile in then.items():
        if id in changed and pile.is_private:
            known = dict(piles[id].glimpses)
            for seat, cards in pile.glimpses.items():
                known[seat] = known.get(seat, Counter()) | cards
            piles[id] = piles[id]._replace(glimpses=known)
    return piles


def _followed(known: Counter[Card], seat: Seat, came: list[Copy], went: list[Copy | None]) -> Counter[Card]:
    """A card that is seen to go is struck off. One that goes unseen may be any, so one of each is."""
    seen = [copy.card for copy in went if copy and copy.knowers & eyes(seat)]
    doubted = Counter(dict.fromkeys(known, len(went) - len(seen)))
    return known - Counter(seen) - doubted + Counter(copy.card for copy in came if copy.knowers & eyes(seat))


def _cards(piles: Piles, id: int) -> tuple[Copy, ...]:
    return piles[id].cards if id in piles else ()


def _by_trail(piles: Piles, ids: Iterable[int]) -> dict[int, Copy]:
    return {copy.trail: copy for id in ids for copy in _cards(piles, id)}
