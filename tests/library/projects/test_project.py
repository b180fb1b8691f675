import csv
import io
import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardwright.errors import InputError
from cardwright.library.projects import history
from cardwright.library.projects.differences import card_changes, version_changes
from cardwright.library.projects.documents import CARDS, parse, serialise
from cardwright.library.projects.project import Conflict, Project
from cardwright.sheets.reader import read_cards
from tests.web.workshop.designer import picture, workbook

RULES = "rules.txt"
ROWS = [["Name", "Count", "Text"], ["Bat", "2", "Flies"], ["Cat", "1", "Naps"], ["Dog", "3", "Digs"]]


@pytest.fixture
def project(tmp_path):
    (folder := tmp_path / "pets").mkdir()
    (folder / CARDS).write_bytes(serialise(CARDS, ROWS))
    (folder / RULES).write_text("one\ntwo\nthree\n")
    return Project("pets", folder)


def edit(project, name, content):
    return project.save(name, content, project.lend(name).revision)


def every_text(project):
    return [project.file_of(each, RULES).decode() for each in reversed(project.history.versions())]


CELLS = st.text("ab=+-@'\",;|\n 1é", max_size=8).map(str.strip)


@given(st.lists(st.lists(CELLS, min_size=2, max_size=2), max_size=5))
def test_cells_come_back_as_typed_and_none_is_saved_as_a_formula(cells):
    rows = [["Name", "Text", "Count"], *([*row, "1"] for row in cells)]
    saved = serialise(CARDS, rows)
    assert [[cell.strip() for cell in row] for row in parse(CARDS, saved).content] == rows
    as_opened = [cell for row in csv.reader(io.StringIO(saved.decode("utf-8-sig"))) for cell in row]
    assert [cell for cell in as_opened if cell[:1] in tuple("=+-@") and not cell[1:].isdecimal()] == []


def test_the_game_reads_a_guarded_cell_as_it_was_typed(project):
    texts = ["+2 Coins", "=SUM(A1)", "'+1' counters stay", "-1 life to all players' cats"]
    edit(project, CARDS, [["Name", "Text"], *([f"Card {n}", text] for n, text in enumerate(texts))])
    assert [card.text for card in read_cards(project.folder / CARDS).cards] == texts


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_sheet_from_a_european_excel_is_read_and_keeps_its_separator(project, encoding):
    (project.folder / CARDS).write_bytes("Name;Text\r\nCafé;1,5 Crème\r\n;\r\n".encode(encoding))
    assert project.read(CARDS).content == [["Name", "Text"], ["Café", "1,5 Crème"]]
    edit(project, CARDS, [["Name", "Text"], ["Café", "2,5"]])
    assert (project.folder / CARDS).read_text("utf-8-sig") == "Name;Text\nCafé;2,5\n"


def test_a_file_that_cannot_be_read_says_why_and_is_kept_if_it_is_typed_over(project):
    (project.folder / RULES).write_bytes(b"{\\rtf1 my rules}")
    assert "word processor" in project.read(RULES).problem
    edit(project, RULES, "new")
    assert every_text(project) == ["{\\rtf1 my rules}", "new"]


def test_an_edit_made_outside_is_merged_in_and_is_a_version(project):
    base = project.lend(RULES).revision
    project.keep()
    (project.folder / RULES).write_bytes(b"one\r\ntwo\r\nthree\r\nfour\r\n")
    assert project.save(RULES, "ONE\ntwo\nthree\n", base).merged == "ONE\ntwo\nthree\nfour\n"
    assert [version.cause for version in project.history.versions()] == ["edit", "outside", "start"]


def test_a_conflict_writes_nothing_and_both_sides_outlast_its_settling(project):
    base = project.lend(RULES).revision
    edit(project, RULES, "one\ntheirs\nthree\n")
    conflict = project.save(RULES, "one\nmine\nthree\n", base)
    assert [(part.mine, part.theirs) for part in conflict.parts if part.clashes] == [(["mine"], ["theirs"])]
    assert "theirs" in project.read(RULES).content
    project.save(RULES, "one\nneither\nthree\n", conflict.revision, aside="one\nmine\nthree\n")
    assert [text.split()[1] for text in every_text(project)] == ["two", "theirs", "mine", "neither"]


def test_an_edit_from_a_forgotten_base_or_to_a_deleted_file_is_a_conflict(project):
    assert isinstance(project.save(RULES, "mine", "0" * 64), Conflict)
    base = project.lend(RULES).revision
    (project.folder / RULES).unlink()
    assert isinstance(project.save(RULES, "one\ntwo\nthree\nfour\n", base), Conflict)


def test_a_page_that_missed_an_answer_neither_clashes_with_itself_nor_goes_backwards(project):
    base = project.lend(RULES).revision
    project.save(RULES, "o", base, ("page", 1))
    project.save(RULES, "on", base, ("page", 2))
    project.save(RULES, "o", base, ("page", 1))
    assert project.read(RULES).content == "on"


def test_a_sitting_is_one_version_until_it_is_kept_or_much_is_deleted_or_time_passes(project, monkeypatch):
    for text in ("first draft", "first draft, longer"):
        edit(project, RULES, text)
    project.keep("Club night")
    for text in ("a second, long draft", "oops"):
        edit(project, RULES, text)
    monkeypatch.setattr(history, "SITTING_SECONDS", 0)
    edit(project, RULES, "later")
    assert every_text(project)[1:] == ["first draft, longer", "a second, long draft", "oops", "later"]
    assert project.history.version(2).name == "Club night"


def test_what_no_version_holds_is_cleared_away(project, monkeypatch):
    monkeypatch.setattr(history, "MOST_LOOSE", 3)
    for number in range(12):
        edit(project, RULES, f"draft number {number}")
    with closing(sqlite3.connect(project.history.file)) as db:
        assert db.execute("SELECT count(*) FROM blobs").fetchone()[0] <= 5
    assert every_text(project) == ["one\ntwo\nthree\n", "draft number 11"]


def test_restoring_brings_back_cards_rules_and_art_and_can_itself_be_undone(project, tmp_path):
    project.add_file("art/bat.png", picture(4))
    (project.folder / "bots.py").write_text("# mine")
    first = project.keep().number
    edit(project, CARDS, ROWS[:2])
    edit(project, "look.toml", "format = 1\n")
    (project.folder / "art/bat.png").write_bytes(picture(4, "red"))
    (project.folder / "bots.py").write_text("# newer")
    second = project.keep()

    assert (project.check_out(first, tmp_path / "out") / "art/bat.png").read_bytes() == picture(4)
    assert project.restore(first) == ""
    assert (project.keep().files, project.keep().restored) == (project.history.version(first).files, first)
    assert (project.folder / "bots.py").read_text() == "# newer"
    project.restore(second.number)
    assert project.keep().files == second.files


def test_restoring_never_rewrites_a_workbook(project):
    book = project.folder / "cards.xlsx"
    (project.folder / CARDS).unlink()
    book.write_bytes(old := workbook(Cards=ROWS))
    os.utime(book, (0, 0))
    first = project.keep().number
    edit(project, CARDS, [*ROWS, ["Eel", "1", "Swims"]])
    added = version_changes(project.folder, first, project.keep().number)["cards"]["added"]
    assert [card["name"] for card in added] == ["Eel"]
    assert (project.restore(first), project.sheet) == ("", "cards.xlsx")

    book.write_bytes(new := workbook(Cards=ROWS[:2]))
    assert (project.folder / project.restore(first)).read_bytes() == old
    assert book.read_bytes() == new


@pytest.mark.parametrize(
    "path", ["rules.py", "card.typ", "../bat.png", "/bat.png", "C:/bat.png", "out/bat.png", "a/b/c/d/e.png"]
)
def test_only_pictures_and_fonts_are_added_and_only_inside(project, tmp_path, path):
    (project.folder / "out").symlink_to(tmp_path)
    with pytest.raises(InputError, match=r"not a picture|inside the project|outside the project"):
        project.add_file(path, picture(4))
    assert [each.name for each in tmp_path.iterdir()] == ["pets"]


def test_a_picture_never_replaces_another(project):
    added = [project.add_file("art/bat.png", picture(4, colour)) for colour in ("red", "blue", "red")]
    assert added == ["art/bat.png", "art/bat-2.png", "art/bat.png"]


def test_a_history_from_someone_else_cannot_write_code_or_reach_outside(project, tmp_path):
    digest = project.keep().files[RULES]
    planted = project.history.record({"rules.py": digest, "../escaped.txt": digest}, "", "edit")
    with pytest.raises(InputError, match="outside"):
        project.restore(planted.number)
    assert not (project.folder / "rules.py").exists() and not (tmp_path / "escaped.txt").exists()


def test_a_history_in_the_first_format_opens_whole(tmp_path):
    project = Project("pets", tmp_path)
    project.history.file.parent.mkdir()
    with closing(sqlite3.connect(project.history.file)) as db:
        db.executescript((Path(__file__).with_name("samples") / "history-v1.sql").read_text())
    assert [(each.number, each.name) for each in project.history.versions()] == [(2, "Club night"), (1, "")]
    assert project.history.report_file(project.history.reports()[0]["id"], "report.html") == b"<p>Sound"
    assert project.history.setting("print") == {"size": "bridge"}
    project.restore(1)
    assert project.read(CARDS).content == ROWS


def test_a_newer_or_damaged_history_is_named_and_left_alone(project):
    project.keep()
    with closing(sqlite3.connect(project.history.file)) as db:
        db.execute("PRAGMA user_version = 2")
    with pytest.raises(InputError, match="format 2"):
        edit(project, RULES, "new")
    project.history.file.write_bytes(b"not a database" * 100)
    with pytest.raises(InputError, match=r"history\.sqlite is damaged"):
        edit(project, RULES, "new")
    assert project.read(RULES).content == "one\ntwo\nthree\n"


def test_differences_follow_a_card_through_sorting_and_renaming():
    after = [
        ["Text", "Name", "Count", "Does"],
        ["Digs", "Dog", "4", ""],
        ["Swims", "Eel", "1", ""],
        ["Flies", "Owl", "2", ""],
    ]
    changes = card_changes(ROWS, after)
    assert {card["name"]: card["cells"] for card in changes["changed"]} == {
        "Dog": [{"column": "Count", "before": "3", "after": "4"}],
        "Owl": [{"column": "Name", "before": "Bat", "after": "Owl"}],
    }
    assert [[card["name"] for card in changes[kind]] for kind in ("added", "removed")] == [["Eel"], ["Cat"]]
    assert changes["columns"] == {"added": ["Does"], "removed": []}
