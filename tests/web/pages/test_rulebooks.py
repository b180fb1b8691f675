"""A game with a rulebook, from its pack to its ending."""

import shutil

from playwright.sync_api import expect

from tests.library.workbench import edit, market

from .visitor import ENDING, PHONE, serious_findings


def test_a_pack_with_a_rulebook_is_opened_read_and_played(visit, serve, cli, tmp_path):
    rules = market(tmp_path / "market") / "rules.txt"
    edit(rules, "  Coins, starting", "  Busy, yes or no\n  Sales, not shown\n  Coins, starting")
    edit(rules, "  draw 1 card\n", "  draw 1 card\n  you are Busy\n  add 1 to your Sales\n")
    cli("pack", rules.parent, "--out", tmp_path)
    shutil.rmtree(rules.parent)
    ada, server = visit(size=PHONE), serve()
    page = ada.page
    page.goto(server.url)
    ada.open_file("Open a pack", tmp_path / "market.cardwright")
    expect(page.locator(".group > h2").nth(1)).to_have_text("Your games")
    assert page.locator(".game h3").all_text_contents()[:3] == ["Gold Hat", "Run! Fire!", "Market Day"]
    assert serious_findings(page) == []

    ada.set_up(server, "Market Day", "Rules")
    expect(page.get_by_role("heading", name="On your turn")).to_be_visible()

    ada.sit_down(server, "market", bots=["random"])
    ada.wait_for_move()
    expect(page.locator(".prompt")).to_contain_text("Sell a card.")
    expect(page.get_by_role("img", name="Busy: yes").last).to_have_text("Busy")
    expect(page.locator(".counter:visible", has_text="Sales")).to_have_count(0)
    ada.play_to_the_end()
    expect(page.locator(ENDING)).to_contain_text("The game is over")
