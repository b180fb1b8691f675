import re

import pytest

from cardwright import Table, check, open_box
from cardwright.bots.seated import Seated
from cardwright.engine.present.picture import picture, reports, seat_names
from cardwright.engine.replay.live import LiveGame, retell
from cardwright.engine.replay.record import Record
from cardwright.engine.rng import Luck
from cardwright.engine.sampling.recollection import recollect
from cardwright.library.faults import Fault
from cardwright.library.roster import make_bot
from cardwright.library.specs import reopen
from tests.library.workbench import run
from tests.proof.playing import GAMES, WORKAROUNDS, every_game, positions
from tests.released.observing import digest


def seen_by(live, seat):
    names = seat_names(live.box.players)
    shown = picture(live.table, seat, [], names)
    return reports(live.table.events, seat, names), shown


def worlds_of(live, seat, count, seed=0):
    worlds = recollect(live.view(seat)).imagine(Table(live.box), Luck(seed), count)
    return [LiveGame(live.box, [step for turn in world.turns for step in turn]) for world in worlds]


@pytest.mark.slow
@every_game
def test_it_passes_the_check(folder):
    assert check(open_box(folder), games=3).redraws > 100


@every_game
def test_its_record_replays_move_by_move(folder):
    box, steps = open_box(folder), []
    result = Seated(box, [make_bot(box, "random")] * box.players).record(3, 0, steps)
    record = Record.from_bytes(Record.of(box, steps).to_text().encode())
    *_, live = retell(reopen(record.spec, folder), record.steps)
    assert repr(live.result) == repr(result)


@pytest.mark.slow
@every_game
def test_search_plays_it_to_the_end(folder):
    box = open_box(folder)
    bots = [make_bot(box, name) for name in ["search:8", *["random"] * (box.players - 1)]]
    assert not Seated(box, bots).play(1, 0).unfinished
    assert bots[0].simulations > 0


@pytest.mark.slow
@pytest.mark.parametrize("folder", [*GAMES.values(), WORKAROUNDS / "ticking"], ids=lambda folder: folder.name)
def test_a_guess_is_a_legal_game_that_shows_the_seat_all_that_it_saw(folder):
    varied = []
    for number, (live, question) in enumerate(positions(open_box(folder), 2)):
        if number % 5 == 0:
            guesses = worlds_of(live, question.seat, 4)
            assert len(guesses) == 4
            assert all(seen_by(guess, question.seat) == seen_by(live, question.seat) for guess in guesses)
            varied.append(len({tuple(guess.steps) for guess in guesses}) > 1)
    assert any(varied)


def test_no_guess_gives_a_seat_a_suit_that_it_has_failed_to_follow():
    lacking, tested = set(), 0
    for number, (live, question) in enumerate(positions(open_box(GAMES["tricks"]), 1)):
        game = live.table.game
        if game.rounds.number > 1:
            break
        lacking |= {
            (at.seat, game.trick.cards[0].type)
            for at in game.trick.places
            if at.card.type != game.trick.cards[0].type
        }
        for guess in worlds_of(live, question.seat, 12, number) if lacking else []:
            held = {
                (seat, card.type) for seat, hand in enumerate(guess.table.game.hands) for card in hand.cards
            }
            assert not held & lacking
            tested += 1
    assert tested > 50


def test_a_count_of_secret_votes_unmasks_both_spies():
    steps = [f"deal: {role}" for role in ("Spy", "Spy", "Loyal", "Loyal", "Loyal")]
    live = LiveGame(open_box(GAMES["roles"]), [*steps, "0: choose on 1", "0: spoil", "1: spoil"])
    assert {tuple(guess.table.game.spies()) for guess in worlds_of(live, 4, 12)} == {(0, 1)}
    live = LiveGame(live.box, [*steps, "0: choose on 1", "0: spoil", "1: help"])
    pairs = {tuple(guess.table.game.spies()) for guess in worlds_of(live, 4, 60)}
    assert pairs == {(0, 1), (0, 2), (0, 3), (1, 2), (1, 3)}


def test_the_check_lists_what_is_disclosed():
    said = run("check", GAMES["roles"], "--games", "1")
    line = re.search(r'"The mission had {amount:spoiler}." \(.*rules.py, line (\d+)\)', said)[1]
    assert "disclose(" in (GAMES["roles"] / "rules.py").read_text().splitlines()[int(line) - 1]
    assert "Role is shown in secret." in said


@pytest.mark.parametrize(
    ("name", "as_released"),
    [("barony", "84cf0e42b4a055f2"), ("cell", "912fe294f9aa084a"), ("ticking", "98de7e536072518d")],
)
def test_an_old_workaround_gives_the_same_game(name, as_released):
    box, steps = open_box(WORKAROUNDS / name), []
    Seated(box, [make_bot(box, "random")] * box.players).record(1, 0, steps)
    assert digest(steps) == as_released


@pytest.mark.slow
def test_search_never_trips_over_a_world_that_the_rules_could_not_reach():
    box = open_box(WORKAROUNDS / "ticking", 2)
    seated = Seated(box, [make_bot(box, "search:16"), make_bot(box, "random")])
    assert all(seated.play(1, number).winners for number in range(3))


def test_the_check_catches_a_secret_depth_that_shows_in_the_number_of_deals():
    with pytest.raises(Fault, match=r'secret move "hide \d"'):
        check(open_box(WORKAROUNDS / "ticking"))
