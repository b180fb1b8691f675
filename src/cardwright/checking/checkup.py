"""All that `cardwright check` looks at: the rules under every variation, the bots, and the folder's tests."""

import unittest
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from cardwright.bots.seated import Seated
from cardwright.checking import conformance
from cardwright.engine.box import Box
from cardwright.engine.driver import Seeded
from cardwright.engine.options import Value
from cardwright.engine.replay.live import LiveGame
from cardwright.engine.replay.record import Record
from cardwright.engine.table import Table
from cardwright.errors import InputError, RecordError, RulesError
from cardwright.faces.look import read_look
from cardwright.library import faults
from cardwright.library.faults import Fault, own_code
from cardwright.library.folders import ShelvedGame, module_of
from cardwright.library.house_rules import fitted, shipped
from cardwright.library.playing import in_play
from cardwright.library.roster import bots_of, make_bot
from cardwright.support.time_limit import TimeLimit

BOT_GAMES = 3
TEST_PATIENCE = 120.0


class Variation(NamedTuple):
    """How a box differs from the one that is being checked."""

    players: int | None
    options: dict[str, Value]


@dataclass
class Checkup(conformance.Checked):
    variations: list[Variation] = field(default_factory=list)  # those that passed
    refused: list[tuple[Variation, str]] = field(default_factory=list)  # by the rules themselves, and why
    bots: list[str] = field(default_factory=list)
    tests: int = 0
    failure: Fault | None = None
    failed_with: Variation | None = None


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
            _variation(box, variant),
            games if variant is box else -(-games // 5),
            seed,
        )
        for variant in _variants(game, box)
    ]
    own_bots = [name for name, bot in bots_of(box).items() if own_code(box).has(bot.__module__)]
    steps += [partial(_check_bot, found, box, name, seed) for name in own_bots]
    steps.append(partial(_run_tests, found, box))
    for done, step in enumerate(steps):
        progress(done, len(steps))
        try:
            step()
        except Fault as failure:
            found.failure = failure
            return found
    progress(len(steps), len(steps))
    return found


def check_set_up(game: ShelvedGame, box: Box, seed: int) -> Checkup:
    """All that there is to check of a game for the free table."""
    found = Checkup()
    read_look(box.cards_folder)
    for variant in _variants(game, box):
        variation = _variation(box, variant)
        try:
            in_play(variant, chance=Seeded(seed))
        except InputError as refusal:
            found.refused.append((variation, str(refusal)))
        except RulesError as error:
            found.failure, found.failed_with = Fault.of(error), variation
            break
        else:
            found.variations.append(variation)
    return found


def _variants(game: ShelvedGame, box: Box) -> Iterator[Box]:
    yield from conformance.variants(box)
    yield from (box.but(options=fitted(game, rules).options) for rules in shipped(game))


def _variation(box: Box, variant: Box) -> Variation:
    changed = {name: value for name, value in variant.options.items() if value != box.options[name]}
    return Variation(None if variant.players == box.players else variant.players, changed)


def _check_rules(found: Checkup, box: Box, variation: Variation, games: int, seed: int) -> None:
    try:
        passed = conformance.check(box, games, seed)
    except Fault as failure:
        if isinstance(failure.__cause__, InputError) and _is_refused(box):
            found.refused.append((variation, failure.message))
            return
        found.failed_with = variation
        raise
    found.variations.append(variation)
    found.games += passed.games
    found.questions += passed.questions
    found.redraws += passed.redraws
    found.disclosures |= passed.disclosures
    found.note_unreached(passed.unreached)


def _is_refused(box: Box) -> bool:
    try:
        Table(box)
    except InputError:
        return True
    return False


def _check_bot(found: Checkup, box: Box, name: str, seed: int) -> None:
    for number in range(BOT_GAMES):
        steps: list[str] = []
        record = Record.of(box, steps)
        try:
            with TimeLimit(6 * conformance.PATIENCE):
                Seated(box, [make_bot(box, name) for _ in range(box.players)]).record(seed, number, steps)
        except Exception as error:
            fault = Fault.of(error, [own_code(box)])
            message = f'In a game between "{name}" bots: {fault.message}'
            if fault.kind == "endless":
                message = f'A game between "{name}" bots was stopped, as it seemed to be stuck.'
            raise Fault("bot", message, fault.place, record) from None
        try:
            LiveGame(box, steps)
        except RecordError as misfit:
            message = f'The "{name}" bot must choose one of the moves that it is offered. {misfit}'
            raise Fault("bot", message, None, record) from None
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
            with TimeLimit(TEST_PATIENCE):
                unittest.defaultTestLoader.loadTestsFromModule(module).run(result)
        found.tests += result.testsRun
        if result.first:
            name, error = result.first
            said = str(error) if isinstance(error, AssertionError) else faults.describe(error)
            message = f"{name} failed. If you meant to change that rule, change the test too.\n{said.strip()}"
            raise Fault("test", message, Fault.of(error, [own_code(box)]).place)
