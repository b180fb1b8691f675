"""An idea becomes a played, playtested, corrected and printed game, with nothing but the browser."""

import zipfile

import pypdfium2
from playwright.sync_api import expect

from tests.web.workshop.cards.test_view import PASTE, cell, keys
from tests.web.workshop.printing.hands import download

CARDS = [
    ("Name", "Count", "Type", "Cost", "Text", "Does"),
    ("Minnow", "9", "Fish", "", "", "gain 1 Point"),
    ("Perch", "7", "Fish", "", "", "gain 2 Points"),
    ("Pike", "3", "Fish", "", "", "gain 12 Points"),
]
RULES = """\
Gone Fishing, for 2 to 4 players, usually 2
Rulebook 1

The table has
  a Deck, face down, holding all cards
  a Bank, face up
Each player has
  a Hand
  Points, starting at 0

On your turn
  draw 1 card
  choose
    Land a card from your Hand
      move it to the Bank
      do what it does

The game ends after 6 turns
  the most Points wins
"""


def words_in(pdf):
    return "".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(pdf))


def test_an_idea_is_played_playtested_corrected_and_printed(owner, server, visit):
    designer = visit()
    page, press = designer.page, designer.press

    def go(view):
        page.get_by_role("navigation").get_by_role("link", name=view, exact=True).click()

    def new_table(button):
        go("Play")
        with page.expect_popup() as opened:
            press(button)
        return opened.value

    designer.remember_pace(server, "instant")
    page.goto(f"{server.url}#host={server.host_key}")
    go("Workshop")
    page.get_by_role("button", name="From an idea").click()
    page.get_by_label("Title").fill("Gone Fishing")
    press("Start")
    cell(page, 2, 1).click()
    page.evaluate(PASTE, "\n".join("\t".join(row) for row in CARDS))
    cell(page, 5, 1).click()
    keys(page, "Boot", "<Tab>", "1", *["<Tab>"] * 5, "Weed", "<Tab>", "1", "<Tab>", "<Enter>")
    expect(cell(page, 6, 1)).to_have_text("Weed")
    cell(page, 2, 1).click()
    expect(page.locator(".preview-front")).to_contain_text("Minnow")

    go("Look")
    page.get_by_role("button", name="Layout:").click()
    page.get_by_role("button", name="Plain").click()
    page.get_by_role("button", name="Layout: Plain").wait_for()

    with new_table("Play now") as table:
        table.get_by_role("button", name="Draw", exact=True).click()
        expect(table.get_by_role("group", name="Your hand, 1 card")).to_be_visible()

    go("Rules")
    page.get_by_role("textbox", name="Rulebook").fill(RULES.replace("draw 1", "darw 1"))
    press('Change to "draw"')
    expect(page.locator(".problems")).to_have_text("No mistakes found")

    with new_table("Play with bots") as designer.page:
        designer.play_to_the_end()
    designer.page = page

    held = []
    page.route("**/versions", lambda route: held.append(route), times=1)
    go("Print")
    press("Make the files")  # before the view knows which version it has
    while not held:
        page.wait_for_timeout(20)
    held[0].continue_()
    first = zipfile.ZipFile(download(page).path())
    assert all(words in words_in(first.read("cards.pdf")) for words in ("Minnow", "Gain 12 Points"))

    go("Test")
    page.get_by_role("combobox", name="Bots").select_option("random")
    page.get_by_role("radio", name="Exact").check()
    page.get_by_role("spinbutton", name="Games").fill("400")
    page.get_by_role("spinbutton", name="Seed").fill("1")
    press("Start the playtest")
    page.locator(".finding", has_text="Pike").get_by_role("button", name="Pike").first.click()
    expect(page.get_by_role("gridcell", selected=True)).to_have_text("Pike")
    cell(page, 4, 6).click()
    keys(page, "gain 3 Points", "<Enter>")

    go("Versions")
    expect(page.locator(".differences li")).to_contain_text(["gain  was 12  now 3 Points"])

    go("Print")
    page.get_by_role("radio", name="Only what changed").check()
    page.get_by_text("3 cards and the rules sheet to print; 3 cards to take out.").wait_for()
    press("Make the files")
    reprint = words_in(zipfile.ZipFile(download(page).path()).read("cards.pdf"))
    assert (reprint.count("Gain 3 Points"), reprint.count("Minnow")) == (3, 0)
