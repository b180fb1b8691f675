"""The Test view in a real browser."""

import json
import re

from playwright.sync_api import expect

from cardwright.library.projects.history import History
from tests.web.hosting import until
from tests.web.pages.visitor import serious_findings
from tests.web.workshop.playtesting.games import MARKET, RULES, SAMPLE

CRASHING = RULES.replace("  draw 1 card\n", "  draw 1 card\n  roll 5000 dice\n")


def run_exactly(visitor, button):
    page = visitor.page
    page.get_by_role("combobox", name="Bots").select_option("random")
    page.get_by_role("radio", name="Exact").check()
    page.get_by_role("spinbutton", name="Games").fill("100")
    page.get_by_role("spinbutton", name="Seed").fill("1")
    visitor.press(button)


def test_a_stored_fix_to_a_card_is_applied_where_the_card_now_is(owner, open_view):
    project = owner.start(files=MARKET)
    result = json.loads(SAMPLE.read_bytes())
    change = {"card": "Goose", "column": "does", "was": "gain 9 Coins", "now": "gain 3 Coins"}
    result["findings"][0]["fixes"][0]["change"] = change
    about, files = (
        {"kind": "playtest", "title": "Playtest", "summary": ""},
        {"result.json": json.dumps(result).encode()},
    )
    History(project.folder).add_report(project.keep(), about, files)
    project.write("cards.csv", "Does,Name\ngain 9 Coins,Goose\ngain 9 Coins,Swan\n")

    visitor = open_view(project, "test")
    visitor.press("Apply this fix")
    fixed = ["Does,Name", "gain 3 Coins,Goose", "gain 9 Coins,Swan"]
    until(lambda: project.read("cards.csv").splitlines() == fixed)


def test_a_game_is_given_rules_playtested_and_fixed_in_one_press(owner, open_view):
    project = owner.start(files={"cards.csv": MARKET["cards.csv"]})
    visitor = open_view(project, "test")
    page = visitor.page
    page.get_by_role("button", name="Write the rules").wait_for()

    project.write("rules.txt", CRASHING)
    run_exactly(visitor, "Start the playtest")
    page.get_by_role("heading", name="The rules broke down in play").wait_for()
    expect(page.locator(".mistake")).to_contain_text("Roll up to 100 dice")
    page.get_by_role("button", name="Line 14").click()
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
    page.get_by_text("The rules have changed since version").wait_for()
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

    sound = project.keep()
    project.write("rules.txt", RULES.replace("draw 1 card", "dance"))
    page.get_by_role("combobox", name="Test another version").select_option(str(sound))
    expect(page.get_by_role("combobox", name="Version", exact=True)).to_have_value(str(sound))
    with page.expect_request(lambda request: request.method == "POST" and "jobs" in request.url) as asked:
        run_exactly(visitor, "Start the playtest")
    assert asked.value.post_data_json["version"] == sound
    page.get_by_text(f"Playtest · Version {sound}").wait_for()
