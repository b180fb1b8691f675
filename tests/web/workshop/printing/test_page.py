"""The Print page in a real browser, from the home page to the download."""

import zipfile
from pathlib import Path

import pikepdf
import pytest
from playwright.sync_api import expect

from cardwright.printing import prepress
from tests.web.pages.visitor import serious_findings
from tests.web.workshop.designer import CARDS, PATIENCE, picture, workbook, zipped
from tests.web.workshop.printing.hands import choose_file, download, drop, press, shown_cards

DESKTOP, PHONE = {"width": 1440, "height": 900}, {"width": 390, "height": 844}
MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture
def page(browser):
    """Fails the test if the page reports an error, such as a breach of its content security policy."""
    errors = []
    with browser.new_context(viewport=DESKTOP, reduced_motion="reduce") as context:
        context.set_default_timeout(PATIENCE * 1000)
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.on("console", lambda line: line.type == "error" and errors.append(line.text))
        yield page
    assert [error for error in errors if not error.startswith("Failed to load resource")] == []


def go(page, home, name, size=DESKTOP):
    page.set_viewport_size(size)
    page.goto(home)
    page.get_by_role("link", name=name, exact=True).click()


def check_that_everyone_can_use(page):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert serious_findings(page) == []


def test_a_dropped_list_with_no_header_is_corrected_and_printed_at_its_own_size(page, server):
    go(page, server.url, "Print")
    page.locator(".drop").wait_for()
    drop(page.locator("body"), "cave.csv", f"2,{MARKUP},Look at the top card.\n3,Rope,Move twice.\n")
    page.get_by_role("alert").get_by_text("Say below what each column holds").wait_for()
    # Arrow keys pass through Name on the way to Rules text, and column B must not lose it for that.
    for column, role in [("A", "Copies"), ("B", "Name"), ("C", "Name"), ("C", "Rules text")]:
        page.get_by_label(f"What Column {column} holds").select_option(label=role)
    page.get_by_text("5 cards · 2 different").wait_for()
    assert shown_cards(page) == [MARKUP, "Rope", "The back of Cave"]

    page.get_by_role("radio", name="A print shop").check()
    page.get_by_role("radio", name="Other").check()
    page.get_by_text("5 cards at 2 x 2.5 in", exact=True).wait_for()
    assert page.locator(".preview img").first.evaluate(
        "image => image.decode().then(() => image.naturalHeight / image.naturalWidth)"
    ) == pytest.approx(1.25)
    press(page, "Make the files")
    page.get_by_role("link", name="Download the PDF").wait_for()
    page.reload()
    saved = download(page)
    assert saved.suggested_filename == "cave-printer.pdf"
    with pikepdf.open(saved.path()) as pdf:
        left, bottom, right, top = map(float, pdf.pages[0].TrimBox)
        assert (len(pdf.pages), right - left, top - bottom) == (10, 144, 180)

    page.get_by_text("More options").click()
    page.get_by_label("Add a proof").check()
    expect(page.get_by_role("link", name="Download")).to_be_hidden()

    page.goto("about:blank")
    page.goto(f"{server.url}print#host={server.host_key}")
    press(page, "Keep as a project")
    with page.expect_file_chooser() as asked:
        press(page, "Choose the file")
    asked.value.set_files({"name": "cave.csv", "mimeType": "text/csv", "buffer": b"3,Rope,Move twice.\n"})
    page.wait_for_url("**/workshop?project=*")
    expect(page.get_by_role("gridcell", name="Move twice.")).to_be_visible()


def test_a_shops_own_profile_and_the_choices_for_home_reach_the_files(page, server):
    profile = (Path(prepress.__file__).parent / "profiles" / "fogra39.icc").read_bytes()
    go(page, server.url, "Print")
    choose_file(page, "Choose a file", "Пещера.csv", CARDS)
    page.get_by_role("radio", name="Other").check()
    page.get_by_label("Sizes that shops make").select_option("63x88mm")
    page.get_by_text("3 cards at 63 x 88 mm", exact=True).wait_for()
    page.get_by_role("radio", name="A print shop").check()
    page.get_by_label("Colours for").select_option("own")
    press(page, "Make the files")
    page.get_by_role("alert").get_by_text("Choose the file of your shop's profile").wait_for()
    choose_file(page, "Choose a file: The shop’s profile", "shop.icc", profile)
    page.get_by_role("button", name="Remove shop.icc").wait_for()
    check_that_everyone_can_use(page)
    press(page, "Make the files")
    saved = download(page)
    assert saved.suggested_filename == "пещера-printer.pdf"
    with pikepdf.open(saved.path()) as pdf:
        assert pdf.Root.OutputIntents[0].DestOutputProfile.read_bytes() == profile

    page.get_by_role("radio", name="Your own printer").check()
    page.get_by_role("combobox", name="Paper").select_option("other")
    page.get_by_role("combobox", name="Backs").select_option("only")
    page.get_by_text("More options").click()
    page.get_by_label("flips on").select_option("short")
    page.get_by_label("Cut marks on the backs").check()
    press(page, "Make the files")
    with pikepdf.open(download(page).path()) as pdf:
        (sheet,) = pdf.pages
        assert list(sheet.MediaBox) == [0, 0, 13 * 72, 19 * 72]
        assert list(pikepdf.parse_content_stream(sheet, "S"))
    expect(page.locator(".made")).to_contain_text("flipped on the short edge")


def test_on_a_phone_a_zip_is_printed_with_every_warning_by_card_and_quoted(page, server):
    plain = [[f"Bat {number}", 1, "Lose 1.", ""] for number in range(18)]
    rows = [["Name", "Qty", "Text", "Art"], *plain, ["Troll: King", 2, "Lose 3.", "troll.png"], ["Total", 20]]
    files = {"cave/cards.xlsx": workbook(Foes=rows), "cave/art/troll.png": picture(40)}
    go(page, server.url, "Print", PHONE)
    choose_file(page, "Choose a file", "cave.zip", zipped(files))
    assert len(shown_cards(page)) == 19
    page.get_by_text("How it was read").click()
    expect(page.locator(".skipped")).to_contain_text("Row 21")

    page.get_by_text("More options").click()
    page.get_by_label("Add a test page").check()
    press(page, "Make the files")
    assert zipfile.ZipFile(download(page).path()).namelist() == ["cards.pdf", "test-page.pdf"]

    for label, typed in {"Retail price": "$15", "Cost a deck": "6.10", "Batch size": "5"}.items():
        page.get_by_label(label).fill(typed)
    pledges = f"name,copies,product\n{MARKUP},2,Cave\nBo,1,Ferry\nCy,5,Cave\n".encode()
    choose_file(page, "Choose a file: Sheet of pledges", "pledges.csv", pledges)
    press(page, "Work it out")
    page.get_by_role("combobox", name="Product").select_option("Cave")
    page.get_by_text("For 7 copies, order 2 batches of 5: a profit of $44.00.").wait_for()
    expect(page.get_by_role("row", name=MARKUP)).to_contain_text("−$0.50")
    check_that_everyone_can_use(page)

    page.get_by_label("Retail price").fill("$16")
    expect(page.get_by_text("a profit of")).to_have_count(0)

    page.locator(".faults").get_by_role("button", name="Troll: King").click()
    page.get_by_role("dialog", name="Troll: King").get_by_text("is too coarse").wait_for()


def test_errata_an_edited_sheet_and_pledges_each_go_where_they_belong_and_outlast_a_reload(page, server):
    go(page, server.url, "Print")
    page.locator(".drop").wait_for()
    body = page.locator("body")
    drop(body, "cave.csv", "name,count,lore\nLantern,2,Bright\nRope,1,Long\n")
    page.get_by_text("How it was read").click()
    page.get_by_label("What lore holds").select_option(label="Not printed")
    drop(body, "cave v2.csv", "lore,name,count\nDim,Lantern,2\nLong,Rope,4\n")
    page.get_by_text("Your corrections to the reading are kept").wait_for()
    expect(page.get_by_label("What lore holds")).to_have_value("ignore")
    page.get_by_role("radio", name="Only what changed").check()
    page.get_by_text("Since cave.csv: 3 cards to print.").wait_for()

    drop(body, "more.csv", "name,action,count\nMap,add,2\n")
    page.get_by_text("more.csv is an errata sheet, so it is applied to cave v2.csv.").wait_for()
    drop(page.get_by_label("Retail price"), "pledges.csv", "name,copies\nAnn,2\nBo,5\n")
    for label, typed in {"Retail price": "$15", "Cost a deck": "5"}.items():
        page.get_by_label(label).fill(typed)
    press(page, "Work it out")
    page.get_by_text("a profit of $70.00").wait_for()
    page.reload()
    page.get_by_text("a profit of $70.00").wait_for()
    assert shown_cards(page) == ["Rope", "Map", "The back of Cave"]
    check_that_everyone_can_use(page)

    page.get_by_role("radio", name="Tabletop Simulator").check()
    address = page.get_by_label("Where the pictures will be")
    address.fill("Downloads")
    press(page, "Make the files")
    page.get_by_role("alert").get_by_text("Say where the pictures will be").wait_for()
    address.fill("https://cards.example/cave")
    page.get_by_role("button", name="Make the files").click(delay=100)
    assert "errata.pdf" in zipfile.ZipFile(download(page).path()).namelist()


def test_a_game_is_printed_by_keyboard_for_a_shop_with_its_rules_on_a4(page, server):
    go(page, server.url, "Print")
    page.get_by_role("button", name="Run! Fire!").wait_for()
    check_that_everyone_can_use(page)
    page.get_by_role("button", name="Run! Fire!").press("Enter")
    assert {"Fire", "Run"} < set(shown_cards(page))
    page.get_by_role("combobox", name="Paper").select_option("a4")
    page.get_by_role("radio", name="A print shop").check()
    page.get_by_role("heading", name="Run! Fire!").focus()
    for _ in range(25):
        if page.evaluate("document.activeElement.textContent") != "Make the files":
            page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    page.locator("a[download]:focus").wait_for()
    with page.expect_download() as started:
        page.keyboard.press("Enter")
    with zipfile.ZipFile(started.value.path()) as archive, pikepdf.open(archive.open("rules.pdf")) as rules:
        assert "cards.pdf" in archive.namelist()
        assert round(float(rules.pages[0].MediaBox[3])) == 842


@pytest.mark.parametrize("name", ["print", "playtest"])
def test_a_guest_is_told_that_the_page_is_the_hosts(page, server, name):
    page.set_extra_http_headers({"X-Forwarded-For": "127.0.0.1"})
    page.goto(server.url + name)
    page.get_by_role("alert").get_by_text("for the host alone").wait_for()
    expect(page.get_by_role("button")).to_have_count(0)


def test_the_print_page_asks_for_a_file_in_its_first_screen_however_long_the_shelf(page, server):
    go(page, server.url, "Print")
    page.get_by_text("Klondike").first.wait_for()
    expect(page.get_by_role("button", name="Choose a file", exact=True)).to_be_in_viewport(timeout=3000)
