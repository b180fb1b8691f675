"""Gold Hat: its options, and the warnings that it gives."""

import pytest

from cardwright import InputError
from cardwright.engine.replay.live import LiveGame
from cardwright.library.opening import open_box
from tests.games.scripted import ANN, BO, CY, DI, card
from tests.games.tournament import BLANK, CARDS, DESK, WAIT, Tournament, discard, play, plays_of

REST = "rest and discard [fatigue 2]"


def test_the_defaults_are_the_published_game(hall):
    usual = {"wins_needed": 4, "double_play": False, "rest": "off", "each_turn": "own"}
    assert {**usual, "match_points": 5, "hand_size": 6}.items() <= hall.box.options.items()


@pytest.mark.parametrize(("needed", "wins", "over"), [(1, 0, True), (7, 5, False), (7, 6, True)])
def test_wins_needed_sets_the_length_of_the_tournament(needed, wins, over):
    hall = Tournament(wins_needed=needed)
    hall.sit(ANN, points=5, wins=wins)
    hall.turn(ANN, WAIT)
    assert (hall.result is not None) == over


@pytest.mark.parametrize(("points", "over"), [(2, False), (3, True), (-2, False), (-3, True)])
def test_match_points_sets_where_a_match_ends(points, over):
    hall = Tournament(match_points=3)
    hall.sit(ANN, points)
    hall.turn(ANN, WAIT)
    assert hall.in_match(ANN) != over


def test_you_draw_to_hand_size_and_the_deal_is_one_less():
    hall = Tournament(hand_size=3)
    hall.pause(ANN, DESK)
    assert len(hall.cards("Hand", ANN)) == 3
    assert LiveGame(hall.box).view(BO).size("Hand") == 2


# double_play


@pytest.fixture
def double():
    hall = Tournament(double_play=True)
    hall.sit(ANN)
    hall.sit(BO)
    hall.give(ANN, "points +1", "points +1", "borrow")
    return hall


def test_after_a_play_on_yourself_the_second_is_on_a_rival(double):
    offers = double.offers(ANN, play("points +1", on=ANN))
    assert plays_of("points +1", offers) == {play("points +1", on=BO)}


def test_after_a_play_on_a_rival_the_second_is_on_yourself(double):
    offers = double.offers(ANN, play("points +1", on=BO))
    assert plays_of("points +1", offers) == {play("points +1", on=ANN)}


def test_a_first_discard_fills_whichever_play_is_left_over(double):
    offers = double.offers(ANN, WAIT)
    assert plays_of("points +1", offers) == {play("points +1", on=ANN), play("points +1", on=BO)}


@pytest.mark.parametrize("first", [WAIT, play("points +1", on=ANN), play("points +1", on=BO)])
def test_a_discard_can_stand_in_for_either_play_and_there_is_no_third(double, first):
    double.turn(ANN, first, WAIT)
    assert len(double.cards("Hand", ANN)) == 4


def test_matches_are_judged_after_each_play(double):
    double.sit(ANN, points=4)
    double.sit(BO, points=4)
    double.turn(ANN, play("points +1", on=ANN), play("points +1", on=BO))
    assert [line.split()[0] for line in double.log() if " beat " in line] == ["Ann", "Bo"]


def test_a_hat_won_by_the_first_play_leaves_no_second(double):
    double.sit(ANN, points=4, wins=3)
    double.turn(ANN, play("points +1", on=ANN))
    assert double.result.winners == [ANN]


def test_a_borrow_is_the_rivals_play_wherever_its_card_lands(double):
    double.give(BO, "points +2")
    offers = double.offers(ANN, play("borrow", on=BO), "borrow [points +2]", play("points +2", on=ANN))
    assert plays_of("points +1", offers) == {play("points +1", on=ANN)}


def test_a_borrow_as_the_second_play_may_land_on_you_again(double):
    double.give(BO, "points +2")
    first = play("points +1", on=ANN)
    double.turn(ANN, first, play("borrow", on=BO), "borrow [points +2]", play("points +2", on=ANN))
    assert double.points(ANN) == 3


def test_a_borrow_cannot_follow_a_play_on_a_rival(double):
    double.give(BO, BLANK)
    assert plays_of("borrow", double.offers(ANN, play("points +1", on=BO))) == set()


def test_with_one_card_there_is_one_play(double):
    double.lay("Combat", [])
    double.plays(ANN, "points +1", on=ANN)
    assert double.asked == [[ANN]]


# rest


def tired(rest):
    hall = Tournament(rest=rest)
    hall.tire(ANN, "fatigue 1", "fatigue 1", "fatigue 2")
    return hall


def test_with_rest_off_nobody_rests():
    assert tired("off").offers(ANN) == {DESK}


@pytest.mark.parametrize("rest", ["instead", "free"])
def test_step_1_offers_the_desk_and_a_rest_for_each_distinct_fatigue_card(rest):
    assert tired(rest).offers(ANN) == {DESK, "rest and discard [fatigue 1]", REST}


@pytest.mark.parametrize("rest", ["instead", "free"])
def test_you_rest_only_with_no_match_in_progress(rest):
    hall = tired(rest)
    hall.sit(ANN)
    assert REST not in hall.offers(ANN)


def test_resting_instead_skips_the_desk_and_goes_on_to_draw_and_play():
    hall = tired("instead")
    hall.turn(ANN, REST, WAIT)
    assert (hall.in_match(ANN), len(hall.cards("Hand", ANN))) == (False, 5)
    assert hall.cards("Combat discards") == ["fatigue 2", BLANK]


def test_a_free_rest_discards_one_card_and_then_goes_to_the_desk():
    hall = tired("free")
    assert hall.offers(ANN, REST) == {DESK}
    hall.turn(ANN, REST, DESK, WAIT)
    assert (hall.in_match(ANN), hall.cards("Fatigue", ANN)) == (True, ["fatigue 1"] * 2)


def test_you_may_scout_after_a_free_rest():
    hall = tired("free")
    hall.give(ANN, "scout")
    assert hall.offers(ANN, REST) == {DESK, "scout with [scout]"}


# each_turn


@pytest.fixture
def every():
    return Tournament(each_turn="every")


def test_each_turn_points_can_score_on_every_players_turn(every):
    every.sit(ANN, lasting=["each turn +1"])
    every.sit(CY, against="start +1; each turn -1")
    every.pause(BO, DESK)
    assert (every.points(ANN), every.points(CY)) == (1, -1)


def test_but_a_lost_turn_has_no_step_3(every):
    every.sit(ANN, lasting=["each turn +1"])
    every.lay("Desk", ["lose turn"])
    every.turn(BO, DESK)
    assert every.points(ANN) == 0


def test_step_5_then_judges_every_match_going_left_from_the_active_player(every):
    for seat in (ANN, BO, CY, DI):
        every.sit(seat, points=5)
    every.plays(CY, "points +1", on=BO)
    assert [line.split()[0] for line in every.log() if " beat " in line] == ["Cy", "Di", "Ann", "Bo"]


def test_the_first_of_them_to_a_fourth_victory_is_the_only_winner(every):
    every.sit(ANN, points=5, wins=3)
    every.sit(DI, points=5, wins=3)
    every.give(CY, "scout")
    every.turn(CY, DESK, discard("scout"))
    assert (every.result.winners, every.wins(ANN)) == ([DI], 3)


# Warnings.


def warnings(players, scoring=50, **options):
    desk = [
        card("Opponent", "matchup", "start 0", scoring),
        card("Patrol", "matchup", "unscored", 9),
        card("Queue", "matchup", "lose turn", 9),
    ]
    return open_box("gold-hat", players, options, [*desk, card("Move", "tactic", "points +1", 60)]).warnings


@pytest.mark.parametrize("players", [2, 3])
def test_two_or_three_may_play_with_a_note(players):
    assert warnings(players) == ["Gold Hat is meant for 4 to 6 players."]


@pytest.mark.parametrize("players", [1, 7])
def test_one_or_seven_may_not(players):
    with pytest.raises(InputError, match=f"2 to 6 players, not {players}"):
        open_box("gold-hat", players, cards=CARDS)


@pytest.mark.parametrize(("players", "wins", "enough"), [(4, 4, 13), (5, 2, 6), (6, 4, 19), (6, 7, 37)])
def test_a_deck_with_too_few_scoring_matchups_to_be_sure_of_a_winner_gets_a_warning(players, wins, enough):
    assert warnings(players, enough, wins_needed=wins) == []
    [warning] = warnings(players, enough - 1, wins_needed=wins)
    assert all(str(part) in warning for part in ("scoring matchups", enough - 1, enough))


def test_a_grudge_against_a_tag_that_nobody_has_gets_a_warning():
    cards = [*CARDS, card("Aunt", "matchup", "grudge famly -1", row=7)]
    assert open_box("gold-hat", cards=cards).warnings == [
        'The grudge in row 7 (Aunt) does nothing: no matchup has "famly" under "tags". Did you mean "family"?'
    ]
