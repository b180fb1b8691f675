"""Phrases about the order that cards were laid in: the top card, the first card, and who played one."""

from cardwright.rulebook.checker.context import VALUES, Context, reads
from cardwright.rulebook.checker.nouns import at_most_one
from cardwright.rulebook.checker.values import ONE, Kind, Value
from cardwright.rulebook.interpreter import things
from cardwright.rulebook.interpreter.core import Things
from cardwright.rulebook.interpreter.things import (
    NO_THINGS,
    End,
    Gathered,
    Related,
    TopCard,
)
from cardwright.rulebook.reading.parser import Phrase


@reads(VALUES, "whoever_played")
def _whoever_played(ctx: Context, phrase: Phrase) -> Value:
    cards = ctx.value(phrase.parts[0]).cards
    node = cards.things if cards.many else things.First(cards.things)
    return Value(Kind.PLAYER, Related(node, things.LAYER), phrase, cards.many)


@reads(VALUES, "top", "first", "own_top")
def _end_of_place(ctx: Context, phrase: Phrase) -> Value:
    size = ctx.value(phrase.parts[0]).number if len(phrase.parts) == 2 else ONE
    if phrase.kind == "own_top":
        of = ctx.item(phrase, Kind.PLACE) or ctx.recall(phrase, lambda each: each.kind is Kind.PLACE)
        if of is None:
            raise ctx.missing(phrase, 'Say of which place, as in "the top card of the Discards".')
    else:
        of = at_most_one(ctx, ctx.value(phrase.parts[-1]))
    last, looks = phrase.kind != "first", {piece.look for piece in of.pieces}
    value = Value(Kind.CARD, NO_THINGS, phrase, size is not ONE, pieces=of.pieces, narrowed=True)
    if of.kind is Kind.PLACE and looks == {"deck"}:
        from_bottom = "bottom" in phrase.key[:1] or "last" in phrase.key[:1]
        return value.but(dealt=size, source=ctx.one(of), from_bottom=from_bottom)
    if of.kind is Kind.PLACE and looks == {"hand"} and not of.pieces[0].has_places:
        raise phrase.mistake(f"The cards of {of.pieces[0].name} are in no order.")

    def end_of(place: Value) -> Things:
        is_plain = place.kind is Kind.PLACE and place.is_zone and last and size is ONE
        return TopCard(place.things) if is_plain else End(place.cards.things, size, last)

    if of.kind is Kind.PLACE and of.many:
        slot = ctx.slot()
        return value.but(node=Gathered(of.things, slot, end_of(of.kept_in(slot))), many=True)
    return value.but(node=end_of(of))
