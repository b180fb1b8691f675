from pathlib import Path

from playwright.sync_api import expect

from cardwright.library.folders import built_in, shipped

SAMPLES = Path(__file__).parents[2] / "library" / "samples"


def test_a_friends_pack_is_opened_and_played_but_one_with_code_is_refused(visit, serve):
    server = serve()
    ada = visit()
    ada.page.goto(server.url)
    ada.open_file("Open a pack", SAMPLES / "pack-1-code.cardwright")
    expect(ada.page.get_by_role("dialog")).to_contain_text("The file holds code")
    ada.forgive("Failed to load resource")
    ada.press("Close")

    ada.open_file("Open a pack", SAMPLES / "pack-1.cardwright")
    ada.page.get_by_text("Flood is on the shelf.").wait_for()
    expect(ada.page.get_by_role("article")).to_have_count(len([*built_in(), *shipped()]) + 1)
    ada.set_up(server, "Flood")
    ada.press("Deal the cards")
    ada.wait_for_move()
    assert any("took 6 coins" in line for line in ada.log())


def test_a_game_is_played_with_ordinary_playing_cards(visit, server):
    ada = visit()
    ada.remember_pace(server, "instant")
    ada.set_up(server, "Run! Fire!")
    ada.page.get_by_text("Options", exact=True).click()
    ada.page.get_by_role("combobox", name="Cards").select_option(label="Ordinary playing cards")
    ada.press("Deal the cards")
    ada.wait_for_move()
    for name in ("Red card", "Black card"):
        expect(ada.page.locator(".held", has_text=name)).to_have_count(3)
