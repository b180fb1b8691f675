"""Arithmetic, and values that depend on a condition."""

from cardwright.rulebook.checker.context import TESTS, VALUES, Context, reads
from cardwright.rulebook.checker.naming import players, teams, word
from cardwright.rulebook.checker.nouns import how_many_of, word_first
from cardwright.rulebook.checker.values import Kind, Spread, Value, joined, player_in
from cardwright.rulebook.interpreter import numbers
from cardwright.rulebook.interpreter.core import Number, Test
from cardwright.rulebook.interpreter.layout import TEAM
from cardwright.rulebook.interpreter.numbers import Column, EitherNumber, Sum, Summed
from cardwright.rulebook.interpreter.standings import Measure
from cardwright.rulebook.interpreter.tests import Truth
from cardwright.rulebook.interpreter.things import NO_THINGS, EitherThings
from cardwright.rulebook.reading.parser import Phrase

_OPERATORS = {
    "plus": numbers.PLUS,
    "minus": numbers.MINUS,
    "times": numbers.TIMES,
    "divided": numbers.DIVIDED,
    "remainder": numbers.REMAINDER,
    "higher": numbers.HIGHER,
    "lower": numbers.LOWER,
}
_GATHERINGS = {"total": numbers.PLUS, "highest": numbers.HIGHER, "lowest": numbers.LOWER}


def quantity(value: Value) -> Number:
    """A number, which may have been written with its unit."""
    count = value.how_many
    if count is not None and count.least is count.most and not count.is_every and not value.narrowed:
        return count.least
    return value.number


@reads(VALUES, *_OPERATORS)
def _arithmetic(ctx: Context, phrase: Phrase) -> Value:
    left, right = (ctx.value(part) for part in phrase.parts)
    unit = next((each.unit for each in (left, right) if each.unit and not each.account), None)
    return Value(
        Kind.NUMBER, Sum(quantity(left), _OPERATORS[phrase.kind], quantity(right)), phrase, unit=unit
    )


@reads(VALUES, "number_of")
def _number_of(ctx: Context, phrase: Phrase) -> Value:
    return Value(Kind.NUMBER, how_many_of(ctx, phrase.parts[0]), phrase)


@reads(VALUES, "different", *_GATHERINGS)
def _gathered(ctx: Context, phrase: Phrase) -> Value:
    """Over the cards that it names, or else over the players."""
    slot, part = ctx.slot(), phrase.parts[0]
    with ctx.scoped() as state:
        state.lift, state.invariants = None, None
        if not (any(each.kind in ("they", "their") for each in part.walk()) and ctx.has_named(Kind.PLAYER)):
            state.items = (*state.items, player_in(slot, phrase))
        value = ctx.value(part)
    of_players = slot in ctx.slots_read
    if of_players:
        shared = any(
            each.owner == TEAM and each.name == value.phrase.text for each in ctx.book.program.pieces
        )
        value = value.but(spread=Spread((teams if shared else players)(ctx, phrase).things, slot, value))
    if value.spread is None:
        if phrase.kind == "total":
            return Value(Kind.NUMBER, value.number, phrase)
        raise phrase.mistake(f'Say among which cards, as in "the {phrase.text} in your Hand".')
    things, slot, each = value.spread
    if phrase.kind == "different":
        return Value(Kind.NUMBER, Summed(things, slot, each.scalar, numbers.DIFFERENT), phrase)
    sign = {"highest": 1, "lowest": -1}.get(phrase.kind, 0)
    measure = Measure(slot, each.number, sign) if of_players and sign else None
    return Value(
        Kind.NUMBER, Summed(things, slot, each.number, _GATHERINGS[phrase.kind]), phrase, measure=measure
    )


@reads(VALUES, "bracket")
def _bracket(ctx: Context, phrase: Phrase) -> Value:
    return ctx.value(phrase.parts[0])


@reads(VALUES, "both")
def _both(ctx: Context, phrase: Phrase) -> Value:
    """Of two that are no tests, all their cards, players or places."""
    if not any(part.kind in TESTS and part.kind != "both" for part in phrase.parts):
        with ctx.scoped() as state:
            state.lift = None
            values = [ctx.value(part) for part in phrase.parts]
        if values[0].kind.on_table:
            return together([each.cards for each in values] if _has_cards(values) else values, phrase)
    return Value(Kind.FLAG, Truth(ctx.test(phrase)), phrase)


def _has_cards(values: list[Value]) -> bool:
    return any(each.kind is Kind.CARD for each in values)


def together(values: list[Value], phrase: Phrase) -> Value:
    kind, pieces = values[0].kind, tuple(piece for each in values for piece in each.pieces)
    node, zones = joined([each.of_kind(kind) for each in values]), all(each.is_zone for each in values)
    return Value(kind, node, phrase, True, pieces=pieces, is_zone=zones, narrowed=True)


@reads(VALUES, "or_else")
def _or_else(ctx: Context, phrase: Phrase) -> Value:
    return _either(ctx, None, phrase.parts[0], phrase.parts[1], phrase)


@reads(VALUES, "choice_of_values")
def _depending(ctx: Context, phrase: Phrase) -> Value:
    return _either(ctx, ctx.test(phrase.parts[1]), phrase.parts[0], phrase.parts[2], phrase)


def _either(ctx: Context, test: Test | None, first: Phrase, second: Phrase, phrase: Phrase) -> Value:
    one, other = ctx.value(first), ctx.value(second)
    if one.kind is Kind.NOTHING and other.kind is not Kind.NOTHING:
        one = alike(ctx, one, other)
    other = alike(ctx, other, one)
    node: Number | EitherThings
    if isinstance(one.node, Number):
        node = EitherNumber(test, one.node, other.scalar)
    else:
        node = EitherThings(test, one.things, other.things)
    return Value(
        one.kind,
        node,
        phrase,
        one.many or other.many,
        one.how_many if one.kind.on_table else None,
        noun=one.noun,
        pieces=(*one.pieces, *other.pieces),
        is_zone=one.is_zone and other.is_zone,
        narrowed=True,
        ties=one.ties or other.ties,
        words=(*one.words, *other.words) if one.words and other.words else (),
        column=one.column or other.column,
    )


def alike(ctx: Context, value: Value, model: Value) -> Value:
    """The value as one of the model's kind, where there is just one way to take it so."""
    if value.kind is Kind.NOTHING:
        return Value(model.kind, NO_THINGS if model.kind.on_table else value.node, value.phrase)
    if model.kind is Kind.WORD:
        if value.phrase.kind == "INT":
            number = ctx.book.words.number(value.phrase.text)
            return word(ctx, number, value.phrase)
        if value.kind is Kind.CARD and value.how_many is None:
            ctx.secrets_read += 1
            return Value(Kind.WORD, Column(value.cards.things, ctx.book.sheet.names.values), value.phrase)
        if value.kind is not Kind.WORD:
            value = word_first(ctx, value.phrase) if value.phrase.kind == "NAME" else value
    if model.kind is Kind.NUMBER and not model.many:
        return Value(Kind.NUMBER, quantity(value), value.phrase)
    return value.cards if model.kind is Kind.CARD else value.of_kind(model.kind)
