"""Gold Hat: what each effect does at the table."""

import pytest

from tests.games.scripted import ANN, BO, CY, DI, card
from tests.games.tournament import (
    BLANK,
    CARDS,
    COUSIN,
    DESK,
    EVEN,
    GRUDGE,
    WAIT,
    Tournament,
    discard,
    play,
    plays_of,
)

HEADS, TAILS = 1, 2
SCOUT = "scout with [scout]"


def starts_at(hall, opponent, *answers, seat=ANN, rolls=()):
    hall.lay("Desk", [opponent])
    hall.turn(seat, DESK, *answers, WAIT, rolls=rolls)
    return hall.points(seat)


def finish(hall, opponent, points):
    hall.sit(ANN, points, against=opponent)
    hall.turn(ANN, WAIT)


def test_no_card_is_special_by_its_name():
    hall = Tournament(cards=[*CARDS, card("Scout", "tactic", "points +2")])
    hall.sit(ANN)
    hall.plays(ANN, "Scout", on=ANN)
    assert hall.points(ANN) == 2


# start


@pytest.mark.parametrize(("opponent", "points"), [("start +2", 2), ("start -2", -2), ("unscored", 0)])
def test_start_sets_the_matchs_points_and_with_none_they_are_0(hall, opponent, points):
    assert starts_at(hall, opponent) == points


@pytest.mark.parametrize(("flip", "points"), [(HEADS, 1), (TAILS, -1)])
def test_a_coin_can_decide_the_start(hall, flip, points):
    assert starts_at(hall, "start coin(+1, -1)", rolls=[flip]) == points


@pytest.mark.parametrize(("pips", "points"), [(1, -3), (4, 1), (6, 3)])
def test_a_die_can_decide_the_start(hall, pips, points):
    assert starts_at(hall, "start die(-3, -2, -1, +1, +2, +3)", rolls=[pips]) == points


@pytest.mark.parametrize("points", [1, -1])
def test_whoever_draws_the_opponent_can_choose_the_start(hall, points):
    assert starts_at(hall, "start choose(+1, -1)", f"start at {points}") == points


# unscored


def test_an_unscored_match_must_be_played_out(hall):
    finish(hall, "unscored", points=4)
    assert hall.in_match(ANN)
    assert DESK not in hall.offers(ANN)


@pytest.mark.parametrize("points", [5, -5])
def test_an_unscored_win_is_discarded_like_a_loss(hall, points):
    finish(hall, "unscored", points)
    assert (hall.wins(ANN), hall.cards("Desk discards")) == (0, ["unscored"])


# grudge


def test_once_you_have_beaten_a_grudge_later_matches_against_its_tag_start_further_on(hall):
    finish(hall, GRUDGE, points=5)
    assert starts_at(hall, COUSIN) == 1 - 1


def test_grudges_add_up(hall):
    finish(hall, GRUDGE, points=5)
    finish(hall, GRUDGE, points=5)
    assert starts_at(hall, COUSIN) == 1 - 2


def test_a_grudge_is_not_used_up(hall):
    finish(hall, GRUDGE, points=5)
    starts_at(hall, COUSIN)
    finish(hall, COUSIN, points=5)
    assert starts_at(hall, COUSIN) == 1 - 1


def test_a_grudge_does_not_shift_the_match_that_earns_it(hall):
    assert starts_at(hall, GRUDGE) == -1


def test_losing_earns_no_grudge(hall):
    finish(hall, GRUDGE, points=-5)
    assert starts_at(hall, COUSIN) == 1


def test_a_grudge_touches_no_other_player_and_no_opponent_without_the_tag(hall):
    finish(hall, GRUDGE, points=5)
    assert starts_at(hall, COUSIN, seat=BO) == 1
    assert starts_at(hall, "start +2") == 2


def test_an_opponent_with_two_tags_bears_each_grudge_once():
    feud = card("Feud", "matchup", "grudge family -1; grudge club +3")
    hall = Tournament(cards=[*CARDS, feud, card("Both", "matchup", "start 0", tags="Family, club, family")])
    finish(hall, "Feud", points=5)
    assert starts_at(hall, "Both") == -1 + 3


# each turn


def test_an_opponents_each_turn_points_score_from_the_turn_it_is_drawn(hall):
    assert starts_at(hall, "start +1; each turn -1") == 0
    hall.turn(ANN, WAIT)
    assert hall.points(ANN) == -1


def test_an_each_turn_card_stays_on_the_match_and_scores_in_every_later_step_3(hall):
    hall.sit(ANN)
    hall.plays(ANN, "each turn +1", on=ANN)
    assert (hall.points(ANN), hall.cards("In effect", ANN)) == (0, ["each turn +1"])
    hall.turn(ANN, WAIT)
    hall.turn(ANN, WAIT)
    assert hall.points(ANN) == 2


def test_each_turn_cards_add_up(hall):
    hall.sit(ANN, against="start +1; each turn -1", lasting=["each turn -1", "each turn -1", "each turn +1"])
    hall.turn(ANN, WAIT)
    assert hall.points(ANN) == -2


# points


@pytest.mark.parametrize("target", [ANN, BO])
def test_points_add_to_the_match_and_the_card_is_discarded(hall, target):
    hall.sit(ANN, points=1)
    hall.sit(BO, points=1)
    hall.plays(ANN, "points +2", on=target)
    assert (hall.points(target), hall.points(1 - target)) == (3, 1)
    assert hall.cards("Combat discards") == ["points +2"]


def test_a_points_card_lasts_if_another_part_makes_it(hall):
    hall.sit(ANN)
    hall.plays(ANN, "points +2; each turn -1", on=ANN)
    assert (hall.points(ANN), hall.cards("Combat discards")) == (2, [])
    hall.turn(ANN, WAIT)
    assert hall.points(ANN) == 1


@pytest.mark.parametrize(("flip", "points"), [(HEADS, 2), (TAILS, -1)])
def test_a_coin_can_decide_the_points(hall, flip, points):
    hall.sit(ANN)
    hall.plays(ANN, "points coin(+2, -1)", on=ANN, rolls=[flip])
    assert hall.points(ANN) == points


@pytest.mark.parametrize(("pips", "points"), list(enumerate([-2, -1, 0, 1, 2, 3], start=1)))
def test_a_die_can_decide_the_points(hall, pips, points):
    hall.sit(ANN)
    hall.plays(ANN, "points die(-2, -1, 0, +1, +2, +3)", on=ANN, rolls=[pips])
    assert hall.points(ANN) == points


@pytest.mark.parametrize("points", [1, -1])
def test_whoever_plays_the_card_chooses(hall, points):
    hall.sit(ANN)
    hall.sit(BO)
    hall.plays(ANN, "points choose(+1, -1)", on=BO, choosing=points)
    assert (hall.points(BO), hall.asked) == (points, [[ANN]])


# fatigue, relieve and ignore fatigue


def test_fatigue_stays_with_the_player_and_takes_from_each_of_their_matches(hall):
    hall.sit(BO)
    hall.plays(BO, "fatigue 2", on=ANN)
    for _ in range(2):
        finish(hall, EVEN, points=-3)
        assert not hall.in_match(ANN)
    assert hall.cards("Fatigue", ANN) == ["fatigue 2"]


def test_fatigue_can_lose_a_rival_the_match_at_once(hall):
    hall.sit(ANN)
    hall.sit(BO, points=-4)
    hall.plays(ANN, "fatigue 1", on=BO)
    assert not hall.in_match(BO)


def test_relieve_needs_a_target_with_fatigue_and_its_player_chooses_the_card(hall):
    hall.sit(ANN, lasting=["ignore fatigue"])
    hall.tire(CY, "fatigue 1", "fatigue 1", "fatigue 2")
    hall.give(ANN, "relieve")
    choices = {play("relieve", on=CY, curing=tiring) for tiring in ("fatigue 1", "fatigue 2")}
    assert plays_of("relieve", hall.offers(ANN)) == choices


def test_relieve_discards_one_fatigue_card_of_any_size(hall):
    hall.sit(ANN)
    hall.tire(ANN, "fatigue 1", "fatigue 2", "fatigue 2")
    hall.plays(ANN, "relieve", on=ANN, curing="fatigue 2")
    assert hall.cards("Fatigue", ANN) == ["fatigue 1", "fatigue 2"]
    assert sorted(hall.cards("Combat discards")) == ["fatigue 2", "relieve"]


def test_relief_can_win_a_match(hall):
    hall.sit(ANN, points=5)
    hall.tire(ANN, "fatigue 1")
    hall.plays(ANN, "relieve", on=ANN, curing="fatigue 1")
    assert hall.wins(ANN) == 1


def test_ignored_fatigue_does_not_count_in_the_current_match_but_does_in_the_next(hall):
    hall.sit(ANN, points=5)
    hall.tire(ANN, "fatigue 2")
    hall.plays(ANN, "ignore fatigue", on=ANN)
    assert (hall.wins(ANN), hall.cards("Combat discards")) == (1, ["ignore fatigue"])
    starts_at(hall, "start +2")
    hall.plays(ANN, "points +3", on=ANN)
    assert hall.in_match(ANN)


def test_fatigue_played_later_in_the_match_is_ignored_too(hall):
    hall.sit(ANN)
    hall.sit(BO, points=-4, lasting=["ignore fatigue"])
    hall.plays(ANN, "fatigue 2", on=BO)
    assert hall.in_match(BO)


def test_between_matches_ignore_fatigue_waits_for_the_next_even_through_a_lost_turn(hall):
    hall.sit(BO)
    hall.tire(ANN, "fatigue 2")
    hall.plays(BO, "ignore fatigue", on=ANN)
    hall.lay("Desk", ["lose turn"])
    hall.turn(ANN, DESK)
    starts_at(hall, "start +2")
    hall.plays(ANN, "points +3", on=ANN)
    assert hall.wins(ANN) == 1


# borrow


@pytest.fixture
def borrowing(hall):
    """Ann holds a borrow. She, Bo and Cy are in matches."""
    for seat in (ANN, BO, CY):
        hall.sit(seat)
    hall.give(ANN, "borrow")
    return hall


def borrows(effect, lender=BO):
    return play("borrow", on=lender), f"borrow [{effect}]"


def test_you_borrow_from_another_player_who_is_in_a_match_and_holds_cards(borrowing):
    borrowing.give(BO, BLANK)
    borrowing.give(DI, BLANK)
    assert plays_of("borrow", borrowing.offers(ANN)) == {play("borrow", on=BO)}


def test_the_borrower_alone_sees_the_hand_and_picks_from_it_in_a_follow_up(borrowing):
    borrowing.give(BO, "points +1", "points +1", "scout")
    question = borrowing.pause(ANN, play("borrow", on=BO))
    assert (question.seat, [move.card.name for move in question.moves]) == (ANN, ["points +1", "scout"])
    assert borrowing.seen("Hand", BO, by=ANN) == ["points +1", "points +1", "scout"]
    assert borrowing.seen("Hand", BO, by=CY) == []


def test_a_borrowed_card_is_played_as_your_own(borrowing):
    borrowing.give(BO, "points +2", BLANK)
    borrowing.turn(ANN, *borrows("points +2"), play("points +2", on=ANN))
    assert (borrowing.points(ANN), borrowing.cards("Hand", BO)) == (2, [BLANK])
    assert borrowing.cards("Combat discards") == ["borrow", "points +2"]


def test_a_borrowed_card_with_a_legal_play_cannot_be_discarded(borrowing):
    borrowing.give(BO, "points +2")
    assert borrowing.offers(ANN, *borrows("points +2")) == {play("points +2", on=s) for s in (ANN, BO, CY)}


@pytest.mark.parametrize("effect", ["scout", "relieve", "borrow"])
def test_a_borrowed_card_with_no_legal_play_is_discarded(borrowing, effect):
    borrowing.give(BO, effect)
    assert borrowing.offers(ANN, *borrows(effect)) == {discard(effect)}
    borrowing.turn(ANN, *borrows(effect), discard(effect))
    assert borrowing.cards("Combat discards") == ["borrow", effect]


def test_a_borrowed_borrow_chains(borrowing):
    borrowing.give(BO, "borrow")
    borrowing.give(CY, "points +2")
    borrowing.turn(ANN, *borrows("borrow"), *borrows("points +2", lender=CY), play("points +2", on=ANN))
    assert borrowing.points(ANN) == 2


def test_step_5_judges_the_last_cards_target_and_not_the_lender(borrowing):
    borrowing.sit(BO, points=5)
    borrowing.sit(CY, points=-4)
    borrowing.give(BO, "points -1")
    borrowing.turn(ANN, *borrows("points -1"), play("points -1", on=CY))
    assert (borrowing.in_match(BO), borrowing.in_match(CY)) == (True, False)


# scout


@pytest.fixture
def scouting(hall):
    """Ann holds two scouts, and the next two Desk cards are an easy opponent and a hard one."""
    hall.give(ANN, "scout", "scout")
    hall.lay("Desk", ["start +2", "start -2", "lose turn", "lose turn"])
    return hall


def test_a_scout_is_offered_in_step_1_beside_the_plain_draw(scouting):
    assert scouting.offers(ANN) == {DESK, SCOUT}


def test_the_prompt_mentions_the_scout_only_to_a_player_who_can_use_one(scouting):
    assert "scout" in scouting.pause(ANN).prompt
    assert "scout" not in scouting.pause(BO).prompt


def test_in_step_4_a_scout_can_only_be_discarded(scouting):
    assert {name for name in scouting.offers(ANN, DESK) if "scout" in name} == {discard("scout")}


def test_the_scout_alone_sees_two_desk_cards(scouting):
    assert scouting.offers(ANN, SCOUT) == {"take [start +2]", "take [start -2]"}
    scouting.pause(ANN, SCOUT)
    assert scouting.seen("Scouted", ANN, by=BO) == []


def test_the_scout_takes_one_in_place_of_the_draw_once_a_turn_and_still_has_a_play(scouting):
    scouting.turn(ANN, SCOUT, "take [start +2]", "put back [start -2]", play(BLANK, on=ANN))
    assert (scouting.cards("Opponent", ANN), scouting.points(ANN)) == (["start +2"], 2)
    assert scouting.cards("Combat discards") == ["scout", BLANK]
    assert len(scouting.cards("Desk")) == 3


def test_the_other_card_goes_back_on_top_face_down(scouting):
    drawn = ["lose turn", "start +2"]
    scouting.turn(ANN, SCOUT, "take [start +2]", "put back [lose turn]", WAIT, draws=drawn)
    assert (scouting.seen("Desk", by=ANN), scouting.seen("Desk", by=BO)) == (["lose turn"], [])
    assert "lose turn" not in " ".join(scouting.log(BO))
    scouting.turn(BO, DESK)
    assert scouting.cards("Desk discards") == ["lose turn"]


def test_or_the_other_card_is_discarded(scouting):
    scouting.turn(ANN, SCOUT, "take [start +2]", discard("start -2"), WAIT)
    assert scouting.cards("Desk discards") == ["start -2"]


def test_a_scout_who_takes_a_lose_turn_card_loses_the_turn(scouting):
    scouting.lay("Desk", ["lose turn"] * 2)
    scouting.turn(ANN, SCOUT, "take [lose turn]", "put back [lose turn]")
    assert (scouting.in_match(ANN), scouting.cards("Hand", ANN)) == (False, ["scout"])


def test_a_scout_needs_two_desk_cards_counting_a_reshuffle(scouting):
    scouting.lay("Desk", ["start +2"])
    assert scouting.offers(ANN) == {DESK}
    scouting.lay("Desk discards", [EVEN])
    assert scouting.offers(ANN, SCOUT) == {"take [start +2]", f"take [{EVEN}]"}
