"""How many a phrase asks for or comes to: "up to 3", "that many", "for every 2 cards"."""

from cardwright.rulebook.checker.context import VALUES, Context, reads
from cardwright.rulebook.checker.values import ONE, ZERO, HowMany, Kind, Value
from cardwright.rulebook.interpreter.core import Number
from cardwright.rulebook.interpreter.numbers import DIVIDED, MINUS, PLUS, Count, Seats, Sum
from cardwright.rulebook.interpreter.things import (
    NO_THINGS,
    Range,
)
from cardwright.rulebook.reading.parser import Phrase

PLAIN_NOUNS = ("card", "player", "rival", "space", "number", "sort_of_card", "sort_of_player", "sort_of_sort")
ADJECTIVES = ("empty", "face_up", "face_down", "sideways", "upright")


def how_many_in(ctx: Context, phrase: Phrase, at_random: bool) -> HowMany | None:
    kind = "each" if phrase.kind == "each_other" else phrase.kind
    if kind in (*PLAIN_NOUNS, *ADJECTIVES):
        return None
    numbers = [ctx.value(part).number for part in ([phrase] if kind in ("bracket", "NAME") else phrase.parts)]
    if kind == "that_many":
        numbers = [_that_many(ctx, phrase).number]
    first, last = (numbers[0], numbers[-1]) if numbers else (ONE, ONE)
    bounds: dict[str, tuple[Number, Number | None]] = {
        "no": (ZERO, ZERO),
        "any_number": (ZERO, None),
        "up_to": (ZERO, last),
        "from_count": (first, None),
        "over": (Sum(first, PLUS, ONE), None),
        "short_of": (ZERO, Sum(last, MINUS, ONE)),
    }
    return HowMany(kind, *bounds.get(kind, (first, last)), at_random)


@reads(VALUES, "that_number")
def _that_many(ctx: Context, phrase: Phrase) -> Value:
    found = ctx.recall(phrase, lambda each: each.kind is Kind.NUMBER or each.many)
    if found is None:
        raise ctx.missing(phrase, 'No number has been named for "that many" to mean.')
    return Value(Kind.NUMBER, found.number, phrase)


@reads(VALUES, "number_from")
def _number_from(ctx: Context, phrase: Phrase) -> Value:
    low, high = (ctx.value(part).number for part in phrase.parts)
    return Value(Kind.NUMBER, Range(low, high), phrase, True, HowMany("one", ONE, ONE))


def count_of(ctx: Context, value: Value, phrase: Phrase) -> Number:
    """How many there are or, after "for every 3", how many threes."""
    if value.how_many is not None and not value.how_many.is_every and not value.how_many.is_one:
        if value.how_many.least is not value.how_many.most:
            raise phrase.mistake('This needs one number, as in "for every 3 cards".')
        is_amount = value.unit is not None and value.node is NO_THINGS
        total = (
            (value.source or ctx.value(value.unit)).number
            if is_amount and value.unit
            else Count(value.things)
        )
        total = Seats() if phrase.kind == "common" and phrase.parts[-1].kind == "player" else total
        return Sum(total, DIVIDED, value.how_many.least)
    if value.kind is Kind.PLACE and (value.many and (value.narrowed or not value.is_zone)):
        return Count(value.things)
    return value.number if value.kind is Kind.PLACE or isinstance(value.node, Number) else Count(value.things)
