"""What a question tells a front end about its moves: where their cards lie, and what their amounts count."""

from pathlib import Path

from cardwright.engine.driver import Seeded
from cardwright.engine.present.picture import picture
from cardwright.engine.replay.live import LiveGame
from cardwright.library.opening import open_box

BARONY = Path(__file__).parents[2] / "proof/workarounds/barony"


def moves_offered(game, questions):
    live = LiveGame(open_box(game), [], Seeded(1))
    for _ in range(questions):
        seat = live.questions[0].seat
        moves = picture(live.table, seat, live.questions, ["Ada", "Bo", "Cy"])["question"]["moves"]
        yield from moves
        live.answer(seat, moves[max(len(moves) - 2, 0)]["name"])


def test_a_card_for_sale_lies_in_the_market_though_the_buyer_has_copies():
    moves = list(moves_offered(BARONY, 30))
    assert {move["zone"] == move["card"] for move in moves if move["verb"] == "buy"} == {True}
    assert {move["zone"][:4] for move in moves if move["verb"] == "play"} == {"Hand"}


def test_a_label_counts_in_the_words_that_the_move_is_told_in():
    labels = {move["label"] for move in moves_offered("run-fire", 4)}
    assert {"Bet on Fire: 1 coin", "Bet on Fire: 4 coins"} <= labels
