"""Follows the tutorial word for word, in an empty folder, with the real command and a real browser."""

import os
import re
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pypdfium2
import pytest
from playwright.sync_api import expect

from tests.docs.manual import CHECKOUT, blocks
from tests.library.workbench import bench  # noqa: F401
from tests.web.pages.visitor import ENDING, Visitor

pytestmark = pytest.mark.slow


# Stands in for the user's browser, and says which address it was sent to.
OPENER = shlex.join([sys.executable, "-c", "import sys; print('opened', sys.argv[1])"]) + " %s"


def play_in_the_browser(browser, instructions):
    """Presses what the page prints in bold, plays to the end, and returns the game's log."""
    game, first, *others = re.findall(r"\*\*(.+?)\*\*", instructions)
    command, environment = [sys.executable, "-m", "cardwright"], {**os.environ, "BROWSER": OPENER}
    visitor = Visitor(browser)
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
        try:
            visitor.page.add_init_script("""localStorage.setItem('cardwright.pace', '"instant"')""")
            visitor.page.goto(next(line.split()[1] for line in server.stdout if line.startswith("opened")))
            visitor.page.get_by_role("article", name=game).get_by_role(
                "button", name=first, exact=True
            ).click()
            for button in others:
                visitor.press(button)
            visitor.play_to_the_end()
            expect(visitor.page.locator(f"{ENDING} li")).to_have_count(4)
            assert visitor.errors == []
            return visitor.log()
        finally:
            visitor.context.close()
            server.send_signal(signal.SIGINT if os.name == "posix" else signal.SIGTERM)


def text_of(pdf):
    return " ".join(
        " ".join(page.get_textpage().get_text_range().split()) for page in pypdfium2.PdfDocument(pdf)
    )


def test_the_tutorial_ends_with_a_game_played_a_report_and_a_pdf(cli, browser):
    assert not Path.cwd().is_relative_to(CHECKOUT)
    said, log = {}, []
    for block in blocks("tutorial.md"):
        if block.language != "sh":
            block.edit_file()
        elif block.commands == [[]]:
            log = play_in_the_browser(browser, block.after)
        else:
            said |= {command[0]: cli(*command).stdout for command in block.commands}

    assert "Night Boat passed" in said["check"]
    assert len([line for line in log if line.startswith("Crossing")]) == 8
    assert "Flying Pig is a strong card" in Path("report.html").read_text(encoding="utf-8")
    assert text_of("printed/cards.pdf").count("Flying Pig") == 3
    assert "everyone earns double" in text_of("printed/rules.pdf")
