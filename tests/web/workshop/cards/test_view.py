import base64

from playwright.sync_api import expect

from tests.web.hosting import until
from tests.web.pages.visitor import serious_findings
from tests.web.workshop.cards.sheets import picture, rows_of

PASTE = """text => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""
DROP = """(target, files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, data] of Object.entries(files)) {
        dataTransfer.items.add(new File([Uint8Array.from(atob(data), letter => letter.charCodeAt(0))], name));
    }
    const { x, y } = target.getBoundingClientRect();
    const where = { clientX: x + 5, clientY: y + 5 };
    target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, ...where }));
}"""


def cell(page, line, column):
    return page.locator(f'[role="row"][aria-rowindex="{line}"] > *').nth(column)


def drop(target, files):
    target.evaluate(DROP, {name: base64.b64encode(data).decode() for name, data in files.items()})


def keys(page, *steps):
    """A step in angle brackets is a key, and any other is typed."""
    for step in steps:
        page.keyboard.press(step[1:-1]) if step.startswith("<") else page.keyboard.type(step)


def test_a_designer_types_pastes_sorts_and_illustrates_some_cards(owner, open_view):
    project = owner.start()
    visitor = open_view(project)
    page, face = visitor.page, visitor.page.locator(".preview-front .card-face")
    expect(face).to_contain_text("Lantern")

    cell(page, 5, 1).click()
    keys(
        page, "<i>", "<Escape>", "Imp", "<Tab>", "x", "<Tab>", "Foe", "<Tab>", "<Tab>", "Bite", "<Control+b>"
    )
    expect(face.locator("b, strong", has_text="Bite")).to_be_visible()
    expect(cell(page, 5, 2)).to_contain_text("is not a count")
    keys(page, "<End>", " ha")
    page.reload()
    expect(cell(page, 5, 5)).to_have_text("**Bite** ha")

    cell(page, 6, 1).click()
    page.evaluate(PASTE, 'Text\tName\tPower\r\n"One\ntwo"\t<i>Elf</i>\t3\r\n"Hi," she said\tOld Owl\t4\r\n')
    expect(cell(page, 6, 1)).to_have_text("<i>Elf</i>")
    cell(page, 4, 2).click()
    keys(page, "<Shift+ArrowDown>", "<Control+d>", "<Delete>", "<Control+z>")
    expect(page.get_by_text("6 cards, 22 copies in all")).to_be_visible()

    drop(page.locator(".top-bar"), {"old_owl (1).png": picture("red"), "stray.png": picture("blue")})
    expect(page.get_by_text("No card is named like stray.png")).to_be_visible()
    visitor.press("OK")
    drop(cell(page, 2, 1), {"glow.png": picture("gold")})
    cell(page, 2, 1).click()
    expect(face.locator("img")).to_have_js_property("naturalWidth", 40)

    keys(page, "<ArrowUp>", "<Shift+F10>", "<Enter>")
    visitor.press("Keep this order")
    page.get_by_label("Find cards").fill("discard")
    cell(page, 2, 1).click(button="right")
    page.get_by_role("menuitem", name="Duplicate card").click()
    keys(page, "<End>", "<ArrowLeft>", "<ArrowLeft>", "<ArrowLeft>", "9", "<Enter>")
    page.get_by_label("Find cards").fill("")
    until(lambda: rows_of(project)[-1][3] == "9")
    assert rows_of(project) == [
        ["Name", "Count", "Type", "Cost", "Text", "Power", "Art"],
        ["<i>Elf</i>", "1", "", "", "One\ntwo", "3", ""],
        ["Guide", "4", "Friend", "3", "Draw **two** cards.", "", ""],
        ["Imp", "4", "Foe", "", "**Bite** ha", "", ""],
        ["Lantern", "6", "Tool", "1", "Look at the top card of the deck.", "", "art/glow.png"],
        ["Old Owl", "1", "", "", '"Hi," she said', "4", "art/old_owl (1).png"],
        ["Rope", "6", "Tool", "2", "Take a card from the discard pile.", "", ""],
        ["Rope 2", "6", "Tool", "9", "Take a card from the discard pile.", "", ""],
    ]
    assert serious_findings(page) == []

    project.write("look.toml", '[cards]\nGuide = "red"\n')
    page.reload()
    cell(page, 3, 1).click()
    expect(face).to_contain_text("Guide")
    keys(page, "Scout", "<Enter>")
    visitor.press("Rename it there too")
    until(lambda: project.read("look.toml") == '[cards]\nScout = "red"\n')

    page.get_by_role("radio", name="Gallery").check()
    expect(page.locator(".tile .card-face")).to_have_count(7)
    page.get_by_role("radio", name="Counts").check()
    visitor.press("Cost: 9, 6 copies")
    expect(page.get_by_text("Showing 1 of 7 cards")).to_be_visible()


def test_a_long_sheet_is_imported_edited_and_imported_again(owner, open_view):
    project = owner.start(empty=True)
    visitor = open_view(project)
    page = visitor.page

    def sheet(last):
        return "\n".join(["Name,Count,Text", *(f"Card {n},1,Gain {n}." for n in range(399)), last]).encode()

    drop(page.get_by_text("No cards yet"), {"deck.csv": sheet("Owl,1,Hoot.")})
    expect(page.get_by_text("Brought in 400 cards")).to_be_visible()
    expect(page.get_by_role("grid")).to_have_attribute("aria-rowcount", "402")
    assert page.get_by_role("row").count() < 50
    cell(page, 2, 1).click()
    keys(page, "<Control+End>", "Screech.", "<Enter>", "<ArrowUp>")
    expect(page.locator(".preview-front")).to_contain_text("Screech.")

    drop(page.get_by_role("grid"), {"deck.csv": sheet("Owl,3,Hoot twice.")})
    review = page.get_by_role("dialog")
    expect(review.get_by_role("radio", name="In the Workshop Screech.")).to_be_checked()
    review.get_by_role("radio", name="In the sheet Hoot twice.").check()
    expect(review.locator("ins", has_text="Hoot twice.")).to_be_visible()
    assert serious_findings(page) == []
    visitor.press("Accept")
    expect(page.locator(".preview-front")).to_contain_text("Hoot twice.")
    assert rows_of(project)[-1] == ["Owl", "3", "Hoot twice."]
