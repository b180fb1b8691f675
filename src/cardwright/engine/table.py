"""The table: it owns the state, and sends every choice and every chance through its driver."""

from collections.abc import Mapping, Sequence
from typing import Final, final

from cardwright.engine.box import Box
from cardwright.engine.card import Card
from cardwright.engine.counters import Counter, Token, Track
from cardwright.engine.driver import Driver
from cardwright.engine.events import Event, announcement
from cardwright.engine.game import Game, Result
from cardwright.engine.moves import Move, Question
from cardwright.engine.seats import SPECTATOR, Seat, eyes, only
from cardwright.engine.state import State
from cardwright.engine.zones import Look, Zone
from cardwright.errors import RulesError

LONGEST_TURN: Final = 10_000  # questions, deals and rolls
NOT_SET_UP: Final = -1


@final
class Table:
    def __init__(self, box: Box, driver: Driver | None = None, listening: bool = False) -> None:
        self.box = box
        self.options = box.options
        self.cards = [card for card in box.cards for _ in range(card.count)]
        self.seats = list(range(box.players))
        self.turn = NOT_SET_UP  # then 0 for the set-up, and 1 for the first turn
        self.active: Seat = 0
        self.up_next: Seat = 0
        self.result: Result | None = None

        self.driver = driver or Driver()
        self.listening = listening  # events are made, and turns' starts saved, only if someone listens
        self.events: list[Event] = []
        self.all_zones: list[Zone] = []
        self.all_counters: list[Counter] = []
        self.zones_named: dict[str, list[Zone]] = {}
        self.counters_named: dict[str, list[Counter]] = {}
        self._left = [(seat + (-1 if box.options["reverse"] else 1)) % box.players for seat in self.seats]
        self._max_turns = box.rules.max_turns
        self._steps = 0
        self._laid_out = False

        self.game: Game = box.rules(self)
        self._laid_out = True
        self.opening = self.save()
        self.turn_start = self.opening
        self.events_before_turn = 0

    # Laying out the table, in a game's __init__.

    def zone(
        self,
        name: str,
        look: Look,
        cards: Sequence[Card] = (),
        *,
        refill: Zone | None = None,
        fleeting: bool = False,
    ) -> Zone:
        """A zone in the middle of the table. A `fleeting` one is drawn only while it holds cards."""
        return self._zones(name, look, [None], cards, refill, 0, fleeting)[0]

    def zones(
        self, name: str, look: Look, cards: Sequence[Card] = (), *, goal: int = 0, fleeting: bool = False
    ) -> list[Zone]:
        """A zone for each seat, each starting with `cards`."""
        return self._zones(name, look, self.seats, cards, None, goal, fleeting)

    def counter(
        self,
        name: str,
        start: int = 0,
        *,
        tokens: Sequence[Token] = (),
        words: Sequence[str] = (),
        fleeting: bool = False,
    ) -> Counter:
        """A number in the middle of the table. A `fleeting` one is not drawn while it is 0."""
        return self._counters(name, [None], start, tokens, None, words, fleeting)[0]

    def counters(
        self,
        name: str,
        start: int = 0,
        *,
        tokens: Sequence[Token] = (),
        track: Track | None = None,
        words: Sequence[str] = (),
        fleeting: bool = False,
    ) -> list[Counter]:
        """A number for each seat."""
        return self._counters(name, self.seats, start, tokens, track, words, fleeting)

    # Playing, in a game's setup and turn.

    def left(self, seat: Seat) -> Seat:
        """The seat that plays after this one."""
        return self._left[seat]

    def left_of(self, seat: Seat) -> list[Seat]:
        """Every seat in order of play, starting on this one's left and ending with it."""
        seats = [self._left[seat]]
        while seats[-1] != seat:
            seats.append(self._left[seats[-1]])
        return seats

    def ask(self, seat: Seat, moves: list[Move], prompt: str = "", at: Zone | None = None) -> Move:
        """The move that this seat chooses. `at` says where the moves' cards lie, if not in its hand."""
        move = self.driver.answer(self._open(seat, moves, prompt, at))
        if self.listening:
            self._hear(seat, move)
        return move

    def ask_all(self, moves: Mapping[Seat, list[Move]], prompt: str = "") -> dict[Seat, Move]:
        """Ask several seats at once. Nothing of any answer shows until all are in."""
        questions = [self._open(seat, offered, prompt, None) for seat, offered in moves.items()]
        answers = dict(zip(moves, self.driver.answer_all(questions), strict=True)) if questions else {}
        if self.listening:
            for seat, move in answers.items():
                self._hear(seat, move)
        return answers

    def roll(self, sides: int = 6) -> int:
        """Roll a die for all to see."""
        self._count_step()
        pips = self.driver.roll(sides)
        if self.listening:
            self.tell(Event("flip" if sides == 2 else "roll", amount=pips, total=sides))
        return pips

    def flip(self) -> bool:
        """Flip a coin for all to see. True is heads."""
        return self.roll(2) == 1

    def say(
        self,
        text: str,
        seat: Seat | None = None,
        card: Card | None = None,
        *,
        target: Seat | None = None,
        other: Card | None = None,
        amount: int | None = None,
        total: int | None = None,
        choice: str = "",
    ) -> None:
        """Tell everyone something, in the past tense: `"{seat} won {amount:coin} with {card}."`"""
        if self.listening:
            self.tell(
                Event(
                    "say",
                    text=text,
                    seat=seat,
                    card=card,
                    target=target,
                    other=other,
                    amount=amount,
                    total=total,
                    choice=choice,
                )
            )

    def ruling(self, text: str) -> None:
        """Mark that play has reached something the published rules leave open. The lab counts these."""
        self.driver.ruling(text)

    # Running a game, for drivers.

    def play(self) -> Result:
        """Play on to the end."""
        while self.result is None:
            self.advance()
        return self.result

    def advance(self) -> None:
        """Play the set-up, or the next turn."""
        if self.listening:
            self.turn_start = self.save()
            self.events_before_turn = len(self.events)
        self._steps = 0
        self.turn += 1
        self.active = self._checked(self.up_next)
        if self.listening:
            self.tell(Event("turn", seat=self.active if self.turn else None, amount=self.turn))
        if self.turn:
            self.up_next = self._left[self.active]
            self.game.turn(self.active)
            self._judge()
        else:
            self.game.setup()

    def save(self) -> State:
        return State.of(self.all_zones, self.all_counters, self.turn, self.up_next)

    def load(self, state: State, keep_events: int = 0) -> None:
        state.put_back(self.all_zones, self.all_counters)
        self.turn = state.turn
        self.up_next = state.up_next
        self.result = None
        if self.events:
            self.events = self.events[:keep_events]

    def tokens(self) -> list[Token]:
        """The pieces that a printed box needs beside its cards."""
        return list(dict.fromkeys([token for counter in self.all_counters for token in counter.tokens]))

    # For zones and counters.

    def draw(self, zone: Zone, to: Zone) -> int:
        self._count_step()
        return self.driver.draw(zone, to)

    def tell(self, event: Event) -> None:
        self.events.append(event)
        self.driver.hear(event)

    def onlookers(self, mask: int) -> list[Seat]:
        return [seat for seat in range(SPECTATOR, len(self.seats)) if mask & eyes(seat)]

    def _zones(
        self,
        name: str,
        look: Look,
        owners: Sequence[Seat | None],
        cards: Sequence[Card],
        refill: Zone | None,
        goal: int,
        fleeting: bool,
    ) -> list[Zone]:
        self._claim(name)
        if look not in ("deck", "hand", "pile", "row", "tally"):
            raise RulesError(f'A zone is a deck, hand, pile, row or tally, not a "{look}".')
        first = len(self.all_zones)
        for owner in owners:
            self.all_zones.append(Zone(self, name, look, owner, list(cards), refill, goal, fleeting))
        self.zones_named[name] = self.all_zones[first:]
        return self.all_zones[first:]

    def _counters(
        self,
        name: str,
        owners: Sequence[Seat | None],
        start: int,
        tokens: Sequence[Token],
        track: Track | None,
        words: Sequence[str],
        fleeting: bool,
    ) -> list[Counter]:
        self._claim(name)
        counters = [
            Counter(self, name, owner, start, list(tokens), track, list(words), fleeting) for owner in owners
        ]
        self.all_counters += counters
        self.counters_named[name] = counters
        return counters.copy()

    def _claim(self, name: str) -> None:
        if self._laid_out:
            raise RulesError(f'Make "{name}" in the game\'s __init__: the table is laid out only once.')
        if name in self.zones_named or name in self.counters_named:
            raise RulesError(f'The table already has something named "{name}".')

    def _open(self, seat: Seat, moves: list[Move], prompt: str, at: Zone | None) -> Question:
        self._count_step()
        if not moves:
            raise RulesError(f'Seat {seat} was asked to choose from no moves. Offer a Move("pass").')
        question = Question(self._checked(seat), moves, prompt, at)
        if self.listening:
            self.tell(Event("ask", seat=seat))
        return question

    def _hear(self, seat: Seat, move: Move) -> None:
        self.tell(Event("answer", seat=seat, text=move.name, witnesses=only(seat)))
        if move.says:
            self.tell(announcement(seat, move))

    def _judge(self) -> None:
        result = self.game.result()
        if result is None:
            if self.turn >= self._max_turns:
                self.result = Result([], [0] * len(self.seats))
                self.result.unfinished = True
            return
        if len(result.scores) != len(self.seats):
            raise RulesError(f"A result needs {len(self.seats)} scores, one for each seat.")
        for winner in result.winners:
            self._checked(winner)
        if self.box.losers_win:
            losers = [seat for seat in self.seats if seat not in result.winners]
            result = Result(losers, [-score for score in result.scores])
        self.result = result

    def _checked(self, seat: Seat) -> Seat:
        if not 0 <= seat < len(self.seats):
            raise RulesError(f"There is no seat {seat}: they run from 0 to {len(self.seats) - 1}.")
        return seat

    def _count_step(self) -> None:
        self._steps += 1
        if self._steps > LONGEST_TURN:
            raise RulesError(
                f"A turn went on for {LONGEST_TURN:,} questions, deals and rolls without ending."
            )
