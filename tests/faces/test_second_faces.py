import pytest

from cardwright.engine.card import Card
from cardwright.faces.face import faces
from cardwright.faces.sides import plain


def both(*cards):
    """Each side's name, text and figures, for the first card."""
    face = faces(cards, None)["faces"][cards[0].key]
    return [
        (side["name"], plain(side["text"]), [figure["label"] for figure in side["figures"]])
        for side in (face, face.get("reverse"))
        if side
    ]


@pytest.mark.parametrize(
    "header", ["Back {}", "{} (back)", "back_{}", "Reverse {}", "Side B {}", "Card back {}", "{} verso"]
)
def test_columns_for_the_back_make_a_second_face(header):
    figures = {header.format(part): cell for part, cell in (("Name", "Wolf"), ("Text", "Bite."), ("HP", "3"))}
    card = Card("Cub", text="Flip.", figures={"Cost": "1", **figures})
    assert both(card) == [("Cub", "Flip.", ["Cost"]), ("Wolf", "Bite.", ["HP"])]


def test_a_stored_card_whose_sides_were_joined_is_parted_again():
    card = Card("Cub", text="Flip.\nBite.", back="Wolf", cells={"back name": "Wolf", "back text": "Bite."})
    assert both(card) == [("Cub", "Flip.", []), ("Wolf", "Bite.", [])]
    assert list(faces([card], None)["backs"]) == [""]


def test_a_flash_card_is_a_prompt_on_both_sides():
    card = Card("Hund", figures={"Back": "dog"}, cells={"front": "Hund", "back": "dog"})
    assert both(card) == [("Hund", "", []), ("", "dog", [])]
    face = faces([card], None)["faces"]["Hund"]
    assert face["drawing"]["layout"] == face["reverse"]["drawing"]["layout"] == "prompt"
    assert face["colours"] == face["reverse"]["colours"]


def test_a_back_may_name_another_card():
    cub, wolf = Card("Cub", text="Flip.", back="wolf"), Card("Wolf", text="Bite.", back="Cub")
    assert both(cub, wolf) == [("Cub", "Flip.", []), ("Wolf", "Bite.", [])]


@pytest.mark.parametrize(
    "cards",
    [
        [Card("Gem", back="Loot"), Card("Loot", back="Loot")],
        [Card("Gem", back="Loot"), Card("Loot", back="Events"), Card("Orc", back="Foes")],
        [Card("Archer", figures={"Front row": "1", "Back row": "3"})],
        [Card("Archer", figures={"Back": "3", "Backstab": "2"})],
        [Card("Gem", back="b.png", cells={"back image": "b.png"})],
    ],
)
def test_what_only_looks_like_a_second_face_is_not_one(cards):
    assert both(*cards) == [(cards[0].name, "", list(cards[0].figures))]
