"""One game at the keyboard, from the deal to its saved record."""

import re
import secrets
from contextlib import closing, suppress
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path

from cardwright.bots.bot import whole_move
from cardwright.cli.flags import BoxFlags
from cardwright.cli.output import plain
from cardwright.cli.shell import typed
from cardwright.cli.terminal.asking import Quit, ask, read_line
from cardwright.cli.terminal.opponents import Opponents
from cardwright.cli.terminal.screen import Screen
from cardwright.engine.box import Box
from cardwright.engine.driver import Seeded
from cardwright.engine.moves import Question
from cardwright.engine.present.picture import picture, reports
from cardwright.engine.replay.live import LiveGame
from cardwright.engine.replay.record import Record
from cardwright.engine.replay.takeover import up_to_turn
from cardwright.engine.seats import SPECTATOR, Seat
from cardwright.errors import InputError
from cardwright.library.data_folder import data_folder
from cardwright.library.folders import built_in
from cardwright.library.roster import seat_bots, usual_bot
from cardwright.library.specs import reopen
from cardwright.library.unfinished import need_turns
from cardwright.remedies import Remedy
from cardwright.support.outputs import OwnInput, carry_on_in, write_output
from cardwright.support.stopping import if_stopped, quitting_by_ctrl_c, uninterrupted

HUMAN = "human"


def players_of(box: Box, bots: str | None, seat: int) -> list[str]:
    """Who sits in each seat: a bot's name, or HUMAN."""
    if seat > box.players:
        seats = "is 1 seat" if box.players == 1 else f"are {box.players} seats"
        raise InputError(f"There {seats}, so there is no seat {seat}. See --players.")
    names = [name.strip() for name in (bots or usual_bot(box)).split(",")]
    if len(names) == 1:
        names *= box.players - 1
    if len(names) == box.players - 1:
        names.insert(seat - 1, HUMAN)
    elif len(names) == box.players and HUMAN not in names:
        names[seat - 1] = HUMAN
    seat_bots(box, [usual_bot(box) if name == HUMAN else name for name in names])
    return names


def resumed(flags: BoxFlags, file: Path, turn: int | None) -> tuple[Box, list[str]]:
    """A record's box, and its steps up to the first question of a turn, or all of them."""
    if replace(flags, trust=False) != BoxFlags(flags.game):
        raise InputError("A record has its own seats, cards and options, so --from cannot change them.")
    record = Record.load(file)
    try:
        game = flags.find()
    except InputError:
        if not (record.spec.rulebook and Path(flags.game).name.replace("_", "-") == record.spec.game):
            raise
        game = None  # the record has all that is needed
    box = reopen(record.spec, game)
    if turn is not None:
        *_, live = up_to_turn(box, record.steps, turn)
        return box, live.steps
    need_turns(box, "Play in a terminal")
    if (live := LiveGame(box, record.steps)).result is not None:
        raise InputError(f"That game is over. Give --turn N, from 1 to {live.table.turn}, to go back.")
    # Going on adds to a record, whereas going back to an earlier turn would lose the later ones.
    carry_on_in(file, keep=not all(re.fullmatch(r"(Player|Bot) \d+", name) for name in record.names))
    return box, record.steps


def record_file(box: Box, folder: Path | None) -> Path:
    name = f"{box.name}-{datetime.now():%Y%m%d-%H%M%S}-{secrets.token_hex(2)}.json"
    return (folder or data_folder() / "records") / name


class TerminalGame:
    def __init__(self, box: Box, players: list[str], steps: list[str], seed: int | None, skip: int) -> None:
        self.box = box
        self.skip = skip
        self.people = [seat for seat, player in enumerate(players) if player == HUMAN]
        self.bots = Opponents(box, [usual_bot(box) if player == HUMAN else player for player in players])
        if seed is not None:
            self.bots.train_first()
        self.names = [self._name(seat, player) for seat, player in enumerate(players)]
        self.chance = Seeded(secrets.randbits(64) if seed is None else seed)
        self.live = LiveGame(box, steps, None if seed is None else self.chance)
        self.screen = Screen(self.live.table, self.names)
        self.told = dict.fromkeys([SPECTATOR, *self.people], 0)
        self.at_keyboard = self.people[0] if len(self.people) == 1 else SPECTATOR

    def play(self, file: Path, game: str) -> None:
        self._write(file)  # so that a record that cannot be kept is refused before the game, not after
        with if_stopped(partial(self._write, file)):
            try:
                with closing(self.bots), suppress(Quit, KeyboardInterrupt), quitting_by_ctrl_c():
                    self._play_out(file)
            finally:
                self._write(file)
                self._advise(file, game)

    def _play_out(self, file: Path) -> None:
        self.screen.out.rule(plain(self.box.title), style="yellow")
        while self.live.questions:
            question = self.live.questions[0]
            self.live.answer(question.seat, self._decide(question, file))
        viewer = self.people[0] if len(self.people) == 1 else SPECTATOR
        self.told[viewer] = max(self.told.values())
        self._catch_up(viewer)
        self.screen.ending(picture(self.live.table, viewer, [], self.names)["result"])

    def _decide(self, question: Question, file: Path) -> str:
        seat, live = question.seat, self.live
        luck = self.chance.luck_of(seat)
        if seat not in self.people or (self.skip and live.table.turn <= self.skip):
            return whole_move(self.bots.at(seat), live.view(seat), question, luck).name
        self._write(file)  # so that closing the window loses nothing
        self._hand_keyboard_to(seat)
        self._catch_up(seat)
        seen = picture(live.table, seat, live.questions, self.names)
        if len(question.moves) > 1:
            self.screen.table(seen, seat)
            self.screen.hands(seen, seat)
        return ask(
            self.screen,
            self.box,
            seen["question"],
            hint=lambda: whole_move(self.bots.named("search"), live.view(seat), question, luck).name,
        )

    def _hand_keyboard_to(self, seat: Seat) -> None:
        if seat != self.at_keyboard:
            if self.screen.out.is_terminal:
                print("\x1b[2J\x1b[3J\x1b[H", end="")  # the scrollback too, or it would show the last hand
            read_line(f"Pass the keyboard to {self.names[seat]}, then press Enter. ")
            self.at_keyboard = seat

    def _catch_up(self, seat: Seat) -> None:
        events = self.live.table.events
        self.screen.log(reports(events[self.told[seat] :], seat, self.names))
        self.told[seat] = len(events)

    def _name(self, seat: Seat, player: str) -> str:
        if player != HUMAN:
            return f"Bot {seat + 1}"
        return "You" if len(self.people) == 1 else f"Player {seat + 1}"

    def _write(self, file: Path) -> None:
        names = [
            f"Player {seat + 1}" if seat in self.people else name for seat, name in enumerate(self.names)
        ]
        try:
            with uninterrupted():
                write_output(file, Record.of(self.box, self.live.steps, names).to_text())
        except OwnInput as refusal:
            raise InputError(str(refusal), Remedy("To save the game as another file", "record")) from None

    def _advise(self, file: Path, game: str) -> None:
        if self.live.questions:
            seat = ["--seat", self.people[0] + 1] if self.people[0] else []
            advice = f"To go on later: {typed('play', game, '--from', file, *seat)}"
        else:
            rules = [] if self.box.rulebook or game in built_in() else ["--game", game]
            advice = f"To see it again: {typed('replay', file, *rules)}"
        self.screen.out.print(plain(advice), style="dim", soft_wrap=True)
