"""Each kind of fault is planted in a fair game, and must be found."""

from pathlib import Path

import pytest

from cardwright import Bot, Box, Card, Game, Move, RatingBot, Result, open_box
from cardwright.lab.playtest import lineups, plan
from cardwright.lab.playtest.checks import skill
from cardwright.lab.playtest.leads import promising_moves
from cardwright.lab.playtest.restrictions import Habit
from cardwright.lab.playtest.tally import Tally
from cardwright.library import roster

pytestmark = pytest.mark.slow


KUHN = Path(__file__).parents[3] / "examples" / "kuhn_poker"


def of_kind(study, kind, status="found"):
    return [verdict for verdict in study.having(status) if verdict.kind == kind]


def only(study, kind):
    [finding] = of_kind(study, kind)
    return finding


def covers(finding, truth):
    return finding.size.low <= truth <= finding.size.high


def test_a_fair_game_is_found_sound(planted, study_of):
    study = study_of(planted(), 3000, side=300)
    assert study.findings == []
    assert study.verdict == (
        "Planted looks sound as far as it was tested. 1 of the 13 checks could not be made in full."
    )
    assert [verdict.kind for verdict in study.having("unchecked")] == ["rules_gap"]
    assert {verdict.kind for verdict in study.having("sound")} == {
        *(
            "seat_advantage",
            "too_easy",
            "too_hard",
            "dominated_choice",
            "dominant_strategy",
            "luck",
            "length",
        ),
        *("stall", "runaway_leader", "locked_out", "strong_card", "dead_card"),
    }


def test_a_fair_game_seldom_raises_a_false_alarm(planted, study_of):
    alarms = [seed for seed in range(20) if study_of(planted(), 120, seed).findings]
    assert len(alarms) <= 1


def test_a_few_games_prove_nothing_either_way(planted, study_of):
    study = study_of(planted("seat"), 5, side=5)
    assert study.findings == []
    for kind in "seat_advantage", "stall", "strong_card", "luck":
        assert of_kind(study, kind, "unsure")
        assert not of_kind(study, kind, "sound")


def test_a_head_start_is_a_seat_advantage(planted, study_of):
    finding = only(study_of(planted("seat")), "seat_advantage")
    assert (finding.subject, finding.details["reverses"]) == ("Player 1", False)


def test_a_seat_that_is_good_only_for_good_players_reverses(planted, study_of):
    finding = only(study_of(planted("reversing"), 600, side=600), "seat_advantage")
    assert finding.details["reverses"]
    assert "It reverses among random players" in finding.summary


def test_the_first_seat_in_kuhn_poker_is_good_at_random_and_bad_with_skill(study_of):
    study = study_of(open_box(KUHN), 8000)
    assert only(study, "seat_advantage").details["reverses"]
    assert {finding.kind for finding in study.findings} == {"seat_advantage", "strong_card", "weak_card"}


def test_a_better_bot_does_not_pass_for_a_better_seat(planted, study_of):
    assert not of_kind(study_of(planted(), 600, bots="sensible,random"), "seat_advantage")


def test_a_low_bar_is_too_easy_and_a_high_one_too_hard(planted, study_of):
    assert covers(only(study_of(planted("easy")), "too_easy"), 1.0)
    hard = study_of(planted("hard"), side=100)
    # 23 or more takes four sixes, or three and a five.
    assert covers(only(hard, "too_hard"), 1 - (1 - 5 / 6**4) ** 2)
    assert not of_kind(hard, "too_easy")


def test_a_game_that_always_ends_level_needs_a_tie_break(planted, study_of, monkeypatch):
    box = planted()
    monkeypatch.setattr(box.rules, "result", lambda _: Result.highest([3, 3]))
    assert only(study_of(box, 60), "too_easy").headline == "Most games end level: add a tie-break"


def test_a_game_played_to_find_one_loser_is_not_too_easy(planted, study_of):
    box = planted("luck", players=6).but(options={"losers_win": True})
    [verdict] = [each for each in study_of(box, 100, side=5).verdicts if each.kind == "too_easy"]
    assert verdict.summary.startswith("Winning is not too easy")


def test_a_tip_that_buys_nothing_is_a_dominated_choice(planted, study_of):
    study = study_of(planted("toll"), 50, side=250)
    assert only(study, "dominated_choice").subject == "more than the least amount for “tip”"


def test_a_move_that_is_always_right_is_a_dominant_strategy(planted, study_of):
    study = study_of(planted("none", ("Seven", 9, 7, 0), only=True), 50, side=250)
    assert only(study, "dominant_strategy").subject == "“play”"
    assert only(study, "dominated_choice").subject == "“discard”"


def test_a_winner_drawn_by_lot_is_luck(planted, study_of):
    assert covers(only(study_of(planted("luck"), 50, side=150), "luck"), 0.0)


def test_strong_and_weak_cards_are_named(planted, study_of):
    study = study_of(planted("none", ("Oak", 1, 12, 0), ("Nettle", 1, 4, 8)), 500)
    assert only(study, "strong_card").subject == "Oak"
    assert only(study, "weak_card").subject == "Nettle"


@pytest.mark.parametrize("value", ["locked", "blank"])
def test_a_card_that_cannot_be_played_or_does_nothing_is_dead(planted, study_of, value):
    study = study_of(planted("none", ("Stone", 3, value, 0)), 50, side=200)
    assert only(study, "dead_card").subject == "Stone"


def test_long_games_and_games_that_drag_are_found(planted, study_of):
    assert covers(only(study_of(planted("long"), 5, side=1), "length"), 380)
    assert covers(only(study_of(planted("drag"), 200, side=2), "length"), 1 / 6)


def test_games_that_never_end_are_stalls_and_not_losses(planted, study_of):
    study = study_of(planted("stall"), 60, side=2)
    assert covers(only(study, "stall"), 1 / 6)
    assert not of_kind(study, "too_hard") + of_kind(study, "length")


def test_a_prize_for_the_early_leader_makes_a_runaway(planted, study_of):
    assert only(study_of(planted("runaway")), "runaway_leader").size.value > 0.95


def test_an_early_blow_with_no_way_back_locks_a_player_out(planted, study_of):
    assert covers(only(study_of(planted("trapdoor")), "locked_out"), 1 / 3)


def test_the_many_who_come_back_do_not_hide_the_few_who_cannot(planted, study_of, monkeypatch):
    box = planted("trapdoor")
    # Half a win is now a lead of 1 point, which is soon lost, and only the trapdoor costs a whole win.
    monkeypatch.setattr(box.rules, "standing", _stepped)
    assert covers(only(study_of(box, 600), "locked_out"), 1 / 3)


def test_a_standing_on_a_small_scale_does_not_hide_a_player_with_no_hope(planted, study_of, monkeypatch):
    box = planted("trapdoor")
    monkeypatch.setattr(box.rules, "standing", lambda game, seat: game.points[seat].value / 1000)
    monkeypatch.setenv("CARDWRIGHT_TRAINING", "1")
    assert covers(only(study_of(box, bots="learned"), "locked_out"), 1 / 3)


def _stepped(game, seat):
    mine, theirs = game.points[seat].value, game.points[1 - seat].value
    return -2 if mine < 0 else 0.5 * (mine > theirs)


def test_a_standing_that_tells_nobody_apart_clears_nothing(planted, study_of, monkeypatch):
    box = planted("trapdoor")
    monkeypatch.setattr(box.rules, "standing", lambda _, seat: 0.5)
    study = study_of(box, 300)
    assert of_kind(study, "locked_out", "unchecked") and of_kind(study, "runaway_leader", "unchecked")


def test_the_main_run_grows_where_it_leaves_a_seat_in_doubt(planted, study_of):
    study = study_of(planted(), 100)
    assert study.games == 100 < study.evidence.main.games


def test_a_ruling_is_counted_by_the_games_that_reach_it(planted, study_of):
    finding = only(study_of(planted("gap")), "rules_gap")
    assert finding.subject == "A six is rolled."
    assert covers(finding, 1 - (5 / 6) ** 8)


def test_run_fire_shows_its_three_faults_in_a_few_hundred_games(study_of):
    study = study_of(open_box("run-fire"), 200, side=300)
    assert only(study, "dominated_choice").subject == "more than the least amount for “bet on”"
    assert only(study, "too_easy")
    assert "Nobody's bet matches the card turned up." in [gap.subject for gap in of_kind(study, "rules_gap")]


class Flag(Game):
    """A coin settles the winner. The Flag does nothing, but only a winner may play it. An Ace wins anyway."""

    max_players = 2

    def __init__(self, table):
        super().__init__(table)
        self.deck = table.zone("Deck", "deck", table.cards)
        self.hand = table.zones("Hand", "hand")[0]
        self.won = table.counter("Won")

    def turn(self, seat):
        card = self.deck.deal(to=self.hand)
        self.won.set(int(self.table.flip() or card.name == "Ace"))
        if card.name == "Flag" and self.won.value:
            self.table.ask(seat, [Move("wave", card)])

    def result(self):
        return Result([1 - self.won.value], [0, 0])


def test_a_card_is_worth_what_being_dealt_it_causes(study_of):
    study = study_of(Box("flag", Flag, [Card("Flag", 1), Card("Ace", 1), Card("Plain", 18)]), 4000)
    worth = {card["name"]: card for card in study.to_json()["cards"]}
    assert worth["Ace"]["low"] <= 0.5 <= worth["Ace"]["high"]
    assert worth["Flag"]["low"] <= -0.5 / 19 <= worth["Flag"]["high"] < 0.2
    assert only(study, "strong_card").subject == "Ace"
    assert "skill is worth nothing" in only(study, "luck").summary
    assert {verdict.kind for verdict in study.having("unchecked")} == {
        "runaway_leader",
        "locked_out",
        "rules_gap",
        "dead_card",
    }


class Lottery(Game):
    """Lucky 7 wins, if a seat is offered it. Otherwise a die and a sum decide."""

    max_players = 2

    def __init__(self, table):
        super().__init__(table)
        self.points = table.counters("Points")

    def turn(self, seat):
        numbers = range(10) if self.table.roll(4) == 1 else range(7)
        called = self.table.ask(seat, [Move("call", amount=number) for number in numbers]).amount
        self.points[seat].add(100 if called == 7 else self.table.roll())

    def result(self):
        return Result.highest([points.value for points in self.points]) if self.table.turn == 2 else None


def test_a_move_that_always_wins_is_named_even_if_no_careful_player_knows_it(study_of):
    study = study_of(Box("lottery", Lottery, [Card("Ticket")]), 2000, side=300, bots="random")
    assert only(study, "dominant_strategy").subject == "“call 7”"


class Aimless(Bot):
    name = "sensible"

    def choose(self, view, moves, luck):
        return moves[luck.below(len(moves))]


def test_a_game_is_not_called_luck_where_one_rule_pays(study_of, monkeypatch):
    monkeypatch.setattr(skill, "BEYOND_CHANCE", float("inf"))
    monkeypatch.setattr(plan, "WORTH_ADDING", 10**9)  # or `search` would find the rule
    monkeypatch.setattr(roster, "_own_bots", lambda _: [Aimless])
    study = study_of(Box("lottery", Lottery, [Card("Ticket")]), 4000, side=300)
    assert of_kind(study, "luck", "unchecked") and not of_kind(study, "luck")


@pytest.mark.parametrize(("moves", "tried"), [(9, 1), (2000, 0)])
def test_among_few_moves_a_faint_lead_is_worth_trying(moves, tried):
    tally = Tally()
    for move in range(moves):
        for gain in [1] * 65 + [-1] * 35 if move == 0 else [1, -1]:  # three standard errors, or none
            tally.sums["gamble", Habit("amount", "call", True, str(move))].add(gain)
    assert len(promising_moves(tally, [])) == tried


class Raffle(Lottery):
    """A player who never stops calling comes to 7 if it is there, and otherwise never ends the turn."""

    def turn(self, seat):
        numbers = (5, 7, 8) if self.table.roll(3) == 1 else (5, 6, 8)
        moves = [Move("stop"), *(Move("call", amount=number) for number in numbers)]
        while not any(points.value for points in self.points):
            move = self.table.ask(seat, moves)
            if move.verb == "stop":
                return
            self.points[seat].add(int(move.amount == 7))

    def result(self):
        if self.table.turn < 2:
            return None
        scores = [points.value for points in self.points]
        return Result([scores.index(1)] if any(scores) else [], scores)


class Caller(RatingBot):
    name = "sensible"

    def rate(self, view, move):
        return float(move.verb == "call") + (move.amount == 7)


def test_a_move_that_always_wins_is_not_hidden_by_a_broad_rule_that_takes_it_in(study_of, monkeypatch):
    monkeypatch.setattr(lineups, "MOST_ASKED", 20)
    monkeypatch.setattr(roster, "_own_bots", lambda _: [Caller])
    study = study_of(Box("raffle", Raffle, [Card("Ticket")]), 600, side=300)
    assert only(study, "dominant_strategy").subject == "“call 7”"


class Riddle(Lottery):
    """Nothing on the table tells which call is right, so there is nothing to learn from."""

    def turn(self, seat):
        right = self.table.roll(2)
        moves = [Move("call", amount=number) for number in (1, 2)]
        self.points[seat].add(int(self.table.ask(seat, moves, f"Call {right}.").amount == right))


def test_a_game_that_the_bot_cannot_learn_is_never_called_sound(study_of, monkeypatch):
    monkeypatch.setenv("CARDWRIGHT_TRAINING", "1")
    study = study_of(Box("riddle", Riddle, [Card("Ticket")]), 2000, side=300)
    assert "The learned bot could not learn to beat random play." in study.verdict
    assert [verdict.kind for verdict in study.having("sound")] == []
    assert not of_kind(study, "luck")  # since players who look ahead do better
