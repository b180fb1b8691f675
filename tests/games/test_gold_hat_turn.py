"""Gold Hat: the set-up, the five steps of a turn, and the end."""

import pytest

from cardwright.engine.replay.live import LiveGame
from cardwright.library.opening import open_box
from tests.games.scripted import ANN, BO, CY, DI
from tests.games.tournament import BLANK, CARDS, DESK, EVEN, WAIT, discard, play, plays_of


def test_everyone_is_dealt_five_combat_cards_and_seat_0_moves_first():
    live = LiveGame(open_box("gold-hat", 5, cards=CARDS))
    hands = [live.view(seat).cards("Hand") for seat in range(5)]
    assert [[card.back for card in hand] for hand in hands] == [["Combat"] * 5] * 5
    assert [question.seat for question in live.questions] == [0]


def test_matchups_make_the_desk_deck_and_all_else_the_combat_deck():
    zones = LiveGame(open_box("gold-hat", cards=CARDS, options={"hand_size": 1})).table.zones_named
    assert {card.type for card in zones["Desk"][0].cards} == {"matchup"}
    assert {card.type for card in zones["Combat"][0].cards} == {"fate", "tactic", "fatigue"}


def test_the_players_roll_for_the_deal(hall):
    assert hall.box.rules.who_starts == ""


@pytest.mark.parametrize(("seat", "left"), [(ANN, BO), (DI, ANN)])
def test_play_passes_to_the_left(hall, seat, left):
    hall.turn(seat, DESK, WAIT)
    assert hall.table.up_next == left


def test_hands_and_decks_are_secret(hall):
    hall.give(ANN, "points +2")
    assert hall.seen("Hand", ANN, by=ANN) == ["points +2"]
    assert hall.seen("Hand", ANN, by=BO) == hall.seen("Desk", by=BO) == hall.seen("Combat", by=BO) == []


@pytest.mark.parametrize(
    "zone", ["Opponent", "In effect", "Fatigue", "Victories", "Desk discards", "Combat discards"]
)
def test_all_else_is_public(hall, zone):
    hall.lay(zone, [EVEN])
    assert hall.seen(zone, by=BO) == [EVEN]


def test_gold_tokens_are_plus_points_and_green_ones_minus(hall):
    assert [(token.name, token.face) for token in hall.table.tokens()] == [("Gold", "+1"), ("Green", "−1")]


# Step 1: the desk.


def test_a_player_with_no_match_turns_up_an_opponent_and_starts_at_its_points(hall):
    hall.lay("Desk", ["start +2"])
    hall.turn(ANN, DESK, WAIT)
    assert (hall.cards("Opponent", ANN), hall.points(ANN)) == (["start +2"], 2)


def test_a_player_with_no_match_is_asked_even_with_one_answer(hall):
    assert hall.offers(ANN) == {DESK}


def test_a_player_in_a_match_does_not_go_to_the_desk(hall):
    hall.sit(ANN)
    hall.turn(ANN, WAIT)
    assert len(hall.cards("Desk")) == 10


def test_a_lose_turn_card_is_discarded_and_there_is_no_draw_and_no_play(hall):
    hall.lay("Desk", ["lose turn"])
    hall.give(ANN, "fatigue 1")
    hall.turn(ANN, DESK)
    assert hall.cards("Desk discards") == ["lose turn"]
    assert hall.cards("Hand", ANN) == ["fatigue 1"]
    assert not hall.in_match(ANN)


# Step 2: draw.


@pytest.mark.parametrize("held", [0, 3, 5, 6])
def test_you_draw_until_you_hold_six(hall, held):
    hall.sit(ANN)
    hall.give(ANN, *[BLANK] * held)
    hall.pause(ANN)
    assert len(hall.cards("Hand", ANN)) == 6


def test_an_empty_combat_deck_is_made_again_from_its_discards_when_a_card_is_needed(hall):
    hall.sit(ANN)
    hall.lay("Combat", [BLANK])
    hall.lay("Combat discards", ["points +1"] * 7)
    hall.pause(ANN)
    assert hall.cards("Hand", ANN) == [BLANK] + ["points +1"] * 5
    assert (hall.cards("Combat"), hall.cards("Combat discards")) == (["points +1"] * 2, [])


def test_an_empty_desk_deck_is_made_again_from_its_discards(hall):
    hall.lay("Desk", [])
    hall.lay("Desk discards", ["start +2"] * 2)
    hall.turn(ANN, DESK, WAIT)
    assert hall.cards("Opponent", ANN) == hall.cards("Desk") == ["start +2"]


def test_discards_are_not_shuffled_until_a_card_is_needed(hall):
    hall.lay("Desk", [EVEN])
    hall.lay("Desk discards", ["start +2"])
    hall.turn(ANN, DESK, WAIT)
    assert (hall.cards("Desk"), hall.cards("Desk discards")) == ([], ["start +2"])


def test_with_too_few_cards_you_draw_what_there_is(hall):
    hall.sit(ANN)
    hall.lay("Combat", [BLANK])
    hall.lay("Combat discards", [BLANK])
    hall.pause(ANN)
    assert hall.cards("Hand", ANN) == [BLANK] * 2


def test_with_no_desk_card_the_turn_is_played_without_a_match(hall):
    hall.lay("Desk", [])
    hall.sit(BO)
    hall.give(ANN, "points -1")
    hall.turn(ANN, DESK, play("points -1", on=BO))
    assert (hall.in_match(ANN), hall.points(BO)) == (False, -1)


def test_with_no_hand_you_pass_and_your_match_is_still_judged(hall):
    hall.lay("Combat", [])
    hall.sit(ANN, points=5)
    assert hall.offers(ANN) == {"pass"}
    hall.turn(ANN, "pass")
    assert hall.wins(ANN) == 1


# Step 3: each-turn points.


def test_each_turn_points_score_before_the_play(hall):
    hall.sit(ANN, lasting=["each turn +1"])
    hall.pause(ANN)
    assert hall.points(ANN) == 1


def test_each_turn_points_score_only_on_the_turns_of_the_matchs_owner(hall):
    hall.sit(ANN)
    hall.sit(BO, lasting=["each turn +1"])
    hall.turn(ANN, WAIT)
    assert hall.points(BO) == 0


# Step 4: play or discard.


def test_the_question_is_each_distinct_card_on_each_target_with_each_choice_or_a_discard(hall):
    hall.sit(ANN)
    hall.sit(CY)
    hall.give(ANN, *["points +1"] * 3, "points choose(+1, -1)", *["fatigue 1"] * 2)
    assert hall.offers(ANN) == {
        *[play("points +1", on=seat) for seat in (ANN, CY)],
        *[play("points choose(+1, -1)", on=seat, choosing=n) for seat in (ANN, CY) for n in (1, -1)],
        *[play("fatigue 1", on=seat) for seat in (ANN, BO, CY, DI)],
        *[discard(effect) for effect in ("points +1", "points choose(+1, -1)", "fatigue 1")],
    }


@pytest.mark.parametrize("effect", ["points +1", "points +3", "each turn +1", "each turn -1"])
def test_fate_and_tactic_cards_go_on_any_match_in_progress_yours_too(hall, effect):
    hall.sit(ANN)
    hall.sit(DI)
    hall.give(ANN, effect)
    assert plays_of(effect, hall.offers(ANN)) == {play(effect, on=ANN), play(effect, on=DI)}


@pytest.mark.parametrize("effect", ["fatigue 1", "ignore fatigue"])
def test_fatigue_cards_go_on_any_player_in_a_match_or_not(hall, effect):
    hall.sit(ANN)
    hall.give(ANN, effect)
    assert plays_of(effect, hall.offers(ANN)) == {play(effect, on=seat) for seat in range(4)}


def test_a_discarded_card_does_nothing(hall):
    hall.sit(ANN)
    hall.give(ANN, "points +2")
    hall.turn(ANN, discard("points +2"))
    assert (hall.points(ANN), hall.cards("Combat discards")) == (0, ["points +2"])


def test_you_may_end_a_lost_cause_with_a_bad_card_on_yourself(hall):
    hall.sit(ANN, points=-3)
    hall.plays(ANN, "points -2", on=ANN)
    assert not hall.in_match(ANN)


# Step 5: judging.


@pytest.mark.parametrize(
    ("points", "fatigue", "outcome"),
    [
        (4, [], "goes on"),
        (5, [], "won"),
        (8, [], "won"),
        (-4, [], "goes on"),
        (-5, [], "lost"),
        (-8, [], "lost"),
        (5, ["fatigue 1"], "goes on"),
        (6, ["fatigue 1"], "won"),
        (-1, ["fatigue 1", "fatigue 2"], "goes on"),
        (-2, ["fatigue 1", "fatigue 2"], "lost"),
    ],
)
def test_points_less_fatigue_win_at_five_up_and_lose_at_five_down(hall, points, fatigue, outcome):
    hall.sit(ANN, points)
    hall.tire(ANN, *fatigue)
    hall.turn(ANN, WAIT)
    assert outcome == ("goes on" if hall.in_match(ANN) else "won" if hall.wins(ANN) else "lost")


def test_a_match_can_end_on_someone_elses_turn(hall):
    hall.sit(ANN)
    hall.sit(BO, points=-4)
    hall.plays(ANN, "points -1", on=BO)
    assert not hall.in_match(BO)


def test_your_own_match_is_judged_after_a_play_on_a_rival(hall):
    hall.sit(ANN, points=5)
    hall.plays(ANN, "fatigue 1", on=BO)
    assert hall.wins(ANN) == 1


def test_nobody_elses_match_is_judged(hall):
    hall.sit(ANN)
    hall.sit(BO, points=5)
    hall.plays(ANN, "fatigue 1", on=CY)
    assert hall.in_match(BO)


def test_the_target_is_judged_before_you_and_the_first_to_four_takes_the_hat_at_once(hall):
    hall.sit(ANN, points=5, wins=3)
    hall.sit(BO, points=4, wins=3)
    hall.plays(ANN, "points +1", on=BO)
    assert (hall.result.winners, hall.result.scores) == ([BO], [3, 4, 0, 0])


def test_a_player_who_draws_a_hopeless_match_still_gets_one_play(hall):
    hall.lay("Desk", ["start -6"])
    hall.give(ANN, "points +2")
    hall.turn(ANN, DESK, play("points +2", on=ANN))
    assert (hall.in_match(ANN), hall.points(ANN)) == (True, -4)


def test_each_turn_points_do_not_win_a_match_before_step_5(hall):
    hall.sit(ANN, points=4, lasting=["each turn +1"])
    hall.plays(ANN, "points -1", on=ANN)
    assert (hall.wins(ANN), hall.points(ANN)) == (0, 4)


def test_a_beaten_opponent_is_kept_as_a_victory(hall):
    hall.sit(ANN, points=5, against="start -2")
    hall.turn(ANN, WAIT)
    assert (hall.cards("Victories", ANN), hall.cards("Desk discards")) == (["start -2"], [])


def test_a_lost_match_is_discarded_and_earlier_victories_stay(hall):
    hall.sit(ANN, points=-5, against="start -2", wins=2)
    hall.turn(ANN, WAIT)
    assert (hall.wins(ANN), hall.cards("Desk discards")) == (2, ["start -2"])


@pytest.mark.parametrize("points", [9, -9])
def test_either_way_points_vanish_and_lasting_cards_are_discarded_but_fatigue_stays(hall, points):
    hall.sit(ANN, points, lasting=["each turn +1"])
    hall.tire(ANN, "fatigue 1")
    hall.turn(ANN, WAIT)
    assert (hall.points(ANN), hall.cards("In effect", ANN)) == (0, [])
    assert "each turn +1" in hall.cards("Combat discards")
    assert hall.cards("Fatigue", ANN) == ["fatigue 1"]


def test_the_next_opponent_is_drawn_on_that_players_next_turn(hall):
    hall.sit(ANN, points=5)
    hall.turn(ANN, WAIT)
    assert not hall.in_match(ANN)
    hall.turn(ANN, DESK, WAIT)
    assert hall.in_match(ANN)


# The end.


@pytest.mark.parametrize(("wins", "over"), [(2, False), (3, True)])
def test_it_takes_a_fourth_victory_to_end_the_game(hall, wins, over):
    hall.sit(ANN, points=5, wins=wins)
    hall.turn(ANN, WAIT)
    assert (hall.result is not None) == over


def test_a_game_still_going_after_1000_turns_ends_with_no_winner(hall):
    hall.table.turn = 998
    hall.turn(ANN, DESK, WAIT)
    assert hall.result is None
    hall.turn(BO, DESK, WAIT)
    assert (hall.result.winners, hall.result.unfinished) == ([], True)


def test_a_fourth_victory_on_the_last_turn_still_wins(hall):
    hall.table.turn = 999
    hall.sit(ANN, points=5, wins=3)
    hall.turn(ANN, WAIT)
    assert hall.result.winners == [ANN]


# The log.


@pytest.mark.parametrize(
    ("effect", "told"),
    [
        ("fatigue 2", "Ann played fatigue 2 on you, for 2 fatigue."),
        ("each turn -1", "Ann played each turn -1 on you, for −1 each turn."),
        ("ignore fatigue", "Ann played ignore fatigue on you, for one match free of fatigue."),
    ],
)
def test_the_log_says_what_a_lasting_card_will_do(hall, effect, told):
    hall.sit(ANN)
    hall.sit(BO)
    hall.plays(ANN, effect, on=BO)
    assert told in hall.log(BO)


def test_the_log_shows_the_fatigue_behind_a_verdict(hall):
    hall.sit(ANN, points=-4)
    hall.tire(ANN, "fatigue 1")
    hall.turn(ANN, WAIT)
    assert hall.log()[-2:] == ["With 1 fatigue, Ann stood at −5.", f"Ann lost to {EVEN} at −5."]


def test_the_log_never_names_a_drawn_card(hall):
    hall.lay("Combat", [BLANK, "points +3"])
    hall.turn(ANN, DESK, WAIT)
    assert "Ann drew 2 cards." in hall.log(BO)
    assert "points +3" not in " ".join(hall.log(BO))
