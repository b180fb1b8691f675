"""Phrases that describe some among several: "a rival who is not Safe", "2 Hearts from your Hand"."""

from collections.abc import Callable
from dataclasses import replace

from cardwright.rulebook.checker.columns import SheetColumn
from cardwright.rulebook.checker.context import VALUES, Context, reads
from cardwright.rulebook.checker.counting import ADJECTIVES, PLAIN_NOUNS, count_of, how_many_in
from cardwright.rulebook.checker.names import BuiltIn, CellWord, Meaning, Setting, Tracked
from cardwright.rulebook.checker.naming import hand_of, name_of, place_of, players, teams, word, work_out
from cardwright.rulebook.checker.ranking import best_of
from cardwright.rulebook.checker.sifting import sieve_for
from cardwright.rulebook.checker.values import ONE, HowMany, Kind, Value, joined
from cardwright.rulebook.interpreter import things
from cardwright.rulebook.interpreter.core import Number, Test, Things
from cardwright.rulebook.interpreter.layout import TABLE, PlacePiece
from cardwright.rulebook.interpreter.numbers import TIMES, Constant, Seats, Sum
from cardwright.rulebook.interpreter.tests import EQUAL, Among, Compare, Described, Not
from cardwright.rulebook.interpreter.things import (
    NO_THINGS,
    AllCards,
    Combined,
    End,
    Filter,
    Listed,
    Related,
    StartingWith,
    ValuesOf,
)
from cardwright.rulebook.reading.parser import Phrase

_BESIDE = {"under": things.UNDER, "next_to": things.BESIDE, "after": things.AFTER, "before": things.BEFORE}
_LOCATING = ("source", "bottom_source", *_BESIDE)
Within = Callable[[], Value]  # where cards are, if the phrase does not say


@reads(VALUES, "common", "group")
def described(ctx: Context, phrase: Phrase, within: Within | None = None) -> Value:
    return _described(ctx, phrase, within) if phrase.kind in ("common", "group") else ctx.value(phrase)


def collection(ctx: Context, phrase: Phrase, within: Within | None = None) -> Value:
    """Here a name by itself is a noun: "for each Suit", "the number of Hearts"."""
    if phrase.kind == "QUOTED":
        return _sort_of_card(ctx, phrase, None, within)
    if phrase.kind == "NAME" and not _is_local(ctx, phrase) and not _is_tracked(ctx, phrase):
        return _described(ctx, phrase, within, as_noun=True)
    return (
        _described(ctx, phrase, within, as_noun=True)
        if phrase.kind == "group"
        else described(ctx, phrase, within)
    )


def narrowed(ctx: Context, value: Value, test_of: Callable[[Value], Test]) -> Value:
    slot = ctx.slot()
    fixed: list[tuple[int, Number]] = []
    with ctx.scoped() as state:
        item = value.kept_in(slot)
        state.items, state.lift, state.invariants = (*state.items, item), None, (slot, fixed)
        outer, ctx.last_subject = (ctx.last_subject, ctx.last_player), None
        test = test_of(item)
        ctx.last_subject, ctx.last_player = outer
    node = Filter(value.things, slot, test, fixed)
    node.sieve = sieve_for(node, len(ctx.book.sheet.cards)) if value.kind is Kind.CARD else None
    return value.but(node=node, narrowed=True, slot=-1)


def is_described(ctx: Context, card: Value, word: Value) -> Test:
    ctx.secrets_read += 1
    if len(word.words) == 1 and not any(word.words[0] in each for each in ctx.book.sheet.descriptions):
        raise word.phrase.mistake(f'No card is called "{word.phrase.text}", or has that in a column.')
    return Described(card.cards.things, word.scalar, ctx.book.sheet.descriptions)


def _described(ctx: Context, phrase: Phrase, within: Within | None, as_noun: bool = False) -> Value:
    head, qualifiers = phrase, list[Phrase]()
    while head.kind == "group":
        qualifiers.insert(0, head.parts[1])
        head = head.parts[0]
    where = next((each for each in qualifiers if each.kind in _LOCATING), None)
    if where is not None and where.parts[0].kind == "common" and where.parts[0].part("player", "rival"):
        # In "2 Coins from a rival who is Safe", the rest is about the rival.
        at, person = qualifiers.index(where), where.parts[0]
        for each in [each for each in qualifiers[at + 1 :] if each.kind not in ("per", "equal_to")]:
            person = replace(person, kind="group", parts=[person, each], last=each.last)
            qualifiers.remove(each)
        where = qualifiers[at] = replace(where, parts=[person])
    places = [each for each in qualifiers if each.kind == "source" and _holds_cards(ctx, each.parts[0])]
    if places[1:]:
        raise places[1].mistake('This says twice where the cards are. For where they go, say "to" or "on".')
    is_amount = any(each.kind == "equal_to" for each in qualifiers)
    if head.kind == "common":
        value = _common(ctx, head, where, within)
    elif head.kind == "QUOTED" or (
        head.kind == "NAME"
        and not _is_local(ctx, head)
        and (where or is_amount or as_noun or is_sort(ctx, head))
    ):
        value = _named(ctx, head, where, within, as_noun)
    else:
        value = _located(ctx, ctx.value(head), where)
    for qualifier in qualifiers:
        if qualifier is not where:
            value = _qualified(ctx, value, qualifier)
    if value.how_many is not None and value.how_many.word in ("the_first", "the_last"):
        among = StartingWith(value.things, NO_THINGS) if value.kind is Kind.PLAYER else value.things
        node = End(among, ONE, value.how_many.word == "the_last")
        value = value.but(node=node, many=False, how_many=None, narrowed=True)
    return value.but(phrase=phrase)


def _common(ctx: Context, phrase: Phrase, where: Phrase | None, within: Within | None) -> Value:
    first, noun = phrase.parts[0], phrase.parts[-1]
    if len(phrase.parts) == 2 and first.kind == "NAME" and kind_of(ctx, first) is not Kind.NUMBER:
        if noun.kind == "card":
            return _sort_of_card(ctx, first, where, within)
        return _sort_of(ctx, phrase, where, within)
    how_many = how_many_in(ctx, first, phrase.part("random") is not None)
    if phrase.part("out_of") or noun.kind in ("your", "their"):
        value = _located(ctx, collection(ctx, noun), where)
        if value.kind is Kind.PLACE and not value.many:
            value = value.cards
        if value.unit is not None and how_many is not None and how_many.is_every:
            return value
    elif noun.kind in PLAIN_NOUNS:
        value = _plain(ctx, noun, where, within, how_many)
    else:
        value = _named(ctx, noun, where, within, True, how_many)
    if adjective := phrase.part(*ADJECTIVES):
        value = narrowed(ctx, value, lambda _: _is(ctx, adjective))
    if first.kind in ("another", "each_other"):
        value = _other_than(ctx, value, _the_obvious_one(ctx, value, phrase))
    return value.but(how_many=how_many)


def _plain(
    ctx: Context, noun: Phrase, where: Phrase | None, within: Within | None, count: HowMany | None
) -> Value:
    if noun.kind == "sort_of_card":
        return _sort_of_card(ctx, noun.parts[0], where, within)
    if noun.kind in ("sort_of_player", "sort_of_sort"):
        return _sort_of(ctx, noun, where, within)
    if noun.kind == "card":
        return _cards(ctx, noun, where, within, plain=count is None or count.is_every)
    if noun.kind == "number":
        if where is not None:
            raise noun.mistake('Give its lowest and highest, as in "a number from 1 to 6".')
        return Value(Kind.NUMBER, NO_THINGS, noun, many=True)
    if noun.kind == "space":
        return _spaces(ctx, noun, where)
    value = players(ctx, noun)
    if noun.kind == "rival":
        of = ctx.item(noun, Kind.PLAYER) or ctx.doer(noun)
        value = value.but(node=Related(of.things, things.RIVALS), narrowed=True)
    return _located(ctx, value, where)


def _cards(ctx: Context, noun: Phrase, where: Phrase | None, within: Within | None, plain: bool) -> Value:
    if where is not None and where.kind in _BESIDE:
        ctx.book.kinds_used.add(where.kind)
        beside = at_most_one(ctx, ctx.value(where.parts[0])).of_kind(Kind.CARD, Kind.PLACE)
        node = Related(beside.things, _BESIDE[where.kind])
        return Value(Kind.CARD, node, noun, many=True, pieces=beside.pieces, narrowed=True)
    if where is not None or within is not None:
        source = within() if where is None and within is not None else ctx.value((where or noun).parts[0])
        source = at_most_one(ctx, hand_of(ctx, source) if source.kind is Kind.PLAYER else source)
        from_bottom = where is not None and where.kind == "bottom_source"
        cards = source.cards
        return Value(
            Kind.CARD,
            cards.node,
            noun,
            True,
            pieces=cards.pieces,
            source=cards.source,
            from_bottom=from_bottom,
            narrowed=source.kind is Kind.CARD,
        )
    if plain or ctx.stage == "laying out":
        return Value(Kind.CARD, AllCards(), noun, many=True, pieces=tuple(ctx.book.places))
    if not ctx.book.in_play:
        raise noun.mistake(f'Say where the {noun.text} is, as in "from your Hand".')
    return _in_play(ctx, noun).cards


@reads(VALUES, "play")
def _in_play(ctx: Context, phrase: Phrase) -> Value:
    if not ctx.book.in_play:
        raise phrase.mistake("Cards are in play in a row, a fan or a grid, and this game has none.")
    places = [place_of(piece, players(ctx, phrase), phrase) for piece in ctx.book.in_play]
    return Value(Kind.PLACE, joined(places), phrase, many=True, pieces=tuple(ctx.book.in_play))


def at_most_one(ctx: Context, value: Value) -> Value:
    """ "In a Column" settles which, where it can. "In each Column" is all of them together."""
    open_still = value.how_many is not None and not value.how_many.is_every
    return ctx.one(value) if open_still and ctx.state.lift is not None else value


def _sort_of_card(ctx: Context, name: Phrase, where: Phrase | None, within: Within | None) -> Value:
    if kind_of(ctx, name) is Kind.CARD:  # "a Free card", where Free means some cards
        return _located(ctx, ctx.value(name), where)

    def fits(card: Value) -> Test:
        words = [each for each in ctx.book.names.meant_by(name) if isinstance(each, CellWord)]
        read, sort = len(ctx.slots_read), word_first(ctx, name) if words else ctx.value(name)
        if sort.kind is Kind.FLAG:
            return sort.test
        return is_described(ctx, card, sort.but(node=ctx.invariant(sort.of_kind(Kind.WORD).scalar, read)))

    return narrowed(ctx, _cards(ctx, name, where, within, plain=False), fits).but(noun=name.key)


def _sort_of(ctx: Context, phrase: Phrase, where: Phrase | None, within: Within | None) -> Value:
    """ "Safe rival", "Red Dragon"."""
    name, noun = phrase.parts
    among = (
        _named(ctx, noun, where, within, True)
        if noun.kind == "NAME"
        else _plain(ctx, noun, where, None, None)
    )
    among.of_kind(Kind.CARD, Kind.PLAYER, Kind.PLACE)
    return narrowed(ctx, among, lambda _: _is(ctx, replace(name, kind="equal", parts=[name])))


def _is(ctx: Context, comparison: Phrase) -> Test:
    """A word before a noun means the same as "that is" and the word after it."""
    predicate = replace(comparison, kind="affirmed", parts=[comparison])
    return ctx.test(replace(comparison, kind="implied", parts=[predicate]))


def kind_of(ctx: Context, name: Phrase) -> Kind | None:
    """Of a name that the rulebook gives, without reading it."""
    for value in [each.value for each in ctx.state.mentions]:
        if value.nickname is not None and value.nickname.key == name.key:
            return value.kind
    for named in ctx.book.names.meant_by(name)[:1]:
        if isinstance(named, Meaning):
            work_out(ctx, named)
            return None if named.value is None else named.value.kind
        return named.kind if isinstance(named, Tracked | Setting) else None
    return None


def word_first(ctx: Context, phrase: Phrase) -> Value:
    """Where a word is expected, Attack is the type of card, and not the column."""
    if phrase.kind == "NAME" and not _is_local(ctx, phrase):
        for named in ctx.book.names.meant_by(phrase):
            if isinstance(named, CellWord):
                return word(ctx, named.number, phrase)
            if isinstance(named, Tracked) and named.kind is Kind.WORD:
                break
    return ctx.value(phrase)


def _spaces(ctx: Context, noun: Phrase, where: Phrase | None) -> Value:
    grids = tuple(each for each in ctx.book.places if each.look == "grid")
    if not grids or (where is None and len(grids) > 1):
        raise noun.mistake('Spaces are in a grid. Say which, as in "an empty space in the Board".')
    if where is None:
        at = place_of(grids[0], None if grids[0].owner == TABLE else ctx.doer(noun), noun)
    else:
        at = at_most_one(ctx, ctx.value(where.parts[0])).of_kind(Kind.PLACE, Kind.CARD)
    how = things.SPACES_BESIDE if where is not None and where.kind == "next_to" else things.SPACES
    return Value(Kind.PLACE, Related(at.things, how), noun, many=True, pieces=grids)


def _named(
    ctx: Context,
    name: Phrase,
    where: Phrase | None,
    within: Within | None,
    as_noun: bool,
    count: HowMany | None = None,
) -> Value:
    """A name as a noun: a sort of card, a family of places, a column's words, or the unit of an amount."""
    meanings = ctx.book.names.meant_by(name)
    if name.kind != "NAME" or _is_local(ctx, name) or not meanings:
        value = ctx.value(name)
        if value.kind is Kind.WORD and not value.many:
            return _sort_of_card(ctx, name, where, within)
        return value.but(unit=name) if value.kind is Kind.NUMBER and name.kind == "NAME" else value
    named = meanings[0]
    is_amount = count is not None and count.word not in ("one", "another", "any", "each", "all")
    if is_amount and isinstance(named, PlacePiece):  # "1 Trick", where there are Tricks too
        named = next((each for each in meanings if isinstance(each, Tracked)), named)
    in_place = where is not None and where.kind == "source" and _holds_cards(ctx, where.parts[0])
    wants_cards = within is not None or ctx.stage == "laying out"
    is_its_name = any(ctx.book.names.declared(name.text))  # or else "a Leak" is the card, and not the Leaks
    if in_place or (wants_cards and not (isinstance(named, Tracked) and is_its_name)):
        named = next(
            (each for each in meanings if isinstance(each, CellWord if as_noun else SheetColumn)), named
        )
    if isinstance(named, Meaning):
        work_out(ctx, named)
    if _describes_cards(named):
        return _sort_of_card(ctx, name, where, within)
    if isinstance(named, PlacePiece):
        alone = count is None or (named.alike > 1 and ctx.state.doer is not None)
        value = ctx.value(name) if alone and ctx.state.doer else place_of(named, players(ctx, name), name)
        return _located(ctx, value, where)
    if named == meanings[0] and isinstance(named, BuiltIn) and named.name == "team":
        return teams(ctx, name)
    if where is not None and count is None and not in_place and isinstance(named, Meaning | Setting):
        return _located(ctx, ctx.value(name), where)  # "the Fee in Coins"
    if where is not None and count is None and (in_place or not isinstance(named, Tracked)):
        value = name_of(ctx, name, ctx.value(where.parts[0]), name)
        return _each_word(value) if as_noun else value
    if isinstance(named, SheetColumn):
        if is_amount and not named.words:  # "7 Cost in your Hand"
            total = name_of(ctx, name, ctx.value(where.parts[0]), name) if where else None
            return Value(Kind.NUMBER, NO_THINGS, name, many=True, unit=name, source=total)
        if where is not None:
            return _each_word(name_of(ctx, name, ctx.value(where.parts[0]), name))
        values = sorted(named.words, key=lambda each: named.ranks.get(each, 0)) or sorted(set(named.values))
        node = Listed([Constant(each) for each in values])
        kind = Kind.WORD if named.words else Kind.NUMBER
        return Value(kind, node, name, True, noun=name.key, words=tuple(named.words), column=named)
    if isinstance(named, Tracked) and named.kind is Kind.WORD:
        node = Listed([Constant(each) for each in named.words])
        return Value(Kind.WORD, node, name, True, noun=name.key, words=named.words, column=named.column)
    if isinstance(named, Tracked) and named.kind is Kind.NUMBER:
        source = None if where is None else ctx.value(where.parts[0])
        return Value(Kind.NUMBER, NO_THINGS, name, many=True, noun=name.key, unit=name, source=source)
    if isinstance(named, Tracked) and named.kind is Kind.FLAG:
        return narrowed(ctx, players(ctx, name), lambda _: ctx.value(name).test).but(noun=name.key)
    value = ctx.value(name)
    if value.kind is Kind.FLAG:
        return narrowed(ctx, players(ctx, name), lambda _: ctx.value(name).test).but(noun=name.key)
    if value.kind is Kind.NUMBER and not value.many and count is not None:
        return Value(Kind.NUMBER, NO_THINGS, name, many=True, unit=name)
    if value.kind is Kind.CARD and where is None and within is not None and ctx.verb is None:
        source = within().cards
        return narrowed(ctx, value, lambda each: Among(each.things, source.things, True))
    return _located(ctx, value, where)


def _each_word(value: Value) -> Value:
    if value.spread is None:
        return value
    cards, slot, each = value.spread
    return value.but(node=ValuesOf(cards, slot, each.scalar), many=True, noun=value.phrase.key)


def _describes_cards(named: object) -> bool:
    match named:
        case CellWord() | SheetColumn(is_flag=True) | Tracked(piece=None, kind=Kind.FLAG):
            return True
        case Meaning(value=Value(kind=kind, many=False)):
            return (kind is Kind.FLAG and named.of_card) or (kind is Kind.WORD and not named.of_card)
    return False


def is_sort(ctx: Context, name: Phrase) -> bool:
    return any(isinstance(each, CellWord) for each in ctx.book.names.meant_by(name)[:1])


def _is_tracked(ctx: Context, name: Phrase) -> bool:
    found = ctx.book.names.meant_by(name)
    return bool(found) and isinstance(found[0], Tracked) and found[0].kind is Kind.NUMBER


def _is_local(ctx: Context, name: Phrase) -> bool:
    return any(each.value.nickname and each.value.nickname.key == name.key for each in ctx.state.mentions)


def _holds_cards(ctx: Context, phrase: Phrase) -> bool:
    """Judged by its last name alone, since reading a phrase may make a step."""
    names = [part for part in phrase.walk() if part.kind == "NAME"]
    if not names:
        return any(part.kind in ("card", "space", "play") for part in phrase.walk())
    return not _is_tracked(ctx, names[-1])


def _located(ctx: Context, value: Value, where: Phrase | None) -> Value:
    """Something that is already known, with "in" or "next to" after it."""
    if where is None:
        return value
    if value.kind is Kind.NUMBER and not value.many and where.kind == "source":
        if where.parts[0].kind != "NAME":
            raise where.mistake('After a number, "in" says what it counts, as in "its Cost in Coins".')
        return Value(Kind.NUMBER, value.node, value.phrase, unit=where.parts[0])
    if value.kind is Kind.PLAYER and where.kind in ("after", "before", "next_to"):
        of = ctx.one(ctx.value(where.parts[0])).of_kind(Kind.PLAYER).things
        after, before = Related(of, things.NEXT), Related(of, things.PREVIOUS)
        node = {"after": after, "before": before, "next_to": Combined(after, before, False)}[where.kind]
        return value.but(node=node, many=where.kind == "next_to", narrowed=True)
    if value.kind is Kind.PLAYER:
        those = ctx.value(where.parts[0]).of_kind(Kind.PLAYER)
    else:
        those = _cards(ctx, value.of_kind(Kind.CARD).phrase, where, None, plain=False)
    return narrowed(ctx, value, lambda each: Among(each.things, those.things, True))


def _qualified(ctx: Context, value: Value, qualifier: Phrase) -> Value:
    kind, part = qualifier.kind, qualifier.parts[0]
    ctx.book.kinds_used.add(kind)
    if kind == "nickname":
        return value.but(nickname=part)
    if kind in ("equal_to", "per"):
        number = ctx.value(part).number if kind == "equal_to" else how_many_of(ctx, part)
        if value.how_many is None and not value.many:
            return value.but(node=Sum(value.number, TIMES, number), account=None)
        if kind == "per" and value.how_many is not None and value.how_many.least is not ONE:
            number = Sum(value.how_many.least, TIMES, number)
        return value.but(how_many=HowMany("so_many", number, number))
    if value.kind is Kind.PLACE and not value.many and kind != "whose":
        value = value.cards
    if kind == "whose":
        return narrowed(ctx, value, lambda _: ctx.test(part))
    if kind == "with_same":
        other = ctx.value(qualifier.parts[1] if qualifier.parts[1:] else replace(qualifier, kind="it"))
        theirs = name_of(ctx, part, ctx.one(other), part).scalar
        return narrowed(
            ctx, value, lambda each: Compare(name_of(ctx, part, each, part).scalar, EQUAL, theirs)
        )
    if kind == "other_than":
        return _other_than(
            ctx, value, word_first(ctx, part) if value.kind is not Kind.PLACE else ctx.value(part)
        )
    if kind in _LOCATING:
        return _located(ctx, value, qualifier)
    return best_of(ctx, value, part, 1 if kind == "with_most" else -1)


def how_many_of(ctx: Context, phrase: Phrase) -> Number:
    if phrase.kind == "common" and [part.kind for part in phrase.parts] == ["player"]:
        return Seats()
    return count_of(ctx, collection(ctx, phrase), phrase)


def _other_than(ctx: Context, value: Value, other: Value) -> Value:
    if value.kind is Kind.CARD and other.kind is Kind.WORD:
        return narrowed(ctx, value, lambda each: Not(is_described(ctx, each, other)))
    node = other.of_kind(value.kind).node
    left = Combined(value.things, node if isinstance(node, Things) else Listed([node]), True)
    return value.but(node=left, narrowed=True)


def _the_obvious_one(ctx: Context, value: Value, phrase: Phrase) -> Value:
    """What "another" is other than."""
    if value.kind is Kind.PLAYER:
        spoken_of = ctx.last_player and ctx.using(ctx.last_player, phrase)
        return ctx.item(phrase, Kind.PLAYER) or spoken_of or ctx.doer(phrase)
    kinds = (value.kind, Kind.CARD) if value.kind is Kind.PLACE else (value.kind,)
    found = ctx.item(phrase, value.kind) or ctx.recall(phrase, lambda each: each.kind in kinds)
    if found is not None and found.kind is not value.kind:
        return Value(Kind.PLACE, Related(found.things, things.LOCATION), phrase)
    if found is None and value.kind is Kind.CARD and ctx.state.this is not None:
        found = ctx.using(ctx.state.this, phrase)
    return found or Value(value.kind, NO_THINGS, phrase)


@reads(VALUES, "best", "worst")
def _ranked(ctx: Context, phrase: Phrase) -> Value:
    among = collection(ctx, phrase.parts[0])
    among = among.cards if among.kind is Kind.PLACE and not among.many else among
    return best_of(ctx, among, phrase.parts[1], 1 if phrase.kind == "best" else -1).but(phrase=phrase)
