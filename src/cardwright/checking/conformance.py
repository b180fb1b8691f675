"""The one check that every game must pass, made on random games."""

import traceback
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from inspect import currentframe

from cardwright.checking.leaks import LeakFinder
from cardwright.checking.outside_state import RANDOM, kept_outside, line_that_changes
from cardwright.engine.box import Box, options_of
from cardwright.engine.card import Card
from cardwright.engine.driver import Driver, Relay, Seeded
from cardwright.engine.events import SPOKEN, Event
from cardwright.engine.moves import Move, Question
from cardwright.engine.present.sentences import unfilled
from cardwright.engine.replay.live import LiveGame, retell
from cardwright.engine.replay.record import Record
from cardwright.engine.replay.steps import Playback, Recording
from cardwright.engine.rng import Luck
from cardwright.engine.seats import MOST_PLAYERS, SPECTATOR
from cardwright.engine.state import State
from cardwright.engine.table import LONGEST_TURN, Table
from cardwright.errors import InputError, RulesError
from cardwright.library.faults import BAD_RESULT, Fault, own_code, place_in_rulebook
from cardwright.library.unfinished import need_turns
from cardwright.rulebook.interpreter.program import Refereed
from cardwright.rulebook.problems import Line
from cardwright.support.blame import Place, loop_around, place_of_function, places_in, places_raising
from cardwright.support.time_limit import Overrun, TimeLimit

PATIENCE = 5.0  # seconds for one turn
_TRIES_TO_END = 8  # games cut short in a row before we say that none ends
_PROBES_FOR_ALL = 12  # after these, each probe is for one seat, picked at random
_MOST_EVENTS = 20 * LONGEST_TURN  # in one turn


@dataclass
class Checked:
    """How much a passing check looked at."""

    games: int = 0
    questions: int = 0
    redraws: int = 0  # times that a seat's view was compared under other hidden cards
    disclosures: dict[str, Place | None] = field(default_factory=dict)  # each, and the line that makes it
    unreached: dict[int, Line] | None = None  # a rulebook's steps that no game came to

    def note_unreached(self, steps: dict[int, Line] | None) -> None:
        before = self.unreached
        self.unreached = (
            steps if before is None or steps is None else {at: before[at] for at in before if at in steps}
        )


def check(box: Box, games: int = 10, seed: int = 0) -> Checked:
    """Raises `Fault` unless games end, keep their cards, replay, pause unharmed and leak nothing."""
    need_turns(box, "Checking whole games")
    checked = Checked()
    any_ended = False
    with TimeLimit(PATIENCE) as time_limit:
        while checked.games < games or not any_ended:
            trial = _Trial(box, seed, checked.games, time_limit)
            trial.run()
            checked.games += 1
            checked.questions += len(trial.moves)
            checked.redraws += trial.leaks.compared if trial.leaks else 0
            checked.disclosures |= trial.disclosures
            if isinstance(trial.table.game, Refereed):
                checked.note_unreached(trial.table.game.unreached())
            any_ended |= trial.ended
            if not any_ended and checked.games >= _TRIES_TO_END:
                raise trial.endless_game()
    return checked


def variants(box: Box) -> Iterator[Box]:
    """The box itself, then with each change that a player could make to its seats or to one option."""
    yield box
    for players in sorted({box.rules.min_players, box.rules.max_players} - {box.players}):
        yield box.but(players=players)
    for option in options_of(box.rules):
        now = box.options[option.name]
        if isinstance(now, bool):
            others: list[object] = [not now]
        elif isinstance(now, int):
            others = [value for value in {option.low, now + 1} if value <= option.high]
        else:
            others = list(option.choices)
        yield from (box.but(options={option.name: value}) for value in others if value != now)


class _Trial(Relay):
    """One random game, watched as it is played and then played again in other ways."""

    def __init__(self, box: Box, seed: int, number: int, time_limit: TimeLimit) -> None:
        self.steps: list[str] = []
        super().__init__(Recording(Seeded(seed, number), self.steps))
        self.box = box
        self.own = [own_code(box)]
        self.time_limit = time_limit
        self.deal = seed, number
        self.first_step = 0  # of the turn
        self.moves: list[Move] = []
        self.origins: dict[int, Place | None] = {}  # the line of the rules behind each event, by its id
        self.luck = Luck(seed, number, stream=-1)
        self.leaks: LeakFinder | None = None
        self.probes = 0
        self.disclosures: dict[str, Place | None] = {}
        self.ended = False

    def run(self) -> None:
        try:
            self.table = Table(self.box, self, listening=True)
            while self.table.result is None:
                self.play_turn()
            self.ended = not self.table.result.unfinished
            if self.ended:  # these two take minutes on a game that runs to its last allowed turn
                self.replay()
                self.look_for_leaks()
        except Fault:
            raise
        except Overrun as stuck:
            raise self.endless_turn(
                f"was still going after {self.time_limit.seconds:g} seconds", stuck
            ) from None
        except Exception as error:
            raise self.crash(error) from error

    def play_turn(self) -> None:
        self.time_limit.renew()
        self.first_step = len(self.steps)
        self.table.advance()
        self.count_cards()
        self.play_again(self.table.turn_start, self.steps[self.first_step :])

    def look_for_leaks(self) -> None:
        """The same game once more. This comes last, because state kept outside would look like a leak."""
        played, self.steps, self.moves = self.steps, [], []
        self.then = Recording(Playback(played, Driver()), self.steps)
        self.table = Table(self.box, self, listening=True)
        self.leaks = LeakFinder(self.table, self.luck)
        while self.table.result is None:
            self.first_step = len(self.steps)
            self.table.advance()
            self.probe([])

    def answer_all(self, questions: list[Question]) -> list[Move]:
        for question in questions:
            name, times = Counter(move.name for move in question.moves).most_common(1)[0]
            if times > 1:
                raise self.fault(
                    "moves",
                    f'The move "{name}" is offered {times} times in one question. '
                    "Offer each once: `zone.distinct()` gives one of each card.",
                    self.running(),
                )
        if not any(question.so_far for question in questions):
            self.probe(questions)
        moves = self.then.answer_all(questions)
        self.moves += moves
        return moves

    def hear(self, event: Event) -> None:
        if event.kind in SPOKEN and (blank := unfilled(event)):
            raise self.fault(
                "words",
                f'Players would read "{blank}" as it stands in "{event.text}". A blank is one of seat, '
                "target, card, cards, other, amount, total, choice, at and to, and must be given a value.",
                self.running(),
            )
        if event.kind == "disclose" or (event.kind == "show" and event.private):
            told = event.text or f"{event.source.partition(':')[0]} is shown in secret."
            if told not in self.disclosures:
                self.disclosures[told] = self.running()
        if self.leaks is not None:
            self.origins[id(event)] = self.running()
        elif len(self.table.events) - self.table.events_before_turn > _MOST_EVENTS:
            raise _Runaway

    def probe(self, questions: list[Question]) -> None:
        if self.leaks is None:
            return
        self.probes += 1
        seats = [SPECTATOR, *self.table.seats]
        if self.probes > _PROBES_FOR_ALL:
            seats = [seats[self.luck.below(len(seats))], *(question.seat for question in questions)]
        for seat in seats:
            self.time_limit.renew()
            if leak := self.leaks.probe(seat, questions):
                where = self.origins.get(id(leak.event)) or self.running()
                raise self.fault("leak", leak.message, where)

    def count_cards(self) -> None:
        before = Counter(card for zone in self.table.opening.cards for card in zone)
        now = _census(self.table)
        for card in (before - now) + (now - before):
            again = self.same_deal()
            raise self.fault(
                "cards",
                f"The game began with {before[card]} of {card}, and after turn {self.table.turn} there are "
                f"{now[card]}. Move cards with `deal` and `give`; never change a zone's `cards`.",
                line_that_changes(partial(_census, again), again, self.table.turn),
            )

    def play_again(self, start: State, steps: list[str]) -> None:
        """The same turn at a new table, whose game has seen no earlier turn."""
        fresh = Table(self.box, Playback(steps, Seeded()), listening=True)
        fresh.load(start)
        try:
            fresh.advance()
        except Exception:  # it ran a moment ago, so it misses something that only the first table has
            same = False
        else:
            same = _agree(self.table, fresh, self.table.events_before_turn)
        if not same:
            raise self.outside("state", f"Turn {self.table.turn} plays differently when saved and loaded.")

    def replay(self) -> None:
        record = Record.from_bytes(Record.of(self.box, self.steps).to_text().encode())
        again = self.box.but(cards=record.spec.card_list(), options=dict(record.spec.options))
        try:
            whole = LiveGame(again, record.steps, chance=Driver()).table
            if _state_by_keys(whole) != _state_by_keys(self.table):
                raise self.outside("replay", "The game's record replays to another ending.")
            paused = whole
            for live in retell(self.box, self.steps):
                self.time_limit.renew()
                paused = live.table
            same = _agree(self.table, paused, 0)
        except InputError:
            same = False
        if not same:
            raise self.outside("state", "The game plays differently when it pauses for answers.")

    def same_deal(self) -> Table:
        self.time_limit.renew()
        return Table(self.box, Seeded(*self.deal))

    def running(self) -> Place | None:
        return self.line() or next(iter(places_in(traceback.walk_stack(currentframe()), self.own)), None)

    def line(self) -> Place | None:
        """That of a rulebook which is being carried out."""
        game = self.table.game
        return place_in_rulebook(game.line) if isinstance(game, Refereed) else None

    def outside(self, kind: str, symptom: str) -> Fault:
        """Names whatever changed outside the table."""
        changes = kept_outside(self.same_deal, self.table.turn)
        if RANDOM in changes:
            cure = "No record can repeat Python's `random`. Use `table.roll`, or deal from a deck."
            return self.fault(kind, f"{symptom} {cure}", changes[RANDOM])
        names = " and ".join(f"`{name}`" for name in changes) or "Something"
        cure = f"{names} changed during play, outside the table. Keep that in a zone or a counter."
        return self.fault(kind, f"{symptom} {cure}", next(iter(changes.values()), None))

    def crash(self, error: Exception) -> Fault:
        if isinstance(error, _Runaway):
            return self.endless_turn(f"did {_MOST_EVENTS:,} things", error)
        if isinstance(error, RulesError) and len(self.steps) - self.first_step > LONGEST_TURN - MOST_PLAYERS:
            return self.endless_turn(f"made {LONGEST_TURN:,} questions, deals and rolls", error)
        found = Fault.of(error, self.own)
        in_result = place_of_function(self.box.rules.result) if found.message.startswith(BAD_RESULT) else None
        return self.fault("crash", found.message, found.place or in_result)

    def endless_game(self) -> Fault:
        none_ended = f"No game had ended after {self.box.rules.max_turns:,} turns"
        if self.box.rulebook:
            return self.fault(
                "endless", f'{none_ended}. Can players who choose at random reach "The game ends"?'
            )
        cure = "`result` never gave a Result. If random players really need longer, raise `max_turns`."
        return self.fault("endless", f"{none_ended}: {cure}", place_of_function(self.box.rules.result))

    def endless_turn(self, how_long: str, error: BaseException) -> Fault:
        message = f"A turn {how_long}, and was stopped. This loop needs a way out."
        return self.fault("endless", message, self.line() or loop_around(places_raising(error, self.own)))

    def fault(self, kind: str, message: str, place: Place | None = None) -> Fault:
        return Fault(kind, message, place, Record.of(self.box, self.steps.copy()))


class _Runaway(Exception):
    """A turn has made so many events that memory would run out before time_limit did."""


def _census(table: Table) -> Counter[Card]:
    return Counter(card for zone in table.all_zones for card in zone.cards)


def _agree(real: Table, again: Table, since: int) -> bool:
    events = real.events[since:]
    return (
        real.save().key() == again.save().key()
        and repr(real.result) == repr(again.result)
        and len(events) == len(again.events)
        and all(one.same_as(other) for one, other in zip(events, again.events, strict=True))
    )


def _state_by_keys(table: Table) -> str:
    """Comparable between boxes, whose cards are different objects."""
    return repr((table.save().key(), table.result))
