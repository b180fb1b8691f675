"""For each kind of secret, a game that keeps it and a version that does not."""

import pytest

from cardwright import Box, Card, Game, Move, Result, check
from cardwright.library.faults import Fault

CARDS = [Card(str(rank), 2, cells={"rank": str(rank)}) for rank in range(1, 9)]


class Keeps(Game):
    """Makes every kind of secret each turn. `then` is given them all."""

    min_players = max_players = usual_players = 4

    def __init__(self, table):
        super().__init__(table)
        table.set_teams([0, 2], [1, 3])
        self.deck = table.zone("Deck", "deck", table.cards)
        self.row = table.zone("Row", "row", counters=["Marks"])
        self.outward = table.zones("Outward", "hand", seen_by="others")
        self.shared = table.zones("Shared", "pile", seen_by="team")
        self.purses = table.counters("Purse", 3, seen_by="owner")
        self.score = table.counter("Score")

    def turn(self, seat):
        table, secrets = self.table, {"seat": seat}
        self.deck.shuffle()
        secrets["face down"] = self.deck.deal(to=self.row, face_down=True)
        secrets["facing out"] = self.deck.deal(to=self.outward[seat])
        secrets["team's"] = self.deck.deal(to=self.shared[seat])
        secrets["peeked"] = self.deck.peek(3, by=seat)[0]
        order = table.pick_order(seat, self.deck.peek(3, by=seat))
        self.deck.reorder(order, known_to=seat)
        secrets["ordered"] = order[0]
        secrets["picked"] = table.pick(seat, order, 1)[0]
        secrets["depth"] = table.pick_number(seat, 0, 3)
        self.deck.deal(to=self.deck.at_depth(secrets["depth"], known_to=seat))
        self.then(secrets)
        table.ask(seat, [Move("go on", says="{seat} went on.")])

    def then(self, secrets):
        self.table.say("You saw {card}.", card=secrets["peeked"], seen_by=secrets["seat"])

    def result(self):
        return Result([0], [0] * 4) if self.table.turn == 4 else None


def telling(secret, how="say", **audience):
    def then(self, secrets):
        getattr(self.table, how)("It was {card}.", card=secrets[secret], **audience)

    return then


def counts_a_hidden_counter(self, secrets):
    self.score.set(self.purses[secrets["seat"]].value)


def marks_by_a_face_down_card(self, secrets):
    self.row.places[-1].add("Marks", secrets["face down"].number("rank"))


def deals_as_deep_as_the_secret(self, secrets):
    for _ in range(secrets["depth"]):
        self.deck.deal(to=self.deck.bottom)


def offers_a_reaction_only_to_its_holder(self, secrets):
    if secrets["team's"].number("rank") > 4:
        self.table.react({secrets["seat"]: [Move("object", says="{seat} objected.")]})


def skips_a_question_by_a_hidden_card(self, secrets):
    moves = [Move("nod"), Move("shrug")][: 1 + (secrets["team's"].number("rank") > 4)]
    self.table.ask(secrets["seat"], moves, unless_forced=True)


CARD_SECRETS = ["face down", "facing out", "team's", "peeked", "ordered", "picked"]
LEAKS = {
    **{secret: telling(secret) for secret in CARD_SECRETS},
    "to the wrong seat": telling("face down", seen_by=[1]),
    "a hidden counter": counts_a_hidden_counter,
    "a card's counter": marks_by_a_face_down_card,
    "a secret depth": deals_as_deep_as_the_secret,
    "who may react": offers_a_reaction_only_to_its_holder,
    "a forced move": skips_a_question_by_a_hidden_card,
}


def box_with(then):
    return Box("secrets", type("Planted", (Keeps,), {"then": then}), CARDS)


def test_the_game_that_keeps_them_passes():
    assert check(box_with(Keeps.then), games=4).redraws > 100


@pytest.mark.slow
@pytest.mark.parametrize("then", LEAKS.values(), ids=LEAKS)
def test_a_planted_leak_is_caught(then):
    with pytest.raises(Fault) as caught:
        check(box_with(then))
    assert caught.value.kind == "leak"


@pytest.mark.slow
@pytest.mark.parametrize("secret", CARD_SECRETS)
def test_the_same_fact_may_be_disclosed(secret):
    assert list(check(box_with(telling(secret, "disclose")), games=2).disclosures) == ["It was {card}."]
