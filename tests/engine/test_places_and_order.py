from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardwright import Box, Card, Game, Move, Result, Table, View, check
from cardwright.engine.driver import Seeded
from cardwright.engine.present.picture import picture, reports
from cardwright.engine.present.sentences import text_of
from cardwright.engine.replay.live import LiveGame
from cardwright.engine.rng import Luck
from cardwright.engine.sampling.recollection import recollect
from cardwright.errors import RulesError
from cardwright.library.faults import Fault

CARDS = [Card(name, 2) for name in "ABCDEF"]
NAMES = ["Ann", "Bo", "Cy"]


class Parts(Game):
    min_players = max_players = usual_players = 3

    def __init__(self, table):
        super().__init__(table)
        self.deck = table.zone("Deck", "deck", table.cards)
        self.hands = table.zones("Hand", "hand")
        self.row = table.zone("Row", "row", counters=["Damage"])
        self.grid = table.zone("Grid", "grid", size=(2, 3), counters=["Damage"])
        self.pile = table.zone("Pile", "pile")

    def result(self):
        return Result([0], [0] * 3) if self.table.turn == 2 else None


def box_with(turn):
    return Box("parts", type("Scripted", (Parts,), {"turn": turn}), CARDS)


@pytest.fixture
def game():
    return Table(Box("parts", Parts, CARDS), Seeded(1), listening=True).game


def shown(game, seat, zone):
    return picture(game.table, seat, [], NAMES)["zones"].get(zone)


def test_peeked_cards_are_dealt_in_the_order_that_they_were_put_back(game):
    top = game.deck.peek(3, by=0)
    assert View(game.table, 0).order("Deck") == dict(enumerate(top))
    assert View(game.table, 1).order("Deck") == {}
    game.deck.reorder(top[::-1], known_to=0)
    assert [game.deck.deal(to=game.pile) for _ in top] == top[::-1]


def test_a_card_put_under_the_deck_comes_last_or_first_from_the_bottom(game):
    first, second = (game.deck.deal(to=game.deck.bottom) for _ in range(2))
    assert game.deck.deal_from_bottom(to=game.pile) is second
    assert [game.deck.deal(to=game.pile) for _ in range(11)][-1] is first


def test_others_are_shown_the_same_whatever_the_secret_depth():
    def after(depth, seat):
        game = Table(Box("parts", Parts, CARDS), Seeded(1), listening=True).game
        game.deck.peek(2, by=1)
        game.deck.deal(to=game.pile)
        game.pile.give(game.pile.top, to=game.deck.at_depth(depth, known_to=0))
        return shown(game, seat, "Deck"), reports(game.table.events, seat, NAMES)

    assert after(0, 1) == after(7, 1)
    assert [after(depth, 0)[0]["order"][0]["depth"] for depth in (0, 7)] == [0, 7]


def test_a_face_down_card_is_known_only_to_whoever_saw_it(game):
    card = game.deck.deal(to=game.hands[0])
    game.hands[0].give(card, to=game.row, face_down=True)
    known = [shown(game, seat, "Row")["places"][0]["cards"][0]["card"] for seat in range(3)]
    assert known == [card.key, None, None]
    game.row.places[0].flip()
    assert View(game.table, 2).place("Row#1").card is card


def test_a_place_follows_its_card_as_the_row_closes_up_and_is_gone_with_it(game):
    for _ in range(3):
        game.deck.deal(to=game.row)
    first, _, last = game.row.places
    last.add("Damage", 2)
    first.give(to=game.pile)
    assert (last.number, last.count("Damage"), first.number, len(first)) == (2, 2, 0, 0)
    last.give(to=game.pile)
    game.deck.deal(to=game.row)
    assert len(last) == 0 and game.row.places[-1].count("Damage") == 0


def test_a_stack_moves_whole_with_its_counters_and_its_turn(game):
    top = game.deck.deal(to=game.row)
    (place,) = game.row.places
    under = game.deck.deal(to=place.underneath)
    place.add("Damage")
    place.turn()
    place.give_all(to=game.grid.places[4])
    moved = game.grid.places[4]
    assert (moved.cards, moved.count("Damage"), moved.turned, len(game.row)) == ([under, top], 1, True, 0)
    assert [each.number for each in moved.neighbours()] == [2, 4, 6]


def test_a_move_names_its_places_to_everyone_but_gives_a_bot_none():
    def turn(self, seat):
        self.deck.deal(to=self.row, face_down=True)
        move = Move("slide", at=self.row.places[0], to=self.grid.places[1], says="{seat} slid {at} to {to}.")
        self.table.ask(seat, [move]).at.give(to=move.to)

    live = LiveGame(box_with(turn))
    (move,) = live.question(0).moves
    with pytest.raises(RulesError, match="hidden cards"):
        move.at.card  # noqa: B018
    assert live.view(0).place(move.source).card is None
    said = reports(live.answer(0, "slide at Row#1 to Grid#2"), 1, NAMES)[0]["words"]
    assert text_of(said) == "Ann slid Row 1 to Grid 2."


def test_the_log_calls_a_place_by_the_card_that_everyone_sees_there():
    def turn(self, seat):
        self.deck.deal(to=self.row)
        self.table.ask(seat, [Move("poke", at=self.row.places[-1], says="{seat} poked {at}.")])

    live = LiveGame(box_with(turn))
    card = live.table.game.row.cards[0]
    said = reports(live.answer(0, "poke at Row#1"), 1, NAMES)[0]["words"]
    assert text_of(said) == f"Ann poked {card.name}."
    assert {"text": card.name, "card": card.key} in said


MISUSES = {
    "is not a deck": lambda game: game.pile.peek(1, by=0),
    "nothing can go under 13": lambda game: game.deck.at_depth(13),
    "Reorder what `peek` gave": lambda game: game.deck.reorder(game.deck.cards[:2]),
    "cannot lie face down": lambda game: game.deck.deal(to=game.pile, face_down=True),
    "has no places": lambda game: game.pile.places,
    "holds no card": lambda game: game.grid.places[0].card,
    'carry no "Armour"': lambda game: (game.deck.deal(to=game.row), game.row.places[0].add("Armour")),
    "no empty place": lambda game: game.deck.fill(game.grid, 7),
    "no seat 3": lambda game: game.table.say("Hello.", seen_by=[3]),
    'not "partners"': lambda game: game.deck.show("partners"),
    "from 3 to 2": lambda game: game.table.pick(0, game.deck, 3, 2),
    "from 5 to 1": lambda game: game.table.pick_number(0, 5, 1),
    "before any zone": lambda game: game.table.set_teams([0, 1, 2]),
}


@pytest.mark.parametrize("words", MISUSES)
def test_misuse_is_an_error_at_the_designers_line(words):
    with pytest.raises(Fault, match=words) as caught:
        check(box_with(lambda self, _: MISUSES[words](self)))
    assert words in caught.value.place.code


def act(game, kind, seat, number):
    deck, hand, row = game.deck, game.hands[seat], game.row
    cards = hand.distinct()
    if kind == 0:
        deck.peek(number, by=seat)
    elif kind == 1:
        deck.reorder(game.table.pick_order(seat, deck.peek(number, by=seat)), known_to=seat)
    elif kind == 2 and deck.cards:
        deck.deal(to=hand)
    elif kind == 3 and deck.cards:
        deck.deal_from_bottom(to=[hand, game.pile, deck.at_depth(0), row][number])
    elif kind == 4 and cards:
        (card,) = game.table.pick(seat, hand, 1)
        hand.give(card, to=[deck.bottom, deck.at_depth(min(2, len(deck))), deck, game.pile][number])
    elif kind == 5 and deck.cards:
        deck.deal(to=row, face_down=True)
    elif kind == 6 and row.cards:
        place = row.places[number % len(row.places)]
        place.give(to=hand) if number % 2 else place.show(to=seat)
    elif kind == 7:
        [game.pile, hand, row, deck][number].shuffle_into(deck) if seat else hand.put_on_top_of(deck)
    elif kind == 8 and cards:
        (card,) = game.table.pick(seat, hand, 1)
        hand.give(card, to=deck.at_depth(game.table.pick_number(seat, 0, len(deck)), known_to=seat))


@given(st.lists(st.tuples(st.integers(0, 8), st.integers(0, 2), st.integers(0, 3)), min_size=4, max_size=14))
def test_whatever_is_done_each_seat_knows_only_what_is_true_and_can_guess_the_rest(script):
    def turn(self, seat):
        for step in script:
            act(self, *step)
            assert Counter(card for zone in self.table.all_zones for card in zone.cards) == Counter(
                self.table.cards
            )
            for viewer in range(3):
                assert not Counter(self.deck.seen_from(viewer)) - Counter(self.deck.cards)
        self.table.ask(0, [Move("end", says="{seat} ended.")])

    live, luck = LiveGame(box_with(turn), chance=Seeded(1)), Luck(2)
    while (question := live.questions[0]).moves[0].verb != "end":
        live.answer(question.seat, question.moves[luck.below(len(question.moves))].name)
    for seat in range(3):
        (world,) = recollect(live.view(seat)).imagine(Table(live.box), luck, 1)
        guess = LiveGame(live.box, [step for turn in world.turns for step in turn])
        assert picture(guess.table, seat, [], NAMES) == picture(live.table, seat, [], NAMES)
