"""Which card could be which, for a seat that saw only some of their faces.

Wherever a seat loses track of some cards, their slots go into a bag and as many blank slots come out. Linking
each output to an input draws a thread for every card: from where its face was last known, to where it is next
seen or to where it lies now. Any such linking agrees with every card that the seat saw.
"""

from __future__ import annotations

from typing import Final, final

from cardwright.engine.card import Card
from cardwright.engine.rng import Luck

NEVER: Final = 1 << 40
_RELUCTANCE: Final = 0.02  # to take an input from another thread


@final
class Slot:
    """A card, for as long as the seat can follow it."""

    def __init__(self, card: Card, known: bool, source: Bag | None = None) -> None:
        self.back = card.back
        self.face = card  # as the threads stand
        self.known = known
        self.source = source
        self.link: Slot | None = None  # the input of `source` that it is
        self.taken: Slot | None = None  # the output that it becomes
        self.seen_at = NEVER  # the event that showed a blank one's face
        self.moved = False
        self.start = self  # of its thread
        self.until = NEVER  # when the thread that starts here is next seen


@final
class Bag:
    def __init__(self, inputs: list[Slot]) -> None:
        self.inputs = inputs
        self.outputs = [Slot(slot.face, False, self) for slot in inputs]
        self.chance = 0.0
        self.chance_for = -1


@final
class Threads:
    def __init__(self) -> None:
        self.bags: list[Bag] = []
        self.outputs: list[Slot] = []  # each after the inputs that it could be
        self._unrouted: list[Slot] = []  # seen, and not yet linked to a card with that face
        self._search = 0
        self._tabu: Slot | None = None

    def mix(self, inputs: list[Slot]) -> list[Slot]:
        bag = Bag(inputs)
        self.bags.append(bag)
        self.outputs += bag.outputs
        return bag.outputs.copy()

    def identify(self, slot: Slot, card: Card, when: int) -> None:
        if not slot.known:
            slot.face, slot.known, slot.seen_at = card, True, when
            self._unrouted.append(slot)

    def solve(self, luck: Luck, tabu: Slot | None = None) -> bool:
        """Link all that is unlinked, at random. False if the faces that were seen could not all be found.

        No card that was seen is traced back through `tabu` if it has the face that this had before.
        """
        self._tabu = tabu
        waiting = self._unrouted
        waiting.reverse()
        for _ in range(200 + 20 * len(waiting)):
            if not waiting:
                break
            if not self._route(waiting.pop(), luck):
                return False
        if waiting:
            return False
        for bag in self.bags:
            free = [slot for slot in bag.inputs if slot.taken is None]
            for output in bag.outputs:
                if output.link is None:
                    _join(free.pop(luck.below(len(free))), output)
        self._follow()
        return True

    def release(self, slot: Slot) -> None:
        """Unlink the thread that runs through this output."""
        slot = _end_of(slot)
        if slot.known and slot.link is not None:
            self._unrouted.append(slot)
        while slot.link is not None:
            earlier = slot.link
            earlier.taken = slot.link = None
            if earlier.known:
                break
            slot = earlier

    def partner(self, slot: Slot, luck: Luck) -> Slot:
        """An output that this one's thread could change faces with, most likely one never seen since."""
        bags: list[Bag] = []
        slot = _end_of(slot)
        while slot.source is not None and slot.link is not None:
            bags.append(slot.source)
            if slot.link.known:
                break
            slot = slot.link
        outputs = bags[-1 if luck.below(2) else luck.below(len(bags))].outputs if bags else [slot]
        unseen = [each for each in outputs if each.start.until == NEVER and each.start is not slot.start]
        among = unseen if unseen and luck.below(4) else outputs
        return among[luck.below(len(among))]

    def save(self) -> list[Slot | None]:
        return [slot.link for slot in self.outputs]

    def load(self, links: list[Slot | None]) -> None:
        self._unrouted.clear()
        for place, link in enumerate(links):
            if link is not None:
                _join(link, self.outputs[place])
        self._follow()

    def _route(self, seen: Slot, luck: Luck) -> bool:
        """Back to a card with this face: by free inputs if there are any, else by taking other threads'."""
        card, slot = seen.face, seen
        self._search += 1
        cost = 0.0
        if seen.source is not None and not self._chance(seen.source, card, cost):
            self._search += 1
            cost = _RELUCTANCE
        while slot.source is not None:
            inputs = slot.source.inputs
            weights = [self._weight(each, card, cost) for each in inputs]
            if not max(weights):
                return False
            earlier = inputs[luck.weighted(weights)]
            if earlier.taken is not None:
                self.release(earlier.taken)
            _join(earlier, slot)
            if earlier.known:
                break
            slot = earlier
        return True

    def _weight(self, slot: Slot, card: Card, cost: float) -> float:
        share = 1.0 if slot.taken is None else cost
        if not share or (slot.face is not card if slot.known else slot is self._tabu and slot.face is card):
            return 0.0
        return share if slot.known or slot.source is None else share * self._chance(slot.source, card, cost)

    def _chance(self, bag: Bag, card: Card, cost: float) -> float:
        """About how likely a free output is to be this card."""
        if bag.chance_for != self._search:
            total, free = 0.0, 0
            for slot in bag.inputs:
                total += self._weight(slot, card, cost)
                free += int(slot.taken is None)
            bag.chance, bag.chance_for = total / max(1, free), self._search
        return bag.chance

    def _follow(self) -> None:
        for slot in self.outputs:
            earlier = slot.link
            if earlier is not None:
                if earlier.known:
                    earlier.until = NEVER
                slot.start = earlier if earlier.known else earlier.start
                if slot.known:
                    slot.start.until = slot.seen_at
                else:
                    slot.face = earlier.face


def _end_of(slot: Slot) -> Slot:
    while not slot.known and slot.taken is not None:
        slot = slot.taken
    return slot


def _join(earlier: Slot, later: Slot) -> None:
    earlier.taken, later.link = later, earlier
