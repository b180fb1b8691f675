"""The bots that come with each game do what their summaries say."""

import pytest

from cardwright.bots.seated import Seated
from cardwright.library.opening import open_box
from cardwright.library.roster import make_bot
from tests.games.ranch import BOX, FIRE, MIXED, RUN, Ranch, bet, put
from tests.games.scripted import ANN, BO, CY, DI
from tests.games.tournament import DESK, Tournament, play


def choices(scene, bot, *answers, **chance):
    """What a bot might do at the first question that these answers leave open in Ann's turn."""
    return scene.likes(make_bot(scene.box, bot), ANN, *answers, **chance)


def win_rate(box, bot, others, games):
    """With the bot in each seat in turn."""
    wins = 0
    for seat in range(box.players):
        seated = Seated(box, [make_bot(box, bot if s == seat else others) for s in range(box.players)])
        wins += sum(seat in seated.play(1, game).winners for game in range(seat, games, box.players))
    return wins / games


# Gold Hat.


@pytest.fixture
def busy(hall):
    for seat in (ANN, BO, CY, DI):
        hall.sit(seat)
    return hall


def test_sensible_builds_its_own_match(busy):
    busy.give(ANN, "points +2", "points -1")
    assert choices(busy, "sensible") == {play("points +2", on=ANN)}


def test_sensible_takes_a_win_when_it_can(busy):
    busy.sit(ANN, points=4)
    busy.give(ANN, "points choose(+1, -1)", "points -2")
    assert choices(busy, "sensible") == {play("points choose(+1, -1)", on=ANN, choosing=1)}


@pytest.mark.parametrize("harm", ["points -2", "fatigue 2", "each turn -1"])
def test_sensible_slows_the_leader(busy, harm):
    busy.sit(BO, points=3)
    busy.sit(CY, points=2, wins=3)
    busy.give(ANN, harm)
    assert choices(busy, "sensible") == {play(harm, on=CY)}


def test_sensible_stops_a_rival_on_the_brink_before_building_its_own_match(busy):
    busy.sit(CY, points=4, wins=3)
    busy.give(ANN, "points +1", "points -2")
    assert choices(busy, "sensible") == {play("points -2", on=CY)}


def test_sensible_drops_a_lost_cause(busy):
    busy.sit(ANN, points=-4)
    busy.give(ANN, "points +1", "points -1")
    assert choices(busy, "sensible") == {play("points -1", on=ANN)}


def test_sensible_cures_its_own_worst_fatigue(busy):
    busy.tire(ANN, "fatigue 1", "fatigue 2")
    busy.tire(BO, "fatigue 2")
    busy.give(ANN, "relieve")
    assert choices(busy, "sensible") == {play("relieve", on=ANN, curing="fatigue 2")}


def test_sensible_borrows_the_best_card(busy):
    busy.give(ANN, "borrow")
    busy.give(BO, "points +1", "points +3", "scout")
    assert choices(busy, "sensible", play("borrow", on=BO)) == {"borrow [points +3]"}


@pytest.mark.parametrize(
    ("so_far", "then"),
    [
        ([], "scout with [scout]"),
        (["scout with [scout]"], "take [start +2]"),
        (["scout with [scout]", "take [start +2]"], "put back [start -2]"),
    ],
)
def test_sensible_scouts_takes_the_easy_opponent_and_leaves_the_hard_one(hall, so_far, then):
    hall.give(ANN, "scout")
    hall.lay("Desk", ["start +2", "start -2"])
    assert choices(hall, "sensible", *so_far) == {then}


@pytest.mark.parametrize(("fatigue", "then"), [([], DESK), (["fatigue 1"], "rest and discard [fatigue 1]")])
def test_sensible_takes_a_free_rest(fatigue, then):
    hall = Tournament(rest="free")
    hall.tire(ANN, *fatigue)
    assert choices(hall, "sensible") == {then}


def test_sensible_wins_at_least_four_games_in_five_against_four_random():
    assert win_rate(open_box("gold-hat", 5), "sensible", "random", games=300) >= 0.8


# Run! Fire! Bo is the first to bet.


@pytest.mark.parametrize("bot", ["random", "cautious", "all-in"])
def test_the_plain_bots_pick_evenly_between_the_kinds_they_hold(ranch, bot):
    ranch.lay("Hand", [FIRE, FIRE, FIRE, RUN], ANN)
    question = ranch.pause(ANN)
    assert make_bot(ranch.box, bot).weights(ranch.view(ANN), question.moves) == [1.0, 1.0]


@pytest.mark.parametrize(
    ("bot", "coins", "stakes"),
    [
        ("random", 3, [1, 2, 3]),
        ("cautious", 7, [1]),
        ("all-in", 7, [7]),
        ("cautious", 0, [0]),
        ("all-in", 0, [0]),
    ],
)
def test_random_stakes_anything_cautious_one_coin_and_all_in_everything(ranch, bot, coins, stakes):
    ranch.pay(10, coins, 10)
    assert choices(ranch, bot, *MIXED) == {bet(kind, stake) for kind in (FIRE, RUN) for stake in stakes}


def test_the_sensible_rancher_keeps_to_one_kind(ranch):
    ranch.lay("Hand", [FIRE, FIRE, FIRE, RUN, RUN], ANN)
    assert choices(ranch, "sensible") == set(put(RUN))


@pytest.mark.parametrize("kind", [FIRE, RUN])
def test_the_sensible_rancher_stakes_one_coin_on_what_it_saw_go_into_the_pile(ranch, kind):
    assert choices(ranch, "sensible", *put(FIRE, kind, FIRE), draws=[kind]) == {bet(kind, 1)}


def test_the_sensible_rancher_stakes_more_when_stakes_pay():
    ranch = Ranch(payout="by_stake")
    wagers = choices(ranch, "sensible", *MIXED, bet(FIRE, 3), bet(RUN, 10), draws=[FIRE])
    assert wagers <= {bet(FIRE, coins) for coins in range(2, 11)}
    assert wagers


def test_the_sensible_rancher_outlives_the_cautious_one():
    hard = BOX.but(options={"survive_above": 13})
    rates = [win_rate(hard, bot, "cautious", games=600) for bot in ("sensible", "cautious")]
    assert rates[0] > rates[1] + 0.1
