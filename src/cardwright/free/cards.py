"""Carrying out the actions that move, turn and show cards."""

from collections.abc import Sequence

from cardwright.engine.seats import EVERYONE, NOBODY, eyes
from cardwright.errors import IllegalMove
from cardwright.free import actions
from cardwright.free.draft import MOST_NAMED, Draft, as_a_name, called, tidy
from cardwright.free.furniture import check_room, spare_name
from cardwright.free.knowledge import outsiders, with_shown
from cardwright.free.state import Copy, Pile

MOST_MARKS = 6  # kinds of counter on one card
_TURNS = ("upright", "sideways", "upside down", "sideways")


def move(draft: Draft, action: actions.Move) -> None:
    copies, source = draft.chosen(action), draft.pile(action.pile)
    if action.to is None:
        check_room(draft)
        lies_up = copies[-1].up if action.up is None else action.up
        to = Pile(draft.new_id(), "", spread=source.spread and len(copies) > 1, up=lies_up)
        draft.put(to, action.before)
    else:
        to = draft.pile(action.to)
    if source.id == to.id:
        draft.handled(to.id)
    # A face-down card that is only pushed along the table is not turned up on the way.
    as_they_lie = action.to is None or source.id == to.id or (_is_laid_out(source) and _is_laid_out(to))
    up = True if to.is_hand else action.up if action.up is not None or as_they_lie else to.up
    moved = _carry(draft, copies, source, to, up, under=action.under, before=action.before)
    if source.id == to.id and (to.is_private or to.is_hand):
        return
    draft.undoable = "move"
    words = _words_for(draft, action, source, to)
    is_hidden = not to.is_hand and not moved[0].up and (to.spread or not to.name)
    draft.say_of(moved, words + ", face down" * is_hidden + ".", source=called(source), to=called(to))


def deal(draft: Draft, action: actions.Deal) -> None:
    source, players = draft.handled(action.pile), draft.box.players
    seats = {draft.checked_seat(seat) for seat in action.seats or range(players)}
    way = -1 if draft.box.options["reverse"] else 1
    order = sorted(seats, key=lambda seat: ((seat - draft.seat) * way - 1) % players)
    hands = [next(p for p in draft.piles.values() if p.is_hand and p.owner == seat) for seat in order]
    hands = [hand for hand in hands if hand.id != source.id]
    if not hands:
        raise IllegalMove("There is nobody else to deal to.")
    dealt = draft.from_top(source, action.each * len(hands))[::-1]
    draft.undoable = "deal"
    if len(dealt) == action.each * len(hands):
        whom = "each player" if len(hands) == players else "each of {total:player}"
        words = "{seat} dealt {amount:card} from {at} to " + (whom if len(hands) > 1 else "{target}") + "."
        draft.say(words, amount=action.each, total=len(hands), target=hands[0].owner, source=called(source))
    else:
        draft.say(
            "{seat} dealt out the last {amount:card} of {at}.", amount=len(dealt), source=called(source)
        )
    for place, hand in enumerate(hands[: len(dealt)]):
        got = _carry(draft, dealt[place :: len(hands)], draft.pile(source.id), hand, True)
        if len(got) <= MOST_NAMED:
            cards = tuple(copy.card for copy in got)
            draft.say("{target} got {cards}.", hand.viewers, target=hand.owner, cards=cards)


def shuffle(draft: Draft, action: actions.Shuffle) -> None:
    source = draft.handled(action.pile)
    deck = source if action.into is None else draft.handled(action.into)
    if deck.is_hand:
        raise IllegalMove("A hand needs no shuffling: others can only take from it at random.")
    copies = draft.from_top(source, len(source.cards)) + (list(deck.cards) if deck is not source else [])
    draft.put(source._replace(cards=()))
    draft.put(deck._replace(cards=_mixed(draft, copies), up=deck.up and deck.is_fixed))
    draft.undoable = "shuffle"
    words = "{seat} shuffled {at}" + " into {to}" * (deck is not source) + "."
    draft.say(words, source=_as_a_whole(source), to=_as_a_whole(deck))


def split(draft: Draft, action: actions.Split) -> None:
    """Tells how many there are of each type, and no more: the piles are shuffled, and in the box's order."""
    source = draft.pile(action.pile)
    if source.is_private or source.is_hand:
        raise IllegalMove("Only a pile on the open table can be split.")
    if len(source.cards) < 2:
        raise IllegalMove("It takes two cards or more to split a pile.")
    types = {card: as_a_name(card.type)[: actions.LONGEST_NAME] or "No type" for card in draft.box.cards}
    parts: dict[str, list[Copy]] = {name: [] for name in types.values()}
    check_room(
        draft, min(len(parts), len(source.cards))
    )  # the most it could need, so a refusal tells nothing
    for copy in source.cards:
        parts[types[copy.card]].append(copy)
    is_up = all(copy.up for copy in source.cards)
    draft.put(source._replace(cards=()))
    for name, copies in parts.items():
        if copies:
            pile = Pile(draft.new_id(), spare_name(draft, name, source.owner), source.owner, up=is_up)
            draft.put(pile._replace(cards=tuple(copies) if is_up else _mixed(draft, copies)), source.id)
    draft.undoable = "split"
    words = "{seat} split {at} by type" + ", and shuffled each pile" * (not is_up) + "."
    draft.say(words, source=_as_a_whole(source))


def sort(draft: Draft, action: actions.Sort) -> None:
    pile = draft.pile(action.pile)
    if pile.owner != draft.seat or not all(copy.knowers & eyes(draft.seat) for copy in pile.cards):
        raise IllegalMove("You can sort only cards of your own that you can see.")
    if not pile.is_hand:
        raise IllegalMove("Only a hand can be sorted.")
    draft.put(pile._replace(cards=tuple(sorted(pile.cards, key=lambda copy: copy.card.id))))


def flip(draft: Draft, action: actions.Flip) -> None:
    pile = _on_the_table(draft, action)
    seen = pile.viewers if action.up else NOBODY
    flipped = draft.change(
        pile, draft.chosen(action), lambda copy: copy._replace(up=action.up, knowers=copy.knowers | seen)
    )
    if not flipped:
        return
    now = draft.pile(pile.id)
    if action.is_on_all and not pile.spread and len(flipped) == len(now.cards):
        now = now._replace(cards=now.cards[::-1])
    if not pile.is_fixed and all(copy.up == action.up for copy in now.cards):
        now = now._replace(up=action.up)
    draft.put(now)
    draft.undoable = "flip"
    words = f"{{seat}} turned {{cards}} face {'up' if action.up else 'down'}{_in(pile)}."
    draft.say_of(flipped, words, source=called(pile))


def turn(draft: Draft, action: actions.Turn) -> None:
    pile = _on_the_table(draft, action)
    if turned := draft.change(pile, draft.chosen(action), lambda copy: copy._replace(turned=action.quarters)):
        draft.undoable = "turning"
        draft.say_of(turned, f"{{seat}} turned {{cards}} {_TURNS[action.quarters]}.")


def mark(draft: Draft, action: actions.Mark) -> None:
    pile, name = _on_the_table(draft, action), tidy(action.name, "counter")

    def marked(copy: Copy) -> Copy:
        marks = dict(copy.marks)
        marks[name] = max(
            -actions.LARGEST_NUMBER, min(marks.get(name, 0) + action.add, actions.LARGEST_NUMBER)
        )
        if len(marks) > MOST_MARKS:
            raise IllegalMove(f"A card can carry {MOST_MARKS} kinds of counter.")
        return copy._replace(marks=tuple(each for each in marks.items() if each[1]))

    if changed := draft.change(pile, draft.chosen(action), marked):
        draft.undoable = "counters"
        words = "put {amount} {choice} on" if action.add > 0 else "took {amount} {choice} off"
        draft.say_of(changed, f"{{seat}} {words} {{cards}}.", amount=abs(action.add), choice=name)


def look(draft: Draft, action: actions.Look) -> None:
    pile, seen = _reveal(draft, action, eyes(draft.seat))
    if action.is_on_all and len(seen) > 1:
        draft.say("{seat} searched {at}.", source=_as_a_whole(pile))
    else:
        where = " on top of {at}" if action.top and pile.name else _in(pile)
        draft.say_of(seen[::-1], f"{{seat}} looked at {{cards}}{where}.", source=called(pile))


def show(draft: Draft, action: actions.Show) -> None:
    audience = EVERYONE if action.seat is None else eyes(draft.checked_seat(action.seat))
    pile, shown = _reveal(draft, action, audience)
    words = "{seat} showed {cards} from {at} to " + ("everyone." if action.seat is None else "{target}.")
    draft.say_of(shown, words, source=called(pile), target=action.seat)


def _mixed(draft: Draft, copies: Sequence[Copy]) -> tuple[Copy, ...]:
    """Shuffled and face down, with nothing left by which to follow one."""
    return tuple(Copy(copy.card, id := draft.new_id(), id) for copy in draft.shuffled(copies))


def _reveal(draft: Draft, action: actions.OnCards, audience: int) -> tuple[Pile, list[Copy]]:
    pile = draft.pile(action.pile)
    if not pile.viewers & eyes(draft.seat):
        raise IllegalMove("Those cards are not yours to see.")
    copies = draft.chosen(action)
    draft.change(pile, copies, lambda copy: copy._replace(knowers=copy.knowers | audience & pile.handlers))
    told = [seat for seat in outsiders(pile, draft.box.players) if audience & eyes(seat)]
    draft.put(draft.pile(pile.id)._replace(glimpses=with_shown(pile, (copy.card for copy in copies), told)))
    return pile, [copy._replace(knowers=copy.knowers | audience) for copy in copies]


def _carry(
    draft: Draft,
    copies: Sequence[Copy],
    source: Pile,
    to: Pile,
    up: bool | None,
    *,
    under: bool = False,
    before: int | None = None,
) -> list[Copy]:
    """Returns them as known to whoever saw them at either end."""
    is_lost = source.is_private and source.id != to.id
    is_put_away = to.is_hand or (bool(to.name) and not to.spread and source.id != to.id)
    seen = []
    for copy in copies:
        faces = copy.up if up is None else up
        copy = copy._replace(up=faces, knowers=copy.knowers | (to.viewers if faces else NOBODY))
        copy = copy._replace(id=draft.new_id()) if is_lost else copy
        seen.append(copy._replace(turned=0, marks=()) if is_put_away else copy)
    gone = {copy.id for copy in copies}
    draft.put(source._replace(cards=tuple(copy for copy in source.cards if copy.id not in gone)))
    there = draft.pile(to.id).cards
    at = 0 if under else next((at for at, copy in enumerate(there) if copy.id == before), len(there))
    if not to.handlers & eyes(draft.seat):
        at = len(there)
    laid = [copy._replace(knowers=copy.knowers & to.handlers) for copy in seen]
    draft.put(to._replace(cards=(*there[:at], *laid, *there[at:])))
    return seen


def _on_the_table(draft: Draft, action: actions.OnCards) -> Pile:
    pile = draft.handled(action.pile)
    if pile.is_hand:
        raise IllegalMove("Lay a card on the table first.")
    return pile


def _is_laid_out(pile: Pile) -> bool:
    return (pile.spread or not pile.name) and not pile.is_hand and not pile.is_private


def _words_for(draft: Draft, action: actions.Move, source: Pile, to: Pile) -> str:
    if source.id == to.id:
        return (
            "{seat} moved {cards} to the bottom of {to}" if action.under else "{seat} moved {cards} in {to}"
        )
    if to.is_hand and to.owner == draft.seat:
        verb = "took" if source.spread or source.is_hand or action.cards else "drew"
        return f"{{seat}} {verb} {{cards}} from {{at}}"
    onto = "under {to}" if action.under else "to {to}"
    if source.is_hand and source.owner == draft.seat:
        return f"{{seat}} {'passed' if to.is_hand else 'put' if action.under else 'played'} {{cards}} {onto}"
    if called(source) == called(to):
        return "{seat} moved {cards} on {to}"
    return f"{{seat}} moved {{cards}} from {{at}} {onto}"


def _as_a_whole(pile: Pile) -> str:
    return called(pile) if pile.name else "a pile"


def _in(pile: Pile) -> str:
    return " in {at}" if pile.name else ""
