import pytest

from cardwright.engine.card import Card
from cardwright.errors import InputError
from cardwright.faces.face import faces
from cardwright.faces.layouts.reading import SHIPPED, SHIPPED_FOLDER, shipped
from cardwright.faces.look import read_look
from tests.faces.looks import moon_base

BOX = "[layouts.x.boxes.b]\n"


def look_of(folder, text):
    (folder / "look.toml").write_text(text, encoding="utf-8")
    return read_look(folder)


@pytest.mark.parametrize("name", SHIPPED)
def test_our_layouts_are_ones_that_a_designer_could_have_written(tmp_path, name):
    text = (SHIPPED_FOLDER / f"{name}.toml").read_text(encoding="utf-8")
    look = look_of(tmp_path, "[layouts.mine]\n" + text.replace("[boxes.", "[layouts.mine.boxes."))
    assert look.layouts["mine"] == shipped(name)


def test_a_layout_changes_only_what_it_names_of_its_base(tmp_path):
    text = '[layouts.Plain.boxes.Name]\nwidth = 40\n[layouts.plain.boxes.new]\nunder = "name"\nfill = "Red"'
    boxes = look_of(tmp_path, text.replace("layouts.plain", "layouts.Plain")).layouts["plain"].boxes
    name = boxes["name"]
    assert (name.left, name.right, name.width, name.text) == ("safe + 1", "", "40", "{name}")
    assert list(boxes).index("new") == list(boxes).index("name") - 1


@pytest.mark.parametrize(
    ("look", "message"),
    [
        ('layout = "creture"', 'layout: There is no layout "creture". Did you mean "creature"'),
        ('[types]\nElf = { layout = "x" }', "types.elf.layout: There is no layout"),
        ('layout = "{name}"', 'layout, for row 7: There is no layout "ant"'),
        ('language = "German"', "language: .* must be a code"),
        ('[icons]\nore = "ore.png"', 'icons.ore: There is no picture "ore.png"'),
        ("layouts = 3", "layouts must be a section"),
        ("[layouts.x]", "layouts.x.boxes: a layout needs from 1 to 200"),
        ('[layouts.x]\nbased_on = "x"', "layouts.x.based_on"),
        ('[layouts.x]\nbased_on = "y"\n[layouts.y]\nbased_on = "x"', "layouts.y.based_on"),
        ('[layouts.x]\nshape = "rund"', 'layouts.x.shape: .*Did you mean "round"'),
        ('[layouts.x]\nreverse = "y"', "layouts.x.reverse"),
        (BOX + "hieght = 3", 'in layouts.x.boxes.b, called "hieght". Did you mean "height"'),
        (BOX + 'top = "3 px"', 'layouts.x.boxes.b.top: "3 px" is not a length'),
        (BOX + "top = nan", "b.top: .* is not a length"),
        (BOX + "width = -3", "b.width: It must be more than 0"),
        (BOX + "left = 1\nright = 1\nwidth = 1", "b.width: give at most two"),
        (BOX + 'fill = "gren"', 'b.fill: .*Did you mean "green"'),
        (BOX + 'align = "middle"', "b.align: .*Choose from"),
        (BOX + 'bold = "yes"', "b.bold must be true or false"),
        (BOX + "turn = 45", "b.turn"),
        (BOX + "opacity = 50", "b.opacity"),
        (BOX + "opacity = nan", "b.opacity"),
        (BOX + 'icon = "fyre"', 'b.icon: .*Did you mean "fire"'),
        (BOX + 'repeat = "Cost"', "b.repeat"),
        (BOX + 'picture = "../frame.png"', "b.picture: There is no picture"),
        (BOX + 'picture = "bad.png"', 'b.picture: "bad.png" is damaged'),
        ('[icons]\nore = "bad.png"', 'icons.ore: "bad.png" is damaged'),
        (BOX + 'font = "gone.ttf"', "b.font: There is no font file"),
        (BOX + 'font = "bad.ttf"', 'b.font: "bad.ttf" is damaged'),
        (BOX + 'under = "c"', "b.under: There is no box"),
        (BOX + "when = 3", "b.when must be a section"),
        (BOX + 'styles = [{ fill = "red" }]', "b.styles #1: a style needs a when"),
        (BOX + 'styles = [{ when = "x", fill = "rd" }]', "b.styles #1.fill"),
        (BOX + f'text = "{"x" * 2001}"', "b.text: it is longer than 2,000"),
        ("".join(f"[layouts.x.boxes.b{at}]\n" for at in range(201)), "from 1 to 200"),
    ],
    ids=lambda text: text[-24:],
)
def test_a_mistake_is_named_with_its_file_and_key(tmp_path, look, message):
    for name in ("bad.ttf", "bad.png"):
        (tmp_path / name).write_bytes(b"damaged")
    (tmp_path / "look.toml").write_text(look)
    with pytest.raises(InputError, match=f"^look.toml: .*{message}"):
        faces([Card("Ant", row=7)], tmp_path)


def test_a_look_lists_the_pictures_that_must_travel_with_it(tmp_path):
    assert read_look(moon_base(tmp_path)).pictures == ["art/ore.png", "art/frame.png"]
