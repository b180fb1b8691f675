"""Steps that change numbers and words, remember things, and roll dice."""

from collections.abc import Callable
from functools import partial

from cardwright.rulebook.checker.amounts import amounts_in, implied_unit
from cardwright.rulebook.checker.context import STEPS, Context, reads
from cardwright.rulebook.checker.names import Tracked
from cardwright.rulebook.checker.naming import name_of
from cardwright.rulebook.checker.nouns import word_first
from cardwright.rulebook.checker.overshooting import DOWN, UP, Change
from cardwright.rulebook.checker.picking import how_many, settled
from cardwright.rulebook.checker.sums import alike, quantity
from cardwright.rulebook.checker.telling import disclosed_number, disclosing, told
from cardwright.rulebook.checker.turn_steps import read_as_turns
from cardwright.rulebook.checker.values import ONE, ZERO, Kind, Value
from cardwright.rulebook.interpreter.changing import Account, Gain, Pay, Roll, SetNumber, SetPlayer
from cardwright.rulebook.interpreter.core import Number
from cardwright.rulebook.interpreter.flow import Let
from cardwright.rulebook.interpreter.layout import TABLE
from cardwright.rulebook.interpreter.numbers import HIGHER, MINUS, PLUS, Constant, Remembered, Sum
from cardwright.rulebook.interpreter.things import NO_THINGS, Combined, First
from cardwright.rulebook.reading.parser import Phrase
from cardwright.wording import listed


def _changeable(value: Value) -> Account:
    if value.account is None:
        raise value.phrase.mistake(
            f'"{value.phrase.text}" cannot be changed. To keep a number, list it under "Each player has", '
            '"Each card has" or "The table has".'
        )
    return value.account


def _account(ctx: Context, amount: Value, holder: Value) -> Value:
    """The number of this holder's that the amount is in. A number of the table's holds itself."""
    if holder.kind is Kind.NUMBER:
        return holder
    unit = amount.unit or implied_unit(ctx, amount)
    if unit is None:
        text = amount.phrase.text
        example = f'"{text} Coins"' if amount.phrase.kind == "INT" else f'"Coins equal to {text}"'
        raise amount.phrase.mistake(f"Say what this counts, as in {example}.")
    tracked = next((each for each in ctx.book.names.meant_by(unit) if isinstance(each, Tracked)), None)
    if tracked is not None and tracked.piece is not None and tracked.piece.owner == TABLE:
        return ctx.value(unit)
    return name_of(ctx, unit, ctx.one(holder), unit).of_kind(Kind.NUMBER)


def _amount(ctx: Context, phrase: Phrase) -> Value:
    read = ctx.secrets_read
    value = ctx.value(phrase)
    if value.kind is Kind.CARD:
        raise value.wrong("an amount, such as 2 Coins", 'For cards, say "draw", "take", "discard" or "move".')
    if phrase.kind == "NAME" and value.account is not None and ctx.verb and ctx.verb.kind in ("gain", "lose"):
        raise phrase.mistake(f'Say how many, as in "1 {phrase.text}".')
    return value.but(secret=ctx.secrets_read > read)


def _number(ctx: Context, amount: Value, *accounts: Value) -> Number:
    """It is disclosed unless all that it changes is secret too."""
    tell = amount.secret and not all(each.secret for each in accounts)
    if amount.node is NO_THINGS and amount.how_many is not None and not amount.how_many.is_every:
        return how_many(ctx, amount, ctx.secrets_read - tell) or ZERO
    if amount.node is NO_THINGS:
        return accounts[0].number
    number = quantity(settled(ctx, amount) if amount.kind is Kind.NUMBER and amount.many else amount)
    return disclosed_number(ctx, number, amount.phrase) if tell else number


def _change(ctx: Context, account: Value, number: Number, sign: int) -> None:
    if account.slot >= 0 and account.nickname is not None:
        total = Value(Kind.NUMBER, Sum(account.number, PLUS if sign > 0 else MINUS, number), account.phrase)
        ctx.emit(Let(account.slot, total.argument))
    else:
        ctx.emit(Gain(_changeable(account.of_kind(Kind.NUMBER)), number, sign)).quiet = account.secret
        _tally(ctx, account, number, sign)


def _tally(ctx: Context, account: Value, number: Number, way: int, is_paid: bool = False) -> None:
    if ctx.stage != "start":
        is_certain = not ctx.state.branches and ctx.stage not in ("card", "action")
        ctx.book.tallies.changes.append(Change(_changeable(account), number, way, is_certain, is_paid))


def _holder(ctx: Context, phrase: Phrase) -> Value:
    subject = ctx.state.subject
    return subject if subject is not None and subject.kind is not Kind.PLAYER else ctx.doer(phrase)


@reads(STEPS, "gain", "lose")
def _gain(ctx: Context, phrase: Phrase) -> None:
    if not read_as_turns(ctx, phrase):
        _for_each_amount(ctx, phrase, partial(_gain_one, ctx, phrase))


def _for_each_amount(ctx: Context, phrase: Phrase, use: Callable[[Value], None]) -> None:
    depth = ctx.depth
    for part in amounts_in(ctx, phrase):
        ctx.close_to(depth)  # an "each" in one amount does not repeat the next
        use(_amount(ctx, part))


def _gain_one(ctx: Context, phrase: Phrase, amount: Value) -> None:
    if amount.source is not None and phrase.kind == "gain":
        hand_over(ctx, amount, amount.source, _holder(ctx, phrase))
        return
    account = _account(ctx, amount, _holder(ctx, phrase))
    number = _number(ctx, amount, account)
    if phrase.kind == "gain":
        _change(ctx, account, number, 1)
    else:  # armour that is more than the blow does not heal
        _change(ctx, account, number if isinstance(number, Constant) else Sum(number, HIGHER, ZERO), -1)


@reads(STEPS, "add", "subtract")
def _add(ctx: Context, phrase: Phrase) -> None:
    amount = _amount(ctx, phrase.parts[0])
    account = _account(ctx, amount, ctx.value(phrase.parts[1]))
    _change(ctx, account, _number(ctx, amount, account), 1 if phrase.kind == "add" else -1)


@reads(STEPS, "pay")
def _pay(ctx: Context, phrase: Phrase) -> None:
    def receiver() -> Value | None:
        return told(ctx, lambda: ctx.value(phrase.parts[1])) if phrase.parts[1:] else None

    def pay(amount: Value) -> None:
        to = of_all or receiver()
        hand_over(ctx, amount, amount.source or _holder(ctx, phrase), to)

    of_all = receiver() if phrase.parts[0].kind == "amounts" else None
    of_all = of_all and ctx.one(of_all)  # "a rival" is picked once for a whole list
    _for_each_amount(ctx, phrase, pay)


def hand_over(ctx: Context, amount: Value, giver: Value | None, receiver: Value | None) -> None:
    """With no giver it comes from the bank, and with no receiver it goes there."""
    accounts = [_account(ctx, amount, each) for each in (giver, receiver) if each is not None]
    number = _number(ctx, amount, *accounts)
    if giver is None:
        _change(ctx, accounts[0], number, 1)
    else:
        to = None if receiver is None else _changeable(accounts[1])
        ctx.emit(Pay(_changeable(accounts[0]), number, to)).quiet = all(each.secret for each in accounts)
        for account, way in zip(accounts, (DOWN, UP), strict=False):
            _tally(ctx, account, number, way, is_paid=way == DOWN)


@reads(STEPS, "set")
def _set(ctx: Context, phrase: Phrase) -> None:
    target, read = ctx.value(phrase.parts[0]), ctx.secrets_read
    value = word_first(ctx, phrase.parts[1]) if target.kind is Kind.WORD else ctx.value(phrase.parts[1])
    hidden = ctx.secrets_read > read
    if value.kind is Kind.CARD and target.kind is Kind.WORD and value.how_many and len(value.noun):
        raise value.phrase.mistake('To let a player name a word, write "a" and its column, as in "a Suit".')
    value = alike(ctx, value if value.node is NO_THINGS else settled(ctx, value), target)
    if target.slot >= 0 and target.nickname is not None:
        ctx.emit(Let(target.slot, value.argument))
    else:
        _put(
            ctx,
            target,
            disclosing(ctx, value) if (hidden or ctx.secrets_read > read) and not target.secret else value,
        )


def _put(ctx: Context, target: Value, value: Value) -> None:
    if target.title >= 0:
        name = ctx.book.program.pieces[target.title].name
        news = (
            ""
            if target.secret or ctx.book.program.pieces[target.title].seen_by
            else f"{{seat}} became the {name}."
        )
        players = First(value.things) if value.ties else value.things
        ctx.emit(SetPlayer(target.title, players, news)).quiet = target.secret
        return
    account = _changeable(target)
    if value.words and target.words and not set(value.words) & set(target.words):
        words = listed([ctx.book.words.texts[each] for each in target.words])
        raise value.phrase.mistake(f"{account.name} cannot be {value.phrase.text}. It can be {words}.")
    step = ctx.emit(SetNumber(account.store, value.scalar))
    step.quiet, step.is_word = target.secret, target.kind is Kind.WORD
    if account.logged and target.kind is not Kind.FLAG:
        whose = "" if account.holder is None else f"{account.whose}'s "
        step.news = f"{whose}{account.name} became {'{choice}' if step.is_word else '{total}'}."
    elif account.logged and target.kind is Kind.FLAG and account.holder is not None:
        step.news = f"{{seat}} became {account.name}."


@reads(STEPS, "becomes", "ceases")
def _becomes(ctx: Context, phrase: Phrase) -> None:
    name, subject = phrase.parts[0], _holder(ctx, phrase)
    tracked = next((each for each in ctx.book.names.meant_by(name) if isinstance(each, Tracked)), None)
    if tracked is not None and tracked.kind is Kind.PLAYER:
        target = ctx.value(name)
        others = Combined(target.things, subject.of_kind(Kind.PLAYER).things, True)
        _put(ctx, target, subject if phrase.kind == "becomes" else subject.but(node=others))
    else:
        target = name_of(ctx, name, subject, name).of_kind(Kind.FLAG)
        _put(ctx, target, Value(Kind.FLAG, ONE if phrase.kind == "becomes" else ZERO, name))


@reads(STEPS, "let")
def _let(ctx: Context, phrase: Phrase) -> None:
    read = ctx.secrets_read
    value = ctx.value(phrase.parts[1])
    value = value if value.how_many is None else settled(ctx, value)
    if value.kind is Kind.CARD:
        value = value.cards.but(node=First(value.things)) if value.ties and not value.many else value.cards
    let = ctx.emit(Let(ctx.slot(), value.argument))
    kept = value.kept_in(let.slot, value.many).but(nickname=phrase.parts[0], unit=None, ties=value.ties)
    ctx.mention(kept.but(secret=ctx.secrets_read > read, on_shown=value.on_shown), by_name_only=True)


@reads(STEPS, "roll", "flip")
def _roll(ctx: Context, phrase: Phrase) -> None:
    numbers = [told(ctx, partial(ctx.value, part)).number for part in phrase.parts]
    has_sides = phrase.key[-1:] == ("side",)
    sides = numbers.pop() if has_sides else Constant(2 if phrase.kind == "flip" else 6)
    roll = ctx.emit(Roll(numbers[0] if numbers else ONE, sides, ctx.slot(), phrase.kind == "flip"))
    rolled = Value(Kind.NUMBER, Remembered(roll.slot), phrase, noun=(phrase.kind,), slot=roll.slot)
    ctx.mention(rolled, by_name_only=phrase.kind == "flip")
