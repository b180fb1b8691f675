"""Our Crazy Eights and OpenSpiel's play the same games side by side, and must offer the same moves.

OpenSpiel documents that a number card costs its number, as ours does, but its program charges the card's
place in the pack plus 2. So its scores are compared by that measure, on our final hands.
"""

from collections import Counter
from pathlib import Path

import pyspiel
import pytest

from cardwright import Table, open_box
from cardwright.engine.driver import Relay, Seeded

FOLDER = Path(__file__).parents[2] / "examples" / "crazy_eights"
SUITS = ["Clubs", "Diamonds", "Hearts", "Spades"]
RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
DRAW, PASS, FIRST_CALL, FIRST_DEALER = 52, 53, 54, 52


def number(card):
    return RANKS.index(card["rank"]) * 4 + SUITS.index(card.type)


def action(move):
    if move.card:
        return number(move.card)
    return FIRST_CALL + SUITS.index(move.choice) if move.choice else {"draw": DRAW, "pass": PASS}[move.verb]


class Mirror(Relay):
    """Makes each of our deals and moves in their game too."""

    def __init__(self, box, game):
        super().__init__(Seeded(1, game))
        settings = {"players": box.players, "max_draw_cards": box.options["most_draws"]}
        self.theirs = pyspiel.load_game("crazy_eights", settings).new_initial_state()
        self.theirs.apply_action(FIRST_DEALER + box.players - 1)
        self.eager = game % 2  # random players seldom go out, so in half the games they play when they can

    def draw(self, zone, to):
        assert self.theirs.is_chance_node()
        assert self.theirs.legal_actions() == sorted(map(number, zone.cards))
        place = self.then.draw(zone, to)
        self.theirs.apply_action(number(zone.cards[place]))
        return place

    def answer_all(self, questions):
        (question,) = questions
        assert self.theirs.current_player() == question.seat
        assert sorted(map(action, question.moves)) == self.theirs.legal_actions()
        move = question.moves[0] if self.eager else self.then.answer(question)
        self.theirs.apply_action(action(move))
        return [move]


def their_penalty(card):
    return number(card) + 2 if card["rank"].isdecimal() and card["rank"] != "8" else int(card["penalty"])


@pytest.mark.parametrize(("players", "most_draws"), [(2, 5), (3, 1), (4, 3), (5, 5)])
def test_it_deals_offers_moves_and_ends_as_openspiel_does(players, most_draws):
    box = open_box(FOLDER, players, {"most_draws": most_draws})
    endings = Counter()
    for game in range(60):
        mirror = Mirror(box, game)
        table = Table(box, mirror)
        table.play()
        hands = [hand.cards for hand in table.game.hands]
        endings["out" if [] in hands else "blocked"] += 1
        assert mirror.theirs.is_terminal()
        assert mirror.theirs.returns() == [-sum(map(their_penalty, hand)) for hand in hands]
    assert endings["out"]
    assert endings["blocked"]


def test_its_defaults_are_openspiels():
    theirs, ours = pyspiel.load_game("crazy_eights").get_parameters(), open_box(FOLDER)
    assert (ours.players, ours.options["most_draws"]) == (theirs["players"], theirs["max_draw_cards"])
    assert not theirs["reshuffle"]
    assert not theirs["use_special_cards"]


def test_cards_left_in_hand_cost_what_the_rules_page_says():
    table = Table(open_box(FOLDER, 3))
    for seat, names in {
        1: ["Eight of Clubs", "Two of Spades"],
        2: ["Ace of Hearts", "Nine of Clubs"],
    }.items():
        for name in names:
            table.game.deck.give(table.box.card(name), to=table.game.hands[seat])
    result = table.game.result()
    assert (result.winners, result.scores) == ([0], [0, -52, -19])
