from pathlib import Path

import pytest

from cardwright import open_box
from cardwright.checking.conformance import check, variants
from cardwright.engine.replay.live import LiveGame
from cardwright.library.faults import Fault
from cardwright.library.folders import built_in
from tests.checking import planted
from tests.checking.planted import box_of


def every_variant():
    for game in built_in():
        usual = open_box(game)
        for box in variants(usual):
            changed = [
                f"{name}={value}" for name, value in box.options.items() if value != usual.options[name]
            ]
            yield pytest.param(box, id=" ".join([game, str(box.players), *changed]))


@pytest.mark.slow
@pytest.mark.parametrize("box", list(every_variant()))
def test_every_built_in_game_conforms_under_every_option(box):
    long_game = len(box.cards) > 10
    checked = check(box, games=1 if long_game else 8)
    assert checked.redraws >= checked.questions / 2 > 0


@pytest.mark.slow
def test_gold_hat_conforms_with_its_options_together_and_a_deck_full_of_secrets():
    box = open_box(
        "gold-hat", 4, {"double_play": True, "rest": "free", "each_turn": "every", "wins_needed": 2}
    )
    cards = [card.but(count=12) if card["effect"] in ("borrow", "scout") else card for card in box.cards]
    assert check(box.but(cards=cards), games=3).redraws > 100


@pytest.mark.slow
def test_a_sound_game_with_secret_passes_raises_no_alarm():
    assert check(box_of(planted.Tricks), games=20).redraws > 500


@pytest.mark.parametrize(
    ("rules", "kind"),
    [
        (planted.LogsADraw, "leak"),
        (planted.LogsASecretChoice, "leak"),
        (planted.PromptsWithARivalsCard, "leak"),
        (planted.OffersMovesByARivalsHand, "leak"),
        (planted.PausesOnlyForAnEight, "leak"),
        (planted.CountsAHiddenHand, "leak"),
        (planted.KeepsScoreOnItself, "state"),
        (planted.CountsTurnsInAGlobal, "state"),
        (planted.BurnsACard, "cards"),
        (planted.OffersAMoveTwice, "moves"),
        (planted.LeavesABlank, "words"),
        (planted.ForgetsTheCard, "words"),
        (planted.NeverEnds, "endless"),
        (planted.NeverEndsItsTurn, "endless"),
        (planted.Crashes, "crash"),
    ],
)
def test_a_planted_fault_is_caught(rules, kind):
    with pytest.raises(Fault) as caught:
        check(box_of(rules), games=5)
    assert caught.value.kind == kind, caught.value


def test_a_leak_is_caught_where_hands_start_known_too():
    class Chosen(planted.LogsASecretChoice):
        secrets_are_choices = True

    with pytest.raises(Fault, match="can learn about hidden cards"):
        check(box_of(Chosen), games=5)


@pytest.mark.parametrize(
    ("rules", "code"), [(planted.LogsADraw, "drew {card}"), (planted.Crashes, "1 // (2")]
)
def test_a_failure_names_the_line_of_the_rules(rules, code):
    with pytest.raises(Fault) as caught:
        check(box_of(rules))
    file, line = caught.value.where.split(", line ")
    assert code in Path(file).read_text().splitlines()[int(line) - 1]


def test_the_record_of_a_crash_reproduces_it():
    box = box_of(planted.Crashes)
    with pytest.raises(Fault) as caught:
        check(box)
    with pytest.raises(ZeroDivisionError):
        LiveGame(box, caught.value.record.steps)
