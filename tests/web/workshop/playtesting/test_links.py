"""Where each kind of finding leads."""

import pytest

from cardwright import open_box
from cardwright.lab.playtest.findings import Verdict
from cardwright.web.workshop.playtesting.links import Links
from tests.web.workshop.playtesting.games import CARDS, RULES


@pytest.fixture(scope="module")
def links(tmp_path_factory):
    folder = tmp_path_factory.mktemp("market")
    (folder / "rules.txt").write_text(RULES)
    (folder / "cards.csv").write_text(CARDS + 'Fox,1,"ruling ""Foxes are free.""; gain 1 Coin"\n')
    return Links(open_box(folder))


@pytest.mark.parametrize(
    ("kind", "subject", "details", "labels"),
    [
        ("strong_card", "Goose", {"key": "Goose"}, ["Goose"]),
        ("dead_card", "Turnip", {}, ["Turnip"]),
        ("strong_pair", "Cheese and Goose", {"cards": ["Cheese", "Goose"]}, ["Cheese", "Goose"]),
        ("dominated_choice", "“haggle”", {"verb": "haggle"}, ["Line 18"]),
        ("dominant_strategy", "“sell Goose”", {"verb": "sell"}, ["Goose", "Line 15"]),
        ("rules_gap", "A haggle earns a coin.", {}, ["Line 18"]),
        ("rules_gap", "Foxes are free.", {}, ['Row 5 (Fox), column "Does"']),
        ("too_easy", "random players", {}, ["Line 20"]),
        ("seat_advantage", "Player 1", {"seat": 0}, ["Line 12"]),
    ],
)
def test_a_finding_leads_to_what_it_is_about(links, kind, subject, details, labels):
    found = links.of(Verdict("found", kind, subject, "", details=details))
    assert [link["label"] for link in found] == labels


def test_rules_in_python_have_cards_to_lead_to_but_no_lines():
    links = Links(open_box("run-fire"))
    assert links.of(Verdict("found", "dominant_strategy", "“bet Fire”", "", details={"verb": "bet"})) == [
        {"label": "Fire", "card": "Fire"}
    ]
