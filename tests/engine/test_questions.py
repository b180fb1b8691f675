import pytest

from cardwright import (
    Box,
    Card,
    Game,
    IllegalMove,
    Move,
    RatingBot,
    Result,
    Rounds,
    Table,
    Turns,
    View,
    group_by,
    runs,
    sets,
    total,
)
from cardwright.bots.bot import RandomBot, whole_move
from cardwright.engine.driver import Seeded
from cardwright.engine.present.picture import picture, reports
from cardwright.engine.replay.live import LiveGame
from cardwright.engine.rng import Luck
from cardwright.lab.odds import exact_odds

CARDS = [
    Card(f"{suit}{rank}", cells={"suit": suit, "rank": str(rank)}) for suit in "XY" for rank in range(1, 6)
]
NAMES = ["Ann", "Bo", "Cy"]


def asking(question, cards=CARDS):
    """A game of one turn. `answers` keeps what the question gave."""

    class Asking(Game):
        min_players = max_players = usual_players = 3
        answers = []

        def turn(self, seat):
            self.answers[:] = [question(self.table)]

        def result(self):
            return Result([], [0] * 3)

    return LiveGame(Box("asking", Asking, cards)), Asking.answers


def test_a_person_gives_a_choice_whole_and_a_bot_gets_there_in_small_steps():
    live, answers = asking(lambda table: table.pick(0, table.cards, 2, 4))
    assert picture(live.table, 0, live.questions, NAMES)["question"]["pick"]["most"] == 4
    assert len(live.question(0).moves) == 10
    by_bot = whole_move(RandomBot(live.box), live.view(0), live.question(0), Luck(1))
    assert 2 <= len(by_bot.cards) <= 4 and not by_bot.open
    for wrong in ("pick [X1]", "pick [X1] [X1]", "pick [X1] [Z9]", "pick [X1] [X2] [X3] [X4] [X5]"):
        with pytest.raises(IllegalMove):
            live.answer(0, wrong)
    live.answer(0, "pick [Y2] [X1]")
    assert [card.name for card in answers[0]] == ["X1", "Y2"] and live.steps == ["0: pick [X1] [Y2]"]


def test_few_combinations_are_offered_whole():
    live, _ = asking(lambda table: table.pick_order(0, [*table.cards[:2], table.cards[0]]))
    assert [move.name for move in live.question(0).moves] == [
        "order [X1] [X1] [X2]",
        "order [X1] [X2] [X1]",
        "order [X2] [X1] [X1]",
    ]


def test_a_card_whose_name_holds_brackets_can_be_picked():
    live, answers = asking(lambda table: table.pick(0, table.cards, 0, 9), [Card("A", 5), Card("A] [A", 5)])
    live.answer(0, "pick [A] [A] [A]")
    assert [card.name for card in answers[0]] == ["A", "A] [A"]


def test_steps_towards_a_choice_tell_others_nothing():
    live, answers = asking(lambda table: table.pick_number(0, -500, 10**6))
    while live.questions:
        assert len(live.question(0).moves) <= 10
        told = live.answer(0, live.question(0).moves[-1].name)
        assert [event for event in told if event.seen_from(1)] == []
    assert answers == [10**6]


def test_whoever_answers_first_closes_the_question_for_all():
    live, answers = asking(lambda table: table.ask_any({seat: [Move("snap")] for seat in table.seats}))
    assert [question.seat for question in live.questions] == [0, 1, 2]
    live.answer(2, "snap")
    assert (answers[0][0], live.questions) == (2, [])
    assert LiveGame(live.box, live.steps).result is not None


def test_bots_are_equally_likely_to_be_first():
    class Race(Game):
        def turn(self, seat):
            self.first = self.table.ask_any({seat: [Move("snap")] for seat in self.table.seats})[0]

        def result(self):
            return Result([self.first], [0] * 4)

    assert exact_odds(Box("race", Race, CARDS), ["random"] * 4).win_rate == [0.25] * 4


def test_of_two_who_react_only_the_first_in_order_is_heard():
    no = Move("object", says="{seat} objected.")
    live, answers = asking(lambda table: table.react({2: [no], 1: [no], 0: []}))
    assert picture(live.table, 0, live.questions, NAMES)["question"]["pass"] == "pass"
    for seat, name in (1, "object"), (0, "pass"), (2, "object"):
        live.answer(seat, name)
    assert answers == [(2, no)]
    assert [each["seat"] for each in reports(live.table.events, 0, NAMES) if "words" in each] == [2]


def test_a_forced_move_need_not_be_asked():
    live, answers = asking(lambda table: table.ask(0, [Move("draw")], unless_forced=True).verb)
    assert (answers, live.steps) == (["draw"], [])


def test_turns_go_round_those_who_are_in():
    class Shaped(Game):
        def __init__(self, table):
            super().__init__(table)
            self.turns, self.rounds, self.played = Turns(table), Rounds(table, ["Day", "Night"]), []

        def turn(self, seat):
            self.played.append(f"{seat}{self.rounds.phase[0]}{self.rounds.number}")
            self.rounds.advance()
            if self.table.turn == 1:
                self.turns.extra(0)
                self.turns.put_out(1)
                self.turns.miss(2)

        def result(self):
            return Result.highest([1, 0, 1, 0]) if self.table.turn == 6 else None

    table = Table(Box("shaped", Shaped, CARDS), Seeded())
    assert table.play().winners == [0, 2]
    assert table.game.played == ["0D1", "0N1", "3D2", "0N2", "2D3", "3N3"]


def test_what_setup_turn_and_study_return_is_ignored():
    class Talkative(Game):
        def setup(self):
            return "dealt"

        def turn(self, seat):
            return self.table.ask(seat, [Move("stay"), Move("go")])

        def result(self):
            return Result.highest([1, 0, 0, 0]) if self.table.turn == 2 else None

    class Keen(RatingBot):
        def study(self, view):
            return "studied"

        def rate(self, view, move):
            return float(move.verb == "go")

    box = Box("talkative", Talkative, CARDS)
    live = LiveGame(box)
    moves = live.question(0).moves
    assert Keen(box).best(View(live.table, 0), moves) == moves[1:]
    live.answer(0, "go")
    live.answer(1, "stay")
    assert live.result.winners == [0]


def test_play_can_be_turned_round_and_back():
    class Turning(Game):
        def __init__(self, table):
            super().__init__(table)
            self.turns, self.played = Turns(table), []

        def turn(self, seat):
            if self.table.turn in (2, 5):
                self.turns.reverse()
                self.turns.put_out(3)
            self.played.append((seat, self.turns.after(seat)))

        def result(self):
            return Result.highest([1, 0, 0, 0]) if self.table.turn == 6 else None

    table = Table(Box("turning", Turning, CARDS), Seeded())
    table.play()
    assert table.game.played == [(0, 1), (1, 0), (0, 3), (2, 1), (1, 2), (2, 3)]


def test_cards_are_counted_by_a_column():
    box = Box("any", Game, CARDS)
    hand = [box.card(key) for key in ("X1", "X2", "X3", "X3", "Y3", "Y4")]

    def named(groups):
        return ["".join(card.name for card in group) for group in groups]

    assert total(hand, "rank") == 16
    assert named(group_by(hand, "suit").values()) == ["X1X2X3X3", "Y3Y4"]
    assert named(sets(hand, "rank", 2)) == ["X3X3", "X3Y3"]
    assert named(runs(hand, "rank", 3, same="suit")) == ["X1X2X3"]
    assert named(runs(hand, "rank", 4)) == ["X1X2X3Y4", "X1X2Y3Y4"]
