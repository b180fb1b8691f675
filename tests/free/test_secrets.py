"""Whatever anyone does, no seat is sent a card that it has not been let see."""

import json
import random
import re
from collections import Counter, defaultdict

import pytest

from cardwright.engine.present.picture import reports
from cardwright.engine.seats import SPECTATOR, eyes
from cardwright.errors import InputError
from cardwright.free.game import FreeGame
from cardwright.free.picture import picture
from tests.free.tables import HEADING, NAMES, SET_UP, Sitting, anything, beasts

ONLOOKERS = range(SPECTATOR, len(NAMES))


class Witness:
    """Keeps its own account of who has seen each copy since it was last shuffled."""

    def __init__(self, game):
        self.game = game
        self.seen = defaultdict(dict)  # by seat, and then by trail

    def look_round(self):
        for pile in self.game.state.piles.values():
            for seat in [seat for seat in ONLOOKERS if pile.viewers & eyes(seat)]:
                self.seen[seat] |= {copy.trail: copy.card.key for copy in pile.cards if copy.up}

    def note(self, actor, action, before):
        if action["do"] in ("look", "show"):
            cards = before.piles[action["pile"]].cards[-action.get("top", 0) :]
            shown = [copy for copy in cards if copy.id in action.get("cards", [copy.id])]
            to = actor if action["do"] == "look" else action["seat"]
            for seat in ONLOOKERS if to is None else [to]:
                self.seen[seat] |= {copy.trail: copy.card.key for copy in shown}
        self.look_round()

    def check(self, seat, events, before):
        seen, piles = self.seen[seat], self.game.state.piles
        for drawn in picture(self.game, seat)["free"]["piles"]:
            pile = piles[drawn["id"]]
            named = Counter(card["card"] for card in drawn["cards"] if "card" in card)
            if drawn.get("closed"):
                assert not any("id" in card for card in drawn["cards"])
                assert named <= Counter(copy.card.key for copy in pile.cards)
                assert set(named) <= set(seen.values())
                continue
            copies = {copy.id: copy for copy in pile.cards}
            assert all(seen[copies[c["id"]].trail] == c["card"] for c in drawn["cards"] if "card" in c)
        about = [copy for each in (before.piles, piles) for pile in each.values() for copy in pile.cards]
        told = re.findall(r"Beast\d+x", json.dumps(reports(events, seat, NAMES)))
        assert set(told) <= {seen.get(copy.trail) for copy in about}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "copies"), [(HEADING, 1), (HEADING, 3), (SET_UP, 1), (SET_UP, 3)], ids=range(4)
)
def test_nobody_is_sent_a_card_that_they_have_not_seen_and_the_steps_are_the_game(rules, copies):
    done = Counter()
    for seed in range(4):
        luck, game = random.Random(seed), Sitting(rules, beasts(24 // copies, copies), seed).game
        witness = Witness(game)
        witness.look_round()
        for _ in range(250):
            actor, before, steps = luck.randrange(len(NAMES)), game.state, len(game.steps)
            action = anything(luck, picture(game, actor), len(NAMES))
            try:
                events = game.answer(actor, json.dumps(action))
            except InputError as refusal:
                assert "Beast" not in str(refusal)
                assert (game.state, len(game.steps)) == (before, steps)
                continue
            done[action["do"]] += 1
            witness.note(actor, action, before)
            for seat in ONLOOKERS:
                witness.check(seat, events, before)
            lying = [copy for pile in game.state.piles.values() for copy in pile.cards]
            assert Counter(copy.card for copy in lying) == dict.fromkeys(game.box.cards, copies)
            assert len({copy.id for copy in lying}) == 24
        again = FreeGame(game.box, game.steps)
        assert (again.state, again.steps) == (game.state, game.steps)
    assert min(done[verb] for verb in ("move", "undo", "shuffle", "show", "look", "flip", "deal")) >= 10


def test_a_card_cannot_be_followed_through_a_hand():
    table = Sitting()
    table.do(0, "flip", pile=table.pile("Deck"), top=1, up=True)
    known, other = table.draw(0), table.draw(0)
    assert table.faces(1, table.pile("hand", 0)) == [known.card.key]

    views = []
    for played in (known, other):
        twin = Sitting()
        twin.game = FreeGame(table.game.box, table.game.steps)
        twin.do(0, "move", pile=twin.pile("hand", 0), cards=[played.id], up=False)
        views.append((picture(twin.game, 1), twin.log(1)))
    assert views[0] == views[1]


def test_playing_one_copy_does_not_tell_whether_the_one_that_was_shown_is_still_there():
    table = Sitting(cards=beasts(1, 5))
    shown, other = table.draw(0), table.draw(0)
    table.do(0, "show", pile=table.pile("hand", 0), cards=[shown.id], seat=1)
    assert table.faces(1, table.pile("hand", 0)) == ["Beast000x"]
    assert table.faces(2, table.pile("hand", 0)) == []
    table.do(0, "move", pile=table.pile("hand", 0), cards=[other.id], to=table.pile("Discards"))
    assert table.faces(1, table.pile("hand", 0)) == []
    table.undo(2)
    assert table.faces(1, table.pile("hand", 0)) == table.faces(2, table.pile("hand", 0)) == ["Beast000x"]


def test_the_order_of_a_hand_is_its_owners_secret():
    table = Sitting()
    table.draw(0, 6)
    table.do(0, "move", pile=table.pile("Night"), top=1, to=table.pile("hand", 0), under=True)
    before = table.seen(1, table.pile("hand", 0)), table.log(1)
    table.do(0, "sort", pile=table.pile("hand", 0))
    assert (table.seen(1, table.pile("hand", 0)), table.log(1)) == before
    assert table.faces(0, table.pile("hand", 0)) == sorted(table.faces(0, table.pile("hand", 0)))


def test_a_shuffle_ends_what_a_search_showed():
    table = Sitting()
    table.do(1, "look", pile=table.pile("Deck"))
    assert [len(table.faces(seat, table.pile("Deck"))) for seat in ONLOOKERS] == [0, 0, 18, 0]
    assert table.log(0)[-1] == "Bo searched Deck."
    ids = {copy.id for copy in table.pile("Deck").cards}
    table.do(1, "shuffle", pile=table.pile("Deck"))
    assert table.faces(1, table.pile("Deck")) == []
    assert ids.isdisjoint(copy.id for copy in table.pile("Deck").cards)


def test_the_rulebooks_secrets_are_kept():
    table = Sitting(SET_UP)
    brow, vault = table.pile("Brow", 0), table.pile("Vault", 0)
    assert [len(table.faces(seat, brow)) for seat in ONLOOKERS] == [0, 0, 1, 1]
    assert [len(table.faces(seat, vault)) for seat in ONLOOKERS] == [0, 1, 0, 0]
    for seat, pile in ((0, brow), (1, vault), (1, table.pile("Hand", 0))):
        with pytest.raises(InputError, match="not yours to see"):
            table.do(seat, "look", pile=pile)
    (plot,) = [each for each in picture(table.game, 0)["free"]["counters"] if each["name"] == "Plot"]
    table.do(0, "count", counter=plot["id"], set=77)
    assert table.log(1)[-1] == "Ann changed their Plot."
    assert plot["id"] not in [each["id"] for each in picture(table.game, 1)["free"]["counters"]]
