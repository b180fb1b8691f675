import pytest

from cardwright.errors import InputError
from cardwright.library.projects import starting
from cardwright.library.projects.finding import all_projects, title_of


@pytest.mark.parametrize(
    "rulebook",
    ["", "# only a thought\n", "On your turn\n  wobble\n", "# mine\n\nPets, for 2 players\nwobble\n"],
)
def test_a_half_written_project_is_renamed_and_copied_with_every_line(tmp_path, rulebook):
    folder = starting.start_afresh(tmp_path, tmp_path, "Pets", with_cards=True)
    (folder / "rules.txt").write_text(rulebook)
    starting.copy(tmp_path, tmp_path, "Pets Two", "pets")
    starting.rename(folder, "Beasts")
    projects = all_projects(tmp_path, tmp_path)
    assert {id: title_of(each) for id, each in projects.items()} == {"pets": "Beasts", "pets-two": "Pets Two"}
    for each in projects.values():
        assert each.read("rules.txt").content.endswith(rulebook.rpartition("Pets")[2])


@pytest.mark.parametrize(
    ("title", "folder"), [("Hearts", "hearts-2"), ("../..", "game"), ("CON", "con-game"), ("猫", "猫")]
)
def test_a_new_folder_has_a_safe_name_that_hides_no_game(tmp_path, title, folder):
    assert starting.start_afresh(tmp_path, tmp_path, title, with_cards=True) == tmp_path / "games" / folder


@pytest.mark.parametrize("title", ["", " ", "x" * 201, "a\0b", "# 1 Hero"])
def test_a_title_that_will_not_do_is_refused_and_leaves_no_folder(tmp_path, title):
    with pytest.raises(InputError, match=r"title|cannot start"):
        starting.start_afresh(tmp_path, tmp_path, title, with_cards=True)
    assert all_projects(tmp_path, tmp_path) == {}
