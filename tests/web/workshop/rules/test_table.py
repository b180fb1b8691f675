"""The table beside the editor: the same deal through edits, and the line behind each thing that happens."""

from collections import Counter

import pytest

from cardwright.errors import InputError
from cardwright.web import limits
from tests.web.workshop.rules.bugs import CARDS, CHOOSE, RULES

SECRET_CHOICE = "each player chooses together\n    Rest: draw 1 card\n    Wait\n  choose\n"


def hand(view):
    return next(
        zone["cards"] for id, zone in view["picture"]["zones"].items() if "Hand" in id and zone["cards"]
    )


def at(line, row=0):
    return {"row": row, "line": line}


def with_a_wasp(bugs):
    return next(seed for seed in range(20) if "Wasp" in hand(bugs.deal(seed)))


def test_a_question_a_move_and_the_log_lead_to_their_lines(bugs):
    seed = with_a_wasp(bugs)
    assert bugs.deal(seed)["asking"] == at(CHOOSE)
    view = bugs.deal(seed, moves=["0: play [Wasp]"])
    assert view["asking"] == at(2, row=4)
    assert view["ran"] == [at(17), at(18), at(19), at(1, row=4), at(2, row=4)]
    view = bugs.deal(seed, moves=["0: play [Wasp]", "0: sting"])
    assert (view["seat"], view["ran"]) == (1, [at(CHOOSE), at(3, row=4)])
    (gain,) = [entry for entry in view["log"] if "Points" in str(entry.get("words"))]
    assert (gain["place"], gain["new"]) == (at(3, row=4), True)


def test_bots_moves_play_again_to_the_same_end(bugs):
    end = bugs.played_out()
    again = bugs.deal(moves=end["moves"])
    assert end["picture"]["result"]
    assert (again["picture"], again["log"]) == (end["picture"], end["log"])


def test_bots_look_ahead_and_say_when_they_had_no_time_to(bugs, monkeypatch):
    bugs.write(RULES.replace("3 rounds", "1 turn").replace("      draw 1 card", "      gain 9 Points"))
    assert bugs.deal()["bots_note"] == ""
    monkeypatch.setattr("cardwright.web.workshop.rules.stand_ins.THINKING_SECONDS", 600)
    for seed in range(8):
        view = bugs.deal(seed, bots=[0], bot_moves=1)
        assert (view["moves"], "a little way ahead" in view["bots_note"]) == (["0: rest"], True)
    monkeypatch.setattr("cardwright.web.workshop.rules.stand_ins.THINKING_SECONDS", 0)
    assert "at random" in bugs.played_out()["bots_note"]


def test_bots_stop_at_a_seat_that_is_not_theirs(bugs):
    view = bugs.deal(players=4, bots=[0, 1, 3], bot_moves=100, seat=2, follow=False)
    assert (view["picture"]["waiting"], {move[0] for move in view["moves"]}) == ([2], {"0", "1"})


def test_moves_are_followed_as_far_as_they_fit(bugs):
    moves = ["0: rest", "1: rest", "0: rest"]
    bugs.write(RULES.replace("    Rest\n", "    Rest, if your Hand holds exactly 5 cards\n"))
    view = bugs.deal(moves=[*moves, "nonsense"])
    assert (view["followed"], view["moves"], view["picture"]["waiting"]) == (2, moves[:2], [0])


def test_a_new_place_keeps_the_deal_and_a_new_card_changes_little_of_it(bugs):
    cards = "Name\n" + "".join(f"Bug {number}x\n" for number in range(60))
    bugs.write(cards=cards)
    before = [set(hand(bugs.deal(seed))) for seed in range(20)]
    bugs.write(RULES.replace("  a Deck", "  a Nest row\n  a Deck"))
    assert [set(hand(bugs.deal(seed))) for seed in range(20)] == before
    bugs.write(cards=cards.replace("Name\n", "Name\nAphid\n"))
    assert sum(len(set(hand(bugs.deal(seed))) & old) for seed, old in enumerate(before)) >= 90


def test_the_deal_is_fair_to_each_copy(bugs):
    bugs.write(cards=CARDS.replace("Ant,12", "Ant,3").replace("Wasp,12", "Wasp,45"))
    dealt = Counter(card for seed in range(200) for card in hand(bugs.deal(seed)))
    assert dealt == pytest.approx({"Ant": 50, "Bee": 200, "Wasp": 750}, abs=35)
    assert dealt["Ant"] > 25


def test_seats_asked_together_answer_in_any_order(bugs):
    bugs.write(RULES.replace("choose\n", SECRET_CHOICE))
    assert bugs.deal(seat=1)["seat"] == 1
    view = bugs.deal(moves=["1: rest"], seat=1)
    assert (view["seat"], view["picture"]["waiting"], view["ran"]) == (0, [0], [])
    assert bugs.deal(moves=["1: rest", "0: wait"])["asking"] == at(CHOOSE + 3)


def test_a_race_goes_to_whoever_moves_and_a_bot_does_not_snatch_it(bugs):
    bugs.write(RULES.replace("choose\n", "any player chooses\n    Snap: gain 1 Point\n  choose\n"))
    assert bugs.deal(bots=[1], bot_moves=9)["picture"]["waiting"] == [0, 1]
    assert bugs.deal(moves=["1: snap"])["followed"] == 1


def test_a_race_leaves_the_dice_alone_when_it_is_played_again(bugs):
    bugs.write(
        RULES.replace(
            "choose\n", "any player chooses\n    Snap: roll 9 dice; gain that many Points\n  choose\n"
        )
    )
    end = bugs.played_out()
    assert bugs.deal(moves=end["moves"])["picture"]["result"] == end["picture"]["result"]


def test_seats_and_options_are_taken_unless_an_edit_has_ruled_them_out(bugs):
    assert len(hand(bugs.deal(options={"hand_size": "2"}))) == 2
    view = bugs.deal(players=9, options={"hand_size": 50, "gone": True})
    assert (view["layout"]["players"], len(hand(view))) == (4, 5)


@pytest.mark.slow
def test_an_endless_loop_names_its_line_and_the_move_before_it_still_plays(bugs):
    bugs.write(RULES.replace("      draw 1 card", "      repeat until your Points is -1, gain 0 Points"))
    view = bugs.deal(moves=["0: rest"])
    assert "Does a repeat lack a way out?" in view["fault"]["message"]
    assert (view["fault"]["line"], view["asking"], view["picture"]["question"]) == (21, None, None)
    assert bugs.deal()["fault"] is None


@pytest.mark.slow
def test_python_that_never_comes_back_is_stopped_at_its_line(bugs, monkeypatch):
    monkeypatch.setattr(limits, "RULES_SECONDS", 0.3)
    (bugs.folder / "rules.py").write_text(
        "from cardwright import Game\n\nclass Stuck(Game):\n    def result(self): ...\n"
        "    def turn(self, seat):\n        while True: seat += 1\n"
    )
    assert "line 6" in bugs.deal()["fault"]["message"]


def test_a_rulebook_with_mistakes_is_not_dealt(bugs):
    bugs.write(RULES.replace("discard it", "discrad it"))
    assert bugs.deal()["first"].startswith("rules.txt, line 18")


def test_with_no_cards_it_says_where_to_add_them(bugs):
    (bugs.folder / "cards.csv").unlink()
    with pytest.raises(InputError, match="Add some under Cards"):
        bugs.deal()


def test_with_no_turn_it_shows_the_set_up(bugs):
    bugs.write(RULES.partition("On your turn")[0])
    view = bugs.deal()
    assert (view["free"], view["picture"]["turn"], len(hand(view)), view["fault"]) == (True, 0, 5, None)


def test_faces_are_sent_again_only_when_they_change(bugs):
    stamp = bugs.deal()["faces"]["stamp"]
    bugs.write(RULES + "Note: New.\n")
    assert bugs.deal(faces=stamp)["faces"] == {"stamp": stamp}
    bugs.write(cards=CARDS.replace("1 Point", "7 Points"))
    assert "7 Points" in str(bugs.deal(faces=stamp)["faces"]["faces"]["Ant"])
