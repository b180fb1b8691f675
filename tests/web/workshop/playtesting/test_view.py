"""The Test view in a real browser."""

import re

from playwright.sync_api import expect

from tests.web.pages.visitor import serious_findings
from tests.web.workshop.playtesting.games import MARKET, RULES

CRASHING = RULES.replace("  draw 1 card\n", "  draw 1 card\n  roll your Coins minus 5000 dice\n")


def run_exactly(visitor, button):
    page = visitor.page
    page.get_by_role("combobox", name="Bots").select_option("random")
    page.get_by_role("radio", name="Exact").check()
    page.get_by_role("spinbutton", name="Games").fill("100")
    page.get_by_role("spinbutton", name="Seed").fill("1")
    visitor.press(button)


def test_a_game_is_given_rules_playtested_and_fixed_in_one_press(owner, open_view):
    project = owner.start(files={"cards.csv": MARKET["cards.csv"]})
    visitor = open_view(project, "test")
    page = visitor.page
    page.get_by_role("button", name="Write the rules").wait_for()

    project.write("rules.txt", CRASHING)
    run_exactly(visitor, "Start the playtest")
    page.get_by_role("heading", name="The rules broke down in play").wait_for()
    assert ".studio" not in (said := page.locator(".mistake").inner_text()) and "results" not in said
    page.get_by_role("button", name=re.compile(r"Line 14")).click()
    expect(page).to_have_url(re.compile("view=rules"))
    page.go_back()

    project.write("rules.txt", RULES)
    visitor.press("Start the playtest")
    finding = page.locator(".finding").first
    expect(finding.get_by_role("heading")).to_have_text("Serious Most games end level: add a tie-break")
    expect(finding.get_by_role("button", name="Line 20")).to_be_visible()
    expect(page.locator(".left-over .unchecked li").first).to_be_visible()
    visitor.press("Look for fixes")
    page.get_by_role("progressbar").wait_for()
    page.reload()

    visitor.press("Apply this fix")
    page.get_by_text("The rules have changed since this was run.").wait_for()
    assert project.read("rules.txt") == RULES.replace("Goal, usually 2", "Goal, usually 3")
    assert serious_findings(page) == []
    visitor.press("Undo")
    page.get_by_role("button", name="Apply this fix").wait_for()
    assert project.read("rules.txt") == RULES

    project.write("rules.txt", RULES.replace("Goal, usually 2", "Goal, usually 7"))
    page.get_by_text("was 2 in the playtest, and is now 7").wait_for()
    with page.expect_download() as started:
        page.get_by_role("link", name="Download", exact=True).click()
    assert "Change the option “goal” from 2 to 3" in started.value.path().read_text(encoding="utf-8")
