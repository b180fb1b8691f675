"""Carrying out the actions that add, change and take away piles and counters."""

from cardwright.engine.seats import EVERYONE
from cardwright.errors import IllegalMove
from cardwright.free import actions
from cardwright.free.draft import Draft, called, tidy
from cardwright.free.state import Number, Pile

MOST_PILES = 200  # beside those that came with the table
MOST_COUNTERS = 200


def check_room(draft: Draft, wanted: int = 1) -> None:
    if sum(not pile.is_fixed for pile in draft.piles.values()) + wanted > MOST_PILES:
        raise IllegalMove(f"A table has room for {MOST_PILES} more piles than it began with. Join some up.")


def add_pile(draft: Draft, action: actions.AddPile) -> None:
    check_room(draft)
    owner = None if action.owner is None else draft.checked_seat(action.owner)
    pile = Pile(draft.new_id(), _pile_name(draft, action.name, owner), owner, action.spread, action.up)
    draft.put(pile)
    draft.undoable = "new pile"
    draft.say("{seat} made a place for {to}.", to=called(pile))


def arrange(draft: Draft, action: actions.Arrange) -> None:
    old = pile = draft.handled(action.pile)
    if pile.is_hand:
        raise IllegalMove("A hand stays as it is.")
    if action.name not in (None, pile.name):
        pile = pile._replace(name=_pile_name(draft, action.name or "", pile.owner))
        draft.say("{seat} named {choice} {to}.", choice=old.name or "a pile", to=pile.name)
    if action.spread not in (None, pile.spread):
        pile = pile._replace(spread=not pile.spread)
        words = "{seat} spread out {at}." if pile.spread else "{seat} stacked up {at}."
        draft.say(words, source=called(pile) if pile.name else "a pile")
    if action.before is not None:
        draft.say("{seat} moved {at} along.", source=called(pile) if pile.name else "a pile")
    draft.put(pile, action.before)
    draft.undoable = "arranging" if draft.events else ""


def remove_pile(draft: Draft, action: actions.RemovePile) -> None:
    pile = draft.pile(action.pile)
    if pile.is_fixed or pile.cards:
        raise IllegalMove("Only an empty pile that a player has added can be taken away.")
    del draft.piles[pile.id]
    draft.undoable = "taking away of a pile"
    draft.say("{seat} took away {at}.", source=called(pile))


def add_counter(draft: Draft, action: actions.AddCounter) -> None:
    name = tidy(action.name, "counter")
    everyone: list[int | None] = [*range(draft.box.players)]
    owners = everyone if action.whose == "each" else [draft.seat if action.whose == "mine" else None]
    have = {each.owner for each in draft.numbers.values() if each.name.casefold() == name.casefold()}
    if have.issuperset(owners):
        raise IllegalMove(f"There is already a counter called {name}.")
    if len(draft.numbers) + len(owners) > MOST_COUNTERS:
        raise IllegalMove(f"A table has room for {MOST_COUNTERS} counters.")
    for owner in owners:
        if owner not in have:
            number = Number(draft.new_id(), name, owner, action.start)
            draft.numbers[number.id] = number
    whose = {"table": "the table", "each": "each player", "mine": "{target}"}[action.whose]
    draft.undoable = "new counter"
    words = f"{{seat}} gave {whose} a counter: {{choice}}, at {{amount}}."
    draft.say(words, target=draft.seat, choice=name, amount=action.start)


def count(draft: Draft, action: actions.Count) -> None:
    number = draft.number(action.counter)
    value = (number.value if action.set is None else action.set) + action.add
    if abs(value) > actions.LARGEST_NUMBER:
        raise IllegalMove(f"A counter cannot go past {actions.LARGEST_NUMBER:,}.")
    if value == number.value and number.viewers == EVERYONE:
        return
    draft.numbers[number.id] = number._replace(value=value)
    draft.undoable = "count"
    words, word = "{seat} changed {at} by {amount:+}, to {total}.", ""
    if number.words:
        words = "{seat} set {at} to {choice}."
        word = number.words[value - 1] if 0 < value <= len(number.words) else "none"
    blanks = {"amount": value - number.value, "total": value, "choice": word}
    draft.say(words, number.viewers, source=_called(number), **blanks)
    draft.say("{seat} changed {at}.", EVERYONE & ~number.viewers, source=_called(number))


def remove_counter(draft: Draft, action: actions.RemoveCounter) -> None:
    number = draft.number(action.counter)
    del draft.numbers[number.id]
    draft.undoable = "taking away of a counter"
    draft.say("{seat} took away {at}.", source=_called(number))


def spare_name(draft: Draft, wanted: str, owner: int | None) -> str:
    """For a pile that no player has named: "Spell", or else "Spell 2"."""
    name, number = wanted, 1
    while _is_taken(draft, name, owner):
        name = f"{wanted} {(number := number + 1)}"
    return name


def _is_taken(draft: Draft, name: str, owner: int | None) -> bool:
    return any(
        (pile.name.casefold(), pile.owner) == (name.casefold(), owner) for pile in draft.piles.values()
    )


def _pile_name(draft: Draft, typed: str, owner: int | None) -> str:
    name = tidy(typed, "pile")
    if _is_taken(draft, name, owner):
        raise IllegalMove(f"There is already a pile called {name}.")
    return name


def _called(number: Number) -> str:
    return number.name if number.owner is None else f"{number.name}:{number.owner}"
