"""Rules and cards that wait for something to happen, and cards that add to a number while in play."""

from cardwright.rulebook.checker.book import Book
from cardwright.rulebook.checker.context import STEPS, Context, State, reads
from cardwright.rulebook.checker.names import Tracked
from cardwright.rulebook.checker.naming import name_of
from cardwright.rulebook.checker.nouns import described, how_many_of
from cardwright.rulebook.checker.sentences import body
from cardwright.rulebook.checker.telling import retold
from cardwright.rulebook.checker.values import ONE, ZERO, Kind, Value, card_in, constant, player_in
from cardwright.rulebook.interpreter import numbers, program
from cardwright.rulebook.interpreter.core import (
    THAT_CARD,
    THAT_NUMBER,
    THAT_PLAYER,
    THIS,
    YOU,
    Listeners,
    Number,
    Routine,
    Test,
    Things,
    Trigger,
)
from cardwright.rulebook.interpreter.layout import TABLE
from cardwright.rulebook.interpreter.numbers import EVENTS, TIMES, Remembered, Sum
from cardwright.rulebook.interpreter.speech import DisclosedTest
from cardwright.rulebook.interpreter.tests import MORE, Among, Both, Compare
from cardwright.rulebook.interpreter.things import OWNER, Filter, Related, Slot
from cardwright.rulebook.reading.parser import Phrase

_MOMENTS = {
    "game_starts": program.GAME_STARTS,
    "game_ends": program.GAME_ENDS,
    "round_starts": program.ROUND_STARTS,
    "round_ends": program.ROUND_ENDS,
}
_STAGES = {"game_starts": "start", "round_starts": "start", "round_ends": "round end", "game_ends": "end"}
_BEFORE_SCORING = {
    program.ROUND_ENDS: program.BEFORE_ROUND_IS_SCORED,
    program.GAME_ENDS: program.BEFORE_GAME_IS_SCORED,
}
_ALWAYS = Compare(ONE, MORE, ZERO)


def listening(outer: Context, event: Phrase, card: int = -1) -> Context:
    """Enters a trigger for the event. The context is for the steps that follow."""
    book, routine = outer.book, Routine()
    stage = _STAGES.get(event.kind, "trigger")
    is_nobodys = card < 0 and stage == "start" and book.front.most_players > 1
    you = None if is_nobodys else player_in(YOU, event)
    ctx = Context(book, routine, State(you, you, this=card_in(THIS, event) if card >= 0 else None), stage)
    ctx.line, ctx.under, ctx.card = outer.line, outer.under, card
    book.kinds_used.add(event.kind)
    sentence = retold(ctx, event, "This happened: ", ".")
    events, test = _event(ctx, event)
    if ctx.secrets_read and card < 0:
        test = DisclosedTest(test, sentence)
    about_itself = any(
        part.kind == "this" for part in event.parts[:1] + event.parts[2:] * (event.kind == "performs")
    )
    trigger = Trigger(
        ctx.line, test, routine, None, [] if card < 0 or about_itself else _lying_in(outer, event)
    )
    for each in events:
        _enter(ctx, each, trigger, card)
    return ctx


def _enter(ctx: Context, event: int, trigger: Trigger, card: int) -> None:
    event = event if card < 0 else _BEFORE_SCORING.get(event, event)
    listeners = ctx.book.program.listeners.setdefault(event, Listeners())
    if card < 0:
        listeners.rules.append(trigger)
    else:
        listeners.of_card.setdefault(card, []).append(trigger)
        listeners.pieces += [piece for piece in trigger.pieces if piece not in listeners.pieces]


def put_winning_last(book: Book) -> None:
    """Whatever else is done when the game ends may change who wins."""
    listeners = book.program.listeners
    for trigger in list(listeners.get(program.GAME_ENDS, Listeners()).rules):
        if trigger.routine not in book.deciding:
            listeners[program.GAME_ENDS].rules.remove(trigger)
            listeners.setdefault(program.BEFORE_GAME_IS_SCORED, Listeners()).rules.append(trigger)


def _lying_in(ctx: Context, phrase: Phrase) -> list[int]:
    pieces = ctx.lying_in or ctx.book.in_play
    if not pieces:
        raise phrase.mistake('Say where the card must lie, as in "while this is in your Hand, when ...".')
    return [piece.number for piece in pieces]


def _event(ctx: Context, event: Phrase) -> tuple[list[int], Test]:
    kind, parts = event.kind, [part for part in event.parts if part.kind != "JOINT"]
    if kind in _MOMENTS:
        if "round" in kind:
            ctx.book.round()
        return [_MOMENTS[kind]], _ALWAYS
    if kind in ("turn_starts", "turn_ends"):
        whose = parts[0].parts[0] if parts[0].kind == "turn_of" else parts[0]
        return [program.TURN_STARTS if kind == "turn_starts" else program.TURN_ENDS], _is(
            ctx, whose, Kind.PLAYER
        )
    if kind in ("arrives", "leaves"):
        place = ctx.value(parts[1]).of_kind(Kind.PLACE)
        test = _is(ctx, parts[0], Kind.CARD)
        if any(piece.owner != TABLE for piece in place.pieces):
            test = Both(Among(Slot(THAT_PLAYER), Related(place.things, OWNER), True), test)
            ctx.mention(player_in(THAT_PLAYER, event))
        how = numbers.ARRIVES if kind == "arrives" else numbers.LEAVES
        return [piece.number * EVENTS + how for piece in dict.fromkeys(place.pieces)], test
    ctx.mention(Value(Kind.NUMBER, Remembered(THAT_NUMBER), event, slot=THAT_NUMBER))
    if kind == "performs":
        test = _is(ctx, parts[0], Kind.PLAYER)
        test = Both(test, _is(ctx, parts[2], Kind.CARD)) if parts[2:] else test
        return [ctx.book.names.actions[parts[1].key].event * EVENTS + numbers.HAPPENS], test
    found = [each for each in ctx.book.names.meant_by(parts[1]) if isinstance(each, Tracked)]
    if not found or found[0].kind is not Kind.NUMBER:
        raise parts[1].mistake(f"{parts[1].text} is not a number that players or cards keep.")
    test = _is(ctx, parts[0], Kind.CARD if found[0].piece is None else Kind.PLAYER)
    return [found[0].event * EVENTS + (numbers.GAINS if kind == "gains" else numbers.LOSES)], test


def _is(ctx: Context, phrase: Phrase, *kinds: Kind) -> Test:
    """Whether the card or player that set off the trigger is one of those that the phrase describes."""
    card = card_in(THAT_CARD, phrase)
    in_play = Kind.PLAYER in kinds and Kind.CARD in kinds
    those = described(ctx, phrase, None if in_play else lambda: card).of_kind(*kinds)
    that = card.but(noun=those.noun) if those.kind is Kind.CARD else player_in(THAT_PLAYER, phrase)
    if phrase.kind != "you":
        ctx.mention(that)
    return Among(that.things, _only(ctx, that.things, those.things), True)


def _only(ctx: Context, one: Things, among: Things) -> Things:
    """`among`, with no other's face read."""
    if not isinstance(among, Filter):
        slot = ctx.slot()
        return Filter(one, slot, Among(Slot(slot), among, True), [])
    narrower = Filter(_only(ctx, one, among.among), among.slot, among.test, among.fixed)
    narrower.sieve = among.sieve
    return narrower


def _of_a_card(ctx: Context, phrase: Phrase) -> None:
    if ctx.card < 0 or ctx.stage != "card" or ctx.state.branches:
        raise phrase.mistake(
            "This lasts, so it stands by itself in a Does cell. "
            'In the rulebook, "When" starts a rule, with no indent.'
        )


@reads(STEPS, "card_trigger")
def _when(outer: Context, phrase: Phrase) -> None:
    _of_a_card(outer, phrase)
    ctx = listening(outer, phrase.parts[0], outer.card)
    with ctx.block(ctx.routine, "first", branches=False):
        body(ctx, phrase)


@reads(STEPS, "while_in")
def _while_in(ctx: Context, phrase: Phrase) -> None:
    _of_a_card(ctx, phrase)
    steps = len(ctx.steps)
    with ctx.scoped() as state:
        state.lift = None
        ctx.lying_in = list(ctx.value(phrase.parts[0]).of_kind(Kind.PLACE).pieces)
    try:
        body(ctx, phrase)
    finally:
        ctx.lying_in = []
    if len(ctx.steps) > steps:
        raise phrase.mistake('After "while this is in", say "when ..." or that something "has 1 more".')


@reads(STEPS, "more", "fewer")
def _has_more(outer: Context, phrase: Phrase) -> None:
    _of_a_card(outer, phrase)
    subject, number, name = phrase.parts[:3]
    you = player_in(YOU, phrase)
    ctx = Context(outer.book, Routine(), State(you, you, this=card_in(THIS, phrase)))
    test = _is(ctx, subject, Kind.CARD, Kind.PLAYER)
    holder = you if subject.kind == "you" else ctx.state.mentions[0].value
    name_of(ctx, name, holder, name).of_kind(Kind.NUMBER)
    amount: Number = constant(ctx.value(number).phrase.number * (1 if phrase.kind == "more" else -1))
    if per := phrase.part("per"):
        amount = Sum(amount, TIMES, how_many_of(ctx, per.parts[0]))
    pieces = [] if subject.kind == "this" and not outer.lying_in else _lying_in(outer, phrase)
    _enter(
        ctx,
        ctx.book.modified[name.key] + numbers.MODIFIES,
        Trigger(outer.line, test, ctx.routine, amount, pieces),
        outer.card,
    )
