import json
from pathlib import Path

SAMPLES = Path(__file__).parents[1] / "sheets" / "samples"


def test_the_account_shows_columns_cards_and_what_was_left_out(cli):
    lines = [" ".join(line.split()) for line in cli("cards", SAMPLES / "cave.xlsx").stdout.splitlines()]
    assert lines[0] == "cave.xlsx: 11 cards, 5 different"
    assert {
        "C Qty count its header",
        "2 4 Bat Lose 1.",
        "7 Total, 6 a total",
        'Tab "Notes" is left out: it has no header row.',
    } <= set(lines)


def test_json_holds_the_cards_and_warns_of_a_missing_picture(cli):
    found = json.loads(cli("cards", SAMPLES / "stats-columns.csv", "--json").stdout)
    assert [(card["name"], card["count"], card["text"]) for card in found["cards"]] == [
        ("Mole", 1, "Dig."),
        ("Owl", 1, "Fly."),
    ]
    assert "missing mole.png" in found["warnings"][0]


def test_flags_name_and_overrule_columns(cli):
    flags = ["--header", "n,kind,name,text", "--column", "count=A", "--column", "type=none", "--json"]
    found = json.loads(cli("cards", SAMPLES / "no-header.csv", *flags).stdout)
    assert (found["total"], found["warnings"], found["cards"][0]["figures"]) == (5, [], {"kind": "tool"})


def test_a_mistake_exits_with_2_and_prints_no_json(cli):
    done = cli("cards", SAMPLES / "id-first.csv", "--column", "count", "--json", status=2)
    assert (done.stdout, "ROLE=HEADER" in done.stderr) == ("", True)


def test_markup_and_control_codes_in_a_card_stay_text(cli, tmp_path):
    (tmp_path / "cards.csv").write_text("name,text\n[red]Rope,\x1b]0;title\x07Go.\n", "utf-8")
    shown = cli("cards", tmp_path / "cards.csv").stdout
    assert "[red]" in shown
    assert "\x1b" not in shown
