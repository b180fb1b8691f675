from pathlib import Path

import pytest

from cardwright import Card, open_box
from cardwright.lab.batches import Workers
from cardwright.lab.playtest import plan
from cardwright.lab.playtest.study import playtest

PLANTED = Path(__file__).parent / "planted"


@pytest.fixture(scope="session")
def planted():
    """The fair game's box, with a fault and with more cards, each given as (name, count, value, fine)."""

    def box(fault="none", *more, players=None, only=False):
        fair = open_box(PLANTED, players, {"fault": fault})
        extra = [
            Card(name, n, cells={"value": str(value), "fine": str(fine)}) for name, n, value, fine in more
        ]
        return fair.but(cards=extra if only else fair.cards + extra)

    return box


@pytest.fixture(scope="session")
def study_of():
    """`side` is the fewest deals for the experiments beside the main run: most tests need few."""

    def study(box, games=300, seed=1, side=20, jobs=1, **how):
        with pytest.MonkeyPatch.context() as patch, Workers(jobs) as workers:
            patch.setattr(plan, "ENOUGH", side)
            return playtest(box, workers, seed, games, **how)

    return study
