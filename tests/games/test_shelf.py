"""The shelf's games with no Python: each is whole, and keeps the rules that are easy to get wrong."""

import textwrap
from pathlib import Path

import pytest

import cardwright.games
from cardwright import check, open_box
from cardwright.engine.present.picture import reports
from cardwright.engine.present.sentences import text_of
from cardwright.engine.replay.live import LiveGame
from tests.games.scripted import ANN, BO, CY, DI, Scene

SHELF = Path(cardwright.games.__file__).parent
TRADITIONAL = ["eights", "hearts", "spades", "rummy", "klondike"]
OWN = ["hedge-wizards", "jam-empire", "window-box", "stowaways", "storm-night", "biscuit-tin", "low-tide"]
SHORT = {"hearts": {"goal": 1}, "spades": {"most_deals": 1}, "rummy": {"deals": 1}, "klondike": {"passes": 1}}
SUITS = {suit[0]: suit for suit in ("Clubs", "Diamonds", "Hearts", "Spades")}
RANKS = [
    "Two",
    "Three",
    "Four",
    "Five",
    "Six",
    "Seven",
    "Eight",
    "Nine",
    "Ten",
    "Jack",
    "Queen",
    "King",
    "Ace",
]


def named(cards):
    """`QS TH` is the Queen of Spades and the Ten of Hearts."""
    if not isinstance(cards, str):
        return cards
    return [f"{RANKS['23456789TJQKA'.index(rank)]} of {SUITS[suit]}" for rank, suit in cards.split()]


def moves(verb, cards):
    return [f"{verb} [{name}]" for name in named(cards)]


def plays(cards):
    return set(moves("play", cards))


class Position(Scene):
    def __init__(self, game, *hands, players=None, **options):
        super().__init__(open_box(game, players, options))
        for seat, hand in enumerate(hands):
            self.put("Hand", hand, seat)

    def put(self, zone, cards, seat=0, face_down=False):
        """Each comes from the first deck that has a copy."""
        for card in map(self.box.card, named(cards)):
            deck = next(each for each in self.table.all_zones if each.look == "deck" and card in each.cards)
            deck.give(card, self.zone(zone, seat), face_down=face_down)

    def trick(self, cards, leader=ANN):
        """The last card may end the deal, so what follows it is left unanswered."""
        for offset, move in enumerate(moves("play", cards)):
            self.pause((leader + offset) % 4, move)

    def values(self, counter):
        return [each.value for each in self.table.counters_named[counter]]


@pytest.mark.slow
@pytest.mark.parametrize("game", TRADITIONAL + OWN)
def test_it_has_no_python_and_no_warnings_and_passes_its_check(game):
    folder = SHELF / game.replace("-", "_")
    assert sorted(file.name for file in folder.iterdir()) == ["cards.csv", "look.toml", "rules.txt"]
    box = open_box(game, options=SHORT.get(game, {}))
    assert not box.warnings
    check(box, games=1)


@pytest.mark.parametrize("game", TRADITIONAL + OWN)
def test_it_is_under_86_lines(game):
    lines = open_box(game).rules.rulebook.splitlines()
    assert sum(len(textwrap.wrap(line, 100)) or 1 for line in lines) < 86


@pytest.mark.slow
@pytest.mark.parametrize("game", TRADITIONAL + OWN)
def test_its_deck_prints_with_no_warnings(game, cli, tmp_path):
    assert "no warnings" in cli("print", game, "--strict", "--out", tmp_path).stdout


def test_eights_has_the_cards_of_the_python_example():
    example = Path(__file__).parents[2] / "examples" / "crazy_eights"
    ours, theirs = (
        [(card.name, card.count, card["penalty"]) for card in open_box(game).cards]
        for game in ("eights", str(example))
    )
    assert ours == theirs


def test_an_eight_goes_on_anything_and_the_suit_called_must_be_followed():
    game = Position("eights", "8S 5D 9H KC", "2D 3S 8C 5H", players=2)
    game.put("Discard pile", "5C")
    assert game.offers(ANN) == plays("8S 5D KC") | {"draw a card"}
    game.turn(ANN, "play [Eight of Spades]", "name (Diamonds)")
    assert game.offers(BO) == plays("2D 8C") | {"draw a card"}


def test_hearts_opens_with_the_two_of_clubs_and_allows_no_penalty_on_the_first_trick():
    game = Position("hearts", "2C 3C", "2H 3H 4H 5H 6H 7H 8H 9H TH JH QS KS 2D", "AC 4C AH")
    assert game.offers(ANN) == plays("2C")
    game.trick("2C")
    assert game.offers(BO) == plays("KS 2D")
    assert game.offers(CY) == plays("AC 4C")


def test_hearts_are_not_led_until_broken_and_the_suit_led_wins():
    game = Position("hearts", "5C 2H 3D", "KC 3H 4D", "AH 4H", "AS 5D")
    assert game.offers(ANN) == plays("5C 3D")
    assert game.offers(CY) == plays("AH 4H")
    game.trick("5C KC AH AS")
    assert (game.table.up_next, game.cards("Taken pile", BO)) == (BO, named("5C KC AH AS"))
    assert game.offers(BO) == plays("3H 4D")


@pytest.mark.parametrize(("last", "points"), [("AH", [0, 26, 26, 26]), ("2H", [24, 2, 0, 0])])
def test_shooting_the_moon_takes_every_penalty_card(last, points):
    other = "2H" if last == "AH" else "AH"
    game = Position("hearts", last, other, "3C", "4C")
    game.put("Taken pile", "3H 4H 5H 6H 7H 8H 9H TH JH QH KH QS")
    game.trick(f"{last} {other} 3C 4C")
    assert game.values("Points") == points


@pytest.mark.parametrize(("deal", "giver"), [(2, BO), (3, CY), (4, None), (5, DI)])
def test_hearts_passes_right_then_across_then_not_at_all_then_left(deal, giver):
    game = Position("hearts", "2D", "3D", "4D", "5D")
    game.counter("Round").set(deal - 1)
    game.trick("2D 3D 4D")
    before = game.table.save()
    asked = game.pause(DI, "play [Five of Diamonds]")
    assert (asked is None) == (giver is None)
    if giver is not None:
        passed = [game.cards("Hand", seat)[:3] for seat in range(4)]
        game.table.load(before)
        picks = ["pick " + " ".join(f"[{name}]" for name in passed[seat]) for seat in game.asked[-1]]
        game.turn(DI, "play [Five of Diamonds]", *picks)
        assert set(passed[giver]) <= set(game.cards("Hand", ANN))
    assert "Two of Clubs" in game.cards("Hand", game.table.up_next)


def test_spades_are_trumps_but_are_not_led_until_broken():
    game = Position("spades", "AC 9S 2D", "2S 3S 3D", "KC 4S 4D", "AH 5D 6D")
    assert game.offers(ANN) == plays("AC 2D")
    game.trick("AC 2S")
    assert game.offers(CY) == plays("KC")
    game.trick("KC AH", leader=CY)
    assert (game.table.up_next, game.values("Tricks")) == (BO, [0, 1, 0, 0])
    assert game.offers(BO) == plays("3S 3D")


@pytest.mark.parametrize(
    ("bids", "tricks", "bags", "after"),
    [
        ((4, 3), (5, 2), 0, (70, 0)),
        ((4, 3), (5, 4), 0, (72, 2)),
        ((4, 3), (3, 3), 0, (-70, 0)),
        ((4, 3), (5, 5), 8, (-27, 1)),
        ((0, 4), (0, 4), 0, (140, 0)),
        ((0, 4), (1, 4), 0, (-59, 1)),
        ((0, 4), (1, 3), 0, (-139, 1)),
    ],
    ids=["made", "bags", "set", "ten bags", "nil", "failed nil", "a failed nil helps no partner"],
)
def test_spades_scoring(bids, tricks, bags, after):
    game = Position("spades", "2D", "AD", "3D", "4D")
    for seat, bid, taken in zip((ANN, CY), bids, tricks, strict=True):
        game.counter("Bid", seat).set(bid)
        game.counter("Nil", seat).set(int(bid == 0))
        game.counter("Tricks", seat).set(taken)
    points, held = game.counter("Team A Points"), game.counter("Team A Bags")
    held.set(bags)
    game.trick("2D AD 3D 4D")
    assert (points.value, held.value) == after


def test_rummy_melds_are_sets_or_runs_in_one_suit_with_aces_low():
    game = Position("rummy", "AC 2C 3C KC QC 4D 7D 7H")
    offered = game.offers(ANN, "draw a card", draws=named("7S"))
    melds = {name for name in offered if name.startswith("meld")}
    assert melds == {
        "meld " + " ".join(f"[{name}]" for name in named(meld)) for meld in ("AC 2C 3C", "7D 7H 7S")
    }


def test_rummy_adds_to_either_end_of_a_run_and_keeps_the_discard_just_taken():
    game = Position("rummy", "3H 7H 8H 7S 9S")
    game.put("Meld 1", "4H 5H 6H")
    game.put("Discard pile", "KD")
    added = {f"{move} to Meld 1" for move in moves("add", "3H 7H")}
    offered = game.offers(ANN, "take the top card of the Discard pile")
    assert offered == added | set(moves("discard", "3H 7H 8H 7S 9S"))
    game.pause(ANN, "take the top card of the Discard pile", *sorted(added))
    assert game.cards("Meld 1") == named("3H 4H 5H 6H 7H")


def test_going_out_at_rummy_scores_all_the_other_hands():
    game = Position("rummy", "7D 7H", "KC AD", "5S 9S", players=3)
    meld = "meld [Seven of Diamonds] [Seven of Hearts] [Seven of Spades]"
    game.put("Discard pile", "7S")
    game.turn(ANN, "take the top card of the Discard pile", meld)
    assert game.values("Points") == [25, 0, 0]


def test_when_rummys_deck_runs_out_the_lowest_hand_scores_the_difference():
    game = Position("rummy", "KC QD", "2S 4D", deals=1)
    game.lay("Deck", named("9H"))
    game.turn(ANN, "draw a card", "discard [King of Clubs]")
    assert game.result.scores == [0, 13]


def journeys(game):
    """Each card that can move in Klondike, and where to."""
    return {
        (name.split("[")[1].split("]")[0], name.split(" to ")[1]) for name in game.offers(ANN) if "[" in name
    }


def test_klondike_builds_down_in_red_and_black_and_home_by_suit():
    game = Position("klondike")
    for column, card in enumerate(["9S", "9H", "8D", "2C", "2H", "AD", "QC"], 1):
        game.put(f"Column {column}", card)
    game.put("Home 1", "AH")
    assert journeys(game) == {
        ("Eight of Diamonds", "Column 1"),
        ("Two of Hearts", "Home 1"),
        ("Ace of Hearts", "Column 4"),
        ("Ace of Diamonds", "Home 2"),
        ("Ace of Diamonds", "Column 4"),
    }


def test_only_a_king_fills_an_empty_column_and_it_takes_its_run_along():
    game = Position("klondike")
    for column, card in enumerate(["5S", "5C", "5D", "KC"], 3):
        game.put(f"Column {column}", card)
    game.put("Column 7", "9D")
    game.put("Column 2", "3D", face_down=True)
    game.put("Column 2", "KH QC")
    game.put("Waste pile", "KS")
    assert journeys(game) == {("King of Hearts", "Column 1"), ("King of Spades", "Column 1")}
    game.turn(ANN, "move [King of Hearts] at Column 2#2 to Column 1")
    assert game.cards("Column 1") == named("KH QC")
    assert game.seen("Column 2", by=ANN) == named("3D")


def test_klondikes_waste_comes_round_in_the_same_order_until_the_passes_are_used():
    game = Position("klondike", passes=2)
    game.put("Waste pile", "9D 2S KH 5C")
    game.lay("Stock", [])
    game.turn(ANN, "turn the waste over")
    for _ in range(4):
        game.turn(ANN, "turn a card")
    assert game.cards("Waste pile") == named("9D 2S KH 5C")
    assert game.offers(ANN) == {"give up"}


def test_a_guard_is_fought_first_and_the_fallen_go_to_their_owners_discards():
    game = Position("hedge-wizards")
    game.put("Garden", ["Puffball", "Queen Bee"])
    game.put("Garden", ["Garden Gnome", "Vole"], BO)
    attacks = {name for name in game.offers(ANN) if name.startswith(("send", "raid"))}
    assert len(attacks) == 2
    assert all(name.endswith("[Garden Gnome]") for name in attacks)
    game.turn(ANN, min(attacks), "end your turn")
    assert [game.cards("Discard pile", seat) for seat in (ANN, BO)] == [["Puffball"], ["Garden Gnome"]]
    assert game.values("Pride") == [20, 18]


def test_a_queen_bee_lends_power_to_the_others_in_her_garden():
    game = Position("hedge-wizards")
    game.put("Garden", ["Vole", "Queen Bee"])
    game.turn(ANN, *sorted(name for name in game.offers(ANN) if name.startswith("raid")), "end your turn")
    assert game.values("Pride") == [20, 20 - (2 + 1) - 2]


def test_a_window_box_scores_each_card_by_the_others_and_keeps_its_perennials():
    game = Position("window-box", ["Tomato"], ["Sunflower"], players=2)
    game.put("Box", ["Sweet Pea", "Sweet Pea", "Bumblebee", "Lavender"])
    game.counter("Turns this round").set(5)
    game.turn(ANN, "plant [Tomato]", "plant [Sunflower]")
    assert (game.values("Points"), game.cards("Box")) == ([3 + 3 + 2 + 2 + 4, 4], ["Lavender"])


def test_best_in_show_is_paid_for_and_brings_fame():
    game = Position("jam-empire")
    game.counter("Jam").set(8)
    assert game.pause(ANN, "buy [Best in Show] at Shows pile")
    assert (game.counter("Jam").value, game.counter("Fame").value) == (1, 9)


@pytest.mark.parametrize(
    ("answer", "biscuits"), [("pass", [2, 2, 2]), ("object with [I Saw That]", [4, 0, 2])]
)
def test_an_objection_cancels_a_ploy_unless_it_is_objected_to(answer, biscuits):
    hand = ["Are You Eating That?", "I Saw That", *["Just the One"] * 3]
    game = Position("biscuit-tin", hand, ["I Saw That"], ["Just the One"], players=3)
    # Each card is put to both of the other players. Cy holds no objection, and is asked all the same.
    again = ["pass"] * (answer != "pass")
    objection = ["object with [I Saw That]", "pass"]
    game.turn(ANN, "play [Are You Eating That?] on 1", *objection, "pass", answer, *again)
    assert game.values("Biscuits") == biscuits


@pytest.mark.parametrize(
    ("waves", "shells"),
    [(["Breaker", "Roller"], 3), (["Breaker", "Breaker"], 0), (["Breaker", "Roller", "Ripple"], 0)],
)
def test_two_big_waves_of_a_kind_or_any_three_soak_you(waves, shells):
    game = Position("low-tide")
    answers = ["wade further"] * (len(waves) - 1) + ["turn back"] * bool(shells)
    game.turn(ANN, *answers, draws=["Sea Glass", *waves])
    assert game.counter("Shells").value == shells


def test_a_bid_in_spades_is_logged_once():
    game = LiveGame(open_box("spades"))
    told = []
    for move in ("bid 3", "bid nil"):
        events = game.answer(game.questions[0].seat, move)
        told += [text_of(each["words"]) for each in reports(events, -1, list("ABCD")) if "words" in each]
    assert told == ["A bid 3.", "B bid nil."]
