"""Phrases that are true or false. "A" asks whether any is, and "each" whether all are."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from cardwright.rulebook.checker.columns import SheetColumn
from cardwright.rulebook.checker.context import TESTS, VALUES, Context, reads
from cardwright.rulebook.checker.counting import how_many_in
from cardwright.rulebook.checker.names import Meaning
from cardwright.rulebook.checker.naming import hand_of, name_of, work_out
from cardwright.rulebook.checker.nouns import (
    collection,
    described,
    is_described,
    is_sort,
    kind_of,
    narrowed,
    word_first,
)
from cardwright.rulebook.checker.overshooting import Equality
from cardwright.rulebook.checker.sums import alike, quantity
from cardwright.rulebook.checker.values import ONE, ZERO, HowMany, Kind, Value
from cardwright.rulebook.interpreter import tests
from cardwright.rulebook.interpreter.core import Number, Test, Things
from cardwright.rulebook.interpreter.layout import TABLE
from cardwright.rulebook.interpreter.numbers import DIFFERENT, REMAINDER, Constant, Count, Lookup, Sum, Summed
from cardwright.rulebook.interpreter.tests import (
    AT_LEAST,
    AT_MOST,
    EQUAL,
    MORE,
    Among,
    Both,
    Compare,
    Either,
    Empty,
    Found,
    Not,
    Pattern,
    State,
)
from cardwright.rulebook.interpreter.things import NO_THINGS, Filter, Listed, Slot
from cardwright.rulebook.reading.parser import Phrase
from cardwright.wording import listed

_ORDERS = {"at_least": AT_LEAST, "at_most": AT_MOST, "more_than": MORE, "less_than": tests.LESS}
_JOINED = ("both", "either")
_PRONOUNS = ("they", "their", "it", "its")
_OF_ANY = ("one", "another", "any", "each", "each_other", "no")
_LYING = {
    "face_up": tests.FACE_UP,
    "face_down": tests.FACE_UP,
    "sideways": tests.SIDEWAYS,
    "upright": tests.SIDEWAYS,
}


def quantified(ctx: Context, make: Callable[[], Test], at_most: bool = False) -> Test:
    """Whatever `make` takes one at a time is gone through. Those that fit are then "that player" or "it"."""
    lifted: list[tuple[Value, int]] = []

    def lift(ctx: Context, value: Value) -> Value:
        lifted.append((value, ctx.slot()))
        return ctx.mention(value.kept_in(lifted[-1][1]))

    outer, ctx.state.lift = ctx.state.lift, lift
    try:
        test = make()
    finally:
        ctx.state.lift = outer
    for value, slot in reversed(lifted):
        count = value.how_many
        if count is None or count.is_every:
            ctx.state.mentions = tuple(each for each in ctx.state.mentions if each.value.slot != slot)
            ctx.last_player = None if ctx.last_player and ctx.last_player.slot == slot else ctx.last_player
            test = Compare(Count(Filter(value.things, slot, Not(test), [])), EQUAL, ZERO)
            test = test if count else Both(Compare(Count(value.things), MORE, ZERO), test)
        else:
            least, most = (ZERO, count.most) if at_most and count.word == "so_many" else _bounds(count)
            test = Found(Filter(value.things, slot, test, []), least, most, slot, value.kind is Kind.PLAYER)
    return test


def _bounds(count: HowMany) -> tuple[Number, Number | None]:
    """To hold 2 is to hold 2 or more, unless it says "exactly"."""
    is_none = isinstance(count.least, Constant) and not count.least.value
    exact = is_none or count.word in ("exactly", "between", "up_to", "short_of")
    return count.least, count.most if exact else None


def _within(number: Number, count: HowMany | None) -> Test:
    least, most = (ONE, None) if count is None or count.is_every else _bounds(count)
    test = Compare(number, AT_LEAST, least)
    return test if most is None else Both(test, Compare(number, AT_MOST, most))


@reads(TESTS, "yes_or_no")
def _flag(ctx: Context, phrase: Phrase) -> Test:
    return quantified(ctx, lambda: ctx.value(phrase).test)


@reads(TESTS, "both")
def _both(ctx: Context, phrase: Phrase) -> Test:
    return _of_one_subject(ctx, phrase) or Both(ctx.test(phrase.parts[0]), ctx.test(phrase.parts[1]))


@reads(TESTS, "either")
def _either(ctx: Context, phrase: Phrase) -> Test:
    left, right = phrase.parts
    if right.kind not in TESTS and not _is_flag(ctx, right) and (longer := _with_another(left, right)):
        return ctx.test(longer)
    return _of_one_subject(ctx, phrase) or Either(ctx.test(left), ctx.test(right))


def _of_one_subject(ctx: Context, phrase: Phrase) -> Test | None:
    """In "a player has 9 Coins and is Safe", one and the same player must fit both."""
    first, second = (next(each for each in part.walk() if each.kind not in _JOINED) for part in phrase.parts)
    goes_on = second.kind == "implied" or (second.kind == "test" and second.parts[0].kind in _PRONOUNS)
    subject = first.parts[0] if first.kind == "test" else first
    subject = subject.parts[0] if subject.kind == "owned" else subject
    head = next(each for each in subject.walk() if each.kind != "group")
    if not goes_on or head.kind != "common" or head.parts[0].kind not in _OF_ANY:
        return None

    def make() -> Test:
        ctx.one(ctx.value(subject))
        return ctx.test(_swapped(phrase, subject, replace(subject, kind="just_named", parts=[])))

    return quantified(ctx, make)


def _swapped(phrase: Phrase, old: Phrase, new: Phrase) -> Phrase:
    return (
        new if phrase is old else replace(phrase, parts=[_swapped(part, old, new) for part in phrase.parts])
    )


@reads(VALUES, "just_named")
def _just_named(ctx: Context, phrase: Phrase) -> Value:
    return ctx.using(ctx.state.mentions[0].value, phrase)


@reads(TESTS, "unless")
def _unless(ctx: Context, phrase: Phrase) -> Test:
    return Not(ctx.test(phrase.parts[0]))


def _with_another(test: Phrase, operand: Phrase) -> Phrase | None:
    """ "Its Rank is 8 or 9" as two tests. Denied, it is neither."""
    if test.kind in ("both", "either"):
        last = _with_another(test.parts[1], operand)
        return last and replace(test, parts=[test.parts[0], last])
    predicate = test.parts[-1] if test.kind in ("test", "implied") else test
    if predicate.kind in ("affirmed", "denied") and predicate.parts[0].kind == "equal":
        operand = replace(predicate.parts[0], parts=[operand])
    elif predicate.kind not in ("holds", "lacks"):
        return None
    again = replace(test, parts=[*test.parts[:-1], replace(predicate, parts=[operand])])
    return replace(
        test, kind="both" if predicate.kind in ("denied", "lacks") else "either", parts=[test, again]
    )


def _is_flag(ctx: Context, phrase: Phrase) -> bool:
    if phrase.kind == "bracket":
        return phrase.parts[0].kind in TESTS
    name = phrase if phrase.kind == "NAME" else phrase.part("NAME") if phrase.kind != "common" else None
    for named in ctx.book.names.meant_by(name)[:1] if name else []:
        if isinstance(named, Meaning):
            work_out(ctx, named)
            return named.value is not None and named.value.kind is Kind.FLAG
        return named.is_flag if isinstance(named, SheetColumn) else getattr(named, "kind", None) is Kind.FLAG
    return name is not None and ctx.value(phrase).kind is Kind.FLAG


@reads(TESTS, "did", "did_not")
def _did(ctx: Context, phrase: Phrase) -> Test:
    if ctx.state.last_choice < 0:
        raise ctx.missing(phrase, f'"If {phrase.text}" follows a sentence with "may", "choose" or "react".')
    return Compare(Count(Slot(ctx.state.last_choice + 1)), MORE if phrase.kind == "did" else EQUAL, ZERO)


@reads(TESTS, "heads", "tails")
def _coin(ctx: Context, phrase: Phrase) -> Test:
    coin = ctx.recall(phrase, lambda each: each.noun == ("flip",), by_name=True)
    if coin is None:
        raise ctx.missing(phrase, 'No coin has been flipped. Write "flip a coin" first.')
    return Compare(coin.scalar, EQUAL, ONE if phrase.kind == "heads" else Constant(2))


@reads(TESTS, "there_is")
def _there_is(ctx: Context, phrase: Phrase) -> Test:
    def make() -> Test:
        value = collection(ctx, phrase.parts[0])
        if value.unit is not None:
            return _within(
                ctx.value(value.unit).number if value.source is None else value.source.number, value.how_many
            )
        slot, count = ctx.slot(), value.how_many
        least, most = (ONE, None) if count is None or count.is_every else _bounds(count)
        ctx.mention(value.kept_in(slot))
        return Found(value.things, least, most, slot, value.kind is Kind.PLAYER)

    return quantified(ctx, make)


@reads(TESTS, "test", "implied")
def _statement(ctx: Context, phrase: Phrase) -> Test:
    predicate = phrase.parts[-1]

    def make() -> Test:
        if predicate.kind in ("alike", "in_sequence"):
            cards = phrase.parts[0].kind == "they" and ctx.recall(phrase, lambda each: each.many)
            return _pattern(ctx, cards or _subject(ctx, phrase), predicate)
        subject = _subject(ctx, phrase)
        if subject.node is NO_THINGS and subject.kind is Kind.PLAYER:  # nobody
            subject = ctx.value(replace(subject.phrase, kind="everyone")).but(
                how_many=HowMany("no", ZERO, ZERO)
            )
        if not _is_taken_together(subject, predicate):
            subject = ctx.one(subject)
        ctx.last_subject = subject
        if predicate.kind == "holds_different":
            cards, name, slot = _holding(ctx, subject, predicate).cards, predicate.parts[1], ctx.slot()
            kinds = Summed(
                cards.things, slot, name_of(ctx, name, cards.kept_in(slot), name).scalar, DIFFERENT
            )
            return _within(kinds, how_many_in(ctx, predicate.parts[0], False))
        if predicate.kind == "same_as":
            name, other = predicate.parts[0], ctx.one(ctx.value(predicate.parts[1]))
            return Compare(
                name_of(ctx, name, subject, name).scalar, EQUAL, name_of(ctx, name, other, name).scalar
            )
        if predicate.kind in ("holds_more", "holds_fewer"):
            other = ctx.one(ctx.value(predicate.parts[-1]))
            ours, theirs = _held(ctx, subject, predicate), _held(ctx, other, predicate)
            return Compare(ours, MORE if predicate.kind == "holds_more" else tests.LESS, theirs)
        if predicate.kind in ("holds", "lacks"):
            test = _holds(ctx, subject, predicate)
        else:
            test = _comparison(ctx, subject, predicate.parts[0])
        return Not(test) if predicate.kind in ("denied", "lacks") else test

    return quantified(ctx, make, at_most=bool(predicate.parts) and predicate.parts[0].kind == "still_in")


def _subject(ctx: Context, phrase: Phrase) -> Value:
    if phrase.kind == "test":
        return ctx.value(phrase.parts[0])
    joined_by = phrase.entry.words[phrase.first - 1].stem
    if ctx.last_subject is not None and joined_by not in ("who", "which", "that"):
        return ctx.using(ctx.last_subject, ctx.last_subject.phrase)
    item = ctx.item(phrase, *Kind)
    if item is None:
        raise ctx.missing(phrase, f'Say who or what "{phrase.text}".')
    return item


def _is_taken_together(subject: Value, predicate: Phrase) -> bool:
    """ "The Columns hold 9 cards", and "the cards in your Hand are at least 3"."""
    if subject.how_many is not None:
        return False
    return subject.kind is Kind.PLACE or predicate.parts[0].kind in ("empty", *_ORDERS)


def _pattern(ctx: Context, subject: Value, predicate: Phrase) -> Test:
    cards, slot = subject.cards, ctx.slot()
    each = name_of(ctx, predicate.parts[0], cards.kept_in(slot), predicate)
    in_sequence = predicate.kind == "in_sequence"
    return Pattern(cards.things, slot, each.number if in_sequence else each.scalar, in_sequence)


def _holding(ctx: Context, subject: Value, predicate: Phrase) -> Value:
    """A player holds their Hand. What they "have" could as well be in play, so is never guessed."""
    if subject.kind is not Kind.PLAYER:
        return subject
    if kept_in := predicate.part("kept_in"):
        return name_of(ctx, kept_in.parts[0], subject, kept_in)
    rows = [each.name for each in ctx.book.in_play if each.owner != TABLE]
    has_sort = any(part.kind == "NAME" and is_sort(ctx, part) for part in predicate.parts[0].walk())
    if rows and has_sort and "have" in predicate.key[:3]:
        raise predicate.parts[0].mistake(f'Say where: "in their Hand", or "in their {rows[0]}".')
    return hand_of(ctx, subject)


def _held(ctx: Context, subject: Value, predicate: Phrase) -> Number:
    """How many Coins, Hearts or cards."""
    noun, within = predicate.parts[0], partial(_holding, ctx, subject, predicate)
    if noun.kind == "NAME" and not is_sort(ctx, noun):
        return name_of(ctx, noun, within() if predicate.part("kept_in") else subject, noun).number
    phrase = noun if noun.kind == "NAME" else replace(noun, kind="common", parts=[noun])
    return Count(collection(ctx, phrase, within).things)


def _holds(ctx: Context, subject: Value, predicate: Phrase) -> Test:
    phrase = predicate.parts[0]
    if _is_flag(ctx, phrase):
        return name_of(ctx, phrase, subject, phrase).test
    within = partial(_holding, ctx, subject, predicate)
    verb, ctx.verb = ctx.verb, None
    is_noun = phrase.kind == "NAME" and kind_of(ctx, phrase) is not Kind.WORD
    held = collection(ctx, phrase, within) if is_noun else described(ctx, phrase, within)
    ctx.verb = verb
    if held.measure is not None and held.kind is Kind.NUMBER:
        with ctx.scoped() as state:
            state.items = (*state.items, subject.of_kind(Kind.PLAYER))
            return Compare(ctx.value(phrase.parts[0]).number, EQUAL, held.scalar)
    if held.unit is not None:
        return _within((held.source or name_of(ctx, held.unit, subject, phrase)).number, held.how_many)
    if held.kind is Kind.NOTHING:
        return Compare(within().number, EQUAL, ZERO)
    if held.kind is Kind.WORD and not held.many:
        word = held
        held = narrowed(ctx, within().cards, lambda each: is_described(ctx, each, word))
    if held.kind is not Kind.CARD:
        raise held.wrong(
            "cards, or an amount such as 2 Coins", 'To compare players, write "the player with the".'
        )
    if held.how_many is None and not (held.many and held.narrowed):
        ctx.secrets_read += 1
        return Among(held.cards.things, within().cards.things, False)
    if held.how_many is not None and held.how_many.is_every:
        raise phrase.mistake('Say how many, or turn it round: "each card in your Hand is a Heart".')
    return _within(Count(held.things), held.how_many)


def _comparison(ctx: Context, subject: Value, phrase: Phrase) -> Test:
    kind = phrase.kind
    ctx.book.kinds_used.add(kind)
    if kind == "equal":
        return _equal(ctx, subject, phrase.parts[0])
    if kind in _ORDERS:
        if subject.account is not None:
            ctx.book.tallies.ranged.append((subject.account, phrase))
        read = len(ctx.slots_read)
        return Compare(
            subject.number, _ORDERS[kind], ctx.invariant(_rank(ctx, subject, phrase.parts[0]), read)
        )
    if kind == "empty":
        return Empty(subject.cards.things)
    if kind in ("even", "odd"):
        return Compare(Sum(subject.number, REMAINDER, Constant(2)), EQUAL, ONE if kind == "odd" else ZERO)
    if kind == "lies_in":
        where = ctx.value(phrase.parts[0])
        if subject.kind is Kind.WORD and where.kind is Kind.PLACE:  # "Dragon is in your Field"
            return _within(
                Count(narrowed(ctx, where.cards, lambda each: is_described(ctx, each, subject)).things), None
            )
        return Among(subject.things, (where.cards if subject.kind is Kind.CARD else where).things, True)
    if kind in _LYING:
        test = State(subject.cards.things, _LYING[kind])
    elif kind == "still_in" and subject.kind is Kind.CARD:
        return Compare(ONE, EQUAL, ONE)
    else:
        test = State(subject.of_kind(Kind.PLAYER).things, tests.STILL_IN)
    return Not(test) if kind in ("face_down", "upright", "out") else test


def _rank(ctx: Context, subject: Value, phrase: Phrase) -> Number:
    value = ctx.value(phrase)
    is_word = phrase.kind == "INT" or (value.kind is Kind.WORD and phrase.kind in ("NAME", "QUOTED"))
    if is_word and subject.kind is Kind.WORD and subject.column is not None:
        return Lookup(_fitting(ctx, alike(ctx, value, subject), subject).scalar, subject.column.ranks)
    return quantity(value)


def _equal(ctx: Context, subject: Value, phrase: Phrase) -> Test:
    if subject.kind.on_table and phrase.kind == "NAME" and _is_flag(ctx, phrase):
        return name_of(ctx, phrase, subject, phrase).test
    if not subject.kind.on_table:
        return _equal_scalars(ctx, subject, phrase)
    if subject.kind is Kind.PLAYER and (role := _role(ctx, subject, phrase)):
        return role
    verb, ctx.verb = ctx.verb, None
    other = word_first(ctx, phrase) if phrase.kind == "NAME" else described(ctx, phrase, lambda: subject)
    ctx.verb = verb
    if other.kind is Kind.NOTHING or other.node is NO_THINGS:
        return Compare(Count(subject.things), EQUAL, ZERO)
    if other.kind is Kind.NUMBER:
        return Compare(subject.number, EQUAL, quantity(other))
    if other.kind is Kind.WORD and subject.kind is not Kind.PLAYER:
        if subject.kind is Kind.CARD:
            return is_described(ctx, subject, other)
        return _within(
            Count(narrowed(ctx, subject.cards, lambda each: is_described(ctx, each, other)).things), None
        )
    if other.kind is Kind.CARD:
        ctx.secrets_read += 1
        exactly = other.many or "this" in (phrase.kind, subject.phrase.kind)
        if subject.kind is Kind.PLACE and other.how_many is not None:
            return _within(Count(other.things), None)
        return Among(subject.cards.things, other.cards.things, exactly)
    return Among(subject.things, other.of_kind(subject.kind).things, True)


def _role(ctx: Context, player: Value, phrase: Phrase) -> Test | None:
    """ "You are a Spy", where Spy is a yes or no that each player has."""
    name = phrase.parts[-1] if phrase.kind == "common" and phrase.parts[0].kind == "one" else phrase
    return name_of(ctx, name, player, phrase).test if name.kind == "NAME" and _is_flag(ctx, name) else None


def _equal_scalars(ctx: Context, subject: Value, phrase: Phrase) -> Test:
    if phrase.kind == "common" and phrase.parts[0].kind == "one" and subject.kind is Kind.WORD:
        phrase = phrase.parts[-1]  # "its Suit is a Heart"
    read = len(ctx.slots_read)
    other = word_first(ctx, phrase) if subject.kind is Kind.WORD else ctx.value(phrase)
    if isinstance(other.node, Things) and not other.kind.on_table and other.node is not NO_THINGS:
        return Among(Listed([subject.scalar]), other.of_kind(subject.kind).things, True)
    if subject.kind is Kind.WORD and other.kind is Kind.NUMBER and phrase.kind != "INT":
        return Compare(subject.number, EQUAL, other.number)
    number = _fitting(ctx, alike(ctx, other, subject), subject).scalar
    if subject.kind is Kind.NUMBER and subject.account is not None:
        ctx.book.tallies.equalities.append(Equality(subject.account, number, phrase))
    return Compare(subject.scalar, EQUAL, ctx.invariant(number, read))


def _fitting(ctx: Context, word: Value, subject: Value) -> Value:
    if word.words and subject.words and not set(word.words) & set(subject.words):
        words = listed([ctx.book.words.texts[each] for each in subject.words])
        raise word.phrase.mistake(f'"{subject.phrase.text}" is never {word.phrase.text}. It can be {words}.')
    return word
