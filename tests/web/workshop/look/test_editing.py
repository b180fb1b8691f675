"""The view's edits, made on a look's text as its routes make them."""

import random
import re

import pytest

from cardwright.errors import InputError
from cardwright.faces.face import Designer
from cardwright.faces.layouts.reading import SHIPPED
from cardwright.library.boxes import fill_box
from cardwright.library.folders import BUILT_IN, load_folder
from cardwright.library.projects.starting import start_from_game
from cardwright.web.workshop.look import messages, work
from cardwright.web.workshop.look.card_list import cards_of
from cardwright.web.workshop.look.easel import Home

CARDS = f"""Name,Type,Cost,Attack,Health,Rarity,Text
Imp,Beast,1,2,1,Common,Draw a card.
Ogre,Beast,,5,6,Rare,{"It goes on and on. " * 12}
Zap,Spell,2,,,Rare,Deal 2 damage.
"""
IMP, OGRE, ZAP = range(3)
SHELF = sorted(file.parent for file in BUILT_IN.glob("*/look.toml"))


class Draft:
    def __init__(self, folder, text="", **viewing):
        self.home, self.text, self.viewing = Home(folder, "Zoo", "here/", folder / "data"), text, viewing

    def ask(self, answer, kind, **asked):
        return answer(self.home, kind.model_validate({"text": self.text, **self.viewing, **asked}))

    def view(self, **asked):
        return self.ask(work.preview, messages.Editing, **asked)

    def edit(self, do, card=IMP, **edit):
        view = self.view(card=card, edit={"do": do, **edit})
        self.text = view["text"]
        return view

    def boxes(self, **asked):
        return {box["name"]: box for box in self.view(**asked)["stage"]["boxes"]}

    def area(self, box, **asked):
        return tuple(self.boxes(**asked)[box]["area"].values())

    def layouts(self):
        return [self.view(card=card)["stage"]["layout"] for card in (IMP, OGRE, ZAP)]

    def faults(self, **asked):
        return [tuple(fault) for fault in self.view(**asked)["stage"]["faults"]]


@pytest.fixture
def draft(tmp_path):
    (tmp_path / "cards.csv").write_text(CARDS)
    return Draft(tmp_path, 'layout = "creature"\n')


def near(area):
    return pytest.approx(area, abs=0.05)


@pytest.mark.parametrize("layout", SHIPPED)
def test_any_box_lands_where_it_is_put(draft, layout):
    draft.text, luck = f'layout = "{layout}"\n', random.Random(layout)
    for name, box in list(draft.boxes().items())[::2]:
        x, y, width, height = (luck.uniform(8, 70) for _ in range(4))
        to = (x, y, width, width if box["settings"]["shape"] else height)
        stage = draft.edit("move", card=luck.randrange(3), box=name, to=to)["stage"]
        assert next(tuple(each["area"].values()) for each in stage["boxes"] if each["name"] == name) == near(
            to
        )


@pytest.mark.parametrize("layout", ["creature", "token", "tile"])
def test_a_box_moves_as_far_on_cards_that_have_it_elsewhere(draft, layout):
    draft.text = f'layout = "{layout}"\n'
    before = [draft.boxes(card=card) for card in (IMP, OGRE)]
    for name in ("name", "emblem", "rules"):
        x, y, width, height = draft.area(name)
        draft.edit("move", box=name, to=(x + 5, y - 7, width, height))
        x, y, width, height = before[OGRE][name]["area"].values()
        assert draft.area(name, card=OGRE) == near((x + 5, y - 7, width, height))


def test_a_move_writes_only_what_changed_and_in_the_designers_units(draft):
    draft.text += '[layouts.creature.boxes.mine]\nfill = "red"\nleft = "5mm"  # by the hole\nwidth = 10\n'
    before, (x, *rest) = draft.text, draft.area("mine")
    draft.edit("move", box="mine", to=(x + 72 / 25.4, *rest))
    assert draft.text == before.replace("5mm", "6mm")
    x, *rest = draft.area("attack")
    draft.edit("move", box="attack", to=(x + 3 * 1.8, *rest))
    assert draft.text.endswith('[layouts.creature.boxes.attack]\nleft = "safe + 5"\n')


def test_a_box_put_on_the_safe_line_or_in_the_middle_stays_there_at_any_size(draft):
    *_, width, height = draft.area("cost")
    draft.edit("move", box="cost", to=(90 - width / 2, 252 - 9 - height, width, height))
    x, y, width, height = draft.area("cost", size="tarot")
    assert (x + width / 2, y + height) == near((99, 342 - 9))


@pytest.mark.slow
def test_boxes_can_be_stacked_in_any_order_through_adding_and_deleting(draft):
    luck, order = random.Random(1), list(draft.boxes())
    for turn in range(18):
        name, place = luck.choice(order), luck.randrange(len(order))
        if turn % 6 == 0:
            view = draft.edit("add", name="Mine", settings={"fill": "red"})
            order.append(view["made"])
        elif turn % 6 == 5 and turn > 10:
            order.remove(name := next(each for each in order if each.startswith("mine")))
            view = draft.edit("delete", box=name)
        else:
            order.remove(name)
            order.insert(place, name)
            view = draft.edit("restack", box=name, place=place)
        assert [box["name"] for box in view["stage"]["boxes"]] == order


def test_a_box_of_the_base_is_hidden_and_can_be_put_back_without_a_trace(draft):
    before = draft.text
    assert ("left_off", "text") in map(tuple, draft.edit("delete", box="rules")["stage"]["faults"])
    assert draft.boxes()["rules"]["removed"]
    draft.edit("set", box="rules", settings={"hidden": False})
    assert draft.text.strip() == before.strip()


def test_a_duplicate_has_the_same_styles_and_lies_beside_its_original(draft):
    assert draft.edit("duplicate", box="name")["made"] == "name-2"
    for card in (IMP, OGRE):
        one, other = (draft.boxes(card=card)[name] for name in ("name", "name-2"))
        assert other["area"]["x"] - one["area"]["x"] == near(7.2)
        assert other["settings"]["align"] == one["settings"]["align"]


def test_a_setting_that_a_style_decides_is_changed_there(draft):
    draft.edit("set", box="name", settings={"align": "right", "italic": True})
    imp, ogre = (draft.boxes(card=card)["name"]["settings"] for card in (IMP, OGRE))
    assert (imp["align"], ogre["align"], imp["italic"], ogre["italic"]) == ("right", "centre", True, True)


@pytest.mark.parametrize(
    "own", ["", '[[layouts.creature.boxes.type.styles]]\nwhen = "Cost"\nitalic = true\n']
)
def test_a_box_can_differ_on_some_cards(draft, own):
    draft.text += own
    before, style = draft.boxes()["type"], len(draft.boxes()["type"]["settings"]["styles"])
    draft.edit("add_style", box="type", when={"Rarity": ["Rare"]})
    draft.edit("set", card=ZAP, box="type", settings={"fill": "gold"}, style=style)
    draft.edit("move", card=ZAP, box="type", to=(20, 30, 60, 15), style=style)
    assert (draft.boxes(card=OGRE)["type"]["settings"]["fill"], draft.area("type", card=ZAP)) == (
        "gold",
        near((20, 30, 60, 15)),
    )
    assert (draft.boxes()["type"]["settings"]["fill"], draft.boxes()["type"]["area"]) == (
        "deep",
        before["area"],
    )
    draft.edit("remove_style", box="type", style=style)
    assert draft.boxes()["type"] == before


def test_a_layout_is_chosen_for_one_type_or_over_all_other_choices(draft):
    draft.text += '[types]\nSpell = "purple"  # royal\n[cards]\nOgre = { layout = "plain" }\n'
    draft.edit("choose", card=ZAP, layout="landscape", everywhere=False)
    assert draft.layouts() == ["creature", "plain", "landscape"]
    draft.edit("detach")
    draft.edit("delete", box="cost")
    assert draft.layouts() == ["beast", "beast", "landscape"]
    draft.edit("choose", layout="new:blank")
    assert draft.layouts() == ["mine"] * 3
    assert re.search(r'Spell = { ?colour = "purple" ?}  # royal', draft.text)


def test_the_gallery_shows_what_choosing_gives(draft):
    for back in (False, True):
        draft.viewing = {"back": back}
        offers = draft.ask(work.gallery, messages.Viewing)["layouts"]
        assert len(offers) >= 4
        for offer in offers:
            assert (
                draft.view(edit={"do": "choose", "layout": offer["layout"]})["stage"]["side"] == offer["side"]
            )


@pytest.mark.parametrize("layout", ["creature", "token"])
def test_changing_a_back_leaves_the_fronts_alone(draft, layout):
    draft.text = f'layout = "{layout}"\n'
    front, draft.viewing = draft.view()["stage"]["side"], {"back": True}
    boxed = draft.view()["stage"]["boxed"]["drawing"]
    back = draft.edit("set", box="name", settings={"italic": True})["stage"]["side"]["drawing"]
    assert [piece["italic"] for piece in back["pieces"] if piece["kind"] == "text"] == [True]
    assert [piece["x"] for piece in back["pieces"]] == [piece["x"] for piece in boxed["pieces"]]
    assert draft.view(back=False)["stage"]["side"] == front


def test_comments_stay_with_what_they_are_about(draft):
    draft.text = (
        '# My look\r\nlayout = "creature"\r\n\r\n[layouts.creature.boxes.a]\r\nfill = "red"\r\n\r\n'
        '# The colours of the seasons\r\n[types]\r\nBeast = "green"  # spring\r\n'
    )
    draft.edit("set", box="a", settings={"opacity": 0.5})
    draft.edit("add", name="b", settings={"text": "{Rarity}"})
    draft.edit("set_look", place=["types", "beast", "colour"], value="teal")
    draft.edit("delete", box="a")
    assert draft.text.startswith("# My look\r\n") and "\n" not in draft.text.replace("\r\n", "")
    assert '# The colours of the seasons\r\n[types]\r\nBeast = "teal"  # spring\r\n' in draft.text


@pytest.mark.parametrize(
    "written",
    [
        'layouts.creature.boxes.name.bold = true\nlayouts.creature.boxes.cost.size = 9\ntypes.Beast = "red"',
        'layouts = { creature = { boxes = { name = { bold = true } } } }\ntypes = { Beast = "red" }',
        '[Layouts.Creature.Boxes.Name]\nbold = true\n[types.Beast]\ncolor = "red"\n[Layouts.tile]',
        "[layouts.creature.boxes]\nname = { bold = true }\n[layouts.creature.boxes.cost]\nsize = 9",
    ],
)
def test_a_look_can_be_edited_however_its_toml_is_written(draft, written):
    draft.text += written
    draft.edit("move", box="name", to=(20, 30, 100, 20))
    draft.edit("add", name="New", settings={"text": "Hi", "width": "20"})
    draft.edit("restack", box="new", place=1)
    draft.edit("restack", box="ground", place=12)
    draft.edit("set_look", place=["types", "Spell", "mark"], value="moon")
    view = draft.edit("set_look", place=["types", "Beast", "colour"], value="#123456")
    assert (view["stage"]["side"]["colours"]["main"], view["kinds"][1]["has"]["mark"]) == ("#123456", "moon")
    order = list(draft.boxes())
    assert (order[0], order[-1], draft.area("name")) == ("new", "ground", near((20, 30, 100, 20)))
    assert draft.boxes()["name"]["settings"]["bold"]


@pytest.mark.parametrize("layout", SHIPPED)
def test_our_own_layouts_keep_inside_the_safe_line(draft, layout):
    draft.text = f'layout = "{layout}"\n'
    for size in ("poker", "bridge", "tarot", "mini"):
        sides = draft.ask(work.check, messages.Checking, cards=[0, 1, 2], backs=True, size=size)["sides"]
        assert len(sides) == 4
        assert [fault for side in sides for fault in side["faults"] if fault.kind == "unsafe"] == []


def test_faults_are_named_until_they_are_mended(draft):
    assert draft.faults() == []
    draft.edit("move", box="name", to=(2, 30, 100, 20))
    draft.edit("set", box="rules", settings={"text": "{text}"})
    assert draft.faults() == [("unsafe", "name"), ("left_off", "Rarity")]
    draft.edit("move", box="name", to=(9, 30, 100, 20))
    draft.edit("add", name="Rarity", settings={"text": "{Rarty}", "width": "50", "height": "9"})
    assert (
        '"Rarty", and there is none'
        in draft.ask(work.check, messages.Checking, cards=[], backs=True)["warnings"][0]
    )
    draft.edit("set", box="rarity", settings={"text": "{Rarity}"})
    assert draft.faults() == []


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        ({"do": "set", "box": "name", "settings": {"size": "big"}}, "not a length"),
        ({"do": "set", "box": "name", "settings": {"picture": "../cards.png"}}, "no picture"),
        ({"do": "set", "box": "name", "settings": {"sise": 4}}, 'Did you mean "size"'),
        ({"do": "set", "box": "name", "settings": {"bold": True}, "style": 7}, "no longer has that style"),
        ({"do": "delete", "box": "nose"}, 'no box "nose"'),
        ({"do": "choose", "layout": "new:../shipped/tile"}, "no layout"),
        ({"do": "set_look", "place": ["layout", "a"], "value": "b"}, "layout"),
    ],
)
def test_an_edit_that_would_break_the_look_is_refused(draft, edit, words):
    with pytest.raises(InputError, match=words):
        draft.view(edit=edit)


@pytest.mark.parametrize(
    ("text", "words", "line"),
    [
        ('\nlayout = "tile\n', "cannot be read", 2),
        ('[types]\nBeast = "gren"', 'Did you mean "green"', 2),
        ("[layouts.tile.boxes.name]\n# size = 1\n\nsise = 3", 'Did you mean "size"', 4),
        ('layout = "{Rarity}"', 'no layout "common"', 1),
    ],
)
def test_a_broken_look_is_explained_and_left_as_it_is(draft, text, words, line):
    draft.text = text
    view = draft.edit("delete", box="name")
    assert words in view["broken"] and (view["text"], view["line"]) == (text, line)


@pytest.mark.slow
@pytest.mark.parametrize("folder", SHELF, ids=lambda folder: folder.name)
def test_a_shelf_game_is_shown_as_its_table_draws_it_and_can_be_edited(folder, tmp_path):
    dealt, data = fill_box(load_folder(folder)).cards, tmp_path / "data"
    folder = start_from_game(data, tmp_path, "Mine", folder.name.replace("_", "-"))
    text = (folder / "look.toml").read_text(encoding="utf-8")
    shown, played = (Designer(cards, folder) for cards in (cards_of(folder, data).cards, dealt))
    assert shown.decks.keys() == played.decks.keys()
    for deck, cards in shown.decks.items():
        assert shown.face(cards[-1]) == played.face(played.decks[deck][-1])
    for back in (False, True):
        draft = Draft(folder, text, back=back)
        draft.edit("move", box="name", to=(20, 30, 100, 20))
        assert draft.area("name") == near((20, 30, 100, 20))
        assert all(line in draft.text for line in text.splitlines() if line.startswith("#"))


def test_styling_one_type_leaves_the_others_as_they_were(tmp_path):
    (tmp_path / "cards.csv").write_text("Name,Type\nWok,Stall\nCat,Helper\nPoet,Customer\n")
    draft = Draft(tmp_path)

    def others():
        return [draft.view(card=card)["stage"]["side"] for card in (1, 2)]

    before = others()
    for part, value in (("colour", "orange"), ("mark", "cup"), ("colour", "red")):
        draft.edit("set_look", place=["types", "Stall", part], value=value)
        assert others() == before
