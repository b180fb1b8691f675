"""All that is known of a rulebook while it is being checked."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count

from cardwright.engine.card import Card
from cardwright.rulebook.checker.columns import Sheet, SheetColumn, Words
from cardwright.rulebook.checker.names import Names
from cardwright.rulebook.checker.overshooting import Tallies
from cardwright.rulebook.interpreter.core import Routine
from cardwright.rulebook.interpreter.layout import PLAYER, TABLE, NumberPiece, PlacePiece
from cardwright.rulebook.interpreter.numbers import EVENTS, Constant
from cardwright.rulebook.interpreter.program import AllHavePlayed, Program
from cardwright.rulebook.limits import MOST_PIECES, MOST_PROBLEMS
from cardwright.rulebook.problems import Line, Mistake, Problem, Report
from cardwright.rulebook.reading.front import Front
from cardwright.rulebook.reading.outline import Entry
from cardwright.rulebook.reading.parser import Phrase
from cardwright.rulebook.reading.understanding import understand
from cardwright.rulebook.reading.words import Key

IN_PLAY = ("row", "fan", "grid")


class TooManyProblems(Exception):
    pass


class Book:
    def __init__(self, front: Front, cards: list[Card], report: Report) -> None:
        self.front = front
        self.report = report
        self.words = Words()
        self.sheet = Sheet(cards, self.words)
        self.names = Names()
        self.program = Program()
        self.program.words, self.program.teams = self.words.texts, front.teams
        self.lines: list[Line] = [Line(1, front.title)]  # the interpreter knows a line by its place here
        self.places: list[PlacePiece] = []
        self.places_by_number: dict[int, PlacePiece] = {}
        self.held_by: dict[int, Key] = {}  # the words after a place's "holding"
        self.effects = [Routine() for _ in cards]
        self.lacks_pieces = False  # one was not understood, so any name may be its
        self.picks_its_cards = False  # by a condition, so some may be left in the box on purpose
        self.modified: dict[Key, int] = {}  # names that cards add to, and their events
        self.words_used: set[int] = set()
        self.words_in_play: set[int] = set()  # those that are used for more than filling a deck
        self.columns_used: set[SheetColumn] = set()
        self.tallies = Tallies()
        self.kinds_used: set[str] = set()  # of the grammar's phrases
        self.deciding: set[Routine] = set()  # say who wins, or with what score
        self.picks = count()
        self.phrases_read = 0
        self.depth = 0  # of meanings and actions that are being checked for each other's sake
        self._events = MOST_PIECES + 10

    def read(self, entry: Entry, start: str) -> Phrase:
        return understand(entry, start, self.names.vocabulary)

    def line_of(self, entry: Entry) -> int:
        if self.lines[-1] is not entry.line:
            self.lines.append(entry.line)
        return len(self.lines) - 1

    @contextmanager
    def noting(self, entry: Entry) -> Iterator[None]:
        """A mistake ends the checking of one line, and of no other."""
        try:
            yield
        except Mistake as mistake:
            self.note(mistake.problem)
        except RecursionError:
            self.note(Problem("This is built of too many other names and parts.", entry.line))

    def note(self, problem: Problem | None) -> None:
        if problem is not None:
            self.report.problems.append(problem)
        if len(self.report.problems) >= MOST_PROBLEMS:
            raise TooManyProblems

    def new_event(self) -> int:
        """For what is no piece, and so has no number of its own."""
        self._events += 1
        return self._events

    def modifier(self, key: Key) -> None:
        if key not in self.modified:
            self.modified[key] = self.new_event() * EVENTS

    def own_number(self, name: str, start: int, drawn: bool = True) -> int:
        """One that the referee keeps."""
        piece = NumberPiece(len(self.program.pieces), name, TABLE, 0)
        piece.start, piece.drawn = Constant(start), drawn
        while any(each.name == piece.name for each in self.program.pieces):
            piece.name += " number"
        self.program.pieces.append(piece)
        return piece.number

    def round(self) -> int:
        if self.program.round < 0:
            self.program.round = self.own_number("Round", 1)
        return self.program.round

    def turns_taken(self) -> int:
        if self.program.turns_taken < 0:
            self.program.turns_taken = self.own_number("Turns this round", 0, drawn=False)
        return self.program.turns_taken

    def all_have_played(self) -> AllHavePlayed:
        if self.program.have_played < 0:
            self.program.have_played = self.own_number("Have played", 0, drawn=False)
        return AllHavePlayed(self.program.have_played)

    def place(self, look: str, *owners: int) -> PlacePiece | None:
        """Of this look, trying the owners in order: the one called Hand or Deck, or else the first."""
        places = sorted(self.places, key=lambda each: each.name.casefold() != look)
        found = (each for owner in owners for each in places if (each.look, each.owner) == (look, owner))
        return next(found, None)

    @property
    def in_play(self) -> list[PlacePiece]:
        """Where cards lie whose own rules are in force: the players' rows, or else the table's."""
        laid_out = [each for each in self.places if each.look in IN_PLAY]
        return [each for each in laid_out if each.owner == PLAYER] or laid_out
