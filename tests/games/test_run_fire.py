"""Run! Fire!: every rule, ruling and option. While Ann deals, the bets go Bo, Cy, Ann."""

import pytest

from cardwright import Card, InputError
from cardwright.engine.replay.live import LiveGame
from cardwright.library.opening import open_box
from tests.games.ranch import BOX, FIRE, MIXED, RUN, Ranch, bet, put
from tests.games.scripted import ANN, BO, CY

ALL_RIGHT = [bet(FIRE, 1)] * 3
ALL_WRONG = [bet(RUN, 2), bet(RUN, 3), bet(RUN, 4)]
FIRE_OUT = [[FIRE] * 3, [FIRE, FIRE, RUN], [RUN] * 3]
FIRE_SPREADS = [[FIRE] * 3, [FIRE, RUN, RUN], [RUN] * 3]

# Set-up.


@pytest.mark.parametrize("players", [2, 4])
def test_it_is_for_exactly_three(players):
    with pytest.raises(InputError, match="exactly 3 players"):
        BOX.but(players=players)


def test_each_player_holds_three_fire_three_run_and_ten_coins(ranch):
    assert [ranch.cards("Hand", seat) for seat in range(3)] == [[FIRE] * 3 + [RUN] * 3] * 3
    assert ranch.coins == [10, 10, 10]


def test_the_central_deck_is_two_of_each_face_down(ranch):
    assert ranch.cards("Central deck") == [FIRE, FIRE, RUN, RUN]
    assert ranch.seen("Central deck", by=ANN) == []


def test_the_host_says_who_is_tallest_and_that_seat_0_deals_first():
    assert BOX.rules.who_starts == "Who is tallest?"
    assert LiveGame(BOX).table.active == 0


def test_the_deal_passes_left_for_three_rounds(ranch):
    for dealer in (ANN, BO, CY):
        assert ranch.result is None
        ranch.round(*ALL_RIGHT, piled=put(FIRE, RUN, FIRE) if dealer == ANN else put(RUN, FIRE, RUN))
        assert ranch.table.active == dealer
    assert ranch.result is not None


def test_another_sheet_may_rename_the_two_kinds():
    box = open_box("run-fire", cards=[Card("Flee", 11, type="Run"), Card("Fight", 11, type="Fire")])
    assert {move.card.name for move in LiveGame(box).question(ANN).moves} == {"Fight", "Flee"}


@pytest.mark.parametrize("cards", [[Card("Fire", 22)], [Card("Fire", 11), Card("Run", 9)]])
def test_a_sheet_without_enough_of_both_kinds_is_refused(cards):
    with pytest.raises(InputError, match='"fire" and "run", with 10 or more of each'):
        open_box("run-fire", cards=cards)


# A round.


def test_everyone_puts_a_card_on_the_pile_all_at_once(ranch):
    assert ranch.offers(ANN) == set(put(FIRE, RUN))
    ranch.pause(ANN, *MIXED)
    assert ranch.asked[0] == [ANN, BO, CY]
    assert [ranch.cards("Hand", seat).count(FIRE) for seat in range(3)] == [2, 3, 3]


def test_the_dealer_shows_the_top_card_and_adds_it_to_the_pile(ranch):
    ranch.pause(ANN, *MIXED, draws=[RUN])
    assert (ranch.cards("Pile"), ranch.cards("Central deck")) == ([FIRE, RUN, RUN, RUN], [FIRE, FIRE, RUN])
    assert "Ann showed Run from the deck, and added it to the pile." in ranch.log()


def test_you_know_your_own_card_and_the_shown_one_but_never_what_the_others_put_down(ranch):
    ranch.pause(ANN, *MIXED, draws=[FIRE])
    assert [ranch.seen("Pile", by=seat) for seat in (ANN, BO)] == [[FIRE, FIRE], [FIRE, RUN]]
    assert ranch.seen("Hand", BO, by=ANN) == []
    assert "Bo put a card face down on the pile." in ranch.log(ANN)


def test_a_bet_is_a_card_from_your_hand_with_from_one_coin_to_all(ranch):
    ranch.pay(10, 3, 10)
    assert ranch.offers(ANN, *MIXED) == {bet(kind, coins) for kind in (FIRE, RUN) for coins in (1, 2, 3)}


def test_you_cannot_bet_on_a_kind_that_you_do_not_hold(ranch):
    ranch.lay("Hand", [FIRE, FIRE, FIRE, RUN], BO)
    assert ranch.offers(ANN, *MIXED) == {bet(FIRE, coins) for coins in range(1, 11)}


@pytest.mark.parametrize(("dealer", "order"), [(ANN, [[BO], [CY], [ANN]]), (BO, [[CY], [ANN], [BO]])])
def test_bets_are_made_in_turn_from_the_dealers_left(ranch, dealer, order):
    ranch.turn(dealer, *MIXED, *ALL_RIGHT)
    assert ranch.asked[1:] == order


def test_a_bet_lies_face_up_for_the_next_player_to_see(ranch):
    ranch.pause(ANN, *MIXED, bet(RUN, 4))
    assert (ranch.seen("Bet", BO, by=CY), ranch.counter("Stake", BO).value) == ([RUN], 4)


def test_a_player_with_no_coins_shows_a_card_with_no_stake_and_can_still_win(ranch):
    ranch.pay(10, 0, 10)
    assert ranch.offers(ANN, *MIXED) == {bet(FIRE, 0), bet(RUN, 0)}
    ranch.round(bet(FIRE, 0), bet(RUN, 2), bet(RUN, 3))
    assert ranch.coins == [7, 5, 8]
    assert "Bo bet on Fire, with no coins." in ranch.log()


def test_the_card_turned_up_leaves_play_and_the_other_three_go_unseen_on_top_of_the_deck(ranch):
    ranch.round(*ALL_RIGHT, piled=put(FIRE, FIRE, FIRE), shows=RUN, turns_up=RUN)
    layers = [[card.name for card in layer] for layer in ranch.zone("Central deck").layers()]
    assert layers == [[FIRE, FIRE, RUN], [FIRE, FIRE, FIRE]]
    assert (ranch.seen("Turned up", by=BO), ranch.cards("Pile")) == ([RUN], [])
    assert ranch.seen("Central deck", by=ANN) == []


def test_those_who_match_split_all_the_stakes_equally_whatever_each_staked(ranch):
    ranch.round(bet(FIRE, 1), bet(FIRE, 9), bet(RUN, 2))
    assert ranch.coins == [10 - 2, 10 - 1 + 6, 10 - 9 + 6]


def test_coins_left_over_go_to_the_dealer_even_one_who_lost(ranch):
    ranch.round(bet(FIRE, 1), bet(FIRE, 1), bet(RUN, 3))
    assert ranch.coins == [10 - 3 + 1, 11, 11]


def test_when_nobody_matches_all_the_coins_are_left_over(ranch):
    ranch.round(*ALL_WRONG)
    assert ranch.coins == [10 - 4 + 9, 8, 7]


def test_bet_cards_go_back_to_their_hands(ranch):
    ranch.round(bet(FIRE, 1), bet(RUN, 1), bet(RUN, 1))
    assert ranch.cards("Hand", BO) == ranch.cards("Hand", CY) == [FIRE, FIRE, FIRE, RUN, RUN]
    assert ranch.cards("Bet", BO) == []


# Scoring.


def test_after_three_rounds_everyone_shows_their_three_cards_and_is_scored(ranch):
    for piled in (put(RUN, RUN, FIRE), put(RUN, RUN, FIRE), put(RUN, FIRE, RUN)):
        ranch.round(*ALL_RIGHT, piled=piled)
    assert ranch.seen("Hand", BO, by=ANN) == [FIRE, FIRE, RUN]
    assert ranch.result.scores == [16, 14, 12]
    assert "Cy ended with 10 coins and a score of 12, and lived." in ranch.log()


@pytest.mark.parametrize(("hands", "scores"), [(FIRE_OUT, [7, 6, 3]), (FIRE_SPREADS, [1, 6, 9])])
def test_the_kind_with_five_of_the_nine_is_worth_two_a_card_and_coins_one(ranch, hands, scores):
    ranch.end_with(hands, coins=[1, 2, 3])
    assert ranch.result.scores == scores


@pytest.mark.parametrize(
    ("coins", "alive"),
    [([4, 6, 10], []), ([5, 6, 10], [ANN]), ([4, 7, 11], [BO, CY]), ([5, 7, 11], [ANN, BO, CY])],
)
def test_eleven_or_better_survives_and_several_can_win(ranch, coins, alive):
    ranch.end_with(FIRE_OUT, coins)
    assert ranch.result.winners == alive


@pytest.mark.parametrize(
    ("hands", "story", "living", "dead"),
    [
        (FIRE_OUT, "put out", "Fought", "Panicked"),
        (FIRE_SPREADS, "took the ranch", "Fled", "Stayed to fight"),
    ],
)
def test_the_ending_is_told_as_a_story(ranch, hands, story, living, dead):
    ranch.end_with(hands, coins=[30, 0, 0])
    ending = ranch.ending()
    assert story in ending["story"]
    assert ending["epilogues"][ANN].startswith(living)
    assert ending["epilogues"][BO].startswith(dead)


# Options.


def test_the_defaults_are_the_published_game():
    numbers = {"coins": 10, "survive_above": 10, "card_points": 2}
    assert {**numbers, "no_winner": "dealer", "betting": "in_turn", "payout": "equal"}.items() <= (
        BOX.options.items()
    )


def test_coins_sets_what_each_player_starts_with():
    assert Ranch(coins=4).coins == [4, 4, 4]


def test_survive_above_sets_the_score_to_beat():
    ranch = Ranch(survive_above=13)
    ranch.end_with(FIRE_OUT, coins=[7, 10, 13])
    assert (ranch.result.scores, ranch.result.winners) == ([13, 14, 13], [BO])


def test_card_points_sets_what_a_card_of_the_majority_is_worth():
    ranch = Ranch(card_points=5)
    ranch.end_with(FIRE_OUT, coins=[0, 0, 0])
    assert ranch.result.scores == [15, 10, 0]


def test_with_refund_the_stakes_go_back_when_nobody_matches():
    ranch = Ranch(no_winner="refund")
    ranch.round(*ALL_WRONG)
    assert ranch.coins == [10, 10, 10]


def test_with_carry_they_join_the_next_pot():
    ranch = Ranch(no_winner="carry")
    ranch.round(*ALL_WRONG)
    assert ranch.coins == [6, 8, 7]
    ranch.round(bet(FIRE, 1), bet(RUN, 1), bet(RUN, 1))
    assert ranch.coins == [5, 7, 7 - 1 + 3 + 9]


def test_and_are_lost_after_the_last_round():
    ranch = Ranch(no_winner="carry")
    ranch.table.turn = 2
    ranch.round(*ALL_WRONG)
    assert ranch.coins == [6, 8, 7]
    assert "With no round left to win it in, that pot was lost." in ranch.log()


@pytest.mark.parametrize("no_winner", ["refund", "carry"])
def test_odd_coins_are_still_the_dealers_when_somebody_matches(no_winner):
    ranch = Ranch(no_winner=no_winner)
    ranch.round(bet(FIRE, 1), bet(FIRE, 1), bet(RUN, 1))
    assert ranch.coins == [10, 10, 10]


def test_bets_made_together_are_secret_until_all_are_in():
    live = LiveGame(BOX.but(options={"betting": "together"}))
    for seat in (ANN, BO, CY):
        live.answer(seat, *put(FIRE))
    for seat in (ANN, CY):
        live.answer(seat, bet(RUN, 7))
    bo = live.view(BO)
    assert (bo.cards("Bet", ANN), bo.count("Stake", ANN), bo.count("Coins", ANN)) == ((), 0, 10)
    shown = [event.amount for event in live.answer(BO, bet(FIRE, 2)) if event.kind == "announce"]
    assert shown == [2, 7, 7]


def test_by_stake_winners_share_in_proportion_rounded_down_and_the_rest_is_the_dealers():
    ranch = Ranch(payout="by_stake")
    ranch.round(bet(FIRE, 1), bet(FIRE, 2), bet(RUN, 7))
    assert ranch.coins == [10 - 7 + 1, 10 - 1 + 3, 10 - 2 + 6]


def test_by_stake_winners_share_equally_if_none_of_them_staked():
    ranch = Ranch(payout="by_stake")
    ranch.pay(10, 0, 0)
    ranch.round(bet(FIRE, 0), bet(FIRE, 0), bet(RUN, 5))
    assert ranch.coins == [6, 2, 2]


def test_by_stake_a_winner_with_no_stake_gets_nothing_beside_one_who_staked():
    ranch = Ranch(payout="by_stake")
    ranch.pay(10, 0, 10)
    ranch.round(bet(FIRE, 0), bet(FIRE, 1), bet(RUN, 5))
    assert ranch.coins == [5, 0, 15]
