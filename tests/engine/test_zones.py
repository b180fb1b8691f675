from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardwright import Box, Card, Game, Table, View
from cardwright.engine.driver import Seeded
from cardwright.engine.seats import REFEREE, SPECTATOR
from cardwright.errors import RulesError


class Bare(Game):
    def __init__(self, table):
        super().__init__(table)
        self.discards = table.zone("Discards", "pile")
        self.deck = table.zone("Deck", "deck", table.cards, refill=self.discards)
        self.aside = table.zone("Aside", "deck")
        self.hands = table.zones("Hand", "hand")


def laid_out(seed=0, **options):
    table = Table(Box("bare", Bare, [Card(name, 3) for name in "ABC"], 2, options), Seeded(seed), True)
    return table.game, table.box.cards


def known(game, seat, zone, owner=None):
    return "".join(card.name for card in View(game.table, seat).cards(zone, owner))


def hand_of(game, seat, cards):
    for card in cards:
        game.deck.give(card, to=game.hands[seat])


def test_a_hand_is_seen_by_its_owner_and_the_referee_alone():
    game, (a, b, _) = laid_out()
    hand_of(game, 0, [b, a])
    assert [known(game, seat, "Hand", 0) for seat in (0, 1, SPECTATOR, REFEREE)] == ["AB", "", "", "AB"]
    assert View(game.table, 1).size("Hand", 0) == 2


def test_a_shown_hand_stays_known_but_what_is_drawn_afterwards_is_not():
    game, (a, b, c) = laid_out()
    hand_of(game, 0, [a, b])
    game.hands[0].show(to=1)
    hand_of(game, 0, [c])
    assert (known(game, 1, "Hand", 0), known(game, SPECTATOR, "Hand", 0)) == ("AB", "")


def test_playing_a_second_copy_looks_just_like_playing_the_one_that_was_seen():
    game, (a, b, _) = laid_out()
    hand_of(game, 0, [a, b])
    game.hands[0].show(to=1)
    hand_of(game, 0, [a])
    game.hands[0].give(a, to=game.discards)
    assert known(game, 1, "Hand", 0) == "B"


def test_a_card_leaving_unseen_puts_one_of_each_kind_in_doubt():
    game, (a, b, _) = laid_out()
    hand_of(game, 0, [a, a, b])
    game.hands[0].show(to=1)
    game.hands[0].give(b, to=game.aside)
    assert (known(game, 1, "Hand", 0), known(game, 0, "Aside"), known(game, 1, "Aside")) == ("A", "B", "")


def test_a_card_put_back_on_top_is_dealt_next_and_known_until_a_shuffle():
    game, (_, _, c) = laid_out()
    hand_of(game, 0, [c])
    game.hands[0].put_on_top_of(game.deck)
    assert (known(game, 0, "Deck"), known(game, 1, "Deck")) == ("C", "")
    saved = game.table.save()
    assert game.deck.deal(to=game.discards) is c
    assert known(game, 0, "Deck") == ""
    game.table.load(saved)
    game.deck.shuffle_into(game.deck)
    assert known(game, 0, "Deck") == ""


def test_a_deal_picks_evenly_from_the_top_layer_alone():
    dealt = Counter()
    for seed in range(900):
        game, (a, b, _) = laid_out(seed)
        hand_of(game, 0, [a, a, b])
        game.hands[0].put_on_top_of(game.deck)
        dealt[game.deck.deal(to=game.discards).name] += 1
    assert set(dealt) == {"A", "B"}
    assert dealt["A"] == pytest.approx(600, abs=45)


def test_an_empty_deck_is_made_again_from_its_discards_and_the_log_says_so():
    game, _ = laid_out()
    game.deck.fill(game.discards, 9)
    assert game.deck.fill(game.hands[0], 20) == 9
    assert len([event for event in game.table.events if "ran out" in event.text]) == 1
    with pytest.raises(RulesError, match="no card to deal"):
        game.deck.deal(to=game.hands[0])


def test_giving_a_card_that_is_not_there_changes_nothing():
    game, (a, _, _) = laid_out()
    before = game.table.save().key()
    with pytest.raises(RulesError, match="Hand does not hold A"):
        game.hands[0].give(a, to=game.discards)
    assert game.table.save().key() == before


VERBS = ["deal", "deal", "shown", "give", "show", "stack", "shuffle"]
ACTS = st.tuples(st.sampled_from(VERBS), st.integers(0, 4), st.integers(0, 4))


@given(st.lists(ACTS, max_size=40))
def test_whatever_is_done_no_card_is_lost_and_nobody_believes_a_falsehood(acts):
    game, _ = laid_out()
    zones = game.table.all_zones
    for act, one, other in acts:
        source, to = zones[one], zones[other]
        if act in ("deal", "shown") and source.available():
            source.deal(to=to, shown=act == "shown")
        elif act == "give" and source.cards:
            source.give(source.cards[0], to=to)
        elif act == "show":
            source.show(to=other % 2)
        elif act == "stack":
            source.put_on_top_of(game.aside)
        elif act == "shuffle":
            source.shuffle_into(game.deck)
        assert Counter(card for zone in zones for card in zone.cards) == Counter(game.table.cards)
        for zone in zones:
            assert all(zone.layers())
            believed = Counter(zone.glimpses)
            assert all(zone.layers()[layer].count(card) >= n for (layer, _, card), n in believed.items())
