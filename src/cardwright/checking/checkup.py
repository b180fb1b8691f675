"""All that `cardwright check` looks at: the rules under every variation, the bots, and the folder's tests."""

from __future__ import annotations

import unittest
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from cardwright.bots.seated import Seated
from cardwright.checking import conformance
from cardwright.checking.conformance import Failure
from cardwright.engine.box import Box
from cardwright.engine.replay.live import LiveGame
from cardwright.engine.replay.record import Record
from cardwright.engine.table import Table
from cardwright.errors import InputError, RecordError
from cardwright.faces.look import read_look
from cardwright.library import faults
from cardwright.library.folders import ShelvedGame, module_of
from cardwright.library.house_rules import checked, settings_for, shipped
from cardwright.library.roster import bots_of, make_bot
from cardwright.support.blame import OwnCode, loop_around
from cardwright.support.time_limit import Patience, Stuck

BOT_GAMES = 3
TEST_PATIENCE = 120.0


@dataclass
class Checkup:
    games: int = 0
    questions: int = 0
    redraws: int = 0
    variations: list[str] = field(default_factory=list)  # those that passed, as flags
    refused: list[str] = field(default_factory=list)  # those that the rules themselves turn down
    bots: list[str] = field(default_factory=list)
    tests: int = 0
    failure: Failure | None = None
    failed_with: str = ""  # the flags of the variation that failed


def check_up(
    game: ShelvedGame, box: Box, games: int, seed: int, progress: Callable[[int, int], None]
) -> Checkup:
    """Stops at the first failure. Each variation gets a fifth as many games as the box itself."""
    found = Checkup()
    read_look(box.cards_folder)
    steps: list[Callable[[], None]] = [
        partial(
            _check_rules,
            found,
            variant,
            _flags(box, variant),
            games if variant is box else -(-games // 5),
            seed,
        )
        for variant in _variants(game, box)
    ]
    own_bots = [name for name, bot in bots_of(box).items() if OwnCode(box).has(bot.__module__)]
    steps += [partial(_check_bot, found, box, name, seed) for name in own_bots]
    steps.append(partial(_run_tests, found, box))
    for done, step in enumerate(steps):
        progress(done, len(steps))
        try:
            step()
        except Failure as failure:
            found.failure = failure
            return found
    progress(len(steps), len(steps))
    return found


def _variants(game: ShelvedGame, box: Box) -> Iterator[Box]:
    yield from conformance.variants(box)
    for rules in shipped(game):
        try:
            yield box.but(options=checked(game, rules.options))
        except InputError as mistake:
            raise InputError(f'The house rules "{rules.name}" do not fit {game.title}. {mistake}') from None


def _flags(box: Box, variant: Box) -> str:
    flags = [f"--players {variant.players}"] if variant.players != box.players else []
    changed = {name: value for name, value in variant.options.items() if value != box.options[name]}
    return " ".join([*flags, *(f"--set {setting}" for setting in settings_for(changed))])


def _check_rules(found: Checkup, box: Box, flags: str, games: int, seed: int) -> None:
    try:
        passed = conformance.check(box, games, seed)
    except Failure as failure:
        if isinstance(failure.__cause__, InputError) and _is_refused(box):
            found.refused.append(f"{flags}: {failure.message}")
            return
        found.failed_with = flags
        raise
    found.variations.append(flags)
    found.games += passed.games
    found.questions += passed.questions
    found.redraws += passed.redraws


def _is_refused(box: Box) -> bool:
    try:
        Table(box)
    except InputError:
        return True
    return False


def _check_bot(found: Checkup, box: Box, name: str, seed: int) -> None:
    own = OwnCode(box)
    for number in range(BOT_GAMES):
        steps: list[str] = []
        record = Record.of(box, steps)
        try:
            with Patience(6 * conformance.PATIENCE):
                Seated(box, [make_bot(box, name) for _ in range(box.players)]).record(seed, number, steps)
        except Stuck as stuck:
            message = f'A game between "{name}" bots was stopped, as it seemed to be stuck.'
            raise Failure("bot", message, record, loop_around(own.raising(stuck))) from None
        except Exception as error:
            message = f'In a game between "{name}" bots: {faults.describe(error)}'
            raise Failure("bot", message, record, next(iter(own.raising(error)), None)) from None
        try:
            LiveGame(box, steps)
        except RecordError as misfit:
            message = f'The "{name}" bot must choose one of the moves that it is offered. {misfit}'
            raise Failure("bot", message, record) from None
    found.bots.append(name)


class _Tests(unittest.TestResult):
    """Keeps the first failure's own exception, where unittest keeps only a traceback's text."""

    first: tuple[str, BaseException] | None = None

    def addError(self, test: unittest.TestCase, err: Any) -> None:
        self.first = self.first or (test.id().rpartition(".")[2], err[1])
        self.stop()

    addFailure = addError

    def addSubTest(self, test: unittest.TestCase, subtest: unittest.TestCase, err: Any) -> None:
        if err:
            self.addError(test, err)


def _run_tests(found: Checkup, box: Box) -> None:
    for file in sorted(box.folder.glob("test_*.py")) if box.folder else ():
        module, result = module_of(box, file.stem), _Tests()
        if module is not None:
            with Patience(TEST_PATIENCE):
                unittest.defaultTestLoader.loadTestsFromModule(module).run(result)
        found.tests += result.testsRun
        if result.first:
            name, error = result.first
            said = str(error) if isinstance(error, AssertionError) else faults.describe(error)
            message = f"{name} failed. If you meant to change that rule, change the test too.\n{said.strip()}"
            raise Failure("test", message, Record.of(box, []), next(iter(OwnCode(box).raising(error)), None))
