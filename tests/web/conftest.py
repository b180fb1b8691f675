import pytest

from tests.web.clients import Player
from tests.web.hosting import Server

# At their usual priority, jobs would give way to every other test, and hardly run.
EAGER_JOBS = "from cardwright.web.workshop.jobs import job; job.NICENESS = 0\n"


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A server for tests that do it no harm."""
    shared = Server(tmp_path_factory.mktemp("server"), prelude=EAGER_JOBS)
    yield shared
    shared.close()
    assert "Traceback" not in shared.output(), shared.output()


@pytest.fixture
def serve(tmp_path_factory):
    """Starts a server of the test's own, with these arguments."""
    started = []

    def start(*args, prelude="", **how):
        started.append(Server(tmp_path_factory.mktemp("server"), *args, prelude=EAGER_JOBS + prelude, **how))
        return started[-1]

    yield start
    for each in started:
        each.close()


@pytest.fixture(autouse=True)
def players_go_home():
    yield
    while Player.connected:
        Player.connected[-1].leave()
