"""Steps that deal, move, shuffle and show cards."""

from dataclasses import replace
from functools import partial

from cardwright.rulebook.checker.context import STEPS, Context, reads
from cardwright.rulebook.checker.names import CellWord
from cardwright.rulebook.checker.naming import hand_of, place_of
from cardwright.rulebook.checker.nouns import Within, described, kind_of
from cardwright.rulebook.checker.number_steps import hand_over
from cardwright.rulebook.checker.picking import how_many, settled, shown
from cardwright.rulebook.checker.sums import quantity
from cardwright.rulebook.checker.telling import disclosing, told
from cardwright.rulebook.checker.turn_steps import read_as_turns
from cardwright.rulebook.checker.values import HowMany, Kind, Value, joined
from cardwright.rulebook.interpreter import moving, showing
from cardwright.rulebook.interpreter.core import Things
from cardwright.rulebook.interpreter.flow import DoWhatItDoes
from cardwright.rulebook.interpreter.layout import PLAYER, TABLE, TEAM, PlacePiece
from cardwright.rulebook.interpreter.moving import (
    Deal,
    Destination,
    MoveCards,
    PassRound,
    Reorder,
    Shuffle,
    Stack,
)
from cardwright.rulebook.interpreter.numbers import MINUS, Sum
from cardwright.rulebook.interpreter.showing import Peek, ShowCards, ShowPlaces, TurnCards
from cardwright.rulebook.interpreter.things import (
    NO_THINGS,
    OWNER,
    AllCards,
    Best,
    CardsInZone,
    Combined,
    EitherThings,
    First,
    Related,
    Slot,
    Zones,
)
from cardwright.rulebook.problems import Mistake
from cardwright.rulebook.reading.parser import Phrase
from cardwright.rulebook.reading.words import key_of

_FACES = {"face_down": moving.FACE_DOWN, "face_up": moving.FACE_UP}
_TURNS = {
    "face_up": showing.FACE_UP,
    "face_down": showing.FACE_DOWN,
    "sideways": showing.SIDEWAYS,
    "upright": showing.UPRIGHT,
    "turned_over": showing.OVER,
}


def _mine(ctx: Context, piece: PlacePiece, phrase: Phrase) -> Value:
    return place_of(piece, None if piece.owner == TABLE else ctx.doer(phrase), phrase)


def _deck(ctx: Context, phrase: Phrase, whose: Value | None = None) -> Value:
    """A player's own, or else the table's."""
    deck = ctx.book.place("deck", *([PLAYER, TEAM, TABLE] if whose is not None else [TABLE, PLAYER, TEAM]))
    if deck is None:
        raise phrase.mistake('There is no deck to deal from. Add "a Deck" under "The table has".')
    return _mine(ctx, deck, phrase)


def _hand(ctx: Context, phrase: Phrase) -> Value:
    return hand_of(ctx, ctx.doer(phrase))


def _read(ctx: Context, phrase: Phrase, within: Within | None) -> Value:
    """What a step is done to. If hidden faces decide which cards those are, the referee tells how many."""
    read = ctx.secrets_read
    value = described(ctx, phrase, within)
    is_open = value.how_many is not None and not value.how_many.is_every
    is_picked = value.kind is Kind.CARD and value.on_shown is not None  # all know how many those are
    if isinstance(value.node, Best) and isinstance(value.node.among, CardsInZone) and not is_open:
        return value  # all know that there is one, and need not know how many tie
    if ctx.secrets_read > read and not (is_open or is_picked) and value.kind.on_table and value.dealt is None:
        return disclosing(ctx, value)
    return value.but(secret=ctx.secrets_read > read)


def _from_hand(ctx: Context, phrase: Phrase) -> Value:
    """A plain "a card" is one of your own. "A Spell" could be, or could be in play, so is never guessed."""
    head = next(part for part in phrase.walk() if part.kind != "group")
    count = head.parts[0] if head.kind == "common" and head.parts[-1].kind == "card" else None
    is_plain = count is not None and (count.kind != "NAME" or kind_of(ctx, count) is Kind.NUMBER)
    is_every = count is not None and count.kind in ("all", "each", "each_other")

    def within() -> Value:
        if ctx.book.in_play and not is_plain:
            place = "your Hand" if has_hand else f"the {ctx.book.places[0].name}"
            raise head.mistake(f'Say where: "{head.text} from {place}", or "{head.text} in play".')
        return _hand(ctx, phrase)

    has_hand = ctx.state.doer is not None and ctx.book.place("hand", PLAYER) is not None
    is_anywhere = is_every and (ctx.verb is None or ctx.verb.kind != "discard")
    return _read(ctx, phrase, within if (has_hand or not is_plain) and not is_anywhere else None)


def _is_dealt(value: Value) -> bool:
    """Taken unseen from the top, as opposed to picked."""
    if value.dealt is not None:
        return True
    if value.kind is not Kind.CARD or value.source is None or value.source.many or value.narrowed:
        return False
    hidden = "hand" if value.how_many is not None and value.how_many.at_random else "deck"
    return all(each.look in ("deck", hidden) and not each.has_places for each in value.pieces)


def _chosen(ctx: Context, value: Value) -> Value:
    cards = settled(ctx, value)
    cards = cards.cards if cards.kind is Kind.PLACE else cards.of_kind(Kind.CARD).cards
    return cards.but(node=First(cards.things)) if cards.ties and not cards.many else cards


class _Target:
    """Where cards are to go. It is read after the cards, since it may speak of them."""

    def __init__(self, ctx: Context, to: Value, phrase: Phrase | None = None, several: bool = False) -> None:
        to = hand_of(ctx, to) if to.kind is Kind.PLAYER else to.of_kind(Kind.PLACE, Kind.CARD)
        self.place = to = settled(ctx, to) if several else ctx.one(to)
        face = phrase and phrase.part(*_FACES)
        self.face = _FACES[face.kind] if face else moving.AS_IT_IS
        where, depth = moving.ONTO, None
        if phrase is not None and phrase.kind != "onto":
            where = moving.UNDER if to.kind is Kind.CARD and phrase.kind == "beneath" else moving.BOTTOM
        elif phrase is not None and len(phrase.parts) - bool(face) == 2:
            under = ctx.value(phrase.parts[1])
            count = how_many(ctx, under, ctx.secrets_read + 1) if under.kind is Kind.CARD else None
            where, depth = moving.AT_DEPTH, count or settled(ctx, under).number
        if to.kind is Kind.CARD or self.face == moving.FACE_DOWN:
            ctx.book.kinds_used.add("under")
        if (
            face
            and self.face == moving.FACE_DOWN
            and all(each.look in ("pile", "tally") for each in to.pieces)
        ):
            raise face.mistake(
                f'Cards lie face up in a pile. Lay out {to.pieces[0].name} "in a fan" or "in a row".'
            )
        self.is_deck = to.kind is Kind.PLACE and all(each.look == "deck" for each in to.pieces)
        self.is_public = self.face != moving.FACE_DOWN and all(map(_is_public, to.pieces))
        who = NO_THINGS if ctx.state.doer is None else ctx.state.doer.things
        self.destination = Destination(to.things, where, depth, self.face, who)
        self.destination.is_one_zone = to.kind is Kind.PLACE and to.is_zone and not to.many


def _is_public(piece: PlacePiece) -> bool:
    return piece.seen_by == "everyone" or (not piece.seen_by and piece.look not in ("deck", "hand"))


def _target(ctx: Context, phrase: Phrase, several: bool = False) -> _Target:
    return _Target(ctx, _read(ctx, phrase.parts[0], None), phrase, several)


def _deal(ctx: Context, cards: Value, target: _Target) -> Deal:
    if cards.kind is Kind.PLACE:
        cards = ctx.one(cards).cards
    if cards.kind is not Kind.CARD or cards.source is None or (cards.narrowed and cards.dealt is None):
        raise cards.phrase.mistake(
            'Cards are dealt unseen, as in "2 cards from the Deck". To pick one, say "take".'
        )
    if cards.from_bottom and any(each.look != "deck" for each in cards.pieces):
        raise cards.phrase.mistake('Only a deck is dealt from the bottom. Try "take the first card of".')
    count = cards.dealt or how_many(ctx, cards, ctx.secrets_read - cards.secret)
    deal = ctx.emit(Deal(count, ctx.one(cards.source).things, target.destination, ctx.slot()))
    deal.from_bottom = cards.from_bottom
    one = (cards.how_many.is_one if cards.how_many else not cards.many) and not target.place.many

    def keep() -> None:
        deal.kept = True

    ctx.mention(cards.kept_in(deal.slot, not one).but(pieces=target.place.pieces), on_use=keep)
    return deal


def _starts_with(ctx: Context, deck: PlacePiece, sort: Phrase) -> bool:
    """Whether its "holding" has a word for some card of this sort."""
    words, held = ctx.book.words, set(ctx.book.held_by.get(deck.number, ()))
    wanted = {each.number for each in ctx.book.names.meant_by(sort) if isinstance(each, CellWord)}
    akin = {word for card in ctx.book.sheet.descriptions if wanted.intersection(card) for word in card}
    return any(held.issuperset(key_of(words.texts[word])) for word in akin)


def _off_a_deck(ctx: Context, phrase: Phrase, usual: Within) -> Value:
    """ "2 Gear cards" come from the Gear deck. No other deck is sure to give cards of one sort."""
    cards = _read(ctx, phrase, usual)
    if cards.kind is not Kind.CARD or not cards.narrowed or cards.dealt is not None:
        return cards
    noun = phrase.parts[-1] if phrase.kind == "common" and len(phrase.parts) == 2 else phrase
    if noun is phrase or noun.kind not in ("NAME", "sort_of_card"):
        return cards
    sort = (noun.part("NAME") or noun).key
    decks = [each for each in ctx.book.places if each.look == "deck" and each.alike == 1]
    for deck in decks:
        if key_of(deck.name) in (sort, (*sort, "deck")):
            any_cards = replace(phrase, parts=[phrase.parts[0], replace(noun, kind="card", parts=[])])
            return _read(ctx, any_cards, partial(_mine, ctx, deck, phrase))
    count = phrase.parts[0]
    plain = "1 card" if count.key in (("a",), ("1",)) else f"{count.text} cards"
    likely = [each for each in decks if _starts_with(ctx, each, noun.part("NAME") or noun)] or decks
    ways = [f"{plain} from {'the' if each.owner == TABLE else 'your'} {each.name}" for each in likely[:3]]
    ways = ways if len(decks) > 1 else [plain]
    problem = phrase.problem(f'Cards are dealt unseen, so write "{ways[0]}". To search for one, say "take".')
    for way in ways:
        problem = problem.offering(way)
    raise Mistake(problem)


@reads(STEPS, "draw")
def _draw(ctx: Context, phrase: Phrase) -> None:
    cards = _off_a_deck(ctx, phrase.parts[0], lambda: _deck(ctx, phrase, ctx.doer(phrase)))
    if cards.kind is Kind.NUMBER:
        raise cards.wrong("cards", f'Write "draw {cards.phrase.text} cards", with brackets round any sum.')
    _deal(ctx, cards, _Target(ctx, _hand(ctx, phrase))).drawn = True


@reads(STEPS, "deal")
def _deal_out(ctx: Context, phrase: Phrase) -> None:
    cards = _off_a_deck(ctx, phrase.parts[0], lambda: _deck(ctx, phrase))
    _deal(ctx, cards, _target(ctx, phrase.parts[1], several=True))


@reads(STEPS, "fill")
def _fill(ctx: Context, phrase: Phrase) -> None:
    place = _read(ctx, phrase.parts[0], None)
    own = place.kind is Kind.PLAYER or any(each.owner != TABLE for each in place.pieces)
    if own and place.many and ctx.book.place("deck", PLAYER):
        raise phrase.mistake(
            'Each has a deck of their own, so write "each player fills their" and the place.'
        )
    face = Phrase("onto", [phrase.parts[0], *phrase.parts[2:]], phrase.entry, phrase.first, phrase.last)
    target = _Target(ctx, place, face, several=True)

    def deck() -> Value:
        return _deck(ctx, phrase, place if own and ctx.state.doer else None)

    size = _read(ctx, phrase.parts[1], deck)
    if size.kind is not Kind.CARD:
        size = deck().cards.but(dealt=size.number)
    deal = _deal(ctx, size, target)
    deal.fills, deal.drawn = True, all(each.look == "hand" for each in target.place.pieces)


@reads(STEPS, "move")
def _move_to(ctx: Context, phrase: Phrase) -> None:
    _send(ctx, [_from_hand(ctx, part) for part in phrase.parts[0].parts], phrase.parts[1])


@reads(STEPS, "take")
def _take(ctx: Context, phrase: Phrase) -> None:
    if read_as_turns(ctx, phrase):
        return
    taken = _read(ctx, phrase.parts[0], None)
    if taken.kind is Kind.NUMBER:
        hand_over(ctx, taken, taken.source, ctx.doer(phrase))
    else:
        _send(ctx, [taken], _hand(ctx, phrase))


@reads(STEPS, "discard")
def _discard(ctx: Context, phrase: Phrase) -> None:
    for part in phrase.parts[0].parts:
        _to_discards(ctx, _from_hand(ctx, part), phrase)


@reads(STEPS, "discard_down")
def _discard_down(ctx: Context, phrase: Phrase) -> None:
    cards = _hand(ctx, phrase).cards
    extra = Sum(cards.number, MINUS, ctx.value(phrase.parts[0]).number)
    _to_discards(ctx, cards.but(how_many=HowMany("so_many", extra, extra)), phrase)


def _to_discards(ctx: Context, cards: Value, phrase: Phrase) -> None:
    piles = [each for each in ctx.book.places if "discard" in key_of(each.name)]
    piles = piles or [ctx.book.places_by_number[each.refill] for each in ctx.book.places if each.refill >= 0]
    piles = [each for each in piles if each.owner != TABLE] or piles
    if len(set(piles)) != 1:
        raise phrase.mistake(
            'There is more than one discard pile, so write "move" and say where to.'
            if piles
            else 'There is nowhere to discard to. Add "a Discard pile" under "The table has".'
        )
    if piles[0].owner == TABLE:
        _send(ctx, [cards], place_of(piles[0], None, phrase))
        return
    place = cards if cards.kind is Kind.PLACE else cards.source
    from_one_place = place is not None and not place.many
    cards = cards if _is_dealt(cards) else _chosen(ctx, cards)
    cards = cards if from_one_place else ctx.one(cards)  # each goes to its own owner's
    lying = cards.source if _is_dealt(cards) and cards.source else cards
    acting = NO_THINGS if ctx.state.doer is None else ctx.state.doer.things
    owner = EitherThings(None, Related(lying.things, OWNER), acting)
    pile = place_of(piles[0], None, phrase).but(node=Zones(piles[0].number, owner))
    _send(ctx, [cards], pile)


def _send(ctx: Context, values: list[Value], to: Phrase | Value) -> None:
    if values[0].kind is Kind.NUMBER and isinstance(to, Phrase):
        receiver = ctx.value(to.parts[0])
        for amount in values:
            giver = amount.source or (None if receiver.kind is Kind.CARD else ctx.doer(to))
            hand_over(ctx, amount, giver, receiver)
        return
    values = [settled(ctx, each) if each.kind is Kind.PLACE else each for each in values]
    whole = [each.cards if each.kind is Kind.PLACE else each for each in values]
    values = [each if _is_dealt(each) else _chosen(ctx, each) for each in whole]
    target = _target(ctx, to) if isinstance(to, Phrase) else _Target(ctx, to)
    picked: list[Value] = []
    for cards in values:
        hidden = cards.source is not None and not cards.narrowed and not any(map(_is_public, cards.pieces))
        on_top = target.is_deck and target.destination.where == moving.ONTO
        if hidden and cards.source and cards.how_many is None and cards.dealt is None and on_top:
            ctx.emit(Stack(cards.source.things, target.place.things))
        elif _is_dealt(cards):
            _deal(ctx, cards, target)
        else:
            picked.append(cards)
    if picked:
        for cards in picked if target.is_public or target.face == moving.FACE_UP else []:
            shown(ctx, cards)
        step = ctx.emit(MoveCards(joined(picked), target.destination, picked[0].on_shown is not None))
        step.slot = step.cards.slot if isinstance(step.cards, Slot) else -1


@reads(STEPS, "shuffle")
def _shuffle(ctx: Context, phrase: Phrase) -> None:
    values = [
        _from_hand(ctx, part) if part.kind != "common" else _read(ctx, part, None)
        for part in phrase.parts[0].parts
    ]
    if len(phrase.parts) == 1:
        for value in values:
            deck = _shuffled(ctx, value)
            ctx.emit(Shuffle(NO_THINGS, deck.things))
        return
    deck = _shuffled(ctx, ctx.value(phrase.parts[1]))
    places: Things | None = NO_THINGS
    for value in values:
        is_whole = value.how_many is None or value.how_many.is_every
        if isinstance(value.node, AllCards) and is_whole:
            places = None
        elif value.kind is Kind.PLACE or (value.source is not None and is_whole and not value.narrowed):
            place = settled(ctx, value if value.kind is Kind.PLACE or not value.source else value.source)
            places = places and Combined(places, place.things, False)
        else:
            _send(ctx, [value], deck)
    ctx.emit(Shuffle(places, deck.things))


def _shuffled(ctx: Context, value: Value) -> Value:
    if value.kind is not Kind.PLACE or any(each.look != "deck" for each in value.pieces):
        raise value.phrase.mistake('Only a face-down place is shuffled. Write "shuffle ... into the Deck".')
    return ctx.one(value)


@reads(STEPS, "pass_round")
def _pass_round(ctx: Context, phrase: Phrase) -> None:
    names = [part for part in phrase.parts[0].walk() if part.kind == "NAME"]
    found = ctx.book.names.meant_by(names[-1]) if names and phrase.parts[0].kind != "group" else []
    piece = next((each for each in found if isinstance(each, PlacePiece) and each.owner == PLAYER), None)
    if piece is None or piece.alike > 1:
        raise phrase.parts[0].mistake(
            'A whole place is passed, as in "each player passes their Hand to the left". '
            "To pass some cards, first move them to a place of their own."
        )
    ctx.book.program.passes_round = True
    ctx.emit(PassRound(piece.number, phrase.parts[1].kind == "left"))


@reads(STEPS, "reorder")
def _reorder(ctx: Context, phrase: Phrase) -> None:
    cards = ctx.value(phrase.parts[0]).cards
    ctx.emit(Reorder(cards.things, ctx.doer(phrase).things))


@reads(STEPS, "reveal", "look", "show")
def _show(ctx: Context, phrase: Phrase) -> None:
    for part in phrase.parts[0].parts:
        value = _from_hand(ctx, part)
        if not _is_dealt(value) or (value.how_many is not None and value.how_many.at_random):
            value = settled(ctx, hand_of(ctx, value) if value.kind is Kind.PLAYER else value)
        to: Things | None = None
        if phrase.kind != "reveal":
            read = partial(ctx.doer, phrase) if phrase.kind == "look" else partial(ctx.value, phrase.parts[1])
            viewer = read() if value.kind is Kind.PLACE else told(ctx, read)
            to = settled(ctx, viewer).of_kind(Kind.PLAYER).things
        if value.kind is Kind.PLACE:
            ctx.emit(ShowPlaces(value.things, to))
        elif _is_dealt(value) and value.source is not None and (value.dealt or value.how_many):
            count = value.dealt or quantity(value)
            peek = ctx.emit(Peek(value.source.things, count, to, ctx.slot()))
            ctx.mention(value.kept_in(peek.slot, not value.how_many.is_one if value.how_many else value.many))
        else:
            if to is None:
                shown(ctx, value)
            ctx.emit(ShowCards(_chosen(ctx, value).things, to))


@reads(STEPS, "turn_card")
def _turn_card(ctx: Context, phrase: Phrase) -> None:
    cards = _chosen(ctx, _read(ctx, phrase.parts[0], None))
    if cards.source is not None and all(each.look in ("deck", "pile") for each in cards.pieces):
        raise phrase.mistake("Only cards in a row, a fan or a grid can be turned.")
    ctx.emit(TurnCards(cards.things, _TURNS[phrase.parts[1].kind]))


@reads(STEPS, "do_what")
def _do_what(ctx: Context, phrase: Phrase) -> None:
    card = ctx.one(_from_hand(ctx, phrase.parts[0])).cards
    shown(ctx, card)
    copier = ctx.one(ctx.value(phrase.parts[1])).cards.things if phrase.parts[1:] else None
    ctx.emit(DoWhatItDoes(card.things, ctx.doer(phrase).things, ctx.book.effects)).copier = copier
