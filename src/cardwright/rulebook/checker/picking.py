"""In a step, "a card" is a question for whoever acts, and "each rival" is a loop."""

import re

from cardwright.rulebook.checker.context import Context
from cardwright.rulebook.checker.labels import label_for, plain_verb
from cardwright.rulebook.checker.naming import name_of
from cardwright.rulebook.checker.telling import disclosed_number
from cardwright.rulebook.checker.values import ONE, ZERO, HowMany, Kind, Value
from cardwright.rulebook.interpreter.changing import AtRandom
from cardwright.rulebook.interpreter.core import Number, Step
from cardwright.rulebook.interpreter.flow import ForEach
from cardwright.rulebook.interpreter.numbers import Constant
from cardwright.rulebook.interpreter.picks import Pick, Several
from cardwright.rulebook.interpreter.speech import NUMBER, Blank, DisclosedThings, Sentence, spoken
from cardwright.rulebook.interpreter.things import NO_THINGS, Range
from cardwright.rulebook.limits import MOST_CARDS

_LONGEST_PROMPT = 60  # letters
_TELLING_VERBS = {
    "discard": "discard",
    "discard_down": "discard",
    "reveal": "reveal",
    "name": "name",
    "pay": "pay",
}


def one_at_a_time(ctx: Context, value: Value) -> Value:
    """The `lift` of every step."""
    value = settled(ctx, value)
    return for_each(ctx, value) if value.many else value


def for_each(ctx: Context, value: Value, stoppable: bool = False) -> Value:
    """Whatever comes next is done once for each, until the block that this opens is closed."""
    loop = ctx.emit(ForEach(value.things, ctx.slot(), None, stoppable))

    def keep(first: Step | None) -> None:
        loop.body, loop.quiet = first, is_quiet(first)
        if loop.quiet and isinstance(loop.things, DisclosedThings):
            loop.things = loop.things.things

    ctx.open(keep)
    return ctx.mention(value.kept_in(loop.slot))


def is_quiet(step: Step | None) -> bool:
    while step is not None and step.quiet:
        step = step.after
    return step is None


def settled(ctx: Context, value: Value) -> Value:
    """The very ones that are meant, once any choice among them has been made."""
    count = value.how_many
    if count is None or count.is_every:
        return value.but(how_many=None)
    if count.word == "no":
        raise value.phrase.mistake(f'"{value.phrase.text}" leaves nothing to do this to.')
    if not count.at_random:
        return picked(ctx, value)[1]
    if value.kind is Kind.CARD and any(
        each.look in ("deck", "hand") and not each.has_places for each in value.pieces
    ):
        raise value.phrase.mistake(
            'First take it, as in "take a random card from their Hand". Then it can be looked at or moved.'
        )
    step = ctx.emit(AtRandom(value.things, count.least, ctx.slot()))
    return ctx.mention(value.kept_in(step.slot, not count.is_one))


def picked(ctx: Context, value: Value) -> tuple[Pick, Value]:
    count, doer = value.how_many or HowMany("one", ONE, ONE), ctx.doer(value.phrase)
    if value.kind is Kind.NUMBER and value.node is NO_THINGS:
        value, count = value.but(node=_amounts(ctx, value, count, doer)), HowMany("one", ONE, ONE)
    verb = _TELLING_VERBS.get(ctx.verb.kind if ctx.verb else "", "choose")
    if ctx.verb is not None and ctx.verb.kind == "perform":
        verb = ctx.verb.parts[0].text
    label = label_for(verb)
    asked = re.sub(r"\btheir\b", "your", value.phrase.text) if doer.slot else value.phrase.text
    asked = asked.replace(f" called {value.nickname.text}", "") if value.nickname else asked
    if len(asked) > _LONGEST_PROMPT or isinstance(value.node, Range):  # the moves will show which
        asked = (
            "a number"
            if value.kind is Kind.NUMBER
            else next(each.text for each in value.phrase.walk() if each.kind != "group")
        )
    if ctx.verb is not None and ctx.verb.kind in ("move", "take", "show") and not value.narrowed:
        asked += f" to {plain_verb(ctx.verb.words[0].text)}"
    prompt = Sentence([spoken(f"{label.verb.capitalize()} {asked}.")], [])
    if value.kind is Kind.CARD and count.least is count.most and not isinstance(count.least, Constant):
        prompt = Sentence(
            [f"{label.verb.capitalize()} ", " of these cards."], [Blank(NUMBER, None, count.least)]
        )
    pick = ctx.emit(Pick(value.kind.blank, value.things, doer.things, ctx.slot(), label, prompt))
    pick.announces, pick.number = verb != "choose", next(ctx.book.picks)
    if value.kind is Kind.CARD and value.source is not None and not value.source.many:
        pick.source = value.source.things
    if not count.is_one:
        pick.several = Several(count.least, count.most or Constant(MOST_CARDS))
    branches = ctx.state.branches

    def on_shown(now: int) -> None:
        pick.shown = pick.shown or now == branches

    return pick, ctx.mention(value.kept_in(pick.slot, not count.is_one).but(on_shown=on_shown))


def _amounts(ctx: Context, value: Value, count: HowMany, doer: Value) -> Range:
    """ "Any number of Coins" goes up to what they have."""
    most = count.most
    if value.unit is None:
        raise value.phrase.mistake('Give its lowest and highest, as in "a number from 1 to 6".')
    if most is None:
        source = value.source or doer
        most = (
            source if source.kind is Kind.NUMBER else name_of(ctx, value.unit, source, value.phrase)
        ).number
    return Range(count.least, most)


def how_many(ctx: Context, value: Value, read: int) -> Number | None:
    """Of cards to deal or of an amount, asked for if the rule leaves it open. None is all there are."""
    count = value.how_many
    if count is None or count.is_every:
        return None
    if count.least is count.most:
        number = count.least
        hidden = ctx.secrets_read > read and not isinstance(number, Constant)
        return disclosed_number(ctx, number, value.phrase) if hidden else number
    if value.kind is Kind.NUMBER:
        return picked(ctx, value)[1].scalar
    source = ZERO if value.source is None else value.source.number
    options = Value(Kind.NUMBER, Range(count.least, count.most or source), value.phrase, many=True)
    return picked(ctx, options)[1].scalar


def shown(ctx: Context, value: Value) -> None:
    if value.on_shown is not None:
        value.on_shown(ctx.state.branches)
