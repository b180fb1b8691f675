import shutil

import pytest

from cardwright.library.house_rules import house_rules
from cardwright.library.opening import find_game
from cardwright.library.packs.reading import LIMITS
from tests.docs.manual import CHECKOUT, blocks, page
from tests.library.workbench import bench, run  # noqa: F401

pytestmark = pytest.mark.slow


FIRST_CHOICE_ALWAYS = "1\n" * 5000


def test_every_command_on_the_page_runs_in_order():
    shutil.copytree(CHECKOUT / "examples", "examples")
    said = {}
    for block in blocks("reuse.md"):
        if block.language == "sh":
            said |= {" ".join(words): run(*words, typing=FIRST_CHOICE_ALWAYS) for words in block.commands}
        else:
            block.edit_file()

    assert "Red card stands for Fire" in said["rules run-fire --skin playing-cards"]
    assert "Sandbag" in said["play flood"]
    assert "wins_needed=2" in said["house-rules gold-hat"]
    assert said["print gold-hat --errata errata.csv --changed-only"].startswith("2 cards")
    assert find_game("from-a-friend").title == "Platinum Hat"
    shutil.move("house-rules.toml", "platinum-hat")
    assert [rules.options for rules in house_rules(find_game("platinum-hat"))] == [{"wins_needed": 2}]


def test_the_limits_on_the_page_are_the_real_ones():
    text = page("reuse.md")
    assert f"{LIMITS.files:,} files, {LIMITS.size // 10**6} MB, {LIMITS.depth} folders deep" in text
    assert f"{LIMITS.ratio} times its own size" in text
