"""What sentences do on the table."""

from textwrap import dedent, indent

import pytest

from cardwright import Table, check
from cardwright.engine.box import Box
from cardwright.engine.driver import Seeded
from cardwright.engine.events import seen_from
from cardwright.engine.present.sentences import sentence, text_of
from cardwright.engine.replay.live import LiveGame
from cardwright.rulebook.game import game_from
from cardwright.rulebook.problems import FaultInPlay
from tests.rulebook.specimen import box_of, cards, with_line

RULES = """\
Bench, for 3 players
Rulebook 1
Rank goes J, Q, K
The table has
  a Deck, face down, holding the other cards
  a Discard pile
  Pot
Each player has
  a Hand, holding 1 Dragon, 2 Wolves and 1 Shield
  a Field row
  Coins, starting at 3
  Safe, yes or no
Each card has
  Wounds
{rules}
On your turn
{steps}
  choose
    Wait
    Linger
The game ends after 9 turns
  the most Coins wins
"""


class Bench:
    """The first turn of a game whose hands are known."""

    def __init__(self, steps, rules="", **does):
        text = RULES.format(steps=indent(dedent(steps).strip("\n"), "  "), rules=dedent(rules))
        sheet = [card.but(cells={**card.cells, "does": does.get(card.name, "")}) for card in cards()]
        self.live = LiveGame(Box("bench", game_from(text), sheet, 3, {}), chance=Seeded(1))

    def offered(self, seat=0):
        return [move.name for move in self.live.question(seat).moves]

    def play(self, *moves, seat=0):
        for move in moves:
            self.live.answer(seat, move)
        return self

    def count(self, name):
        return [counter.value for counter in self.live.table.all_counters if counter.name == name]

    def cards(self, name, seat=None):
        zone = next(each for each in self.live.table.all_zones if (each.name, each.owner) == (name, seat))
        return [card.name for card in zone.cards]

    def log(self, seat):
        events = seen_from(seat, self.live.table.events)
        return [text_of(sentence(each, ["Ann", "Bo", "Cy"], seat)) for each in events if each.text]


@pytest.mark.parametrize(
    ("amount", "value"),
    [
        ("2 plus 3 times 4 minus 1", 13),
        ("(2 plus 3) times 4", 20),
        ("7 divided by 2", 3),
        ("7 divided by the Pot", 0),
        ("the remainder of 7 divided by 4", 3),
        ("the Cost in your Hand", 8),
        ("the highest Rank in your Hand", 3),
        ("the number of Creatures in your Hand", 3),
        ("the number of different Costs in your Hand", 3),
        ("the number of rivals whose Hand holds 2 Wolves", 2),
        ("the number of rivals whose Hand holds exactly 1 Wolf", 0),
        ("the total Coins", 9),
        ("the number of Wolves in the Hands", 6),
        ("the number of rivals whose Coins is less than the number of Wolves in the Hands", 2),
        ("your Coins for every 3 cards in your Hand", 3),
        ("the Pot, or else 5", 5),
        ("1 if your Hand holds more Creatures than a rival's Field, otherwise 2", 1),
        ("1 if each card in your Hand is a Creature, otherwise 2", 2),
        ("the position of the player on your right", 3),
    ],
)
def test_an_amount(amount, value):
    assert Bench(f"set the Pot to {amount}").count("Pot") == [value]


@pytest.mark.parametrize("place", ["Tricks pile", "Trick pile", "Tricks"])
@pytest.mark.parametrize("ending", ["the most Tricks wins", "the player with the most Tricks wins"])
def test_players_are_ranked_by_their_own_places_however_those_are_named(place, ending):
    text = RULES.format(steps="  move all Wolves from your Hand to your Tricks", rules="")
    text = text.replace("Field row", f"{place}, face up").replace("the most Coins wins", ending)
    box = Box("bench", game_from(text.replace("9 turns", "2 turns")), cards(), 3, {})
    result = Table(box, Seeded(1)).play()
    assert (list(result.winners), list(result.scores)) == ([0, 1], [2, 2, 0])


def test_what_an_option_and_its_card_pick_is_one_move_and_only_if_it_can_be_made():
    bench = Bench(
        """
        the player on your left is Safe
        lose 1 Coin
        choose
          Play a card from your Hand
            pay its Cost in Coins
            discard it
            do what it does
        """,
        Dragon="take 2 Coins from a rival who is not Safe",
        Wolf="choose a Creature; discard it",
    )
    assert bench.offered() == ["play [Dragon] on 2"]  # the Wolf has no target, and the Shield costs 3
    assert bench.play("play [Dragon] on 2").count("Coins") == [3, 3, 1]


def test_otherwise_is_offered_only_when_nothing_above_it_is():
    steps = "choose\n  Lead a {} from your Hand: discard it\n  Otherwise, pass"
    assert Bench(steps.format("Spell")).offered() == ["lead [Shield]"]
    assert Bench(steps.format("Club")).offered() == ["pass"]  # asked, so as not to give the hand away


def test_each_set_that_fits_is_one_move():
    steps = "choose\n  Meld 2 or more cards from your Hand\n    only if they {}\n    discard them"
    assert Bench(steps.format("have the same Rank")).offered() == ["meld [Wolf] [Wolf]"]
    assert len(Bench(steps.format("are in sequence by Rank")).offered()) == 3


ANSWERING = """
    To answer
      each rival may react
        Block with a Shield from your Hand
          discard it
          answer
          cancel
"""


@pytest.mark.parametrize(("blocks", "coins"), [([], 8), ([1], 3), ([1, 0], 8), ([1, 0, 2], 3)])
def test_a_reaction_cancels_and_can_be_cancelled(blocks, coins):
    bench = Bench("choose\n  Raid: answer; gain 5 Coins", ANSWERING).play("raid")
    for seat in blocks:
        for other in [each.seat for each in bench.live.questions if each.seat != seat]:
            bench.play("pass", seat=other)
        bench.play("block with [Shield]", seat=seat)
    while "pass" in bench.offered(bench.live.questions[0].seat):
        bench.play("pass", seat=bench.live.questions[0].seat)
    assert bench.count("Coins")[0] == coins


def test_a_reaction_is_offered_to_those_who_do_not_hold_it_too():
    bench = Bench("the next player discards each Shield from their Hand\nanswer", ANSWERING)
    assert (bench.offered(1), bench.offered(2)) == (["pass"], ["block with [Shield]", "pass"])


def test_a_card_triggers_and_adds_only_while_it_is_in_play():
    does = {
        "Wolf": "when a rival gains Coins, add that many to the Pot",
        "Dragon": "each other Creature has 3 more Power",
    }
    steps = """
        the next player gains 1 Coin
        move each Creature from your Hand to your Field
        the next player gains 4 Coins
        set your Coins to the Power in your Field
    """
    bench = Bench(steps, **does)
    assert (bench.count("Pot"), bench.count("Coins")[0]) == ([8], 2 + 5 + 5)


def test_a_hidden_reason_is_disclosed_only_if_all_can_see_what_comes_of_it():
    public = Bench("if your Hand holds a Dragon, gain 1 Coin")
    assert public.log(1)[0] == "It turned out that Ann's Hand holds a Dragon."
    private = Bench("if your Hand holds a Dragon, look at the next player's Hand")
    assert (private.log(2), private.log(0)) == ([], ["You saw Dragon, Wolf, Wolf and Shield in Bo's Hand."])


def test_users_braces_stay_text():
    assert Bench('ruling "{seat}"\nsay "{you} held {the Pot plus 2}."').log(1)[-1] == "Ann held 2."


def test_the_last_player_in_wins():
    assert Bench("each rival is out\nend your turn").live.result.winners == [0]


@pytest.mark.parametrize(
    ("step", "rules", "said"),
    [
        ("repeat, add 0 to the Pot", "", "2,000,000 steps"),
        ("spin", "To spin: spin", "30 deep"),
        ("gain 1 Coin", "When a player gains Coins, gain 1 Coin", "30 deep"),
        ("repeat, gain Coins equal to your Coins", "", "1,000,000,000"),
        ("roll 101 dice", "", "up to 100 dice"),
    ],
)
def test_past_a_limit_the_game_stops_and_names_the_line(step, rules, said):
    with pytest.raises(FaultInPlay) as fault:
        Bench(step, rules)
    assert said in str(fault.value)
    assert fault.value.args[1].text == (rules or step)


def test_their_is_the_same_player_inside_a_total():
    bench = Bench(
        "discard each Wolf from your Hand\neach player gains Coins equal to the total Cost in their Hand"
    )
    assert bench.count("Coins") == [3 + 4, 3 + 8, 3 + 8]


@pytest.mark.parametrize(
    "words", ["whose Rank is its Rank", "with the same Rank", "whose Rank is the same as that card's Rank"]
)
def test_a_card_is_never_compared_with_itself(words):
    bench = Bench(f"choose a card; set the Pot to the number of cards in your Hand {words}")
    assert bench.play("choose [Wolf]").count("Pot") == [2]


def test_bonuses_at_the_end_come_before_the_winner_is_named():
    rules = (
        "When the game ends, the last player gains 2 Coins\nThe game ends after 1 turn\n  the most Coins wins"
    )
    steps = "the next player moves each Dragon from their Hand to their Field"
    bench = Bench(steps, rules, Dragon="when the game ends, gain 1 Coin").play("wait")
    assert (bench.live.result.winners, bench.live.result.scores) == ([2], [3, 4, 5])


def test_the_best_few_are_taken_in_order():
    assert Bench("discard the 2 cards in your Hand with the highest Cost").cards("Hand", 0) == [
        "Dragon",
        "Wolf",
    ]


def test_a_hand_limit_asks_for_just_the_excess():
    bench = Bench("discard down to 3 cards; discard down to 3 cards")
    assert bench.live.question(0).prompt == "Discard 1 of these cards."
    assert bench.play(bench.offered()[0]).offered() == ["wait", "linger"]


def test_a_copy_acts_as_the_card_that_copies():
    steps = """
        move each Creature from your Hand to your Field
        the first card of your Field gains 5 Wounds
        do what the top card of your Field does as the first card of your Field
    """
    assert Bench(steps, Wolf="add (the Wounds on this) to the Pot").count("Pot") == [5]


def test_a_discount_gives_away_nothing_of_the_hand():
    steps = """
        move each Dragon from your Hand to your Field
        choose
          Build a Wolf from your Hand: pay its Cost in Coins; move it to your Field
    """
    bench = Bench(steps, Dragon="each Creature in your Hand has 1 less Cost").play("build [Wolf]")
    assert bench.log(1)[-2:] == ["Ann built Wolf.", "Ann paid 1 Coin, making 2."]


@pytest.mark.parametrize(
    ("steps", "coins"),
    [
        ("for each player\n  if they have more Coins than each other player, they gain 2 Coins", [3, 6, 3]),
        ("if a player has 3 Coins and has more Coins than each other player, they gain 2 Coins", [3, 6, 3]),
        (
            "if a player has 4 Coins and is Safe, gain 2 Coins; unless a player has 4 Coins, lose 1 Coin",
            [3, 4, 3],
        ),
        ("lose Coins equal to 1 minus 5; if your Coins is 3 or less, gain 2 Coins", [5, 4, 3]),
        ("if a player has 4 Coins, each other player loses 1 Coin", [2, 4, 2]),
        ("if Dragon is in your Hand and your Hand holds 3 different Ranks, gain 1 Coin", [4, 4, 3]),
    ],
)
def test_a_test_keeps_hold_of_whom_it_is_about(steps, coins):
    assert Bench(f"you are Safe; the next player gains 1 Coin\n{steps}").count("Coins") == coins


def test_a_round_waits_for_all_who_are_still_in():
    bench = Bench("if the Turn is 2, the first player is out", "When a round ends, add the Turn to the Pot")
    assert bench.play("wait").play("wait", seat=1).play("wait", seat=2).count("Pot") == [3]


def test_check_names_the_steps_that_never_came_up():
    bench = Bench("if your Coins is 99, gain 1 Coin\nlose 1 Coin")
    assert [line.text for line in check(bench.live.box, games=1).unreached.values()] == [
        "if your Coins is 99, gain 1 Coin"
    ]


def test_a_round_that_is_ended_while_it_is_set_up_is_started_again():
    bench = Bench(
        "gain 1 Coin",
        "When a round starts\n  if the Round is less than 3, end the round\n  add the Round to the Pot",
    )
    assert bench.count("Pot") == [3]


def test_a_team_is_the_same_team_while_one_of_it_sits_out():
    steps = "the next player is out\nthe previous player gains 1 Point and the other team gains 5 Points"
    table = Table(box_of(with_line("step", steps)[0].replace("after 5 turns", "after 1 turn")), Seeded(1))
    table.play()
    assert [each.value for each in table.all_counters if each.name.endswith("Points")] == [5, 1]


def test_a_team_has_the_total_of_its_players():
    table = Table(
        box_of(with_line("step", "set the Pot to the Coins of your team; end the game")[0]), Seeded(1)
    )
    table.play()
    assert table.counters_named["Pot"][0].value == 6


def test_cards_in_play_are_discarded_to_their_own_owners():
    steps = "each player moves each Dragon from their Hand to their Field\ndiscard each Dragon in play"
    bench = Bench(steps, "Each player has\n  a Discards pile")
    assert [bench.cards("Discards pile", seat) for seat in range(3)] == [["Dragon"]] * 3


def test_an_option_that_is_an_action_does_it():
    steps = "deal 1 card to the Discard pile\nchoose\n  Buy the top card of the Discard pile"
    bench = Bench(steps, "To buy a card: move it to your Field")
    assert len(bench.play(bench.offered()[0]).cards("Field", 0)) == 1


def test_sealed_bids_of_secret_money_give_nothing_away_and_only_its_owner_hears_of_it():
    steps = """
        gain 4 Money
        each player chooses together, in secret
          Offer a number from 0 to your Money: set your Bid to that number
    """
    bench = Bench(steps, "Each player has\n  Money, starting at 95, secret\n  Bid, secret")
    assert (bench.log(0), bench.log(1)) == (["You gained 4 Money, making 99."], [])
    check(bench.live.box, games=1)
