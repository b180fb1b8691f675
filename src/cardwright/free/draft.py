"""The table while one action is being carried out. If the action is refused, this is thrown away."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from hashlib import blake2b
from typing import Any, TypeVar

from cardwright.engine.box import Box
from cardwright.engine.driver import Driver
from cardwright.engine.events import Event
from cardwright.engine.seats import EVERYONE, Seat, eyes
from cardwright.errors import IllegalMove
from cardwright.free.actions import OnCards
from cardwright.free.state import Backs, Copy, Number, Pile, State

MOST_NAMED = 12  # cards in a sentence
_SEED_SIDES, _SEED_DICE = 999_999_999, 4  # a shuffle is rolled, so that its steps are ordinary ones

Thing = TypeVar("Thing")


class Draft:
    def __init__(self, box: Box, backs: Backs, state: State, serial: int, seat: Seat, chance: Driver) -> None:
        self.box = box
        self.backs = backs
        self.piles = dict(state.piles)
        self.numbers = dict(state.numbers)
        self.serial = serial
        self.seat = seat
        self.chance = chance
        self.events: list[Event] = []
        self.undoable = ""  # what to call the action, if it can be taken back

    @property
    def state(self) -> State:
        return State(
            {id: pile for id, pile in self.piles.items() if pile.cards or _stays(pile)}, self.numbers
        )

    def new_id(self) -> int:
        self.serial += 1
        return self.serial

    def pile(self, id: int) -> Pile:
        if id not in self.piles:
            raise IllegalMove("That pile has gone.")
        return self.piles[id]

    def number(self, id: int) -> Number:
        if id not in self.numbers or not self.numbers[id].viewers & eyes(self.seat):
            raise IllegalMove("That counter has gone, or is not yours to see.")
        return self.numbers[id]

    def checked_seat(self, seat: Seat) -> Seat:
        if not 0 <= seat < self.box.players:
            raise IllegalMove(f"There is no seat {seat}: they run from 0 to {self.box.players - 1}.")
        return seat

    def put(self, pile: Pile, before: int | None = None) -> None:
        """In place of the pile with its id, or else last, or else `before` another."""
        if before is None or before == pile.id:
            self.piles[pile.id] = pile
            return
        others = [each for each in self.piles.values() if each.id != pile.id]
        at = next((at for at, each in enumerate(others) if each.id == before), len(others))
        self.piles = {each.id: each for each in (*others[:at], pile, *others[at:])}

    def handled(self, id: int) -> Pile:
        """A pile that this seat may do more with than take from blindly."""
        pile = self.pile(id)
        if not pile.handlers & eyes(self.seat):
            raise IllegalMove("Those cards are not yours to handle. You can take some at random.")
        return pile

    def chosen(self, action: OnCards) -> list[Copy]:
        """In the order that they lie. An outsider gets them at random, since their order is a secret too."""
        pile = self.pile(action.pile) if action.cards is None else self.handled(action.pile)
        if action.cards is not None:
            wanted = set(action.cards)
            found = [copy for copy in pile.cards if copy.id in wanted]
            if len(found) < len(wanted):
                raise IllegalMove(f"Someone has just moved {'that card' if len(wanted) == 1 else 'those'}.")
            return found
        return self.from_top(pile, action.top or len(pile.cards))

    def from_top(self, pile: Pile, count: int) -> list[Copy]:
        if not pile.cards:
            raise IllegalMove(f"There are no cards in {pile.name or 'that pile'}.")
        return (list(pile.cards) if pile.handlers & eyes(self.seat) else self.shuffled(pile.cards))[-count:]

    def change(self, pile: Pile, copies: Sequence[Copy], how: Callable[[Copy], Copy]) -> list[Copy]:
        """Change some cards where they lie. Returns those that are now different."""
        changed = {copy.id: new for copy in copies if (new := how(copy)) != copy}
        self.put(pile._replace(cards=tuple(changed.get(copy.id, copy) for copy in pile.cards)))
        return list(changed.values())

    def shuffled(self, things: Sequence[Thing]) -> list[Thing]:
        """By a keyed hash: the same on every Python, and some cards of the order tell nothing of the rest."""
        if len(things) < 2:
            return list(things)
        seed = repr([self.chance.roll(_SEED_SIDES) for _ in range(_SEED_DICE)]).encode()
        order = sorted(range(len(things)), key=lambda at: blake2b(b"%d" % at, key=seed).digest())
        return [things[at] for at in order]

    def say(self, text: str, witnesses: int = EVERYONE, **blanks: Any) -> None:
        for blank, field in (("{at}", "source"), ("{to}", "to")):
            name, _, owner = blanks.get(field, "").rpartition(":")
            if owner == str(self.seat):  # "Bo took it from their hand"
                text = text.replace(blank, f"{{seat}}'s {name}")
        self.events.append(
            Event("say", text=text, seat=self.seat, witnesses=witnesses, private=True, **blanks)
        )

    def say_of(self, copies: Sequence[Copy], text: str, **blanks: Any) -> None:
        """`{cards}` names them to those who know them all, and counts them for the rest."""
        knowers = EVERYONE if len(copies) <= MOST_NAMED else 0
        for copy in copies:
            knowers &= copy.knowers
        if knowers:
            self.say(text, knowers, cards=tuple(copy.card for copy in copies), **blanks)
        if knowers != EVERYONE:
            counted = text.replace("{cards}", "{total:card}" if len(copies) > 1 else "a card")
            self.say(counted, EVERYONE & ~knowers, total=len(copies), **blanks)


def called(pile: Pile) -> str:
    """As a sentence's `{at}` or `{to}` takes it."""
    return f"{pile.name or pile.group or 'the table'}{'' if pile.owner is None else f':{pile.owner}'}"


def as_a_name(typed: str) -> str:
    """One line, with nothing in it that could reorder the text around it, or be taken for a blank."""
    kept = [sign for sign in typed if sign.isspace() or unicodedata.category(sign) not in ("Cc", "Cf")]
    return " ".join(re.sub("[:#{}]", " ", "".join(kept)).split())


def tidy(typed: str, what: str) -> str:
    if not (name := as_a_name(typed)):
        raise IllegalMove(f"Give the {what} a name.")
    return name


def _stays(pile: Pile) -> bool:
    return bool(pile.name) or pile.is_fixed
