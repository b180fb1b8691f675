"""The Look view, over HTTP and in a browser."""

import tomllib

import pytest
from playwright.sync_api import expect

from cardwright.faces.face import faces
from cardwright.library.boxes import read_list
from tests.faces.looks import moon_base
from tests.web.hosting import until
from tests.web.pages.visitor import serious_findings

CARDS = f"""Name,Type,Cost,Rarity,Text
Hare,Beast,2,Rare,Gain 2 {{{{lumps}}}}.
Drill,Tool,4,Common,{"Dig twice and rest. " * 70}
"""


@pytest.mark.slow
def test_the_routes_need_the_key_and_write_nothing(owner, server):
    project = owner.start(files={"cards.csv": CARDS, "rules.py": "def half("})
    asked = {"text": "", "edit": {"do": "choose", "layout": "tile"}}
    assert (
        server.http.post(f"{server.url}api/projects/{project.id}/look/preview", json=asked).status_code == 403
    )
    view = project.ask("POST", "look/preview", json=asked).json()
    assert (view["stage"]["side"]["name"], view["text"]) == ("Hare", 'format = 2\nlayout = "tile"\n')
    assert not (project.folder / "look.toml").exists()
    for mistake, words in (({"size": "1x1mm"}, "A card cannot be"), ({"card": -1}, "card")):
        refused = project.ask("POST", "look/preview", json={"text": "", **mistake})
        assert refused.status_code == 400 and words in refused.json()["error"]
    project.write("cards.csv", None)
    assert project.get("look/materials")["why_none"] == "There are no cards yet."
    assert project.ask("POST", "look/preview", json=asked).json()["stage"]["layout"] == "tile"


def test_a_designer_lays_out_a_card_and_mends_what_the_checks_find(owner, open_view, tmp_path):
    project = owner.start(files={"cards.csv": CARDS, "look.toml": "# Mine\n[types\n"})
    visitor, files = open_view(project, "look"), moon_base(tmp_path)
    page, press = visitor.page, visitor.press
    checks, card = page.get_by_role("region", name="Checks"), page.locator(".stage-paper")

    expect(page.get_by_role("tabpanel").get_by_role("alert")).to_contain_text("look.toml cannot be read")
    page.get_by_label("look.toml").fill("# Mine\n[types]\n")
    expect(checks).to_contain_text("do not fit in Rules")
    press("Layout: Classic")
    page.get_by_role("button", name="Creature").click()
    expect(page.get_by_role("button", name="Box Cost")).to_be_visible()

    # Dragged to within a few pixels of the card's left edge, the name snaps to it.
    name, cut = (
        page.get_by_role("button", name="Box Name").bounding_box(),
        page.locator(".cut").bounding_box(),
    )
    page.mouse.move(name["x"] + 40, name["y"] + 20)
    page.mouse.down()
    page.mouse.move(cut["x"] + 43, name["y"] + 150, steps=2)
    assert card.locator('[data-box="name"]').bounding_box()["x"] == pytest.approx(cut["x"], abs=1)
    page.mouse.up()
    expect(checks).to_contain_text("Name crosses the safe line")
    expect(page.get_by_label("Left, mm")).to_have_value("0")
    page.keyboard.press("Control+z")
    expect(page.get_by_label("Left, mm")).to_have_value("17.1")
    press("Redo")
    expect(page.get_by_label("Left, mm")).to_have_value("0")
    page.get_by_label("Left, mm").fill("4")
    expect(checks).not_to_contain_text("crosses")
    page.get_by_role("button", name="Box Name").press("ArrowRight")
    expect(page.get_by_label("Left, mm")).to_have_value("4.5")

    visitor.open_file("Upload a font", files / "fonts/Mine.ttf")
    expect(page.get_by_label("Font", exact=True)).to_have_value("fonts/Mine.ttf")
    page.get_by_role("button", name="Box Cost").click()
    page.get_by_label("Shows").select_option("Rarity")
    expect(card.locator('.face-words[data-box="cost"]')).to_have_text("Rare")
    press("Delete this box")
    expect(card.locator('[data-box="cost"]')).to_have_count(0)
    press("Choose one")
    visitor.open_file("Upload a picture", files / "art/ore.png")
    expect(card.locator(".face-icon.own")).to_have_count(1)
    press("Fullest")
    expect(card).to_contain_text("Drill")
    assert serious_findings(page) == []

    page.get_by_role("tab", name="Colours").click()
    press("Colour of Tool")
    press("Gold")
    until(lambda: "gold" in project.read("look.toml"))
    assert project.read("look.toml").startswith("# Mine\n")
    assert tomllib.loads(project.read("look.toml"))["icons"] == {"lumps": "icons/ore.png"}
    drill = faces(read_list(project.folder, {}).cards, project.folder)["faces"]["Drill"]
    title = next(piece for piece in drill["drawing"]["pieces"] if piece["box"] == "name")
    assert (title["x"], title["font"]) == (pytest.approx(4.5 * 72 / 25.4, abs=0.1), "fonts/Mine.ttf")
    assert drill["colours"]["main"] == "#e3ac2b"
