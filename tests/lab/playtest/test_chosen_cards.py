"""Cards that are bought, drafted or played, and games for teams or against the game."""

import csv
from dataclasses import replace
from pathlib import Path

import pytest

from cardwright import Card, open_box
from cardwright.lab.batches import Workers
from cardwright.lab.playtest.findings import Fix
from cardwright.lab.playtest.fixes import errata_for, with_fixes
from cardwright.lab.playtest.keeping import played_to_no_effect, try_keeping
from cardwright.lab.playtest.lineups import Lineup
from cardwright.lab.playtest.offers import ways_from
from cardwright.lab.playtest.pairs import Pair, try_pairs
from cardwright.lab.playtest.report import ERRATA, render, write_report
from cardwright.lab.playtest.survey import survey
from cardwright.lab.playtest.yardstick import Yardstick
from cardwright.lab.stats import Estimate

pytestmark = pytest.mark.slow

GAMES = Path(__file__).parent / "games"
PROOF = Path(__file__).parents[2] / "proof"


def edited(game, name, players=None, options=None, **cells):
    box = open_box(GAMES / game, players, options)
    cells = {column: str(cell) for column, cell in cells.items()}
    return box.but(
        cards=[card.but(cells=card.cells | cells) if card.key == name else card for card in box.cards]
    )


def named(study):
    return [(finding.kind, finding.subject) for finding in study.findings]


@pytest.mark.parametrize(
    ("game", "ways"),
    [
        (GAMES / "bazaar", {"haggle for": "taken"}),
        (GAMES / "picnic", {"pick": "drafted"}),
        (GAMES / "relay", {"send": "played"}),
        (PROOF / "games" / "tricks", {"play": "played"}),  # and not the cards passed to a partner
        (PROOF / "games" / "lanterns", {}),  # nobody sees the card that they play
    ],
)
def test_what_a_move_amounts_to_is_told_by_where_its_card_goes(game, ways):
    found = ways_from(survey(open_box(game), 1, range(10)).counted("way"))
    assert {verb: way for (verb, _), way in found.items()} == ways


@pytest.fixture(scope="module")
def bargain(study_of):
    return study_of(edited("bazaar", "Tin", points=9), 600)


def test_a_bargain_is_found_though_the_bot_never_looks_for_one(bargain):
    assert named(bargain)[0] == ("strong_card", "Tin")
    assert bargain.findings[0].headline == "Tin is too cheap: raise its cost"
    assert {"name": "Tin", "way": "taken", "cost": 3}.items() <= bargain.to_json()["cards"][0].items()
    page = render(bargain)
    assert page.index("Costs 1") < page.index("Costs 3") < page.index("Costs 6")


def test_a_dear_card_may_be_the_better_one(study_of):
    box = open_box(GAMES / "bazaar")
    steep = [card.but(cells=card.cells | {"points": str(2 * card.number("cost"))}) for card in box.cards]
    study = study_of(box.but(cards=steep), 800)
    assert study.worths[0].card.name == "Silver" and study.worths[0].gain.value > 0.08
    assert not {"strong_card", "weak_card"} & {kind for kind, _ in named(study)}


def test_a_fix_is_the_smallest_change_and_comes_as_errata_that_can_be_applied(bargain, tmp_path):
    bargain = replace(bargain, verdicts=bargain.findings[:1])
    fixed = with_fixes(bargain, Workers())
    [fix] = fixed.fixes
    assert (fix.card, fix.column, fix.was, fix.holds) == ("Tin", "points", "9", True)
    assert fix.now in ("5", "6")  # fair, or out by less than matters
    assert "Save as an errata sheet" in write_report(fixed, tmp_path).read_text(encoding="utf-8")
    assert len(list(csv.DictReader((tmp_path / ERRATA).open(encoding="utf-8")))) == 1
    assert open_box(GAMES / "bazaar", errata=tmp_path / ERRATA).card("Tin")["points"] == fix.now


def test_errata_hold_no_formula_and_still_apply(tmp_path):
    sheet, errata = tmp_path / "cards.csv", tmp_path / ERRATA
    sheet.write_text("name,count,cost,points\n=Tin,9,3,+9 each\nSilk,9,5,+7 each\n", encoding="utf-8")
    box = open_box(GAMES / "bazaar", cards=sheet)
    fix = Fix("=Tin", Estimate(0.3, 0.2, 0.4), "points", "+9 each", "+5 each", holds=True)
    errata.write_text(errata_for([fix], box), encoding="utf-8")
    assert errata.read_text(encoding="utf-8").splitlines()[1].startswith(" =Tin, +5 each,")
    assert open_box(GAMES / "bazaar", cards=sheet, errata=errata).card("=Tin")["points"] == "+5 each"


def test_a_drafted_card_can_be_weak_and_one_that_scores_nothing_is_dead(study_of):
    box = edited("picnic", "Tea", points=-4)
    ants = Card("Ants", 1, type="Pest", cells={"points": "0"})
    found = named(study_of(box.but(cards=[*box.cards, ants]), 300, side=300))
    assert ("weak_card", "Tea") in found
    assert [subject for kind, subject in found if kind == "dead_card"] == ["Ants"]


def test_two_cards_that_score_only_together_are_a_pair(study_of, monkeypatch):
    box = open_box(GAMES / "picnic")
    monkeypatch.setattr(box.rules, "score", lambda _, cards: 20 * ({"Bun", "Tea"} <= {c.name for c in cards}))
    found = named(study_of(box, 400, side=300))
    assert [subject for kind, subject in found if kind == "strong_pair"] == ["Bun and Tea"]
    assert "weak_card" not in dict(found)  # the others lose only to those two


def test_two_rare_cards_of_a_draft_are_brought_within_reach():
    box = open_box(GAMES / "picnic")
    box = box.but(cards=[Card(f"Dish {n}", 1, type=str(n), cells={"points": "0"}) for n in range(80)])
    ways = ways_from(survey(box, 1, range(5)).counted("way"))
    pair, careless = Pair(3, 50), Lineup(("random",))
    tally = try_pairs(careless, Yardstick(), ways, frozenset(pair), (pair,), box, 1, range(30))
    assert tally.sums["together", pair].y == 30


def test_a_card_that_nobody_can_afford_is_dead(study_of):
    box = open_box(PROOF / "games" / "builder")
    cards = [card.but(cells=card.cells | {"cost": "30"}) if card.key == "Map" else card for card in box.cards]
    found = named(study_of(box.but(cards=cards), 20, side=120, bots="random"))
    assert [subject for kind, subject in found if kind == "dead_card"] == ["Map"]


MARKET = Path(__file__).parents[2] / "library" / "samples" / "market"


@pytest.mark.parametrize(("name", "dead"), [("Turnip", ["Turnip"]), ("Goose", [])])
def test_a_rulebooks_card_that_must_be_played_and_does_nothing_is_dead(study_of, name, dead):
    """The Goose does nothing at once either, but earns a coin each turn on the Stall."""
    box = open_box(MARKET, options={"goal": 12})
    cards = [card.but(cells=card.cells | {"does": ""}) if card.key == name else card for card in box.cards]
    found = named(study_of(box.but(cards=cards), 20, side=150, bots="random"))
    assert [subject for kind, subject in found if kind == "dead_card"] == dead


def test_a_low_card_in_a_trick_is_not_dead(study_of):
    box = open_box(PROOF / "games" / "tricks")
    ways = ways_from(survey(box, 1, range(10)).counted("way"))
    assert played_to_no_effect(try_keeping(ways, box, 1, range(30))) == set()


def test_barony_has_a_card_that_wins_and_one_that_does_nothing(study_of):
    found = named(study_of(open_box(PROOF / "workarounds" / "barony"), 30, side=150))
    assert {("strong_card", "Dragon Hoard"), ("dead_card", "Folly")} <= set(found)


def test_a_game_that_is_never_won_is_judged_by_its_score(study_of):
    study = study_of(edited("relay", "Otter", options={"goal": 200}, pace=7), 400, side=100)
    assert study.to_json()["judged_by"] == "score"
    assert {("strong_card", "Otter"), ("too_hard", "sensible players")} <= set(named(study))
    assert [verdict.kind for verdict in study.having("sound")].count("luck") == 1


def test_partners_are_judged_as_a_team(study_of, monkeypatch):
    box = open_box(GAMES / "relay", 4, {"teams": True})

    def head_start(game):
        for seat in 0, 2:
            game.distances[seat].set(4)

    monkeypatch.setattr(box.rules, "setup", head_start)
    assert named(study_of(box, 300)) == [("seat_advantage", "Players 1 and 3")]
