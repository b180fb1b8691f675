import pytest

from tests.web.workshop.rules.bugs import Bugs


@pytest.fixture
def bugs(tmp_path):
    return Bugs(tmp_path)
