"""Sentences with blanks: the designer's own, and those that disclose what hidden cards have decided."""

import re
from collections.abc import Callable
from contextlib import suppress

from cardwright.rulebook.checker.context import STEPS, Context, reads
from cardwright.rulebook.checker.names import Setting
from cardwright.rulebook.checker.values import Kind, Value
from cardwright.rulebook.interpreter.core import Number, Test
from cardwright.rulebook.interpreter.numbers import Count, Remembered
from cardwright.rulebook.interpreter.speech import (
    NUMBER,
    Blank,
    DisclosedNumber,
    DisclosedTest,
    DisclosedThings,
    Ruling,
    Say,
    Sentence,
    spoken,
)
from cardwright.rulebook.interpreter.tests import Not
from cardwright.rulebook.interpreter.things import Slot
from cardwright.rulebook.problems import Mistake
from cardwright.rulebook.reading.parser import Phrase

_BLANK = re.compile(r"\{([^{}]*)\}")
_PARTS_OF_A_MOVE = {
    "you": "{seat}",
    "card": "{card}",
    "cards": "{cards}",
    "other card": "{other}",
    "player": "{target}",
    "number": "{amount}",
    "word": "{choice}",
}
_ANYONES = {
    "you are": "a player is",
    "you have": "a player has",
    "you hold": "a player holds",
    "your": "a player's",
}
_YOURS = re.compile(rf"\b({'|'.join(_ANYONES)})\b", re.IGNORECASE)


def blank_for(value: Value, unknown: str = "") -> Blank:
    if value.kind.on_table:
        return Blank(value.kind.blank, value.things, None, unknown)
    return Blank(value.kind.blank, None, value.scalar)


def written(ctx: Context, quoted: Phrase) -> Sentence:
    """Anything in braces is worked out: "Trumps are {Trump}"."""
    start, text = quoted.words[0].start + 1, quoted.text
    blanks = []
    with ctx.scoped() as state:
        state.lift = None
        for found in _BLANK.finditer(text):
            inner = quoted.entry.between(start + found.start(1), start + found.end(1))
            if not inner.words:
                raise quoted.mistake("Put a name between the braces, as in {Coins}.")
            blanks.append(blank_for(ctx.value(ctx.book.read(inner, "formula"))))
    return Sentence([part and spoken(part) for part in _BLANK.split(text)[::2]], blanks)


def announcement(quoted: Phrase) -> str:
    """What a move says. It is heard before any step is carried out, so it can name only the move's parts."""
    parts = _BLANK.split(quoted.text)
    for index, part in enumerate(parts):
        name = " ".join(part.casefold().split()).removeprefix("that ").removeprefix("the ")
        if index % 2 and name not in _PARTS_OF_A_MOVE:
            blanks = ", ".join(f"{{{each}}}" for each in _PARTS_OF_A_MOVE)
            raise quoted.mistake(f"A move can say only what it picks: {blanks}.")
        parts[index] = _PARTS_OF_A_MOVE[name] if index % 2 else part and spoken(part)
    return "".join(parts)


def retold(ctx: Context, phrase: Phrase, before: str, after: str) -> Sentence:
    """The rule's own words, with names in place of "you" and "that card"."""
    words, blanks, line = [before], [], phrase.entry.line.text
    at = phrase.words[0].start
    read = len(ctx.slots_read), ctx.secrets_read
    pronouns = ["you", "your", "they", "their", "that"]
    for part in phrase.walk():
        if part.kind in ("common", "whose", "with_most", "with_least"):
            pronouns = pronouns[:2]  # from here on the others may mean one of several
        owning = part.kind in ("your", "their")
        if part.kind in pronouns and part.words[0].start >= at:
            with suppress(Mistake):
                pronoun = {"your": "you", "their": "they"}.get(part.kind, part.kind)
                value = ctx.value(Phrase(pronoun, part.parts, part.entry, part.first, part.last))
                if value.kind is Kind.PLAYER or (value.kind is Kind.WORD and not value.many):
                    words[-1] += spoken(" " + line[at : part.words[0].start])[1:]
                    words.append("'s" if owning else "")
                    blanks.append(blank_for(value))
                    at = part.words[0 if owning else -1].end
    del ctx.slots_read[read[0] :]
    ctx.secrets_read = read[1]
    words[-1] += spoken(" " + line[at : phrase.words[-1].end])[1:] + after
    return Sentence(words, blanks)


def story(ctx: Context, ending: Phrase) -> Sentence:
    """Why the game is over, in the rule's own words, with each option's value in place of its name."""
    is_a_test = ending.kind in ("when", "at_round_end")
    told = ending.parts[0] if is_a_test else ending
    line, at = ending.entry.line.text, ending.entry.words[told.first - 1].end
    words, blanks = [], []
    for part in told.walk():
        if part.kind == "NAME" and any(
            isinstance(each, Setting) for each in ctx.book.names.declared(part.text)
        ):
            words.append(line[at : part.words[0].start])
            blanks.append(blank_for(ctx.value(part)))
            at = part.words[-1].end
    words.append(line[at : told.words[-1].end] + ".")
    words[0] = ("The game is over:" if is_a_test else "The game ended") + words[0]
    return Sentence(
        [spoken(_YOURS.sub(lambda found: _ANYONES[found[0].lower()], each)) for each in words], blanks
    )


def test_and_telling(ctx: Context, phrase: Phrase) -> tuple[Test, Test]:
    """The test as it is, and as it must be if all can see what comes of it."""
    if phrase.kind == "unless":
        plain, telling = test_and_telling(ctx, phrase.parts[0])
        return Not(plain), Not(telling)
    sentence, read = retold(ctx, phrase, "It turned out that ", "."), ctx.secrets_read
    ctx.last_subject = ctx.last_player = None
    test = ctx.test(phrase)
    return test, DisclosedTest(test, sentence) if ctx.secrets_read > read else test


def told_test(ctx: Context, phrase: Phrase) -> Test:
    return test_and_telling(ctx, phrase)[1]


def told(ctx: Context, make: Callable[[], Value]) -> Value:
    """A value that all will see the effect of."""
    read = ctx.secrets_read
    value = make()
    return disclosing(ctx, value) if ctx.secrets_read > read else value


def disclosing(ctx: Context, value: Value) -> Value:
    if isinstance(value.node, Number):
        return value.but(node=disclosed_number(ctx, value.node, value.phrase, value.kind))
    slot = ctx.slot()
    counted = value.kind is Kind.CARD or not value.kind.on_table
    blank = Blank(NUMBER, None, Count(Slot(slot))) if counted else Blank(value.kind.blank, Slot(slot), None)
    return value.but(node=DisclosedThings(value.node, slot, _finding(ctx, value.phrase, blank)))


def _finding(ctx: Context, phrase: Phrase, blank: Blank) -> Sentence:
    sentence = retold(ctx, phrase, "“", "” came to " if blank.kind == NUMBER else "” turned out to mean ")
    first = sentence.words[0]
    return Sentence([first[:2].upper() + first[2:], *sentence.words[1:], "."], [*sentence.blanks, blank])


def disclosed_number(ctx: Context, number: Number, phrase: Phrase, kind: Kind = Kind.NUMBER) -> Number:
    slot = ctx.slot()
    return DisclosedNumber(number, slot, _finding(ctx, phrase, Blank(kind.blank, None, Remembered(slot))))


@reads(STEPS, "say")
def _say(ctx: Context, phrase: Phrase) -> None:
    to = [ctx.value(phrase.parts[1]).of_kind(Kind.PLAYER)] if phrase.parts[1:] else []
    if to and to[0].how_many is not None and not to[0].how_many.is_every:
        to = [ctx.one(to[0])]
    ctx.emit(Say(written(ctx, phrase.parts[0]), to[0].things if to else None))


@reads(STEPS, "ruling")
def _ruling(ctx: Context, phrase: Phrase) -> None:
    ctx.emit(Ruling(phrase.parts[0].text))
