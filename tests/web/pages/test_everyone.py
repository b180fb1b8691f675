"""The pages work by keyboard, for screen readers, and at every size."""

import pytest
from playwright.sync_api import expect

from .visitor import ASKED, DESKTOP, ENDING, MOST_PRESSES, PHONE, SHORT_GOLD_HAT, serious_findings

LONG_NAME = "Wilhelmina Featherstone"
STANDING = ".held, .prompt-bar, .seat, .as-track, .middle .zone:not([hidden])"


def tab_to(page, words):
    for _ in range(40):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.textContent") == words:
            return
    raise AssertionError(f'Tab never reached "{words}".')


def scrolls_sideways(page):
    return page.evaluate(
        "[...document.querySelectorAll('html, .lobby, .dialog-body')]"
        ".some(box => box.scrollWidth > box.clientWidth)"
    )


@pytest.mark.parametrize("title", ["Gold Hat", "Run! Fire!"])
def test_a_whole_game_is_played_by_keyboard_and_spoken(visit, server, title):
    ada = visit()
    page = ada.page
    if title == "Gold Hat":
        ada.sit_down(server, "gold-hat", options=SHORT_GOLD_HAT)
    else:
        ada.remember_pace(server, "instant")
        page.goto(server.url)
        page.get_by_role("article", name=title).wait_for()
        while page.evaluate("document.activeElement.closest('article')?.ariaLabel") != title:
            tab_to(page, "Play")
        page.keyboard.press("Enter")
        page.keyboard.press("Enter")

    for _ in range(MOST_PRESSES):
        if not ada.wait_for_move():
            break
        assert page.evaluate("Boolean(document.activeElement.closest('.table-top'))"), "The focus was lost."
        if not page.evaluate("'choice' in document.activeElement.dataset"):
            page.keyboard.press("ArrowRight")
        page.keyboard.press("Enter")

    expect(page.locator(ENDING)).to_be_visible()
    spoken = page.locator("[aria-live]").text_content()
    assert ada.log()[-1] in spoken


def test_no_page_has_a_serious_accessibility_finding(visit, server):
    ada = visit()
    page = ada.page
    found = {}

    def check(name):
        found[name] = serious_findings(page)

    ada.sit_down(server, "gold-hat", lobby=True, players=2, options={"wins_needed": 5, "match_points": 3})
    ada.invitation()
    check("lobby")
    ada.press("Start the game")
    ada.play_until(".held[aria-pressed='true']")
    check("table")
    for name in ("Rules", "Table"):
        ada.press(name)
        check(name)
        ada.press("Close")
    ada.press("Table")
    ada.press("Hand to a bot: Ada")
    page.locator(ENDING).wait_for()
    check("ending")
    page.get_by_role("link", name="Watch the replay").click()
    page.get_by_role("slider").wait_for()
    check("replay")
    page.goto(server.url)
    page.locator("#finished li").wait_for()
    page.locator(".game").first.wait_for()
    check("home")
    ada.set_up(server, "Gold Hat")
    page.get_by_text("Options", exact=True).click()
    check("set-up")
    assert {name: findings for name, findings in found.items() if findings} == {}


@pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_six_seats_the_hand_and_the_prompt_are_in_sight_together(visit, server, size):
    ada = visit(size=size)
    options = {"wins_needed": 7, "match_points": 9}
    ada.sit_down(server, "gold-hat", players=6, name=LONG_NAME, options=options, bots=["random"], skip=60)
    for _ in range(5):
        ada.page.locator(ASKED).wait_for()
        assert ada.out_of_sight(STANDING) == []
        assert not scrolls_sideways(ada.page)
        ada.click_on()
    assert ada.page.locator(".seat").count() == 6


def test_the_other_pages_do_not_scroll_sideways_on_a_phone(visit, server):
    ada = visit(size=PHONE)
    ada.sit_down(server, "gold-hat", lobby=True, players=6, name=LONG_NAME)
    ada.invitation()
    assert not scrolls_sideways(ada.page)
    ada.press("Rules")
    assert not scrolls_sideways(ada.page)
    ada.set_up(server, "Gold Hat")
    ada.page.get_by_text("Options", exact=True).click()
    assert not scrolls_sideways(ada.page)
