"""Ways in which designers lay out a list, each in more than one form."""

import pytest

from cardwright import open_box
from tests.terminal import said


@pytest.mark.parametrize(
    ("header", "cells", "is_printed"),
    [
        ("Date", "1204|1377", True),
        ("Date of birth", "1815-12-10|1906-12-09", True),
        ("Date", "2025-03-01|2025-04-11", False),
        ("Date added", "May|June", False),
        ("Status", "Stunned|Bleeding", True),
        ("Status inflicted", "Burn|Chill", True),
        ("Status", "Needs art|Shiny", False),
        ("Art status", "Sketch|Inked", False),
        ("Code", "A-1|B-7", True),
        ("Key", "jab|hook", False),
        ("Row", "Melee|Siege", True),
        ("Use", "Once|Daily", True),
    ],
)
def test_a_column_that_may_be_notes_or_the_game_is_judged_by_its_cells(read, header, cells, is_printed):
    first, second = cells.split("|")
    found = read(f"Name,{header},Text / Jab,{first},Hit first. / Hook,{second},Hit last.")
    assert (found.cards[0].figures, found.warnings) == ({header: first} if is_printed else {}, [])
    assert (f'"{header}"' in found.left_off) is not is_printed


def test_a_close_call_that_leaves_a_column_off_earns_a_warning(read):
    found = read("Name,Status,Text / Jab,They cannot move this turn.,Hit first.")
    assert '"Status" is not printed' in found.warnings[0]
    assert found.tabs[0].columns[1].score == "+2 no other role; -3 its cells read like remarks"


@pytest.mark.parametrize(
    "contents",
    [
        "Name,Wood,Stone,Glass,Text / Hut,2,1,1,Sleep here. / Well,1,3,1,Drink here.",
        "Name,Glass,Text / Hut,2,Sleep here. / Well,1,Drink here.",
        "No.,Name,Text / 001,Kite,Fly. / 002,Reel,Wind in.",
        "#,Name / 1,Kite / 2,Reel",
        "Name,Player count / Kite,3 / Reel,2",
        "Name,Gold quantity / Kite,3 / Reel,2",
    ],
)
def test_small_numbers_alone_do_not_suggest_a_count(read, contents):
    found = read(contents)
    assert (found.total, found.warnings) == (2, [])


def test_an_error_is_never_printed(read):
    found = read("Name,Cost,Worth / Kite,1,#REF! / Reel,#N/A,#REF!")
    assert [(card.text, card.figures) for card in found.cards] == [("", {"Cost": "1"}), ("", {})]
    assert ["a formula's error" in warning for warning in found.warnings] == [True, True]


def test_a_tick_box_is_printed_only_where_it_is_ticked_unless_it_is_an_answer(read):
    kite, reel = read("Name,Flying,Correct / Kite,TRUE,TRUE / Reel,false,FALSE").cards
    assert (kite.figures, reel.figures) == ({"Flying": "✓", "Correct": "TRUE"}, {"Correct": "FALSE"})
    assert reel["flying"] == "false"


@pytest.mark.parametrize(
    ("header", "columns", "language"),
    [
        ("Name,Name FR,Text,Text FR", {}, 0),
        ("Name,Name FR,Text,Text FR", {"name": "Name FR", "text": "Text FR"}, 1),
        ("Name,Name FR,Text,Text FR", {"name": "Name FR"}, 1),
        ("name_en,name_fr,text_en,text_fr", {}, 0),
        ("Name (English),Name (Français),Text (English),Text (French)", {"text": "D"}, 1),
        ("Name,Nom,Text,Texte", {"name": "Nom", "text": "Texte"}, 1),
    ],
)
def test_a_list_in_two_languages_is_printed_in_one(read, header, columns, language):
    (card,) = read(f"{header} / Kite,Cerf-volant,Fly high.,Volez haut.", columns=columns).cards
    wanted = [("Kite", "Fly high.", {}), ("Cerf-volant", "Volez haut.", {})][language]
    assert (card.name, card.text, card.figures) == wanted


@pytest.mark.parametrize(
    "header", ["Name,Text,Back Name,Back Text", "front_name,front_text,back_name,back_text"]
)
def test_the_other_faces_columns_stay_apart_from_the_fronts(read, header):
    (card,) = read(f"{header} / Cub,Flip at night.,Wolf,Flip at dawn.").cards
    assert (card.name, card.text, card.back) == ("Cub", "Flip at night.", "")
    assert list(card.figures.values()) == ["Wolf", "Flip at dawn."]


def test_a_back_with_only_a_name_is_a_decks(read):
    assert read("Name,Text,Back name / Cub,Grow.,Beasts").cards[0].back == "Beasts"


def test_headers_may_be_phrases_and_a_second_may_follow_without_a_gap(read):
    found = read(
        "Mazo,Nombre del Héroe,Nivel / Rojo,Ana,Alto / Rojo,Beto,Bajo / "
        "MAZO,Nombre del Monstruo,Peligro / Azul,Ogro,Grande"
    )
    assert [card.name for card in found.cards] == ["Ana", "Beto", "Ogro"]
    assert found.cards[2].figures == {"MAZO": "Azul", "Peligro": "Grande"}


def test_a_phrase_for_the_name_is_enough_to_guess_at_a_header(read):
    found = read("Realm,Name of the hero / North,Ana / South,Beto")
    assert [card.name for card in found.cards] == ["Ana", "Beto"]
    assert "was taken as the header" in found.warnings[0]


@pytest.mark.parametrize(
    "header",
    [
        ",Costs,,Gives,, / Name,Wood,Stone,Wood,Stone,VP",
        "Name,Costs,,Gives,,VP / ,Wood,Stone,Wood,Stone,",
        ",Costs,Costs,Gives,Gives, / Name,Wood,Stone,Wood,Stone,VP",
    ],
)
def test_a_heading_over_several_columns_tells_their_namesakes_apart(read, header):
    found = read(f"{header} / Mill,2,1,3,,4")
    assert found.cards[0].figures == {"Costs: Wood": "2", "Costs: Stone": "1", "Gives: Wood": "3", "VP": "4"}
    assert (found.cards[0]["wood"], found.cards[0]["wood (d)"], found.warnings) == ("2", "3", [])


@pytest.mark.parametrize(
    ("contents", "keys"),
    [
        ("Image,Count / art/owl.png,2 / art/fox.svg,1", ["owl", "fox"]),
        ("Image / owl.png / fox.png", ["owl", "fox"]),
        ("Text / Name a fruit. / Hum a tune.", ["Name a fruit.", "Hum a tune."]),
        ("Cost,Text / 1,Draw one. / 1,Heal two.", ["Draw one.", "Heal two."]),
        (
            "CardID,Description,Option1,Option2 / 1,It is dry.,Dig,Move on / 2,It rains.,Hide,Dance",
            ["1", "2"],
        ),
    ],
)
def test_cards_need_no_names(read, contents, keys):
    found = read(contents)
    assert ([card.key for card in found.cards], found.warnings) == (keys, [])
    assert not any(card.name for card in found.cards)


def test_a_row_with_no_name_among_named_ones_is_a_card_if_it_is_filled_in(read):
    found = read("Name,Cost,Text / Spark,1,Deal 1. / ,2,Draw two. / ,,and so on / ,3,TBD / ,4,")
    assert [(card.name, card.text) for card in found.cards] == [("Spark", "Deal 1."), ("", "Draw two.")]
    assert "no name in row 3" in said(found.warnings[0])
    assert [row.row for row in found.tabs[0].skipped] == [4, 5, 6]


def test_in_a_game_a_card_with_no_name_goes_by_its_key(tmp_path):
    (tmp_path / "cards.csv").write_text("Name,Type,Count,Text\nFire,fire,11,Stay.\n,run,11,Get out.")
    assert [card.name for card in open_box("run-fire", cards=tmp_path / "cards.csv").cards] == [
        "Fire",
        "Get out.",
    ]
