"""The twists that every game has, on both games."""

import pytest

from cardwright.engine.seats import SPECTATOR
from cardwright.library.roster import make_bot
from tests.games.ranch import FIRE, MIXED, RUN, Ranch, bet, put
from tests.games.scripted import ANN, BO, CY, DI
from tests.games.tournament import DESK, WAIT, Tournament, play


def test_when_losers_win_everyone_wins_but_the_one_who_takes_the_hat():
    hall = Tournament(losers_win=True)
    hall.sit(ANN, points=5, wins=3)
    hall.sit(BO, wins=1)
    hall.turn(ANN, WAIT)
    assert (hall.result.winners, hall.result.scores) == ([BO, CY, DI], [-4, -1, 0, 0])
    assert "the losers win" in hall.ending()["story"]


def test_when_losers_win_a_game_that_runs_out_of_turns_still_has_no_winner():
    hall = Tournament(losers_win=True)
    hall.table.turn = 999
    hall.turn(ANN, DESK, WAIT)
    assert hall.result.winners == []


def test_when_losers_win_the_ranchers_who_die_are_the_winners():
    ranch = Ranch(losers_win=True)
    ranch.table.turn = 2
    for seat in (ANN, BO, CY):
        ranch.lay("Hand", [FIRE, FIRE, RUN, RUN], seat)
    ranch.round(bet(FIRE, 1), bet(RUN, 10), bet(RUN, 10), piled=put(RUN, RUN, RUN))
    assert (ranch.coins, ranch.result.winners) == ([0, 30, 0], [ANN, CY])


def test_when_losers_win_the_sensible_bot_pushes_a_rival_to_the_hat():
    hall = Tournament(losers_win=True)
    hall.sit(ANN)
    hall.sit(BO, points=4, wins=3)
    hall.give(ANN, "points +1")
    assert hall.likes(make_bot(hall.box, "sensible"), ANN) == {play("points +1", on=BO)}


@pytest.mark.parametrize("onlooker", [BO, SPECTATOR])
def test_open_hands_shows_every_hand_and_scouted_card_but_no_deck(onlooker):
    hall = Tournament(open_hands=True)
    hall.give(ANN, "scout", "relieve")
    hall.pause(ANN, "scout with [scout]")
    assert hall.seen("Hand", ANN, by=onlooker) == ["relieve"]
    assert len(hall.seen("Scouted", ANN, by=onlooker)) == 2
    assert hall.seen("Desk", by=onlooker) == hall.seen("Combat", by=onlooker) == []


def test_open_hands_shows_what_each_rancher_holds_and_gave_up():
    ranch = Ranch(open_hands=True)
    ranch.pause(ANN, *MIXED, draws=[RUN])
    assert ranch.seen("Hand", ANN, by=BO) == [FIRE, FIRE, RUN, RUN, RUN]
    assert ranch.seen("Pile", by=BO) == [FIRE, RUN, RUN, RUN]
    assert ranch.seen("Central deck", by=BO) == []


def test_reverse_passes_the_turn_and_the_judging_to_the_right():
    hall = Tournament(reverse=True, each_turn="every")
    for seat in (ANN, BO, CY, DI):
        hall.sit(seat, points=5)
    hall.turn(ANN, WAIT)
    assert hall.table.up_next == DI
    assert [line.split()[0] for line in hall.log() if " beat " in line] == ["Ann", "Di", "Cy", "Bo"]


def test_reverse_passes_the_deal_and_the_betting_to_the_right():
    ranch = Ranch(reverse=True)
    ranch.round(*[bet(FIRE, 1)] * 3)
    assert (ranch.asked[1:], ranch.table.up_next) == ([[CY], [BO], [ANN]], CY)
