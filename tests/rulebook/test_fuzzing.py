"""Whatever is typed, the answer is a list of mistakes or a game, and a game gives no secret away."""

from collections import Counter

import pytest

from cardwright import Table, check
from cardwright.engine.driver import Seeded
from cardwright.rulebook.problems import FaultInPlay, RulebookError
from tests.rulebook.mangling import mangled, spliced
from tests.rulebook.specimen import box_of


def outcome(text, does, then=lambda box: None):
    try:
        box = box_of(text, does)
        Table(box, Seeded(0), listening=True).play()
    except RulebookError as error:
        assert all(each.message and (each.line is None or each.line.text) for each in error.args), text
        return "refused"
    except FaultInPlay as fault:
        assert "limit" in str(fault) or "10,000" in str(fault), text
        return "stopped"
    then(box)
    return "played"


@pytest.mark.slow
def test_a_mangled_line_is_refused_or_played():
    outcomes = Counter(outcome(*mangled(seed)) for seed in range(300))
    assert outcomes["refused"] > 100 and outcomes["played"] > 30


@pytest.mark.slow
def test_phrases_in_new_company_replay_and_keep_secrets():
    outcomes = Counter(outcome(*spliced(seed), lambda box: check(box, games=1)) for seed in range(30))
    assert outcomes["played"] > 15
