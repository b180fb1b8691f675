import json
from pathlib import Path

import pytest

from cardwright import IllegalMove, MalformedMove, open_box
from cardwright.engine.driver import Seeded
from cardwright.engine.present.picture import picture, reports, seat_names
from cardwright.engine.present.sentences import text_of
from cardwright.engine.replay.live import LiveGame, retell
from cardwright.engine.replay.record import VERSION, Record
from cardwright.errors import RecordError
from cardwright.library.specs import reopen
from tests.terminal import refused

SAMPLES = Path(__file__).parent / "records"
NAMES = seat_names(3)


@pytest.fixture
def live():
    return LiveGame(open_box("run-fire"), chance=Seeded(1))


def test_a_question_for_all_takes_answers_in_any_order_and_shows_none_until_all_are_in(live):
    before = picture(live.table, 1, live.questions, NAMES)
    assert live.answer(2, "put down [Fire]") == []
    assert live.answer(0, "put down [Run]") == []
    assert picture(live.table, 1, live.questions, NAMES) == {**before, "waiting": [1]}
    events = live.answer(1, "put down [Run]")
    gifts = [report.get("card") for report in reports(events, 1, NAMES) if report["kind"] == "give"]
    assert gifts == [None, "Run", None]


def test_a_game_comes_back_from_its_steps_alone_even_with_some_answers_in(live):
    live.answer(2, "put down [Fire]")
    assert [question.seat for question in LiveGame(live.box, live.steps).questions] == [0, 1]


@pytest.mark.parametrize(
    ("seat", "move", "error"),
    [
        (0, "bet on [Fire] 1", IllegalMove),
        (7, "put down [Fire]", IllegalMove),
        (0, "", MalformedMove),
        (0, "put down [Fire", MalformedMove),
        (0, "x" * 5000, MalformedMove),
    ],
)
def test_a_bad_move_gets_its_own_error_and_changes_nothing(live, seat, move, error):
    before = live.steps.copy(), picture(live.table, 0, live.questions, NAMES)
    with pytest.raises(error):
        live.answer(seat, move)
    assert (live.steps, picture(live.table, 0, live.questions, NAMES)) == before


def test_only_new_events_go_out_though_the_turn_runs_again(live):
    told = live.table.events.copy()
    while live.questions:
        question = live.questions[-1]
        told += live.answer(question.seat, question.moves[0].name)
    assert reports(told, 0, NAMES) == reports(live.table.events, 0, NAMES)
    with pytest.raises(IllegalMove, match="over"):
        live.answer(0, "put down [Fire]")


def test_live_tables_are_not_all_dealt_alike():
    box = open_box("gold-hat")
    assert LiveGame(box).steps != LiveGame(box).steps


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("*.json")), ids=lambda path: path.stem)
def test_a_record_of_every_released_version_replays_to_the_story_it_told(sample):
    record = Record.load(sample)
    *_, live = retell(reopen(record.spec), record.steps)
    endings = {"gold-hat-v1": (33, [2], [1, 1, 2, 1]), "run-fire-v1": (3, [1, 2], [8, 18, 16])}
    assert (live.table.turn, live.result.winners, live.result.scores) == endings[sample.stem]
    told = [
        text_of(each["words"]) for each in reports(live.table.events, -1, record.names) if "words" in each
    ]
    assert told and all("{" not in line for line in told)


def changed(**fields):
    return json.dumps({**json.loads((SAMPLES / "run-fire-v1.json").read_text("utf-8")), **fields}).encode()


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "not the record"),
        (b"[" * 100_000, "not the record"),
        (b"\xff\xfe\xfa", "not the record"),
        (changed()[:-40], "cut short"),
        (changed(version=VERSION + 1), "Update Cardwright"),
        (changed(version=2), "version 2 has a rulebook"),
        (changed(version="1"), "version must be a whole number"),
        (changed(rules_version=9), "version 9"),
        (changed(game="../somewhere"), "--game"),
        (changed(players="3"), "players"),
        (changed(steps=[1]), "steps"),
        (changed(names=["one"]), "names"),
        (changed(cards=[{"name": "Fire", "count": 10**9}]), "cards"),
        (changed(cards=[{"name": "Fire", "colour": "red"}]), "cards"),
        (changed(steps=["0: put down [Ice]"]), "Step 1 .* not legal"),
        (changed(steps=["d6: 3"]), "Step 1 .* is to move"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_record_is_refused_with_its_cause(content, words):
    with refused(words):
        record = Record.from_bytes(content)
        LiveGame(reopen(record.spec), record.steps)


def test_steps_after_the_end_are_refused():
    record = Record.load(SAMPLES / "run-fire-v1.json")
    with pytest.raises(RecordError, match="over by then"):
        LiveGame(reopen(record.spec), [*record.steps, "d6: 1"])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_record_saved_again_by_a_windows_editor_still_opens(encoding):
    text = (SAMPLES / "run-fire-v1.json").read_text("utf-8")
    assert Record.from_bytes(text.replace("\n", "\r\n").encode(encoding)).to_text() == text
