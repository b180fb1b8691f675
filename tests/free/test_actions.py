"""What each action does, alone and when two people act at once."""

import json
from collections import Counter
from pathlib import Path

import pytest

from cardwright.engine.box import Box
from cardwright.engine.card import Card
from cardwright.engine.replay.record import Record
from cardwright.errors import IllegalMove, MalformedMove, RecordError
from cardwright.free import furniture
from cardwright.free import game as free_game
from cardwright.free.game import FreeGame
from cardwright.free.opening import BY_CHANCE
from cardwright.free.picture import picture
from cardwright.library.playing import in_play, layout_of
from cardwright.library.rulebooks import rules_from
from cardwright.library.specs import reopen
from tests.free.tables import SET_UP, Sitting, beasts

SAMPLES = Path(__file__).parent / "samples"


def sizes(table, name):
    return [len(table.pile(name, seat).cards) for seat in range(3)]


def test_each_back_starts_as_a_shuffled_pile():
    table = Sitting()
    assert [len(table.pile(name).cards) for name in ("Deck", "Night", "Discards")] == [18, 6, 0]
    tops = Counter(Sitting(seed=seed).pile("Night").cards[-1].card.key for seed in range(120))
    assert len(tops) == 6
    assert min(tops.values()) >= 8


def tabbed():
    tabs = ["Ships", "Treasure", "Islands"]
    return [Card(f"Beast{n:03}x", tab=tabs[n % 3], type=["Red", "Blue"][n % 2]) for n in range(18)]


def test_each_tab_is_a_pile_and_its_cards_wear_its_back():
    table = Sitting(cards=tabbed())
    for tab in ("Ships", "Treasure", "Islands"):
        assert [copy.card.tab for copy in table.pile(tab).cards] == [tab] * 6
        assert {card["back"] for card in table.seen(0, table.pile(tab))["cards"]} == {tab}
    table.do(0, "move", pile=table.pile("Treasure"), top=1, to=table.pile("hand", 0))
    assert table.seen(1, table.pile("hand", 0))["cards"] == [{"back": "Treasure"}]


def test_with_rules_only_a_place_that_starts_with_one_tab_wears_its_back():
    places = "  a Deck\n  a Hoard, face down, holding the Beast001x cards\n"
    rules = SET_UP.replace("  a Deck\n", places) + "On your turn\n  draw 1 card\n"
    zones = layout_of(Box("trial", rules_from(rules), tabbed(), 2, {}))["zones"]
    assert {zone["name"]: zone["back"] for zone in zones if "back" in zone} == {"Hoard": "Treasure"}


def test_a_split_tells_only_how_many_there_are_of_each_type():
    def split(seed):
        table = Sitting(cards=tabbed(), seed=seed)
        table.do(0, "split", pile=table.pile("Ships"))
        return table

    tables = [split(seed) for seed in range(12)]
    assert len({json.dumps([picture(each.game, 0), each.log(0)]) for each in tables}) == 1
    assert len({each.pile("Red").cards[-1].card.key for each in tables}) == 3
    table = tables[0]
    assert [copy.card.type for copy in table.pile("Blue").cards] == ["Blue"] * 3
    table.do(1, "look", pile=table.pile("Islands"))
    table.do(0, "split", pile=table.pile("Islands"))
    assert table.faces(1, table.pile("Red 2")) == []
    table.undo(0)
    assert len(table.pile("Islands").cards) == 6
    table.do(0, "deal", pile=table.pile("Treasure"), each=2)
    with pytest.raises(IllegalMove, match="open table"):
        table.do(0, "split", pile=table.pile("hand", 1))
    assert in_play(table.game.box, table.game.steps).state == table.game.state


def test_a_rulebooks_places_and_set_up_are_laid_out():
    table = Sitting(SET_UP)
    assert sizes(table, "Hand") == [2, 2, 2]
    assert len(table.faces(-1, table.pile("Market"))) == 2
    assert len(table.pile("Deck").cards) == 24 - 2 - 3 * 4
    assert [pile.columns for pile in table.game.state.piles.values() if pile.group == "Board"] == [2] * 4
    assert [each["value"] for each in picture(table.game, -1)["free"]["counters"]] == [3, 3, 3]


def test_a_card_that_the_set_up_puts_at_the_bottom_is_there():
    rules = SET_UP.replace("  a Deck\n", "  a Deck\n  a Stash pile, holding Beast005x\n")
    rules = rules.replace("  fill the", "  move the Stash to the bottom of the Deck\n  fill the")
    assert {Sitting(rules, seed=seed).pile("Deck").cards[0].card.key for seed in range(3)} == {"Beast005x"}


def test_chance_makes_the_set_ups_choices_and_says_so():
    table = Sitting(SET_UP + "    move a card from their Hand to the Market\n")
    assert sizes(table, "Hand") == [1, 1, 1]
    assert BY_CHANCE in table.log(0)
    assert FreeGame(table.game.box, table.game.steps).state == table.game.state


def test_a_deal_goes_round_from_the_dealers_left_until_the_cards_run_out():
    table = Sitting()
    table.do(0, "deal", pile=table.pile("Deck"), each=2, seats=[0, 2])
    assert sizes(table, "hand") == [2, 0, 2]
    table.do(0, "deal", pile=table.pile("Deck"), each=99)
    assert sizes(table, "hand") == [6, 5, 7]
    assert "Ann dealt out the last 14 cards of Deck." in table.log(1)


def test_a_card_lies_as_its_new_pile_has_them_but_is_not_turned_up_by_sliding():
    table = Sitting()
    table.do(0, "move", pile=table.pile("Deck"), top=1, to=table.pile("Discards"))
    assert table.pile("Discards").cards[0].up
    table.do(0, "move", pile=table.pile("Deck"), top=1)
    loose = table.pile("")
    table.do(0, "move", pile=loose, to=table.pile("play area", 1))
    assert not table.pile("play area", 1).cards[0].up
    assert loose.id not in table.game.state.piles


def test_turning_a_stack_over_reverses_it():
    table = Sitting()
    keys = [copy.card.key for copy in table.pile("Night").cards]
    for seat in (0, 1):
        table.do(seat, "flip", pile=table.pile("Night"), up=True)
    assert table.faces(-1, table.pile("Night")) == keys[::-1]


def test_a_cards_turn_and_counters_last_until_it_is_put_away():
    table = Sitting()
    table.do(0, "move", pile=table.pile("Deck"), top=1, to=table.pile("play area", 0))
    table.do(0, "turn", pile=table.pile("play area", 0), quarters=1)
    table.do(1, "mark", pile=table.pile("play area", 0), name="Wound", add=2)
    table.do(0, "move", pile=table.pile("play area", 0), to=table.pile("play area", 1))
    assert table.pile("play area", 1).cards[0][-2:] == (1, (("Wound", 2),))
    table.do(0, "move", pile=table.pile("play area", 1), to=table.pile("Discards"))
    assert table.pile("Discards").cards[0][-2:] == (0, ())


def test_two_who_act_on_one_picture_both_get_sense():
    table = Sitting()
    assert table.draw(0).card is not table.draw(1).card

    table.do(0, "move", pile=table.pile("Deck"), top=2, to=table.pile("Discards"))
    grab = {"pile": table.pile("Discards"), "cards": [table.pile("Discards").cards[-1].id]}
    table.do(0, "move", **grab, to=table.pile("hand", 0))
    with pytest.raises(IllegalMove, match="Someone has just moved that card"):
        table.do(1, "move", **grab, to=table.pile("hand", 1))

    table.do(0, "add_counter", name="Pot")
    (pot,) = table.game.state.numbers
    for seat in (0, 1):
        table.do(seat, "count", counter=pot, add=1)
    last = picture(table.game, 0)["free"]["undo"]["action"]
    table.do(0, "undo", action=last)
    with pytest.raises(IllegalMove, match="nothing was undone"):
        table.do(1, "undo", action=last)
    assert table.game.state.numbers[pot].value == 1


def test_an_undo_is_a_step_and_what_was_seen_stays_seen():
    table = Sitting()
    drawn, steps = table.draw(0), len(table.game.steps)
    table.undo(1)
    assert len(table.game.steps) == steps + 1
    assert table.log(0) == [f"You drew {drawn.card} from Deck.", "Bo undid your move."]
    assert table.faces(0, table.pile("Deck")) == [drawn.card.key]
    assert table.seen(1, table.pile("Deck"))["cards"][-1] == {"id": drawn.id, "depth": 0, "seen_by": [0]}
    assert table.draw(2).card is drawn.card


def test_dealing_again_gathers_the_cards_and_keeps_the_scores():
    table = Sitting(SET_UP)
    table.do(0, "add_pile", name="Tricks", owner=0)
    table.do(0, "move", pile=table.pile("Hand", 0), to=table.pile("Tricks", 0))
    coins = next(iter(table.game.state.numbers))
    table.do(0, "count", counter=coins, add=4)
    table.do(1, "deal_again")
    assert (sizes(table, "Hand"), table.pile("Tricks", 0).cards) == ([2, 2, 2], ())
    assert table.game.state.numbers[coins].value == 7


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("draw", "That is not a move"),
        ('{"do": "juggle"}', "That is not a move"),
        ('{"do": "roll", "dice": 21}', "less than or equal to 20"),
        ('{"do": "move", "pile": 1, "top": 0}', "greater than or equal to 1"),
        ('{"do": "move", "pile": 99}', "That pile has gone"),
        ('{"do": "move", "pile": 3}', "There are no cards in Discards"),
        ('{"do": "deal", "pile": 1, "seats": [-1]}', "There is no seat -1"),
        ('{"do": "add_pile", "name": " \\u202e "}', "Give the pile a name"),
        ('{"do": "add_pile", "name": "deck"}', "already a pile called deck"),
        ('{"do": "remove_pile", "pile": 3}', "Only an empty pile that a player has added"),
        ('{"do": "undo", "action": 1}', "nothing to undo"),
    ],
)
def test_a_bad_action_is_refused_and_changes_nothing(move, reason):
    game = Sitting().game
    before = game.state, list(game.steps), game.turn
    with pytest.raises((IllegalMove, MalformedMove), match=reason):
        game.answer(0, move)
    assert (game.state, game.steps, game.turn) == before


def test_past_its_limits_a_table_says_so_and_can_still_be_ended(monkeypatch):
    table = Sitting()
    monkeypatch.setattr(furniture, "MOST_PILES", 1)
    table.do(0, "move", pile=table.pile("Deck"), top=1)
    with pytest.raises(IllegalMove, match="Join some up"):
        table.do(0, "move", pile=table.pile("Deck"), top=1)
    monkeypatch.setattr(free_game, "MOST_STEPS", len(table.game.steps))
    with pytest.raises(IllegalMove, match="End it, and play again"):
        table.do(0, "roll")
    table.do(0, "end", winners=[2])
    assert picture(table.game, 0)["result"]["winners"] == [2]


def test_a_picture_does_not_grow_with_the_deck_or_the_evening():
    table = Sitting(cards=beasts(500))
    for _ in range(200):
        table.draw(0)
        table.do(0, "move", pile=table.pile("hand", 0), to=table.pile("Deck"), under=True)
    assert len(json.dumps(picture(table.game, 1))) < 1600
    assert len(table.game.history) == free_game.MOST_UNDONE


def test_a_stored_game_still_plays_as_it_did():
    record = Record.load(SAMPLES / "record-1.json")
    box = reopen(record.spec)
    assert picture(FreeGame(box, record.steps), 0) == json.loads(
        (SAMPLES / "picture-1.json").read_text("utf-8")
    )
    with pytest.raises(RecordError, match="that cannot be done there"):
        FreeGame(box, [*record.steps, '0: {"do": "shuffle", "pile": 9999}'])
