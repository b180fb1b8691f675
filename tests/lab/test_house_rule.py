import pytest

from tests.lab.stakes import BY_STAKE, HOUSE_RULE, survival

pytestmark = pytest.mark.slow


GAMES = 600


@pytest.mark.parametrize("options", [{}, BY_STAKE, {"survive_above": 15}], ids=str)
def test_without_the_whole_house_rule_nothing_beats_one_coin(options):
    least, judged, most = (survival(options, habit, "three", GAMES) for habit in ("least", "judged", "most"))
    assert least.high > judged.value
    assert least.low > most.high


@pytest.mark.parametrize("field", ["three", "most"])
def test_under_the_house_rule_a_judged_stake_beats_always_least_and_always_most(field):
    least, judged, most = (survival(HOUSE_RULE, habit, field, GAMES) for habit in ("least", "judged", "most"))
    assert judged.low > max(least.high, most.high)
