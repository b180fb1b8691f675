"""The games that prove the engine, and ways to play them."""

from pathlib import Path

import pytest

from cardwright.engine.driver import Seeded
from cardwright.engine.replay.live import LiveGame
from cardwright.engine.rng import Luck

GAMES = {folder.name: folder for folder in sorted(Path(__file__).with_name("games").iterdir())}
WORKAROUNDS = Path(__file__).with_name("workarounds")
every_game = pytest.mark.parametrize("folder", GAMES.values(), ids=GAMES)


def positions(box, seed):
    """A random game at each of its questions. It is one object, further on each time."""
    live, luck = LiveGame(box, chance=Seeded(seed)), Luck(seed)
    while live.questions:
        question = live.questions[luck.below(len(live.questions))]
        yield live, question
        live.answer(question.seat, question.moves[luck.below(len(question.moves))].name)
