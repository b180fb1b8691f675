"""Lines and sentences: conditions, loops, who acts, and the designer's own actions."""

from collections.abc import Callable
from functools import partial

from cardwright.rulebook.checker.bystanders import note_unspoken_you, takes_in_you
from cardwright.rulebook.checker.context import STEPS, Context, State, reads
from cardwright.rulebook.checker.names import Action, CellWord
from cardwright.rulebook.checker.naming import hand_of
from cardwright.rulebook.checker.nouns import collection, described
from cardwright.rulebook.checker.picking import for_each, is_quiet, one_at_a_time, settled, shown
from cardwright.rulebook.checker.sums import alike
from cardwright.rulebook.checker.telling import disclosing, test_and_telling, told, told_test
from cardwright.rulebook.checker.values import Kind, Value, card_in, player_in
from cardwright.rulebook.interpreter.core import THAT_CARD, THIS, YOU, Step
from cardwright.rulebook.interpreter.flow import Argument, If, Let, OnlyIf, Perform, Repeat
from cardwright.rulebook.interpreter.numbers import EVENTS, HAPPENS, Column
from cardwright.rulebook.interpreter.picks import Pick
from cardwright.rulebook.interpreter.tests import Both, Not, Pattern
from cardwright.rulebook.interpreter.things import NO_THINGS, Slot, StartingWith
from cardwright.rulebook.limits import DEEPEST
from cardwright.rulebook.problems import Mistake, Problem
from cardwright.rulebook.reading.outline import Entry
from cardwright.rulebook.reading.parser import Phrase

_TAKING_ALL_AT_ONCE = ("win", "lose_game", "react", "pass_round")
_FOR_A_TEAM = ("gain", "lose", "pay", "add", "subtract", "set", "score", "becomes", "ceases")
_PARAMETERS = {
    "card": Kind.CARD,
    "player": Kind.PLAYER,
    "rival": Kind.PLAYER,
    "sort_of_player": Kind.PLAYER,
    "space": Kind.PLACE,
    "number": Kind.NUMBER,
}


def lines(ctx: Context, entries: list[Entry]) -> None:
    for entry in entries:
        line(ctx, entry, partial(ctx.book.read, entry, "line"))


def line(ctx: Context, entry: Entry, read: Callable[[], Phrase]) -> None:
    """The lines under it go to whichever of its sentences leaves off: "if ...", "repeat", "choose"."""
    outer, depth = (ctx.under, ctx.line, ctx.counts_those_out), ctx.depth
    under, problems = list(entry.under), len(ctx.book.report.problems)
    ctx.line, understood = ctx.book.line_of(entry), False
    with ctx.book.noting(entry):
        phrase = read()
        ctx.counts_those_out = any(part.kind in ("out", "comes_back", "score") for part in phrase.walk())
        for sentence in phrase.parts:
            ctx.under, ctx.last_player = under if sentence is phrase.parts[-1] else [], None
            ctx.step(sentence)
        understood = True
        if under:
            raise Mistake(Problem(_STRAY.format(entry.line.text[:60]), under[0].line))
    if not understood:
        ctx.close_to(depth)
        ctx.state.broken = True
    if under and len(ctx.book.report.problems) > problems:
        _read_anyway(ctx, entry, under)
    ctx.under, ctx.line, ctx.counts_those_out = outer


_UNUSED = (
    'This is an action "{}" that is given "{}", but its steps never say "it" or "they" for that. '
    "If it is part of the name, use other words."
)
_STRAY = 'This is indented under "{}", which takes no lines under it. Line it up with that one.'


def _read_anyway(ctx: Context, entry: Entry, under: list[Entry]) -> None:
    """So that their mistakes are listed too."""
    are_options = any(word.stem in ("choose", "react") for word in entry.words)
    with ctx.block(Step(), "after") as state:
        state.broken = True
        for each in under:
            lines(ctx, each.under if are_options else [each])


def take_lines(ctx: Context) -> list[Entry]:
    taken, ctx.under[:] = list(ctx.under), []
    return taken


def body(ctx: Context, phrase: Phrase) -> None:
    """What follows "if ...": the rest of the sentence, or the lines under it."""
    then = phrase.part("then")
    if then is not None:
        ctx.step(then.parts[0])
    elif ctx.under:
        lines(ctx, take_lines(ctx))
    else:
        raise phrase.mistake("Say what is done, after a comma or on indented lines under this one.")


@reads(STEPS, "if_so", "provided")
def _if(ctx: Context, phrase: Phrase) -> None:
    plain, telling = test_and_telling(ctx, phrase.parts[0 if phrase.kind == "if_so" else 1])
    step = ctx.emit(If(telling, None, None))
    ctx.tests[step] = plain, telling
    with ctx.block(step, "then"):
        if phrase.kind == "if_so":
            body(ctx, phrase)
        else:
            ctx.step(phrase.parts[0])
    _keep_secret(ctx, step)


def _keep_secret(ctx: Context, step: If) -> None:
    """A hidden reason stays hidden while nobody else can see what comes of it."""
    step.quiet = is_quiet(step.then) and is_quiet(step.otherwise)
    step.test = ctx.tests[step][0 if step.quiet else 1]


@reads(STEPS, "otherwise")
def _otherwise(ctx: Context, phrase: Phrase) -> None:
    chain: list[If] = []
    step = ctx.steps[-1] if ctx.steps else None
    while isinstance(step, If):
        chain.append(step)
        step = step.otherwise
    if not chain or step is not None:
        raise ctx.missing(phrase, '"Otherwise" comes straight after an "if", and lines up with it.')
    with ctx.block(chain[-1], "otherwise"):
        if phrase.parts:
            ctx.step(phrase.parts[0])
        else:
            body(ctx, phrase)
    for each in reversed(chain):
        _keep_secret(ctx, each)


@reads(STEPS, "only_if")
def _only_if(ctx: Context, phrase: Phrase) -> None:
    before = ctx.steps[-1] if ctx.steps else None
    plain, telling = test_and_telling(ctx, phrase.parts[0])
    if isinstance(before, Pick) and before.several is not None:
        before.several.conditional = True
        while isinstance(plain, Both):
            plain = plain.first
        match plain:
            case Pattern(cards=Slot(slot=before.slot), value=Column(values=values), in_sequence=False):
                before.several.alike = values
    step = ctx.emit(OnlyIf(telling))
    ctx.open(lambda first: setattr(step, "rest", first), branches=False)


@reads(STEPS, "for_each")
def _for_each(ctx: Context, phrase: Phrase) -> None:
    ctx.state.lift, ctx.verb = one_at_a_time, None
    among = told(ctx, lambda: collection(ctx, phrase.parts[0]))
    if among.kind is Kind.PLACE and not among.many:
        among = among.cards
    if first := phrase.part("starting_with"):
        start = told(ctx, lambda: ctx.one(ctx.value(first.parts[0]))).of_kind(Kind.PLAYER)
        among = among.but(node=StartingWith(among.of_kind(Kind.PLAYER).things, start.things))
    depth = ctx.depth
    each = for_each(ctx, among, stoppable=True)
    if each.kind is Kind.PLAYER and (ctx.state.you is None or ctx.stage in ("end", "round end")):
        ctx.state.doer, ctx.state.you = each, ctx.state.you or each
    elif each.kind is Kind.PLAYER and ctx.state.doer is not None:
        ctx.state.going_round = (ctx.state.doer, each) if takes_in_you(phrase.parts[0]) else None
    body(ctx, phrase)
    ctx.close_to(depth)


@reads(STEPS, "repeat")
def _repeat(ctx: Context, phrase: Phrase) -> None:
    times, until = phrase.part("so_many_times"), phrase.part("until", "so_long_as")
    number = told(ctx, lambda: ctx.value(times.parts[0])).number if times else None
    with ctx.scoped():
        test = told_test(ctx, until.parts[0]) if until else None
    step = ctx.emit(
        Repeat(number, Not(test) if test and until and until.kind == "so_long_as" else test, None)
    )
    with ctx.block(step, "body"):
        body(ctx, phrase)


@reads(STEPS, "chain")
def chain(ctx: Context, phrase: Phrase) -> None:
    """Whoever a step names goes on acting until another is named."""
    depth, (doer, you), under = ctx.depth, (ctx.state.doer, ctx.state.you), ctx.under
    ctx.state.subject = None
    for index, step in enumerate(phrase.parts):
        ctx.state.lift, ctx.under = one_at_a_time, under if step is phrase.parts[-1] else []
        action = step.parts[1] if step.kind in ("by", "may") else step
        if action is not step:
            if ctx.state.subject is not None and not _refers_back(step.parts[0]):
                ctx.close_to(depth)
            ctx.state.doer, ctx.state.you, ctx.verb = doer, you, None
            _take_subject(ctx, step, action)
        elif ctx.state.subject is None:
            note_unspoken_you(ctx, action, ctx.under)
        if step.kind == "may" and action.kind != "react":
            ctx.under = under
            STEPS["may"](
                ctx,
                Phrase("may", [action, *phrase.parts[index + 1 :]], step.entry, action.first, phrase.last),
            )
            break
        inner, ctx.verb = ctx.depth, action
        ctx.step(action)
        if action.kind not in ("choose", "name"):
            ctx.close_to(inner)
    ctx.close_to(depth)
    ctx.state.doer, ctx.state.you, ctx.state.subject, ctx.verb, ctx.under = doer, you, None, None, under


def _refers_back(subject: Phrase) -> bool:
    return any(part.kind in ("they", "their", "it", "its", "that") for part in subject.walk())


def _take_subject(ctx: Context, step: Phrase, action: Phrase) -> None:
    read = ctx.secrets_read
    subject = ctx.value(step.parts[0])
    hidden = ctx.secrets_read > read
    racing = subject.how_many is not None and subject.how_many.word == "any" and action.kind == "choose"
    if action.kind in _TAKING_ALL_AT_ONCE or action.part("together") or racing:
        ctx.state.subject = subject.but(secret=hidden)
        return
    if subject.is_team and action.kind not in _FOR_A_TEAM:
        raise subject.phrase.mistake('A team can gain, pay and win. For this, say "each player in" the team.')
    is_open = subject.how_many is not None and not subject.how_many.is_every
    subject = disclosing(ctx, subject) if hidden and not is_open and subject.kind.on_table else subject
    if subject.ties and action.kind != "goes_next" and action.kind != "becomes":
        subject = for_each(ctx, subject)
    subject = ctx.one(subject)
    if subject.kind is Kind.PLAYER:
        if subject.slot < 0:  # so that it stays the same player while the sentence lasts, and is then "they"
            subject = ctx.mention(subject.kept_in(ctx.emit(Let(ctx.slot(), subject.argument)).slot))
        elif subject.slot != YOU:
            ctx.mention(subject)
        ctx.state.doer, ctx.state.you = subject, ctx.state.you or subject
    elif action.kind not in _FOR_A_TEAM:
        raise subject.wrong("a player")
    ctx.state.subject = subject


# The designer's own actions.


def define(outer: Context, action: Action) -> None:
    book = outer.book
    if action.parameters is None:
        with book.noting(action.entry):
            action.parameters = _parameters(outer, action)
        if action.parameters is None:
            action.parameters, action.broken = [], True
    if action.started or book.depth > DEEPEST // 2:
        return
    action.started, book.depth = True, book.depth + 1
    name = Phrase("you", [], action.entry, 0, len(action.entry.words))
    you = player_in(YOU, name)
    ctx = Context(
        book, action.routine, State(you, you, this=card_in(THIS, name), broken=action.broken), "action"
    )
    for parameter in action.parameters:
        ctx.mention(parameter)
    problems = len(book.report.problems)
    rule_body(ctx, action.entry, None if action.broken else book.read(action.entry, "heading"))
    for unused in [each.phrase for each in action.parameters if each.slot not in ctx.slots_read]:
        if not ctx.state.broken and len(book.report.problems) == problems:
            book.note(unused.problem(_UNUSED.format(action.name, unused.text)))
    book.depth -= 1


def rule_body(ctx: Context, entry: Entry, heading: Phrase | None, needed: bool = True) -> None:
    """After a heading's colon, or under it."""
    inline = heading and heading.part("line")
    with ctx.block(ctx.routine, "first", branches=False):
        if inline:
            line(ctx, entry, lambda: inline)
        else:
            lines(ctx, entry.under)
    if needed and heading and not inline and not entry.under:
        ctx.book.note(Problem("Say what is done, on indented lines under this one.", entry.line))


def _parameters(ctx: Context, action: Action) -> list[Value]:
    found = []
    definition = ctx.book.read(action.entry, "heading").parts[0]
    if definition.kind != "definition":
        raise definition.mistake('An action starts like "To attack a player".')
    for slot, parameter in enumerate(
        [part for part in definition.parts if part.kind == "parameter"], THAT_CARD
    ):
        noun = next(part for part in parameter.parts if part.kind not in ("some", "nickname"))
        nickname, many = parameter.part("nickname"), parameter.part("some") is not None
        if noun.kind in _PARAMETERS:
            model = Value(_PARAMETERS[noun.kind], NO_THINGS, parameter, pieces=tuple(ctx.book.places))
        elif noun.kind != "NAME" or any(isinstance(each, CellWord) for each in ctx.book.names.meant_by(noun)):
            model = Value(Kind.CARD, NO_THINGS, parameter, noun=(noun.part("NAME") or noun).key)
        else:
            you = player_in(YOU, parameter)
            model = collection(Context(ctx.book, action.routine, State(you, you)), noun)

        def on_shown(branches: int, slot: int = slot) -> None:
            action.shows |= set() if branches else {slot}

        action.routine.slots = max(action.routine.slots, slot + 1)
        kept = model.kept_in(slot, many).but(nickname=nickname and nickname.parts[0], on_shown=on_shown)
        found.append(kept.but(secret=kept.kind is not Kind.CARD and kept.kind is not Kind.PLAYER))
    return found


@reads(STEPS, "perform")
def _perform(ctx: Context, phrase: Phrase) -> None:
    action = ctx.book.names.actions[phrase.parts[0].key]
    define(ctx, action)
    given = [part for part in phrase.parts[1:] if part.kind != "JOINT"]
    if action.broken:
        raise Mistake
    parameters = action.parameters or []
    if len(given) != len(parameters):
        raise phrase.mistake(f'This does not match its heading, "{action.entry.line.text[:80]}".')
    arguments: list[Argument] = []
    joints = {part.last: part.text for part in phrase.parts if part.kind == "JOINT"}
    for part, parameter in zip(given, parameters, strict=True):
        has_hand = parameter.kind is Kind.CARD and not parameter.noun
        value = described(ctx, part, (lambda: hand_of(ctx, ctx.doer(phrase))) if has_hand else None)
        if value.node is not NO_THINGS:
            before = len(ctx.steps)
            value = settled(ctx, value.cards if parameter.kind is Kind.CARD else value)
            if arguments and ctx.steps[before:] and isinstance(pick := ctx.steps[-1], Pick):
                pick.joint = joints.get(part.first, "")
        value = alike(ctx, value, parameter)
        value = value if parameter.many or not value.kind.on_table else ctx.one(value)
        if parameter.slot in action.shows:
            shown(ctx, value)
        arguments.append(value.argument)
    ctx.emit(Perform(action.routine, ctx.doer(phrase).things, arguments, action.event * EVENTS + HAPPENS))
