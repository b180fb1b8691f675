from pathlib import Path

import pytest

from tests.web.hosting import Server

from ..visitor import Visitor

HERE = Path(__file__).parent


@pytest.fixture(scope="session")
def proof_server(tmp_path_factory):
    """Offers the proof games, the three that were written with workarounds, and the one in this folder."""
    rules = [*(HERE.parents[2] / "proof").glob("*/*/rules.py"), HERE / "sundries/rules.py"]
    server = Server(tmp_path_factory.mktemp("server"), *[each.parent for each in rules])
    yield server
    server.close()
    assert "Traceback" not in server.output(), server.output()


@pytest.fixture(scope="session")
def touch_screen(browser):
    visitor = Visitor(browser, touch=True)
    yield visitor
    visitor.context.close()


@pytest.fixture
def toucher(touch_screen):
    yield touch_screen
    errors = list(touch_screen.errors)
    touch_screen.leave()
    assert errors == []
