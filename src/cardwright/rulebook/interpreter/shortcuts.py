"""Options whose moves need no trying out: one plain move, or one for each fitting card in the Hand.

Most questions are of this kind. While nobody reads the log, these give the moves that `offers` would.
"""

from __future__ import annotations

from typing import final

from cardwright.engine.moves import Move
from cardwright.engine.seats import eyes
from cardwright.rulebook.interpreter.core import Scope, Step, ends_opening, knowers_of
from cardwright.rulebook.interpreter.moving import Deal
from cardwright.rulebook.interpreter.picks import Pick
from cardwright.rulebook.interpreter.sieves import Sieve
from cardwright.rulebook.interpreter.speech import CARDS
from cardwright.rulebook.interpreter.things import CardsInZone, Filter


@final
class Shortcut:
    def __init__(self, verb: str, deal: Deal | None, pick: Pick | None, sieves: list[Sieve]) -> None:
        self.move = Move(verb)
        self.deal = deal
        self.pick = pick
        self.sieves = sieves

    def add_to(self, moves: list[Move], scope: Scope, seat: int) -> bool:
        """False if this table is one that it cannot do."""
        if self.pick is not None:
            return self._add_cards(moves, scope, seat, self.pick)
        deck = None if self.deal is None else self.deal.source.zone(scope)
        if self.deal is None or (deck is not None and deck.available() > 0):
            moves.append(self.move)
        return True

    def _add_cards(self, moves: list[Move], scope: Scope, seat: int, pick: Pick) -> bool:
        referee, hand = scope.referee, None if pick.source is None else pick.source.zone(scope)
        if hand is None or not referee.hands or hand is not referee.hands[seat] or hand.has_places:
            return False
        if not hand.viewers & eyes(seat) or pick.who.one(scope).seat != seat:
            return False
        while len(referee.plays) <= pick.number:
            referee.plays.append([])
        plays = referee.plays[pick.number]
        if not plays:
            plays += [Move(self.move.verb, card) for card in referee.table.box.cards]
        if not self.sieves:
            moves += [plays[card.id] for card in hand.distinct()]
            return True
        referee.spend(len(hand.cards))
        cards = hand.distinct() if hand.face_up or hand.floors or hand.pins else hand.cards  # or else sorted
        if cards:
            referee.knowers &= knowers_of(hand)
        for index in range(1, len(self.sieves)):
            sieve = self.sieves[index]
            verdicts = sieve.verdicts(scope)
            cards = [card for card in cards if sieve.passes(scope, verdicts, card)]
        sieve = self.sieves[0]
        verdicts = sieve.verdicts(scope)
        last = -1
        for card in cards:
            if card.id != last and sieve.passes(scope, verdicts, card):
                moves.append(plays[card.id])
            last = card.id
        return True


def shortcut_for(verb: str, first: Step | None) -> Shortcut | None:
    if isinstance(first, Deal):
        return Shortcut(verb, first, None, [])
    if not isinstance(first, Pick):
        return Shortcut(verb, None, None, []) if ends_opening(first, False) else None
    if first.kind != CARDS or first.several is not None or first.secret or first.optional:
        return None
    among, sieves = first.among, list[Sieve]()
    while isinstance(among, Filter) and among.sieve is not None:
        sieves.append(among.sieve)
        among = among.among
    is_plain = isinstance(among, CardsInZone) and among.place is first.source
    return Shortcut(verb, None, first, sieves) if is_plain and ends_opening(first.after, True) else None
