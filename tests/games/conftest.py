import pytest

from tests.games.ranch import Ranch
from tests.games.tournament import Tournament


@pytest.fixture
def hall():
    """Gold Hat for four, by the usual rules. Nobody has a match or a card yet."""
    return Tournament()


@pytest.fixture
def ranch():
    """Run! Fire! by the usual rules. Ann is about to deal, so the bets go Bo, Cy, Ann."""
    return Ranch()
