from pathlib import Path

import pytest

from cardwright import open_box
from cardwright.lab.batches import Workers
from cardwright.lab.training import trained

EIGHTS = Path(__file__).parents[2] / "examples" / "crazy_eights"


@pytest.mark.slow
def test_the_policy_is_the_same_for_any_number_of_workers(tmp_path, monkeypatch):
    found = []
    for jobs in (1, 2):
        monkeypatch.setenv("CARDWRIGHT_DATA", str(tmp_path / str(jobs)))
        with Workers(jobs) as workers:
            found.append(trained(open_box(EIGHTS, 2), workers, seed=3, budget=1))
    assert found[0].edge.beats_random
    assert found[0].to_bytes() == found[1].to_bytes()
