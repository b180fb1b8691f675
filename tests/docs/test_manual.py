import re
import shlex

import pytest
from typer.main import get_command

from cardwright.cli.app import make_app
from tests.docs.manual import CHECKOUT

README = CHECKOUT / "README.md"
PAGES = sorted((CHECKOUT / "docs").glob("*.md"))
every_page = pytest.mark.parametrize("page", [README, *PAGES], ids=lambda page: page.name)


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES if f"(docs/{page.name})" not in README.read_text("utf-8")] == []


@every_page
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\(([^)#:]*)#?([^):]*)\)", page.read_text("utf-8")):
        target = page.parent / (path or page.name)
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8"))
            assert anchor in [re.sub(r"[^\w-]", "", each.lower().replace(" ", "-")) for each in headings]


@every_page
def test_every_command_and_flag_that_a_page_shows_exists(page):
    commands = get_command(make_app("")).commands
    for line in re.findall(r"(?m)(?:^|`)(?:cardwright|\./run) +([a-z][^`#\n]*)", page.read_text("utf-8")):
        name, *words = shlex.split(line)
        flags = {flag for parameter in commands[name].params for flag in parameter.opts}
        assert {word.split("=")[0] for word in words if word.startswith("--")} <= {*flags, "--help"}, line
