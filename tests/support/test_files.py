import pytest

from cardwright.support.files import NotWritten, whole, write_whole


def test_a_write_that_fails_leaves_the_old_file_and_no_litter(tmp_path):
    path = tmp_path / "report.html"
    write_whole(path, "old")
    with pytest.raises(NotWritten, match="No space"), whole(path) as draft:
        draft.write_text("half")
        raise OSError(28, "No space left on device")
    assert [(each, each.read_text()) for each in tmp_path.iterdir()] == [(path, "old")]


def test_a_folder_never_replaces_one_with_files_in_it(tmp_path):
    write_whole(tmp_path / "game/rules.py", "mine")
    with pytest.raises(NotWritten), whole(tmp_path / "game") as draft:
        draft.mkdir()
    assert (tmp_path / "game/rules.py").read_text() == "mine"
