"""Words that point back or around the table: "they", "it", "that card", "the next player"."""

from cardwright.rulebook.checker.columns import SheetColumn
from cardwright.rulebook.checker.context import VALUES, Context, reads
from cardwright.rulebook.checker.naming import name_of, players, teams, that_one
from cardwright.rulebook.checker.values import (
    Kind,
    Value,
)
from cardwright.rulebook.interpreter import things
from cardwright.rulebook.interpreter.things import (
    Combined,
    CurrentPlayer,
    Related,
)
from cardwright.rulebook.reading.parser import Phrase

_NEIGHBOURS = {"next_player": things.NEXT, "previous_player": things.PREVIOUS}


@reads(VALUES, "everyone")
def _everyone(ctx: Context, phrase: Phrase) -> Value:
    return players(ctx, phrase)


@reads(VALUES, "other_players")
def _other_players(ctx: Context, phrase: Phrase) -> Value:
    others = Combined(players(ctx, phrase).things, ctx.doer(phrase).things, True)
    return Value(Kind.PLAYER, others, phrase, many=True, narrowed=True)


@reads(VALUES, "other_teams")
def _other_teams(ctx: Context, phrase: Phrase) -> Value:
    every, player = teams(ctx, phrase), ctx.last_player or ctx.doer(phrase)
    others = Combined(every.things, Related(ctx.using(player, phrase).things, things.TEAM), True)
    return every.but(node=others, narrowed=True)


@reads(VALUES, "left_of", "right_of")
def _beside(ctx: Context, phrase: Phrase) -> Value:
    of = ctx.one(ctx.value(phrase.parts[0])).of_kind(Kind.PLAYER)
    return Value(
        Kind.PLAYER, Related(of.things, things.LEFT if phrase.kind == "left_of" else things.RIGHT), phrase
    )


@reads(VALUES, "you")
def _you(ctx: Context, phrase: Phrase) -> Value:
    if ctx.state.you is None:
        raise ctx.missing(
            phrase, 'It is nobody\'s turn here. Say "each player" and "their" in place of "you".'
        )
    return ctx.using(ctx.state.you, phrase)


@reads(VALUES, "they")
def _they(ctx: Context, phrase: Phrase) -> Value:
    found = ctx.item(phrase, Kind.PLAYER) or ctx.recall(phrase, _is_players)
    found = found or ctx.recall(phrase, lambda each: each.many)
    if found is None:
        raise ctx.missing(phrase, f'No player has been named for "{phrase.words[0].text}" to mean.')
    return found


def _is_players(value: Value) -> bool:
    return value.kind is Kind.PLAYER


@reads(VALUES, "them")
def _them(ctx: Context, phrase: Phrase) -> Value:
    found = ctx.item(phrase, Kind.PLAYER) or ctx.recall(phrase, lambda each: each.many or _is_players(each))
    return found or _they(ctx, phrase)


@reads(VALUES, "it")
def _it(ctx: Context, phrase: Phrase) -> Value:
    others = [kind for kind in Kind if kind is not Kind.PLAYER]
    found = (
        ctx.item(phrase, *others)
        or ctx.recall(phrase, lambda each: each.kind is Kind.CARD)
        or (ctx.state.this and ctx.stage != "action" and _this(ctx, phrase))
        or ctx.recall(phrase, lambda each: each.kind in others or each.is_team)
    )
    if not found:
        raise ctx.missing(phrase, f'No card has been named for "{phrase.words[0].text}" to mean.')
    return found


@reads(VALUES, "this")
def _this(ctx: Context, phrase: Phrase) -> Value:
    if ctx.state.this is None:
        raise ctx.missing(phrase, '"This" is the card whose Does cell it is in. Here, say "that card".')
    return ctx.using(ctx.state.this, phrase)


@reads(VALUES, "that", "those")
def _that(ctx: Context, phrase: Phrase) -> Value:
    noun = phrase.parts[0]
    return that_one(ctx, noun.parts[-1] if noun.kind.startswith("sort_of") else noun, phrase)


@reads(VALUES, "other_card")
def _other_card(ctx: Context, phrase: Phrase) -> Value:
    latest = ctx.recall(phrase, lambda each: each.kind is Kind.CARD)
    found = latest and ctx.recall(phrase, lambda each: each.kind is Kind.CARD and each.slot != latest.slot)
    if not found:
        raise ctx.missing(phrase, '"The other card" is the one before "that card", and there is none here.')
    return found


@reads(VALUES, "your", "their", "its")
def _possessed(ctx: Context, phrase: Phrase) -> Value:
    subject = ctx.last_subject and ctx.last_subject.phrase
    with ctx.scoped() as state:
        if (
            subject
            and subject.kind == "NAME"
            and subject.key == phrase.parts[0].key
            and phrase.kind != "your"
        ):
            state.items = state.items[:-1]  # "whose Suit is its Suit" does not compare a card with itself
        owner = {"your": _you, "their": _they, "its": _it}[phrase.kind](ctx, phrase)
    if phrase.kind == "their" and all(
        isinstance(each, SheetColumn) for each in ctx.book.names.meant_by(phrase.parts[0])
    ):
        owner = ctx.recall(phrase, lambda each: each.many) or owner
    return name_of(ctx, phrase.parts[0], owner, phrase)


@reads(VALUES, "owned", "of")
def _owned(ctx: Context, phrase: Phrase) -> Value:
    owner, name = phrase.parts if phrase.kind == "owned" else reversed(phrase.parts)
    return name_of(ctx, name, ctx.value(owner), phrase)


@reads(VALUES, "current_player")
def _current_player(ctx: Context, phrase: Phrase) -> Value:
    return Value(Kind.PLAYER, CurrentPlayer(), phrase)


@reads(VALUES, "next_player", "previous_player", "your_left", "your_right", "their_left", "their_right")
def _neighbour(ctx: Context, phrase: Phrase) -> Value:
    if phrase.kind in _NEIGHBOURS:
        of = _you(ctx, phrase) if ctx.state.you else _current_player(ctx, phrase)
        return Value(Kind.PLAYER, Related(of.things, _NEIGHBOURS[phrase.kind]), phrase)
    of = _you(ctx, phrase) if phrase.kind.startswith("your") else _they(ctx, phrase)
    return Value(
        Kind.PLAYER, Related(of.things, things.LEFT if "left" in phrase.kind else things.RIGHT), phrase
    )
