import pytest

from cardwright.errors import InputError
from cardwright.faces.colours import NAMED
from cardwright.faces.look import read_look
from cardwright.faces.look_editing import edit_look
from tests.faces.looks import moon_base


@pytest.mark.parametrize(("encoding", "ending"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")])
def test_an_edit_changes_its_own_bytes_and_no_others(tmp_path, encoding, ending):
    path = moon_base(tmp_path) / "look.toml"
    text = path.read_text(encoding="utf-8").replace("\n", ending)
    path.write_bytes(text.encode(encoding))
    edit_look(tmp_path, {})
    assert path.read_bytes() == text.encode(encoding)
    edit_look(
        tmp_path, {("layouts", "monster", "boxes", "price", "width"): 12, ("TABS", "events", "color"): "red"}
    )
    assert path.read_bytes() == text.replace("width = 9", "width = 12").replace("teal", "red").encode(
        encoding
    )


def test_a_box_is_added_and_a_setting_removed(tmp_path):
    box = ("layouts", "relic", "boxes", "star")
    styles = [{"when": {"Rarity": "Rare"}, "fill": "gold"}]
    edit_look(moon_base(tmp_path), {(*box, "icon"): "star", (*box, "styles"): styles, ("language",): None})
    look = read_look(tmp_path)
    assert list(look.layouts["relic"].boxes) == ["frame", "name", "rules", "star"]
    assert (look.layouts["relic"].boxes["star"].styles[0]["fill"], look.language) == ("gold", "")
    assert "# one lump for each point of cost" in (tmp_path / "look.toml").read_text()


def test_an_old_look_and_no_look_can_be_given_a_layout(tmp_path):
    edit_look(tmp_path, {("layout",): "tile"})
    assert read_look(tmp_path).layout == "tile"
    (tmp_path / "look.toml").write_text('format = 1\n[types]\nSpell = "purple"  # royal\n')
    edit_look(tmp_path, {("types", "spell", "layout"): "prompt", ("layout",): "plain"})
    look = read_look(tmp_path)
    assert (look.layout, look.types["spell"].layout) == ("plain", "prompt")
    assert look.types["spell"].colour == NAMED["purple"]
    assert all(kept in (tmp_path / "look.toml").read_text() for kept in ("format = 2", "# royal"))


def test_an_edit_that_would_break_the_look_is_not_written(tmp_path):
    before = (moon_base(tmp_path) / "look.toml").read_bytes()
    with pytest.raises(InputError, match=r"layouts\.relic\.boxes\.name\.size"):
        edit_look(tmp_path, {("layouts", "relic", "boxes", "name", "size"): "big"})
    assert (tmp_path / "look.toml").read_bytes() == before
