"""Choices: "choose" and its options, "may", "either", "name" and reactions."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import dropwhile, pairwise

from cardwright.rulebook.checker.context import STEPS, Context, reads
from cardwright.rulebook.checker.labels import label_for, plain_verb
from cardwright.rulebook.checker.naming import hand_of
from cardwright.rulebook.checker.nouns import described, word_first
from cardwright.rulebook.checker.picking import one_at_a_time, picked, settled
from cardwright.rulebook.checker.sentences import chain, line, lines, take_lines
from cardwright.rulebook.checker.sums import alike, together
from cardwright.rulebook.checker.telling import announcement, disclosing, written
from cardwright.rulebook.checker.values import Kind, Value, player_in
from cardwright.rulebook.interpreter import choosing
from cardwright.rulebook.interpreter.changing import Gain, Pay, SetNumber
from cardwright.rulebook.interpreter.choosing import Choose, Option, prompt_for
from cardwright.rulebook.interpreter.core import Step
from cardwright.rulebook.interpreter.moving import Deal
from cardwright.rulebook.interpreter.numbers import Constant
from cardwright.rulebook.interpreter.offers import Label
from cardwright.rulebook.interpreter.picks import Pick
from cardwright.rulebook.interpreter.speech import Sentence, spoken
from cardwright.rulebook.interpreter.things import Combined, Listed
from cardwright.rulebook.problems import Mistake, Problem, Rewording
from cardwright.rulebook.reading.outline import Entry
from cardwright.rulebook.reading.parser import Phrase
from cardwright.rulebook.reading.understanding import starts_a_step
from cardwright.rulebook.reading.words import key_of

_MANNERS = ("secretly", "together", "if_any", "asking", "saying")
_ONE_CARD = ((), ("a", "card"), ("1", "card"))
_IDLE = "This option does nothing. If that is meant, put it in quotes."
_NOT_PICKED = (*_MANNERS, "last_resort", "LABEL", "JOINT", "proviso", "line")


class _Question:
    """A `Choose`, while its options are being read."""

    def __init__(self, ctx: Context, phrase: Phrase) -> None:
        self.ctx, self.phrase = ctx, phrase
        subject = ctx.state.subject or ctx.doer(phrase)
        count = subject.of_kind(Kind.PLAYER).how_many
        racing = count is not None and count.word == "any" and phrase.kind == "choose"
        self.how = choosing.TOGETHER if phrase.part("together") else choosing.RACE if racing else choosing.ONE
        if phrase.kind == "react":
            self.how = choosing.REACTION
        subject = disclosing(ctx, subject) if subject.secret and subject.slot < 0 else subject
        self.who = subject if racing or count is None or count.word == "any" else settled(ctx, subject)
        self.slot, _ = ctx.slot(), ctx.slot()
        self.options: list[Option] = []
        self.line = ctx.line
        self.secret = phrase.part("secretly") is not None

    def open(self, option: Option) -> None:
        """Inside an option, "you" is whoever is choosing."""
        ctx = self.ctx
        self.options.append(option)
        ctx.open(lambda first: setattr(option, "first", first))
        chooser = self.who if self.how == choosing.ONE else player_in(self.slot, self.phrase)
        if chooser.slot != (ctx.state.you or chooser).slot or ctx.state.you is None:
            ctx.mention(chooser)
        ctx.state.you = ctx.state.doer = chooser
        ctx.state.subject, ctx.state.lift, ctx.verb, ctx.last_subject = None, one_at_a_time, None, None
        ctx.state.in_reaction |= self.how == choosing.REACTION

    def ask(self, prompt: str = "") -> None:
        ctx, asking = self.ctx, self.phrase.part("asking")
        lists_options, prompt = not (prompt or asking), prompt or prompt_for(self.options)
        reacting = self.how == choosing.REACTION
        prompt = f"You may {prompt[:1].lower()}{prompt[1:]}" if reacting else prompt[:1].upper() + prompt[1:]
        sentence = written(ctx, asking.parts[0]) if asking else Sentence([spoken(prompt)], [])
        step = Choose(self.how, self.who.things, self.slot, self.options, sentence)
        step.secret, step.lists_options = self.secret, lists_options
        if step.only is not None and asking:
            step.only.prompt = sentence
        ctx.line, ctx.state.last_choice = self.line, self.slot
        ctx.emit(step)


@reads(STEPS, "choose", "react")
def _choose(ctx: Context, phrase: Phrase) -> None:
    values = [part for part in phrase.parts if part.kind not in _MANNERS]
    if values and (phrase.part("together") or (ctx.state.subject and ctx.state.subject.many)):
        _choose_together(ctx, phrase, values)
    elif values:
        _pick(ctx, _among(ctx, values), phrase)
    elif not ctx.under:
        raise phrase.mistake('Say what is chosen, as in "choose a rival", or list options on indented lines.')
    else:
        question = _Question(ctx, phrase)
        for entry in take_lines(ctx):
            depth, ctx.line = ctx.depth, ctx.book.line_of(entry)
            with ctx.book.noting(entry):
                _option(question, entry)
            ctx.close_to(depth)
        if not question.options:
            raise Mistake
        question.ask()


def _choose_together(ctx: Context, phrase: Phrase, values: list[Phrase]) -> None:
    """The rest of the sentence is carried out for each, once all have chosen."""
    question = _Question(ctx, phrase)
    ctx.open(lambda first: _splice(ctx, question, picks), branches=False)
    question.open(option := Option(label_for("choose"), None, None, False))
    picks: list[Pick] = []
    picks.append(_pick(ctx, _among(ctx, values), phrase))
    option.label = picks[0].label


def _splice(ctx: Context, question: _Question, picks: list[Pick]) -> None:
    if picks:
        question.ask("Choose." if picks[0].prompt.blanks else picks[0].prompt.words[0])


def _among(ctx: Context, phrases: list[Phrase]) -> Value:
    first = phrases[0]
    plain = any(part.kind == "card" for part in next(p for p in first.walk() if p.kind != "group").parts[1:])
    if len(phrases) == 1:
        return described(ctx, first, (lambda: hand_of(ctx, ctx.doer(first))) if plain else None)
    values = [word_first(ctx, each) for each in phrases]
    values = [values[0], *(alike(ctx, each, values[0]) for each in values[1:])]
    whole = replace(first, last=phrases[-1].last)
    if not values[0].kind.on_table:
        words = (
            tuple(word for each in values for word in each.words)
            if all(each.words for each in values)
            else ()
        )
        return Value(values[0].kind, Listed([each.scalar for each in values]), whole, True, words=words)
    return together(values, whole)


def _pick(ctx: Context, value: Value, phrase: Phrase) -> Pick:
    if value.how_many is not None and value.how_many.at_random:
        settled(ctx, value)
        return Pick(0, value.things, value.things, 0, label_for("choose"), Sentence([""], []))
    if not (value.many or value.ties) or (value.how_many is not None and value.how_many.is_every):
        raise value.phrase.mistake('This leaves nothing to choose. Try "a" or a number before it.')
    pick, _ = picked(ctx, value.cards if value.kind is Kind.CARD else value)
    pick.secret, pick.optional = phrase.part("secretly") is not None, phrase.part("if_any") is not None
    if pick.secret:
        ctx.state.mentions = ctx.state.mentions[1:]
        ctx.mention(_.but(secret=True))
    if asking := phrase.part("asking"):
        pick.prompt = written(ctx, asking.parts[0])
    if saying := phrase.part("saying"):
        pick.label.says = announcement(saying.parts[0])
    return pick


@reads(STEPS, "name")
def _name(ctx: Context, phrase: Phrase) -> None:
    """To name a card is to pick a word, wherever that card may be."""
    asked = phrase.parts[0]
    head = next(part for part in asked.walk() if part.kind != "group")
    if head.kind != "common" or head.parts[-1].kind != "card":
        _pick(ctx, ctx.value(asked), phrase)
        return
    words = ctx.book.sheet.names.words
    value = Value(
        Kind.WORD, Listed([Constant(each) for each in words]), asked, True, noun=("card",), words=tuple(words)
    )
    for qualifier in [part.parts[1] for part in asked.walk() if part.kind == "group"]:
        if qualifier.kind != "other_than":
            raise qualifier.mistake('Any card can be named, or "a card other than" some.')
        left_out = Listed([alike(ctx, word_first(ctx, qualifier.parts[0]), value).scalar])
        value = value.but(node=Combined(value.things, left_out, True))
    _pick(ctx, value, phrase)


def _option(question: _Question, entry: Entry) -> None:
    ctx = question.ctx
    try:
        phrase = ctx.book.read(entry, "option")
    except Mistake:
        question.open(Option(label_for("?"), None, None, False))
        ctx.state.broken = True
        lines(ctx, entry.under)
        raise
    name, proviso, inline = phrase.part("LABEL", "QUOTED"), phrase.part("proviso"), phrase.part("line")
    assert name is not None
    option = Option(label_for(name.text), None, None, phrase.part("last_resort") is not None)
    question.open(option)
    ctx.counts_those_out = any(part.kind == "out" for part in phrase.walk())
    picks = [part for part in phrase.parts if part.kind not in _NOT_PICKED and part is not name]
    option.words = " ".join([option.words, *_in_brief(phrase, picks)])
    if proviso:
        option.test = ctx.test(proviso.parts[0])
    if inline or entry.under:
        try:
            _picks(question, phrase, picks)
        except Mistake as mistake:
            ctx.book.note(mistake.problem)
            ctx.state.broken = True
        if inline:
            line(ctx, entry, lambda: inline)
        else:
            lines(ctx, entry.under)
    elif not _as_step(ctx, entry, name, (picks or [name])[-1]):
        if picks:
            raise phrase.mistake("Say what is done with it, on indented lines under this one.")
        option.declines = True
    if picks:
        option.label.alone = label_for(option.words, tells_itself=True).alone
    elif ctx.steps and _tells_itself(ctx.steps[0], name):
        match ctx.steps[0]:
            case Deal(drawn=True, count=Constant(value=1)) as deal if name.key[1:] in _ONE_CARD:
                deal.announced = not question.secret
            case _:
                option.label = label_for(name.text, tells_itself=True)
    _warn_of_late_costs(ctx, entry)
    if saying := phrase.part("saying"):
        option.label.says = announcement(saying.parts[0])
    elif inline and not question.secret and _only_notes_it(inline, name, len(picks)):
        for noting in [step for step in ctx.steps if isinstance(step, SetNumber)]:
            noting.news = ""
    if picks and not inline and not entry.under:
        steps = [step for step in ctx.steps if isinstance(step, Pick)]
        joints = ["", *(spoken(part.text) for part in phrase.parts if part.kind == "JOINT")]
        for index, step in enumerate(steps):
            step.secret = question.secret
            step.joint = joints[index] if len(joints) == len(steps) else step.joint


def _in_brief(phrase: Phrase, picks: list[Phrase]) -> Iterator[str]:
    """What an option picks, less where from and which ones: the moves will show that."""
    for part in phrase.parts:
        if part in picks or part.kind == "JOINT":
            head = next(each for each in part.walk() if each.kind != "group")
            words = "a number" if head.kind == "number_from" else head.text_with_article
            yield re.sub(r"\btheir\b", "your", spoken(words))


def _warn_of_late_costs(ctx: Context, entry: Entry) -> None:
    steps = dropwhile(lambda step: not isinstance(step, Deal | Gain), ctx.steps)
    if any(isinstance(step, Pay) and isinstance(step.amount, Constant) and not step.to for step in steps):
        message = 'This is offered even to those who cannot pay. Put "pay" first, or say "lose".'
        ctx.book.report.warnings.append(Problem(message, entry.line))


def _tells_itself(step: Step, name: Phrase) -> bool:
    return isinstance(step, Deal | Gain | Pay) and name.key[0] in ("draw", "gain", "lose", "pay")


def _only_notes_it(step: Phrase, name: Phrase, picks: int) -> bool:
    """After "Ann bid 3", the log need not add that Ann's Bid became 3."""
    wording = "set your {} to that number" if picks else "you are {}"
    return picks < 2 and any(step.key == key_of(wording.format(word.text)) for word in name.words)


def _picks(question: _Question, phrase: Phrase, picks: list[Phrase]) -> None:
    ctx = question.ctx
    joints = {after.first: part.text for part, after in pairwise(phrase.parts) if part.kind == "JOINT"}
    if [part.kind for part in picks[:2]] == ["INT", "INT"] and joints.get(picks[1].first, "").lower() == "to":
        picks[:2] = [replace(picks[0], kind="number_from", parts=picks[:2], last=picks[1].last)]
    for part in picks:
        value = _among(ctx, [part])
        if (
            value.source is not None
            and not value.narrowed
            and all(each.look == "deck" for each in value.pieces)
        ):
            raise part.mistake(
                "An option picks what it names, so this would look through the deck. "
                "Put the option's name in quotes, and draw on the lines under it."
            )
        if not value.many:
            ctx.mention(value)
            continue
        pick = _pick(
            ctx, value, replace(phrase, parts=[each for each in phrase.parts if each.kind == "if_any"])
        )
        pick.joint, pick.announces = spoken(joints[part.first]) if part.first in joints else "", True
        if part is picks[0]:
            pick.label = question.options[-1].label
            first, *others = pick.prompt.words
            first = f"{pick.label.verb.capitalize()} {first.partition(' ')[2]}"
            pick.prompt = Sentence([first, *others], pick.prompt.blanks)
        if question.secret or phrase.part("secretly"):
            pick.secret = question.secret = True
            ctx.mention(ctx.state.mentions[0].value.but(secret=True))


def _as_step(ctx: Context, entry: Entry, name: Phrase, last: Phrase) -> bool:
    """An option with nothing under it, such as "Draw a card", is its own step."""
    if name.kind == "QUOTED":
        return False
    words = entry.between(entry.words[name.first].start, entry.words[last.last - 1].end)
    try:
        phrase = ctx.book.read(words, "line")
    except Mistake as mistake:
        if last is not name:
            return False
        if len(words.words) > 1 and any(
            "ACTION" in each for each in ctx.book.names.vocabulary.starting(name.key[0]).values()
        ):
            raise
        problem = mistake.problem
        if (
            problem
            and ("understood" in problem.message or problem.rewordings)
            and starts_a_step(words.words[0])
        ):
            ctx.book.report.warnings.append(Problem(f"{_IDLE} {problem.message}", entry.line))
        return False
    if last is name and any(part.kind == "amounts" for part in phrase.walk()):
        # Rulebook 1 has always taken a list here for a button's words alone.
        text, start, end = entry.line.text, name.words[0].start, name.words[-1].end
        doing = Rewording(
            f"…: {name.text}", f'{text[:start]}"{name.text}"{text[end:].rstrip(".")}: {name.text}'
        )
        message = f"{_IDLE} To carry out a list of amounts, write it after a colon."
        ctx.book.report.warnings.append(Problem(message, entry.line, rewordings=(doing,)))
        return False
    line(ctx, words, lambda: phrase)
    return True


def _inline(question: _Question, phrase: Phrase, read: Callable[[], None]) -> None:
    """An option that is known by its own words, up to the first thing that it picks."""
    ctx, depth = question.ctx, question.ctx.depth
    question.open(option := Option(label_for(phrase.text, tells_itself=True), None, None, False))
    read()
    short = label_for(phrase.words[0].text)
    if (
        ctx.steps
        and isinstance(ctx.steps[0], Pick)
        and all(each.label.verb != short.verb for each in question.options)
    ):
        option.label = Label(short.verb, ctx.steps[0].label.past, option.label.alone)
    ctx.close_to(depth)


@reads(STEPS, "may")
def _may(ctx: Context, phrase: Phrase) -> None:
    question = _Question(ctx, phrase)
    _inline(question, phrase, lambda: chain(ctx, replace(phrase, kind="chain")))
    question.options.append(Option(label_for("pass"), None, None, False))
    question.options[-1].declines = True
    question.ask(f"You may {label_for(plain_verb(phrase.text)).verb}.")


@reads(STEPS, "either_step")
def _either(ctx: Context, phrase: Phrase) -> None:
    question, ctx.under = _Question(ctx, phrase), []
    for each in phrase.parts:
        _inline(question, each, partial(chain, ctx, each))
    question.ask(f"{phrase.text}.")
