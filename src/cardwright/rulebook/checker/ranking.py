"""The best or worst among several: "the player with the most Coins"."""

from cardwright.rulebook.checker.context import Context
from cardwright.rulebook.checker.values import Kind, Value
from cardwright.rulebook.interpreter.standings import Measure
from cardwright.rulebook.interpreter.things import (
    Best,
)
from cardwright.rulebook.reading.parser import Phrase


def best_of(ctx: Context, among: Value, phrase: Phrase, sign: int) -> Value:
    slot = ctx.slot()
    with ctx.scoped() as state:
        state.items, state.lift, state.invariants = (*state.items, among.kept_in(slot)), None, None
        number = ctx.value(phrase).number
    node, count = Best(among.things, slot, number, sign), among.how_many
    if count is not None and count.least is count.most and not (count.is_one or count.is_every):
        node.size = count.least
        return among.but(node=node, how_many=None, narrowed=True, slot=-1)
    of_everyone = among.kind is Kind.PLAYER and not among.narrowed
    return among.but(
        node=node,
        many=among.how_many is not None,
        ties=True,
        narrowed=True,
        slot=-1,
        measure=Measure(slot, number, sign) if of_everyone else None,
    )
