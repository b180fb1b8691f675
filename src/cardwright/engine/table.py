"""The table: it owns the state, and sends every choice and every chance through its driver."""

from collections.abc import Callable, Mapping, Sequence
from typing import Final, final

from cardwright.engine.asking import PASS, answers_to, hear, hear_all, open_choice, open_question
from cardwright.engine.box import Box
from cardwright.engine.card import Card
from cardwright.engine.choices import CardsChoice, NumberChoice
from cardwright.engine.counters import Counter, Token, Track
from cardwright.engine.driver import Driver
from cardwright.engine.events import Event
from cardwright.engine.game import Game, Result
from cardwright.engine.moves import Move, Question
from cardwright.engine.places import (
    give_places,
)
from cardwright.engine.seats import SPECTATOR, Audience, Seat, audience_mask, eyes, team_of
from cardwright.engine.state import State
from cardwright.engine.zones import LOOKS, Look, Zone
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
        self.teams: list[list[Seat]] = []
        self.before_turn: Callable[[], None] | None = None  # `Turns` settles who is next with these
        self.after_turn: Callable[[], None] | None = None
        self.asking = False  # while a bot may be looking at the moves
        self._left = [(seat + (-1 if box.options["reverse"] else 1)) % box.players for seat in self.seats]
        self._max_turns = box.rules.max_turns
        self._steps = 0
        self._questions = 0  # in this turn
        self._laid_out = False

        self.game: Game = box.rules(self)
        self._laid_out = True
        self.opening = self.save()
        self.turn_start = self.opening
        self.events_before_turn = 0

    # Laying out the table, in a game's __init__.

    def set_teams(self, *teams: Sequence[Seat]) -> None:
        """Before any zone or counter that a team sees. One team of all the seats plays against the game."""
        if self._laid_out or self.all_zones or self.all_counters:
            raise RulesError("Set the teams in the game's __init__, before any zone or counter.")
        if sorted([seat for team in teams for seat in team]) != self.seats or not all(teams):
            raise RulesError(f"Each of the seats 0 to {len(self.seats) - 1} must be in exactly one team.")
        self.teams = [list(team) for team in teams]

    def zone(
        self,
        name: str,
        look: Look,
        cards: Sequence[Card] = (),
        *,
        refill: Zone | None = None,
        fleeting: bool = False,
        seen_by: Audience | None = None,
        places: bool = False,
        size: tuple[int, int] | None = None,
        counters: Sequence[str] = (),
        group: str = "",
    ) -> Zone:
        """A zone in the middle of the table. A `fleeting` one is drawn only while it holds cards."""
        self._claim(name)
        zone = Zone(self, name, look, None, list(cards), refill, 0, fleeting, seen_by)
        return self._added(zone, places, size, counters, group)

    def zones(
        self,
        name: str,
        look: Look,
        cards: Sequence[Card] = (),
        *,
        goal: int = 0,
        fleeting: bool = False,
        refill: Sequence[Zone] | None = None,
        seen_by: Audience | None = None,
        places: bool = False,
        size: tuple[int, int] | None = None,
        counters: Sequence[str] = (),
        group: str = "",
    ) -> list[Zone]:
        """A zone for each seat, each starting with `cards`."""
        self._claim(name)
        if refill is not None and (isinstance(refill, Zone) or len(refill) != len(self.seats)):
            raise RulesError(f'"{name}" needs a refill for each seat, such as `table.zones` gives.')
        for seat in self.seats:
            zone = Zone(
                self,
                name,
                look,
                seat,
                list(cards),
                None if refill is None else refill[seat],
                goal,
                fleeting,
                seen_by,
            )
            self._added(zone, places, size, counters, group)
        return self.zones_named[name].copy()

    def counter(
        self,
        name: str,
        start: int = 0,
        *,
        tokens: Sequence[Token] = (),
        words: Sequence[str] = (),
        fleeting: bool = False,
        seen_by: Audience = "everyone",
    ) -> Counter:
        """A number in the middle of the table. A `fleeting` one is not drawn while it is 0."""
        return self._counters(name, [None], start, tokens, None, words, fleeting, seen_by)[0]

    def counters(
        self,
        name: str,
        start: int = 0,
        *,
        tokens: Sequence[Token] = (),
        track: Track | None = None,
        words: Sequence[str] = (),
        fleeting: bool = False,
        seen_by: Audience = "everyone",
    ) -> list[Counter]:
        """A number for each seat."""
        return self._counters(name, self.seats, start, tokens, track, words, fleeting, seen_by)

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

    def team(self, seat: Seat) -> list[Seat]:
        """A seat and its partners."""
        return team_of(self._checked(seat), self.teams)

    def ask(
        self,
        seat: Seat,
        moves: list[Move],
        prompt: str = "",
        at: Zone | None = None,
        *,
        unless_forced: bool = False,
    ) -> Move:
        """The move that this seat chooses. `at` says where the moves' cards lie, if not in its hand."""
        question = open_question(self, seat, moves, prompt, at)
        self.asking = True
        move = moves[0] if unless_forced and len(moves) == 1 else self.driver.answer(question)
        self.asking = False
        if self.listening:
            hear(self, seat, move)
        return move

    def ask_all(self, moves: Mapping[Seat, list[Move]], prompt: str = "") -> dict[Seat, Move]:
        """Ask several seats at once. Nothing of any answer shows until all are in."""
        return hear_all(
            self,
            answers_to(
                self, [open_question(self, seat, offered, prompt, None) for seat, offered in moves.items()]
            ),
        )

    def ask_any(self, moves: Mapping[Seat, list[Move]], prompt: str = "") -> tuple[Seat, Move]:
        """Ask several seats at once, and take the first answer."""
        questions = [open_question(self, seat, offered, prompt, None) for seat, offered in moves.items()]
        if not questions:
            raise RulesError("`ask_any` needs at least one seat to ask.")
        for question in questions:
            question.race = True
        self.asking = True
        seat = self.driver.first(questions)
        if self.listening:
            self.tell(Event("first", seat=seat))
        return seat, hear_all(self, answers_to(self, [each for each in questions if each.seat == seat]))[seat]

    def react(self, moves: Mapping[Seat, list[Move]], prompt: str = "") -> tuple[Seat, Move] | None:
        """Let these seats react or pass, all at once. The first in their order who reacts is heard.

        A seat with no reaction is asked all the same, so that being asked tells nothing.
        """
        questions = [
            open_question(self, seat, [*offered, PASS], prompt, None, "reaction")
            for seat, offered in moves.items()
        ]
        for question in questions:
            question.passing = PASS
        reaction: tuple[Seat, Move] | None = None
        for seat, move in answers_to(self, questions).items():
            if self.listening:
                hear(self, seat, move, aloud=reaction is None)
            if reaction is None and move is not PASS:
                reaction = seat, move
        return reaction

    def pick(
        self,
        seat: Seat,
        cards: Zone | Sequence[Card],
        least: int,
        most: int | None = None,
        prompt: str = "",
        *,
        says: str = "",
    ) -> list[Card]:
        """From `least` to `most` of these cards, or exactly `least`."""
        return self.pick_all({seat: cards}, least, most, prompt, says=says)[seat]

    def pick_all(
        self,
        cards: Mapping[Seat, Zone | Sequence[Card]],
        least: int,
        most: int | None = None,
        prompt: str = "",
        *,
        says: str = "",
    ) -> dict[Seat, list[Card]]:
        """The same, of several seats at once."""
        questions: list[Question] = []
        for seat, among in cards.items():
            listed = list(among.cards if isinstance(among, Zone) else among)
            choice = CardsChoice(listed, least, least if most is None else most, False, says)
            questions.append(
                open_choice(self, seat, choice, prompt, among if isinstance(among, Zone) else None)
            )
        return {seat: list(move.cards) for seat, move in hear_all(self, answers_to(self, questions)).items()}

    def pick_order(
        self, seat: Seat, cards: Sequence[Card], prompt: str = "", *, says: str = ""
    ) -> list[Card]:
        choice = CardsChoice(list(cards), len(cards), len(cards), True, says)
        return list(
            hear_all(self, answers_to(self, [open_choice(self, seat, choice, prompt, None)]))[seat].cards
        )

    def pick_number(self, seat: Seat, least: int, most: int, prompt: str = "", *, says: str = "") -> int:
        question = open_choice(self, seat, NumberChoice(least, most, says), prompt, None)
        return hear_all(self, answers_to(self, [question]))[seat].amount or 0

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
        cards: Sequence[Card] | None = None,
        seen_by: Audience | None = None,
    ) -> None:
        """Tell everyone something, in the past tense: `"{seat} won {amount:coin} with {card}."`"""
        if self.listening:
            self._speak(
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
                ),
                cards,
                seen_by,
            )

    def disclose(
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
        cards: Sequence[Card] | None = None,
        seen_by: Audience | None = None,
    ) -> None:
        """`say` something that depends on what is hidden, on purpose. What follows may depend on it too."""
        if self.listening:
            self._speak(
                Event(
                    "disclose",
                    text=text,
                    seat=seat,
                    card=card,
                    target=target,
                    other=other,
                    amount=amount,
                    total=total,
                    choice=choice,
                ),
                cards,
                seen_by,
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
        self._questions = 0
        self.asking = False
        self.turn += 1
        self.active = self._checked(self.up_next)
        if self.listening:
            self.tell(Event("turn", seat=self.active if self.turn else None, amount=self.turn))
        if self.turn:
            self.up_next = self._left[self.active]
            if self.before_turn is not None:
                self.before_turn()
            self.game.turn(self.active)
            if self.after_turn is not None:
                self.after_turn()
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

    def audience(self, seen_by: Audience, owner: Seat | None) -> int:
        return audience_mask(seen_by, owner, self.teams, len(self.seats))

    def onlookers(self, mask: int) -> list[Seat]:
        return [seat for seat in range(SPECTATOR, len(self.seats)) if mask & eyes(seat)]

    def _added(
        self, zone: Zone, places: bool, size: tuple[int, int] | None, counters: Sequence[str], group: str
    ) -> Zone:
        if zone.look not in LOOKS:
            raise RulesError(f'A zone is a {", ".join(LOOKS[:-1])} or {LOOKS[-1]}, not a "{zone.look}".')
        if (zone.look == "grid") != (size is not None):
            raise RulesError("A grid, and only a grid, takes size=(rows, columns).")
        if places or counters or zone.look in ("fan", "grid", "trick"):
            give_places(zone, size, counters)
        zone.group = group
        self.all_zones.append(zone)
        self.zones_named.setdefault(zone.name, []).append(zone)
        return zone

    def _counters(
        self,
        name: str,
        owners: Sequence[Seat | None],
        start: int,
        tokens: Sequence[Token],
        track: Track | None,
        words: Sequence[str],
        fleeting: bool,
        seen_by: Audience,
    ) -> list[Counter]:
        self._claim(name)
        counters = [
            Counter(
                self,
                name,
                owner,
                start,
                list(tokens),
                track,
                list(words),
                fleeting,
                self.audience(seen_by, owner),
            )
            for owner in owners
        ]
        self.all_counters += counters
        self.counters_named[name] = counters
        return counters.copy()

    def _claim(self, name: str) -> None:
        if self._laid_out:
            raise RulesError(f'Make "{name}" in the game\'s __init__: the table is laid out only once.')
        if name in self.zones_named or name in self.counters_named:
            raise RulesError(f'The table already has something named "{name}".')

    def _speak(self, event: Event, cards: Sequence[Card] | None, seen_by: Audience | None) -> None:
        if cards is not None:
            event.cards = tuple(cards)
        if seen_by is not None:
            event._witnesses, event.private = self.audience(seen_by, event.seat), True
        self.tell(event)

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
