import io
import json
import os
import time
from pathlib import Path

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

from cardwright.faces.face import faces
from cardwright.library.boxes import fill_box
from cardwright.library.shelf import game_in
from tests.sheets.workbooks import workbook
from tests.web.workshop.cards.sheets import accept, picture, preview, rows_of, send, zipped

pytestmark = pytest.mark.slow

SAMPLES = Path(__file__).parents[3] / "sheets" / "samples"
BIRDS = "Name,Spare,Text\nOwl,4,Draw a card.\n"


def as_played(project):
    """The cards, and their faces, as a table would get them."""
    box = fill_box(game_in(project.folder, project.owner.server.data))
    return [(card.key, card.count) for card in box.cards], faces(box.cards, box.cards_folder)


def test_unsaved_rows_are_read_and_drawn_with_each_doubt_at_its_cell(owner):
    project = owner.start(files={"cards.csv": BIRDS, "art/an owl.png": picture("red")})
    rows = [
        ["Name", "Count", "Art", "Text", "Notes"],
        ["Owl", "2", "an owl", "Gain **1** {coin}.", "good"],
        ["# Beasts", "", "", "", ""],
        ["Ox", "many", "ox.png", "Gain {zap}.", ""],
    ]
    found = project.ask("POST", "cards/reading", json={"rows": rows, "draw": [2, 3, 4]}).json()
    account, owl = found["account"], found["drawn"]["2"]["face"]
    assert [column["role"] for column in account["columns"]] == ["name", "count", "art", "text", "ignore"]
    assert [(note["is_error"], note["rows"], note["place"]) for note in account["notes"]] == [
        (True, [4], 1),
        (False, [3], None),
        (False, [4], 3),
        (False, [4], 2),
    ]
    assert list(found["drawn"]) == ["2", "4"]
    assert {"text": "1", "bold": True} in owl["text"][0]
    assert owner.ask("GET", owl["art"].removeprefix("api/")).content == picture("red")

    project.write("look.toml", "layout = ")
    found = project.ask("POST", "cards/reading", json={"rows": rows[:2], "draw": [2]}).json()
    assert found["drawn"]["2"]["face"]["name"] == "Owl"
    assert "look.toml" in found["account"]["notes"][0]["text"]


def test_a_reimport_keeps_the_workshops_column_and_the_corrections(owner):
    project = owner.start()
    corrections = {"roles": {"": {"B": "count"}}, "headers": {"": {"B": "Spare"}}}
    assert accept(project, send(project, "birds.csv", BIRDS) | {"corrections": corrections})["is_harmless"]
    project.save(
        "cards.csv", [[*row, cell] for row, cell in zip(rows_of(project), ["Does", "draw 1"], strict=True)]
    )

    wish = send(project, "birds.csv", "Name,Wings,Spare,Text\nOwl,2,5,Draw a card.\n")
    before, shown = rows_of(project), preview(project, wish)
    assert not shown["is_harmless"]
    assert shown["changes"]["columns"] == {"added": ["Wings"], "removed": []}
    assert rows_of(project) == before
    accept(project, wish | {"revision": shown["revision"]})
    assert rows_of(project) == [
        ["Name", "Wings", "Spare [as count]", "Text", "Does"],
        ["Owl", "2", "5", "Draw a card.", "draw 1"],
    ]
    assert (
        project.ask("POST", "cards/import/accept", json=wish | {"revision": shown["revision"]}).status_code
        == 409
    )


def test_corrections_that_no_longer_fit_are_set_aside(owner):
    project = owner.start()
    accept(project, send(project, "a.csv", BIRDS) | {"corrections": {"encoding": "ascii"}})
    shown = preview(project, send(project, "a.csv", BIRDS.replace("Owl", "Épée")))
    assert (shown["cards"], shown["corrections"]) == (1, {})
    assert "set aside" in shown["notes"][0]


def test_the_record_of_an_import_in_format_1_is_read_and_a_later_one_is_refused(owner):
    record = json.loads((Path(__file__).parent / "samples" / "last-import-1.json").read_text())
    project = owner.start(files={"cards.csv": "Name,Spare [as count],Text\nOwl,9,Draw a card.\n"})
    project.ask("PUT", "settings/cards-import", json={"value": record})
    assert project.get("cards/source")["link"] == record["link"]
    [choice] = preview(project, wish := send(project, "birds.csv", BIRDS))["choices"]
    assert (choice["mine"], choice["theirs"], choice["kept"]) == ("9", "4", True)
    project.ask("PUT", "settings/cards-import", json={"value": record | {"format": 2}})
    assert "Update Cardwright" in project.ask("POST", "cards/import/preview", json=wish).json()["error"]


def test_a_zip_brings_its_data_and_no_code_and_a_newer_picture_replaces_no_file(owner):
    project = owner.start(empty=True)
    rules, look = "Birds, for 2 players\n\nThere is a Deck.\n", '[back]\ncolour = "red"\n'
    files = {"g/cards.csv": "Name,Art\nOwl,owl\n", "g/art/owl.png": picture("red"), "g/look.toml": look}
    files |= {"g/rules.txt": rules, "g/rules.py": "pass", "g/card.typ": ""}
    [note] = accept(project, send(project, "g.zip", zipped(files)))["notes"]
    assert note.startswith("Left out: card.typ and rules.py.")
    assert sorted(project.get()["about"]["files"]) == ["art/owl.png", "cards.csv", "look.toml", "rules.txt"]
    assert not (project.folder / "rules.py").exists()
    assert (project.read("rules.txt"), project.read("look.toml")) == (rules, look)

    wish = send(project, "g.zip", zipped(files | {"g/art/owl.png": picture("blue"), "g/look.toml": "#"}))
    assert "has its own: look.toml" in accept(project, wish)["notes"][1]
    assert (project.folder / rows_of(project)[1][2]).read_bytes() == picture("blue")
    assert (project.folder / "art/owl.png").read_bytes() == picture("red")
    assert (again := preview(project, wish))["files"] == again["changes"]["changed"] == []


def test_a_sheet_that_cannot_be_read_says_why_and_changes_nothing(owner):
    project = owner.start()
    before = project.read("cards.csv")
    for contents, why in [(b"Name,Count\nOwl,two\n", "not a count"), (picture("red"), "It is a picture")]:
        assert why in preview(project, wish := send(project, "a.csv", contents))["reading"]["problem"]
        assert why in project.ask("POST", "cards/import/accept", json=wish).json()["error"]
    assert project.read("cards.csv") == before


def test_a_workbook_in_the_folder_is_imported_with_its_pictures_and_never_rewritten(owner):
    book = (SAMPLES / "dressed.xlsx").read_bytes()
    project = owner.start(files={"cards.xlsx": book})
    os.utime(project.folder / "cards.xlsx", (time.time() + 3600,) * 2)
    source = project.get("cards/source")
    assert "come from cards.xlsx" in source["overruled"]
    assert accept(project, {})["is_harmless"]
    assert rows_of(project) == source["rows"]
    assert (project.folder / rows_of(project)[1][2]).read_bytes().startswith(b"\x89PNG")
    assert (project.folder / "cards.xlsx").read_bytes() == book
    assert not project.get("cards/source")["overruled"]


def test_errata_a_skin_and_a_reading_go_into_the_sheet_and_the_game_is_the_same(owner):
    manifest = """format = 2
        name = "my-game"
        errata = ["fix.csv"]
        reading.columns = { count = "Spare", ignore = "Cost" }
        skin.Owl = { name = "Drone", flavour = "It hums." }
    """
    sheet = "Name,Spare,Cost,Text\nOwl,4,1,Draw a card.\nOx,2,2,Pull a cart.\nBat,1,3,Squeak a lot.\n"
    errata = "name,action,Spare,Text\nOx,,3,Pull two carts.\nBat,ban,,\nElk,add,2,Bellow at it.\n"
    project = owner.start(files={"cards.csv": sheet, "fix.csv": errata, "pack.toml": manifest})
    before = as_played(project)
    assert "errata, a skin and a reading" in project.get("cards/source")["overruled"]
    accept(project, {})
    assert rows_of(project) == [
        ["Name", "Spare [as count]", "Cost [not printed]", "Text", "Flavour", "Name in the rules"],
        ["Drone", "4", "1", "Draw a card.", "It hums.", "Owl"],
        ["Ox", "3", "2", "Pull two carts.", "", ""],
        ["Bat", "0", "3", "Squeak a lot.", "", ""],
        ["Elk", "2", "", "Bellow at it.", "", ""],
    ]
    assert as_played(project) == before
    assert not project.get("cards/source")["overruled"]


def test_cards_borrowed_from_a_base_game_come_with_its_look_and_are_worded_by_its_rules(owner):
    manifest = 'format = 1\nname = "my-game"\nbased_on = "gold-hat"\n'
    project = owner.start(files={"pack.toml": manifest, "rules.txt": None})
    before = as_played(project)
    assert accept(project, {})["files"] == ["look.toml"]
    assert as_played(project) == before

    rows = rows_of(project)
    rows[2][rows[0].index("effect")] = "strat -2"
    found = project.ask("POST", "cards/reading", json={"rows": rows, "draw": [2]}).json()
    assert found["drawn"]["2"]["face"] == before[1]["faces"][rows[1][0]]
    [note] = found["account"]["notes"]
    assert (note["rows"], rows[0][note["place"]]) == ([3], "effect")


def test_a_header_lower_down_is_brought_to_the_top(owner):
    project = owner.start(files={"cards.csv": "My birds\n\nName,Count,Text\nOwl,2,Draw a card.\n"})
    assert "My birds" in accept(project, {})["notes"][0]
    assert rows_of(project) == [["Name", "Count", "Text"], ["Owl", "2", "Draw a card."]]


def test_an_export_has_no_formula_and_imports_as_no_change(owner):
    project = owner.start()
    rows = [["Name", "Count", "Text"], ["=1+1", "2", "+2 Coins, café"], ["@Owl", "1", "-1 Card"]]
    project.save("cards.csv", rows)
    text, book = (project.ask("GET", f"cards/export/{kind}").content for kind in ("csv", "xlsx"))
    assert "'=1+1,2" in text.decode()
    assert {cell.data_type for row in openpyxl.load_workbook(io.BytesIO(book)).active for cell in row} == {
        "s",
        "n",
    }
    for name, contents in [("a.csv", text), ("a.xlsx", book)]:
        accept(project, send(project, name, contents))
        assert rows_of(project) == rows


def test_a_rulebooks_cells_come_through_a_workbook_as_typed(owner):
    project = owner.start()
    does = "when this is played, draw 2 cards"
    accept(project, send(project, "a.xlsx", workbook({"A": [["Name", "Count", "Does"], ["Owl", 2, does]]})))
    assert rows_of(project) == [["Name", "Count", "Does"], ["Owl", "2", does]]


def test_a_workbooks_guesses_tabs_and_bold_are_settled_by_accepting_it(owner):
    def dress(book):
        ships = book["Ships"]
        ships["C3"] = CellRichText(TextBlock(InlineFont(b=True), "Plunder:"), " take 1 coin.")
        for place in ("A2", "B2", "C2", "B4", "C5"):
            ships[place].font = Font(b=True)

    ships = [["Gull", 1, ""], ["Skiff", 2, "Draw a ship."], ["Crow", 4, "Wins ties."]]
    tabs = {
        "Ships": [["My ships"], ["Ship", "Guns", "Trick"], *ships],
        "Isles": [["Name", "Flavour"], ["Rock", "Nobody lands twice."]],
    }
    project = owner.start()
    shown = accept(project, send(project, "a.xlsx", workbook(tabs, dress)))
    assert "No column is headed Name" in shown["new_doubts"][0]
    assert "type is its tab" in shown["notes"][0]
    rows = rows_of(project)
    assert rows[0] == ["Ship [as name]", "Count", "Guns", "Trick", "Flavour", "Sheet tab [as type]"]
    assert [row[2:4] for row in rows[1:4]] == [
        ["1", "**Plunder:** take 1 coin."],
        ["2", "Draw a ship."],
        ["4", "**Wins ties.**"],
    ]
    assert project.ask("POST", "cards/reading", json={"rows": rows}).json()["account"]["notes"] == []

    project.save("cards.csv", [["Ship", *rows[0][1:]], *rows[1:]])
    tabs["Isles"].append(["# To do"])
    again = preview(project, send(project, "a.xlsx", workbook(tabs, dress)) | {"keep": {"header 0": False}})
    assert (again["old_doubts"], len(again["new_doubts"]), again["notes"]) == (shown["new_doubts"], 1, [])
    assert again["changes"]["roles"] == {"Ship": "name"}
    assert again["changes"]["columns"] == {"added": [], "removed": []}
