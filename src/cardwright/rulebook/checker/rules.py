"""A whole rulebook and its cards, checked in an order that lets any line speak of any other."""

import re
from dataclasses import replace
from itertools import pairwise

from cardwright.engine.card import Card
from cardwright.rulebook.checker import (
    card_steps,
    choices,
    conditions,
    ends,
    number_steps,
    pronouns,
    sums,
    turn_steps,
)
from cardwright.rulebook.checker.book import Book, TooManyProblems
from cardwright.rulebook.checker.columns import DOES
from cardwright.rulebook.checker.context import Context, State
from cardwright.rulebook.checker.doubts import note_doubts
from cardwright.rulebook.checker.names import Action, CellWord, Meaning, Setting
from cardwright.rulebook.checker.naming import work_out
from cardwright.rulebook.checker.pieces import (
    OWNERS,
    declare,
    furnish,
    hold_the_rest,
    put_in_order,
    spellings,
)
from cardwright.rulebook.checker.sentences import define, lines, rule_body
from cardwright.rulebook.checker.telling import story, told_test
from cardwright.rulebook.checker.triggers import listening, put_winning_last
from cardwright.rulebook.checker.values import Kind, card_in, player_in
from cardwright.rulebook.interpreter.core import THIS, YOU, Number, Routine, Test
from cardwright.rulebook.interpreter.layout import PLAYER, PlacePiece
from cardwright.rulebook.interpreter.numbers import Counted, Seats, Turn
from cardwright.rulebook.interpreter.program import RoundIsOver, Rule
from cardwright.rulebook.interpreter.tests import AT_LEAST, Both, Compare
from cardwright.rulebook.limits import LARGEST_NUMBER, LONGEST_NAME, MOST_CARDS, MOST_PROBLEMS
from cardwright.rulebook.problems import Problem, Report
from cardwright.rulebook.reading.free_text import ENDS, meant, new_action, new_name
from cardwright.rulebook.reading.front import Front, front_of, heading_kind
from cardwright.rulebook.reading.outline import Entry, outline
from cardwright.rulebook.reading.parser import Phrase
from cardwright.rulebook.reading.words import Word, key_of

READERS = (
    card_steps,
    choices,
    conditions,
    ends,
    number_steps,
    pronouns,
    sums,
    turn_steps,
)  # imported to fill the tables

# With any of these, two copies of a card in a row can differ.
_NEEDING_PLACES = {
    "turn_card",
    "under",
    "next_to",
    "after",
    "before",
    "whoever_played",
    "position",
    "sideways",
}


def check(text: str, cards: list[Card]) -> Book:
    """Until somebody has a turn, a Does cell may speak of what is not there yet, or be only a note."""
    front = front_of(text)
    if front.has_turns or not any(card.cells.get(DOES) for card in cards):
        return _checked(front, cards)
    without_cells = _checked(front, [card.but(cells=card.cells | {DOES: ""}) for card in cards])
    if not front.rules or without_cells.report.problems:
        return without_cells
    book = _checked(front, cards)
    if not book.report.problems or "do_what" in without_cells.kinds_used:
        return book
    without_cells.report.warnings += [problem for problem in book.report.problems if problem.line]
    return without_cells


def _checked(front: Front, cards: list[Card]) -> Book:
    book = Book(front, cards, Report(list(front.report.problems), list(front.report.warnings)))
    try:
        if sum(card.count for card in cards) > MOST_CARDS:
            book.note(Problem(f"A rulebook's game can have {MOST_CARDS:,} cards, counting copies."))
        elif front.is_readable:
            _check(book, front.rules)
    except TooManyProblems:
        book.report.problems.append(Problem(f"Checking stopped after {MOST_PROBLEMS} mistakes."))
    return book


def _check(book: Book, entries: list[Entry]) -> None:
    cells = [
        outline(card.cells.get(DOES, ""), book.report, card.row or 1, card.name) for card in book.sheet.cards
    ]
    ctx = Context(book, book.program.laying_out, State(), "laying out")
    _name_the_sheet(book)
    book.sheet.show_new_names()
    pieces = [
        (each, OWNERS[kind])
        for entry in entries
        if (kind := heading_kind(entry)) in OWNERS
        for each in entry.under
    ]
    rules = [entry for entry in entries if heading_kind(entry) not in OWNERS]
    everything = [
        each for entry in [*rules, *(top for cell in cells for top in cell)] for each in entry.and_all_under()
    ]
    for entry, _ in pieces:
        at = int(entry.words[0].stem == "a" or entry.words[0].kind == "number")
        for text in spellings(_text(entry, at, new_name(entry.words, at))) if at < len(entry.words) else []:
            book.names.vocabulary.add("NAME", text)
            book.names.vocabulary.add("SORT", text)
    meanings, actions = _name_the_rules(book, rules)
    for entry in everything:
        _name_the_rest(book, entry)
    for entry in everything:
        _note_modifiers(book, entry.words)

    declared = []
    for entry, owner in pieces:
        with book.noting(entry):
            ctx.line, phrase = book.line_of(entry), book.read(entry, "piece")
            declared.append((entry, phrase, declare(ctx, phrase, owner)))
            _stands_alone(entry)
    book.lacks_pieces = len(declared) < len(pieces)
    defined = {each.entry for each in meanings} | {each.entry for each in actions}
    others = [entry for entry in rules if entry not in defined]
    for entry in [each for each in others if heading_kind(each) == "order"]:
        with book.noting(entry):
            put_in_order(ctx, book.read(entry, "heading"))
    for entry, phrase, named in declared:
        with book.noting(entry):
            furnish(ctx, phrase, named)
            if isinstance(named, PlacePiece) and (holding := phrase.part("holding")):
                book.held_by[named.number] = holding.key
    hold_the_rest(ctx)

    for meaning in meanings:
        work_out(ctx, meaning)
        with book.noting(meaning.entry):
            _stands_alone(meaning.entry)
    for action in actions:
        define(ctx, action)
    for entry in [each for each in others if heading_kind(each) != "order"]:
        _rule(book, entry)
    for index, (cell, routine) in enumerate(zip(cells, book.effects, strict=True)):
        if cell:
            _effect(book, index, cell, routine)
    _finish(book)


def _stands_alone(entry: Entry) -> None:
    if entry.under:
        whole = Phrase("", [], entry.under[0], 0, len(entry.under[0].words))
        raise whole.mistake(
            f'This is indented under "{entry.line.text[:60]}", which takes no lines under it.'
        )


def _text(entry: Entry, first: int, last: int) -> str:
    return Phrase("", [], entry, first, last).text


def _name_the_sheet(book: Book) -> None:
    names, words = book.names, book.words
    for column in book.sheet.columns:
        names.add(column.name, column, "SORT", "COLUMN", *["FLAG"] * column.is_flag)
    for number in dict.fromkeys(word for each in book.sheet.descriptions for word in each):
        names.add(words.texts[number], CellWord(number), "SORT")
    for index, (name, option) in enumerate(book.front.options.items()):
        choices = tuple(words.number(each) for each in option.choices)
        kind = Kind.WORD if choices else Kind.FLAG if isinstance(option.default, bool) else Kind.NUMBER
        names.add(name, Setting(index, kind, choices))
        for each in option.choices:
            names.add(each, CellWord(words.number(each)))


def _name_the_rules(book: Book, rules: list[Entry]) -> tuple[list[Meaning], list[Action]]:
    meanings, actions = [], []
    for entry in rules:
        if end := meant(entry.words, 0):
            if any(book.names.declared(name := _text(entry, 0, end))):
                book.note(Problem(f"Something else is called {name}. Give this another name.", entry.line))
            meanings.append(Meaning(entry))
            book.names.add(name, meanings[-1], "SORT")
    for entry in rules:
        is_action = entry.words[0].stem == "to" and len(entry.words) > 1 and not meant(entry.words, 0)
        if is_action and (end := new_action(entry.words, 1, book.names.vocabulary)) > 1:
            if key_of(name := _text(entry, 1, end)) in book.names.actions:
                book.note(Problem(f'Another action is called "{name}". Give this another name.', entry.line))
            actions.append(Action(entry, name, book.new_event()))
            for each in (name, re.sub(r"\byour\b", "their", name)):
                book.names.actions[key_of(each)] = actions[-1]
                book.names.vocabulary.add("ACTION", each)
    return meanings, actions


def _name_the_rest(book: Book, entry: Entry) -> None:
    """Names that "let" and "called" give."""
    words, vocabulary = entry.words, book.names.vocabulary
    for at, word in enumerate(words[:-1], 1):
        if word.stem in ("let", "called"):
            end = ENDS["NEW" if word.stem == "let" else "NICKNAME"](words, at, vocabulary)
            vocabulary.add("NAME", _text(entry, at, end))


def _note_modifiers(book: Book, words: list[Word]) -> None:
    for at, (number, more) in enumerate(pairwise(words), 2):
        if number.kind == "number" and more.stem in ("more", "less", "fewer") and at < len(words):
            stems = tuple(word.stem for word in words[at : at + LONGEST_NAME])
            for key in book.names.vocabulary.starting(stems[0]):
                if stems[: len(key)] == key:
                    book.modifier(key)


def _rule(book: Book, entry: Entry) -> None:
    whole = Phrase("you", [], entry, 0, len(entry.words))
    you = player_in(YOU, whole)
    ctx, heading = Context(book, Routine(), State(you, you, broken=True), "action"), None
    ctx.line = book.line_of(entry)
    with book.noting(entry):
        phrase = book.read(entry, "heading")
        if phrase.kind != "ruled":
            raise phrase.mistake("This line has words after it that do not belong.")
        ctx.counts_those_out = any(part.kind == "out" for part in phrase.parts[0].walk())
        ctx, heading = _begin(ctx, phrase.parts[0]), phrase
    is_ending = heading is not None and heading.parts[0].kind in ("round_ending", "game_ending")
    rule_body(ctx, entry, heading, needed=not is_ending)


def _begin(ctx: Context, rule: Phrase) -> Context:
    program = ctx.book.program
    ctx.book.kinds_used.add(rule.kind)
    if rule.kind == "trigger":
        return listening(ctx, rule.parts[0])
    if rule.kind == "definition":
        raise rule.mistake(f"An action's name can have {LONGEST_NAME} words.")
    ctx.stage = {"turn": "", "round_ending": "round end", "game_ending": "end"}[rule.kind]
    if rule.kind == "turn":
        program.turns.append(
            Rule(ctx.line, told_test(ctx, rule.parts[0]) if rule.parts else None, ctx.routine)
        )
    elif rule.kind == "round_ending":
        ctx.book.round()
        program.round_endings.append(Rule(ctx.line, _ending(ctx, rule.parts[0]), ctx.routine))
        program.outs_end_with_round = True
    else:
        for ending in _ways_to_end(rule.parts[0]):
            program.game_endings.append(Rule(ctx.line, _ending(ctx, ending), ctx.routine, story(ctx, ending)))
    ctx.state.broken = False
    return ctx


def _ways_to_end(ending: Phrase) -> list[Phrase]:
    """Each side of an "or" apart, so that the table can be told which it was."""
    test = ending.parts[0] if ending.kind == "when" else ending
    if test.kind != "either" or test.parts[1].kind not in ("test", "there_is"):
        return [ending]
    return [way for part in test.parts for way in _ways_to_end(replace(ending, parts=[part]))]


def _ending(ctx: Context, phrase: Phrase) -> Test:
    if phrase.kind == "when":
        return told_test(ctx, phrase.parts[0])
    of_round = ctx.stage == "round end"
    if of_round and phrase.kind in ("after_rounds", "at_round_end"):
        raise phrase.mistake("A round ends after some turns, or when something is so.")
    if phrase.kind == "at_round_end":
        ctx.book.round()
        return Both(RoundIsOver(), told_test(ctx, phrase.parts[0]))
    if phrase.kind == "after_rounds":
        return Both(
            RoundIsOver(), Compare(_kept(ctx.book.round()), AT_LEAST, ctx.value(phrase.parts[0]).number)
        )
    if of_round and not phrase.parts:
        return ctx.book.all_have_played()
    wanted = ctx.value(phrase.parts[0]).number if phrase.parts else Seats()
    return Compare(_kept(ctx.book.turns_taken()) if of_round else Turn(), AT_LEAST, wanted)


def _kept(piece: int) -> Number:
    return Counted(piece, None, [], False, 0, LARGEST_NUMBER)


def _effect(book: Book, card: int, cell: list[Entry], routine: Routine) -> None:
    whole = Phrase("you", [], cell[0], 0, len(cell[0].words))
    you = player_in(YOU, whole)
    ctx = Context(book, routine, State(you, you, this=card_in(THIS, whole)), "card")
    ctx.card = card
    with ctx.block(routine, "first", branches=False):
        lines(ctx, cell)


def _finish(book: Book) -> None:
    program, hand = book.program, book.place("hand", PLAYER)
    program.hand = -1 if hand is None else hand.number
    if program.round >= 0 and not program.round_endings and "end_round" not in book.kinds_used:
        program.round_endings.append(Rule(0, book.all_have_played(), Routine()))
    put_winning_last(book)
    if program.marks or book.kinds_used & _NEEDING_PLACES:
        for place in book.places:
            place.has_places = place.has_places or place.look == "row"
    if not book.report.problems:
        note_doubts(book)
