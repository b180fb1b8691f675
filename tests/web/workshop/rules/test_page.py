"""The Rules view, through a real server and browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.hosting import until
from tests.web.pages.visitor import serious_findings
from tests.web.workshop.rules.bugs import CARDS, RULES

NO_DOES = "Card,Qty,Colour,Price,Power\nAnt,20,Red,1,2\nBee,20,Blue,1,3\n"


@pytest.mark.slow
def test_the_routes_refuse_bad_input_by_its_cause_and_write_nothing(owner, server):
    project = owner.start("Bugs", files={"cards.csv": CARDS, "rules.txt": RULES})
    assert server.http.post(f"{server.url}api/projects/{project.id}/rules/table", json={}).status_code == 403
    for path, body, cause in [
        ("table", {"seed": -1}, "seed"),
        ("table", {"seed": 1, "moves": ["0: rest"] * 5001}, "moves"),
        ("review", {"rules": "x" * 500_001}, "rules"),
        ("insert", {"rules": "", "recipe": "Costs", "clash": "eat"}, "clash"),
    ]:
        answer = project.ask("POST", f"rules/{path}", json=body)
        assert (answer.status_code, cause in answer.json()["error"]) == (400, True)
    assert (
        "Coins"
        in project.ask("POST", "rules/insert", json={"rules": RULES, "recipe": "Costs"}).json()["rules"]
    )
    assert project.read("rules.txt") == RULES


def test_a_game_is_written_mended_and_played_with_only_the_page(owner, open_view):
    project = owner.start("Bugs", files={"cards.csv": NO_DOES})
    visitor = open_view(project, "rules")
    page, keys = visitor.page, visitor.page.keyboard
    rulebook, felt = page.get_by_role("textbox", name="Rulebook"), page.frame_locator(".trial iframe")

    for choice in ["A duel", "One deck for everybody", "Deal a hand each", "Pay to play", "The most points"]:
        page.get_by_role("radio", name=choice).check()
        visitor.press("Put this in my rulebook")
    visitor.press("Say what cards do")
    assert "pay its Price in Coins" in page.locator("#rules-rulebook textarea").input_value()

    cell = page.get_by_role("textbox", name="What Ant does")
    cell.press_sequentially("choose\nFeast\ngain 2 Poi")
    page.get_by_role("option", name="Points").wait_for()
    for key in ("ArrowDown", "Enter", "Enter", "Backspace"):
        keys.press(key)
    keys.type("Fast: darw 1 card")
    visitor.press('Change to "draw"')
    written = "choose\n  Feast\n    gain 2 Points\n  Fast: draw 1 card"
    expect(cell).to_have_value(written)
    keys.press("Control+z")
    expect(cell).to_have_value(written.replace("draw", "darw"))
    visitor.press("Redo")
    keys.press("Tab")
    expect(cell).not_to_be_focused()
    until(lambda: written in project.read("cards.csv"))
    assert project.read("cards.csv").startswith("Card,Qty,Colour,Price,Power,Does\n")
    expect(page.locator(".problems")).to_have_text("No mistakes found")

    visitor.press("Try it at the table")
    ants = felt.locator('.held[data-held="Ant"]')
    expect(felt.locator(".held")).to_have_count(5)
    page.evaluate("id => localStorage.setItem(`cardwright.rehearsal.${id}`, '{\"seed\": 1}')", project.id)
    page.reload()
    ants.last.click()
    felt.locator('[data-choice="move"]').filter(has_text="Play").click()
    expect(page.locator(".does .asking")).to_have_text("choose")
    felt.get_by_role("button", name="Feast", exact=True).click()
    expect(page.locator(".table-state")).to_contain_text("asks Player 2")
    expect(page.locator("#rules-rulebook .asking")).to_have_text("choose")
    page.locator(".trace").get_by_role("button", name=re.compile("gained 2 Coins")).first.click()
    expect(page.locator("#rules-rulebook .pointed")).to_have_text("gain 2 Coins")
    expect(rulebook).to_be_focused()

    keys.type("; gain 7 Points")
    expect(page.locator(".trace")).to_contain_text("gained 2 Points for Ant, making 9")
    expect(rulebook).to_be_focused()
    visitor.press("Back one move")
    expect(felt.get_by_role("button", name="Feast", exact=True)).to_be_visible()
    page.get_by_label("Who you play").select_option("Player 2, with bots")
    expect(page.locator(".table-state")).to_contain_text("asks Player 2")
    visitor.press("Let bots play to the end")
    expect(page.locator(".table-state")).to_contain_text("The game is over.")
    page.get_by_role("tab", name="Players' page").click()
    expect(page.locator(".players-page")).to_contain_text("Gain 2 Coins; gain 7 Points")
    assert serious_findings(page) == []
