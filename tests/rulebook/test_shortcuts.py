"""With nobody reading the log, a game takes shortcuts. It must be the very same game."""

import pytest

from cardwright import Table, open_box
from cardwright.engine.driver import Relay, Seeded
from cardwright.library.folders import BUILT_IN
from cardwright.rulebook.problems import FaultInPlay, RulebookError
from tests.rulebook.mangling import EXAMPLES, spliced
from tests.rulebook.specimen import box_of, with_line


class Noting(Relay):
    def __init__(self):
        super().__init__(Seeded(1))
        self.asked = []

    def answer_all(self, questions):
        self.asked += [(each.seat, [move.name for move in each.moves]) for each in questions]
        return super().answer_all(questions)


def course(box, listening):
    table = Table(box, Noting(), listening=listening)
    while table.result is None and table.turn < 60:
        table.advance()
    return (
        table.driver.asked,
        [zone.cards for zone in table.all_zones],
        [each.value for each in table.all_counters],
    )


@pytest.mark.parametrize("rules", sorted(BUILT_IN.glob("*/rules.txt")), ids=lambda path: path.parent.name)
def test_a_shelf_game(rules):
    box = open_box(rules.parent)
    assert course(box, listening=False) == course(box, listening=True)


def test_the_references_examples_and_others():
    compared = 0
    for text, does in [
        *(with_line(*each) for each in EXAMPLES if each[0] == "option"),
        *map(spliced, range(60)),
    ]:
        try:
            box = box_of(text, does)
            assert course(box, listening=False) == course(box, listening=True), (text, does)
            compared += 1
        except (RulebookError, FaultInPlay):
            continue
    assert compared > 40
