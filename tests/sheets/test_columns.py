import pytest

from cardwright.errors import InputError
from tests.terminal import said


def roles(found):
    return " ".join(column.role for column in found.tabs[0].columns)


@pytest.mark.parametrize(
    "header",
    [
        "NAME,QTY,TEXT",
        "card_name,card-count,rules_text",
        "cardName,numCopies,effectText",
        "Title,# of cards,Description",
        "Card,How many?,Passive",
        "Name of the card,Number in deck,Ability",
        "Name,Copies (base game),Card text",
        "Titre,Nombre d'exemplaires,Effet",
        "Nom,Nombre,Texte",
        "Nombre,Número de cartas,Efecto",
        "Nazwa karty,Ile sztuk w talii,Opis",
        "Nazwa,Ilosc,Opis",
        "Kartenname,Anzahl im Deck,Kartentext",
        "Название,Количество,Описание",
        "カード名,カード枚数,効果",
        "卡牌名称,数量,效果描述",
    ],
)
def test_headers_are_known_in_many_spellings_and_languages(read, header):
    found = read(f"{header} / Rope,2,Move twice. / Map,3,Look around.")
    assert (roles(found), found.total, found.warnings) == ("name count text", 5, [])


@pytest.mark.parametrize("typed", ["3", "3.0", '"3,00"', "x3", "3x", "× 3", "3 copies", "３", "3E+00"])
def test_a_count_is_read_as_people_type_it(read, typed):
    assert read(f"name,count / Rope,{typed}").total == 3


@pytest.mark.parametrize("typed", ["1.000", "2-3", "3?", "TRUE", "NaN", "#REF!", "02-Jan"])
def test_a_count_in_doubt_is_refused(read, typed):
    with pytest.raises(InputError, match='row 2, column "count"'):
        read(f"name,count / Rope,{typed}")


@pytest.mark.parametrize(
    ("header", "numbers", "total"),
    [
        ("Number", "1 2 3", 3),
        ("#", "1 2 4", 3),
        ("Num", "101 205 102", 3),
        ("No.", "03 01 02", 3),
        ("Num", "1 2 3 4 5 1 2 3 4 5", 10),
        ("Card number", "3 1 3", 3),
        ("Num", "2 3", 5),
        ("Number", "3 1 3", 7),
        ("Amount", "1 2 3", 6),
        ("Starter copies", "2 2 1", 5),
        ("Count", "1 2 3 4 5 6", 21),
    ],
)
def test_numbers_are_told_from_counts_by_how_they_run(read, header, numbers, total):
    rows = [f"{number},Card {at}" for at, number in enumerate(numbers.split())]
    assert read(" / ".join([f"{header},Name", *rows])).total == total


def test_a_guess_at_the_count_earns_a_warning(read):
    assert "count=none" in said(read("Name,Number / Rope,3 / Map,1").warnings[0])


@pytest.mark.parametrize("header", ["Zenbat", "Rough quantity"])
def test_a_likely_count_that_goes_unused_earns_a_warning(read, header):
    found = read(f"Name,{header} / Rope,3 / Map,2")
    assert found.total == 2
    assert f'"{header}" might be a count' in found.warnings[0]


def test_text_over_two_columns_is_joined_and_a_dash_is_no_value(read):
    found = read("Name,Passive,Active,Cost / Rope,Move 1.,Climb it.,- / Map,-,Look around.,2")
    assert [(card.text, card.figures) for card in found.cards] == [
        ("Move 1.\nClimb it.", {}),
        ("Look around.", {"Cost": "2"}),
    ]


def test_ids_notes_translations_and_codes_are_not_printed(read):
    found = read(
        "ID,Name,Title,Text,Text FR,Art notes,Band colour,Artist,Comments / "
        "A1,Bo,The Brave,Draw one.,Piochez une.,A big red dog,#aa0000,Kim,too strong?"
    )
    assert roles(found) == "ignore name figures text ignore ignore ignore figures ignore"
    assert found.cards[0]["comments"] == "too strong?"


def test_unknown_headers_are_judged_by_their_cells(read):
    found = read("Monster,Qty,Power,File / Orc,2,Steal a card from another player,orc.png")
    assert roles(found) == "name count text art"
    assert 'names come from "Monster"' in found.warnings[0]


def test_cards_with_no_names_go_by_suit_and_rank(read):
    found = read("Suit,Rank / Hearts,1 / Hearts,2 / Spades,1")
    assert [card.name for card in found.cards] == ["Hearts 1", "Hearts 2", "Spades 1"]


@pytest.mark.parametrize(
    ("contents", "warning"),
    [
        ("Name,Power / Rope,02-Jan", '"02-Jan" is a date'),
        ("Name,Text / Rope,#NAME?", "a formula's error"),
        ("Name,Count,Skip / Rope,1,yes / Map,1,", "does not switch cards on or off"),
        ("Name,Count, / Rope,1,check this / Map,1,", "Column C has no header"),
        ("Name,Notes / Rope,Move twice.", "--column text=Notes"),
        ("Name,Qty (2p),Qty (4p) / Rope,1,2", "--column count=C"),
        ("Zauber,Wucht / Feuer,2 / Eis,3", "was taken as the header"),
    ],
)
def test_what_might_be_misread_earns_a_warning(read, contents, warning):
    assert warning in said(*read(contents).warnings)


SHEET = "Name,Count,Spare,Text,Notes,Cost / Rope,1,4,Move.,Climb.,2"


def test_any_guess_can_be_overruled_by_header_or_letter(read):
    (card,) = read(SHEET, columns={"count": "c", "text": "Notes+text", "ignore": "Cost"}).cards
    assert (card.count, card.text, card.figures) == (4, "Climb.\nMove.", {})
    (card,) = read(SHEET, columns={"text": "none", "figures": "Notes"}).cards
    assert (card.text, card.figures) == ("", {"Notes": "Climb."})


def test_naming_a_column_finds_a_header_in_any_language(read):
    found = read("Izena,Testua / Soka,Mugitu bi aldiz.", columns={"name": "Izena"})
    assert ([card.name for card in found.cards], found.warnings) == (["Soka"], [])


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ({"count": "Spair"}, 'Did you mean "Spare"'),
        ({"cuont": "Spare"}, 'Did you mean "count"'),
        ({"count": "Count+Spare"}, "Only one column"),
        ({"name": "Text", "text": "Text"}, "cannot be both"),
    ],
)
def test_a_mistaken_choice_is_refused(read, columns, cause):
    with pytest.raises(InputError, match=cause):
        read(SHEET, columns=columns)


def test_the_name_of_something_else_is_not_the_name_of_the_card(read):
    assert read("Artist name,File name,Hero name,Text / Kim,bo-1,Bo,Draw one.").cards[0].name == "Bo"


def test_a_summary_beside_the_list_does_not_supply_its_counts(read):
    found = read("Name,Text,,Type,Count / Rope,Go on.,,Tools,12 / Map,Look out. / Bat,Fly off.")
    assert (found.total, roles(found)) == (3, "name text ignore ignore")
    assert "from column D on stand apart" in found.warnings[0]
    assert read("Name,Text,,Count / Rope,Go on.,,2 / Map,Look out.,,3").total == 5


@pytest.mark.parametrize(
    ("contents", "kind", "art"),
    [
        ("Name;Art;Anzahl / Dieb;Person;2 / Pest;Ereignis;1", "Person", ""),
        ("Name;Art / Dieb;Person / Koch;Person / Pest;Ereignis", "Person", ""),
        ("Name;Art;Anzahl / Dieb;dieb.png;2 / Koch;dieb.png;1", "", "dieb.png"),
        ("Name,Art / Imp,imp / Big Imp,imp / Elf,elf", "", "imp"),
    ],
)
def test_art_is_a_type_or_a_picture_as_its_cells_suggest(read, contents, kind, art):
    card = read(contents).cards[0]
    assert (card.type, card.art) == (kind, art)


@pytest.mark.parametrize("cell", ["2 шт.", "2шт", "2 Stk.", "2 Stück", "2 ex.", "2 cartas", "2 szt.", "2장"])
def test_a_count_may_carry_its_unit_in_many_languages(read, cell):
    assert read(f"Name,Qty / Rope,{cell}").total == 2


@pytest.mark.parametrize(
    ("header", "cells", "is_text"),
    [
        ("What it does", ["Dig", "Move"], True),
        ("Outcome", ["Dig.", "Move."], True),
        ("Outcome", ["Draw 2 cards", "Skip a turn"], True),
        ("Home", ["Isle of Man", "Isle of Skye"], False),
    ],
)
def test_short_sentences_are_text_and_not_figures(read, header, cells, is_text):
    card = read(f"Name,Qty,{header} / Rope,2,{cells[0]} / Bat,3,{cells[1]}").cards[0]
    assert (card.text, card.figures) == ((cells[0], {}) if is_text else ("", {header: cells[0]}))
