import subprocess
import sys

import pytest
from hypothesis import settings

from tools.browser import find_browser

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

QUIET_BROWSER = [
    "--disable-gpu",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(autouse=True, scope="session")
def own_data_folder(tmp_path_factory):
    """No test reads or writes the data folder of whoever runs it."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CARDWRIGHT_DATA", str(tmp_path_factory.mktemp("data")))
        patch.setenv("CARDWRIGHT_TRAINING", "0")  # and none trains a bot unless it asks to
        yield


@pytest.fixture(scope="session")
def cli():
    """Runs the real command in a process of its own."""

    def run(*args, status=0, **how):
        command = [sys.executable, "-m", "cardwright", *map(str, args)]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False, **how)
        assert done.returncode == status, done.stdout + done.stderr
        assert "Traceback" not in done.stderr
        return done

    return run


@pytest.fixture(scope="session")
def browser():
    """A real Chromium. With none the test fails; it is never skipped."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=find_browser(), args=QUIET_BROWSER)
        yield chromium
        chromium.close()


def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("slow")
