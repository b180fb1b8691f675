"""Steps about who is next, who is out and who has won."""

from dataclasses import replace

from cardwright.rulebook.checker.context import STEPS, Context, reads
from cardwright.rulebook.checker.names import BuiltIn
from cardwright.rulebook.checker.nouns import kind_of
from cardwright.rulebook.checker.picking import settled
from cardwright.rulebook.checker.sums import quantity
from cardwright.rulebook.checker.telling import disclosing, told
from cardwright.rulebook.checker.values import ONE, Kind, Value
from cardwright.rulebook.interpreter import standings
from cardwright.rulebook.interpreter.core import CANCEL, STOP, TURN_OVER
from cardwright.rulebook.interpreter.flow import Signal
from cardwright.rulebook.interpreter.standings import AllLose, BestWins, ChangeTurns, Score, Win
from cardwright.rulebook.interpreter.things import NO_THINGS, CurrentPlayer
from cardwright.rulebook.problems import Mistake
from cardwright.rulebook.reading.parser import Phrase

_CHANGES = {
    "goes_next": standings.GOES_NEXT,
    "extra_turn": standings.EXTRA_TURN,
    "miss_turn": standings.MISSED_TURN,
    "goes_out": standings.OUT,
    "goes_out_for_good": standings.OUT_FOR_GOOD,
    "comes_back": standings.BACK_IN,
    "reverse": standings.REVERSE,
}


@reads(STEPS, *_CHANGES)
def _change_turns(ctx: Context, phrase: Phrase) -> None:
    counted = phrase.kind in ("extra_turn", "miss_turn") and phrase.parts
    turns = told(ctx, lambda: ctx.value(phrase.parts[0])).number if counted else ONE
    who = CurrentPlayer() if phrase.kind == "reverse" else _player(ctx, phrase).things
    ctx.book.program.changes_turns |= phrase.kind != "goes_next"
    ctx.emit(ChangeTurns(who, _CHANGES[phrase.kind], turns))


def read_as_turns(ctx: Context, step: Phrase) -> bool:
    """Reads "take another turn". It is no phrase of the grammar, as a game may have Turns of its own."""
    what, subject = step.parts[0], ctx.state.subject
    if what.kind != "common" or len(what.parts) != 2 or what.parts[1].key != ("turn",):
        return False
    count, noun = what.parts
    is_own = kind_of(ctx, noun) or any(
        not isinstance(each, BuiltIn) for each in ctx.book.names.meant_by(noun)
    )
    if is_own or (subject is not None and subject.kind is not Kind.PLAYER):
        return False
    if count.kind == "another" and step.kind != "lose":
        ctx.step(replace(step, kind="extra_turn", parts=[]))
        return True
    is_of_another = step.words[0].text.lower().endswith("s")
    number = count.text if count.kind == "so_many" else ""
    if step.kind == "lose":
        meant = f"miss{'es' * is_of_another} {number or 'a'} {noun.text}"
    else:
        meant = f"take{'s' * is_of_another} {number or 'an'} extra {noun.text}"
    raise Mistake(step.problem(f'For turns, write "{meant}".').offering(meant))


def _player(ctx: Context, phrase: Phrase) -> Value:
    return (ctx.state.subject or ctx.doer(phrase)).of_kind(Kind.PLAYER)


@reads(STEPS, "stop")
def _stop(ctx: Context, phrase: Phrase) -> None:
    ctx.emit(Signal(STOP))


@reads(STEPS, "cancel")
def _cancel(ctx: Context, phrase: Phrase) -> None:
    if not (ctx.state.in_reaction or ctx.state.broken or ctx.stage in ("card", "action", "trigger")):
        raise phrase.mistake(
            'There is nothing to cancel here. Use it in an option under "each rival may react".'
        )
    ctx.emit(Signal(CANCEL))


@reads(STEPS, "end_turn", "end_round", "end_game")
def _end(ctx: Context, phrase: Phrase) -> None:
    if phrase.kind == "end_round":
        ctx.book.round()
    ctx.emit(Signal(TURN_OVER, phrase.kind == "end_round", phrase.kind == "end_game"))


@reads(STEPS, "win")
def _win(ctx: Context, phrase: Phrase) -> None:
    winner, at_once = ctx.state.subject or ctx.doer(phrase), ctx.stage != "end"
    if winner.measure is not None:
        ctx.emit(BestWins(winner.measure, False))
        ctx.book.program.goal = ctx.book.program.goal or (winner.measure, ctx.routine)
        if at_once:
            ctx.emit(Signal(TURN_OVER, False, True))
    elif winner.of_kind(Kind.PLAYER).node is NO_THINGS:
        ctx.emit(AllLose(at_once))
    else:
        winners = settled(ctx, winner)
        ctx.emit(Win((disclosing(ctx, winners) if winner.secret else winners).things, at_once))


@reads(STEPS, "tie_break")
def _tie_break(ctx: Context, phrase: Phrase) -> None:
    measure = ctx.value(phrase.parts[0]).measure
    if measure is None or ctx.stage != "end":
        raise phrase.mistake(
            'Under "The game ends", after saying who wins, write "ties go to the most Coins".'
        )
    ctx.emit(BestWins(measure, True))


@reads(STEPS, "lose_game")
def _lose(ctx: Context, phrase: Phrase) -> None:
    loser, front = _player(ctx, phrase), ctx.book.front
    everyone = loser.many and not loser.narrowed and (loser.how_many is None or loser.how_many.is_every)
    if everyone or front.teams == 1 or front.most_players == 1:
        ctx.emit(AllLose(ctx.stage != "end"))
        return
    loser = disclosing(ctx, loser) if loser.secret else loser
    loser = ctx.one(loser.but(many=loser.many or loser.ties or loser.is_team))
    ctx.book.program.changes_turns = True
    ctx.emit(ChangeTurns(loser.things, standings.OUT_FOR_GOOD, ONE))


@reads(STEPS, "score")
def _score(ctx: Context, phrase: Phrase) -> None:
    if ctx.stage != "end":
        raise phrase.mistake(
            '"Score" gives the final score, under "The game ends". During play, write "gain".'
        )
    ctx.emit(Score(_player(ctx, phrase).things, quantity(ctx.value(phrase.parts[0]))))
