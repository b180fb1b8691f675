import pytest

from cardwright import Card, InputError, Move, Option
from cardwright.engine.events import Event, announcement
from cardwright.engine.present.sentences import label, sentence, text_of

NAMES = ["Ada", "{card}"]
NAP = Card("Nap")


@pytest.mark.parametrize(
    ("text", "words", "reader", "told"),
    [
        ("{seat} hit {target}.", {"seat": 0, "target": 1}, 1, "Ada hit you."),
        ("{seat} hit {target}.", {"seat": 0, "target": 0}, 0, "You hit yourself."),
        ("{seat} hit {target}'s ship.", {"seat": 0, "target": 0}, 1, "Ada hit their own ship."),
        ("Oh. {seat}'s go.", {"seat": 0}, 0, "Oh. Your go."),
        ("{amount:coin}, {total:victory/victories}", {"amount": 1, "total": 2}, 0, "1 coin, 2 victories"),
        ("{amount:+} {total:+point}", {"amount": 0, "total": -1}, 0, "0 −1 point"),
        ("{seat} has {card}.", {"seat": 1, "card": NAP}, 0, "{card} has Nap."),
        ("{seat} played {card}.", {"seat": 0, "card": Card("Up at 4 a.m.")}, 1, "Ada played Up at 4 a.m."),
        ("{seat.__class__} {card} {0}", {"seat": 0}, 0, "{seat.__class__} {card} {0}"),
    ],
)
def test_a_sentence_is_worded_for_its_reader_and_names_stay_text(text, words, reader, told):
    assert text_of(sentence(Event("say", text=text, **words), NAMES, reader)) == told


def test_a_move_gives_away_only_what_its_sentence_names():
    heard = announcement(0, Move("pass", NAP, target=1, amount=3, says="{seat} passed {target} a card."))
    assert (heard.target, heard.card, heard.amount) == (1, None, None)


def test_a_move_has_one_name_for_records_and_a_label_for_people():
    move = Move("play", NAP, target=0, other=Card("Late Night"))
    assert move.name == "play [Nap] on 0 with [Late Night]"
    assert label(move, NAMES, 0) == "Play Nap on yourself: Late Night"


@pytest.mark.parametrize(
    ("option", "typed", "value"),
    [
        (Option("a", False), " Yes ", True),
        (Option("a", 4), "+7", 7),
        (Option("a", "off", choices=["off", "free"]), "FREE", "free"),
    ],
)
def test_an_option_is_read_as_people_type_it(option, typed, value):
    assert option.read(typed) == value


@pytest.mark.parametrize("typed", ["", "1.5", "101", "-1", "²", "9" * 5000, True])
def test_a_number_option_refuses_all_else(typed):
    with pytest.raises(InputError, match="whole number from 0 to 100"):
        Option("a", 4).read(typed)
