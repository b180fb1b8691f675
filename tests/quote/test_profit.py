from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardwright.errors import InputError
from cardwright.quote.profit import PrintRun, quote


def test_a_run_worked_by_hand():
    result = quote(price="$25", card_cost="0.08", cards=175, batch=5, setup="$80", copies=11)
    assert (result["deck_cost"], result["margin"], result["margin_percent"]) == ("14.00", "11.00", 44.0)
    assert (result["break_even"], result["safe_from"]) == (9, 12)
    assert result["order"] == {
        "copies": 11,
        "batches": 3,
        "printed": 15,
        "spare": 4,
        "income": "275.00",
        "outlay": "290.00",
        "profit": "-15.00",
    }
    assert result["summary"][-1] == "For 11 copies, order 3 batches of 5: a loss of $15.00."


def test_money_is_exact_where_floats_are_not():
    result = quote(price="0.3", card_cost="0.1", cards="2", setup="0.3", copies="3")
    assert (result["break_even"], result["order"]["profit"]) == (3, "0.00")


def test_a_cost_a_deck_adds_to_a_cost_a_card():
    assert quote(price="20", deck_cost="2,50", card_cost="0.085", cards=175)["deck_cost"] == "17.375"


def test_a_price_below_the_cost_never_pays():
    result = quote(price="10", deck_cost="12")
    assert (result["margin"], result["break_even"]) == ("-2.00", None)
    assert "never pays" in result["summary"][0]


@settings(max_examples=300)
@given(st.integers(1, 8), st.integers(0, 8), st.integers(1, 6), st.integers(0, 30))
def test_break_even_agrees_with_selling_one_copy_at_a_time(price, cost, batch, setup):
    purse, stock, in_profit = -setup, 0, []
    for _ in range(120):
        if not stock:
            purse, stock = purse - batch * cost, batch
        purse, stock = purse + price, stock - 1
        in_profit.append(purse >= 0)
    run = PrintRun(Fraction(price), Fraction(cost), batch, Fraction(setup))
    assert run.break_even() == next((sold for sold in range(1, 121) if in_profit[sold - 1]), None)
    assert run.safe_from() == next((sold for sold in range(1, 100) if all(in_profit[sold - 1 :])), None)


@pytest.mark.parametrize(
    ("figures", "cause"),
    [
        ({"deck_cost": ""}, "what the printer charges"),
        ({"card_cost": "0.1"}, "number of cards"),
        ({"batch": "0"}, "batch size"),
        ({"copies": "2.5"}, "number of copies"),
        ({"price": "0"}, "more than 0"),
        ({"setup": "€5"}, "one currency"),
        ({"product": "Gold Hat"}, "sheet of pledges"),
    ],
)
def test_mistaken_figures_are_refused(figures, cause):
    with pytest.raises(InputError, match=cause):
        quote(**{"price": "$20", "deck_cost": "10", **figures})


def test_pledges_give_a_running_total(tmp_path):
    (tmp_path / "pledges.csv").write_text("name,copies\nAda,2\nBo,4\nCy,4\n")
    result = quote(price="25", deck_cost="14", batch=5, setup="80", pledges=tmp_path / "pledges.csv")
    assert [(row["total"], row["batches"], row["profit"]) for row in result["pledges"]["rows"]] == [
        (2, 1, "-100.00"),
        (6, 2, "-70.00"),
        (10, 2, "30.00"),
    ]
    assert result["order"]["profit"] == "30.00"


def test_the_summary_names_the_products_that_were_not_counted(tmp_path):
    sheet = tmp_path / "pledges.csv"
    sheet.write_text("Name,Copies,Product\nAda,2,Caves\nBo,1,Moon\nCy,2,moon\nDi,1,Both\n", "utf-8")
    result = quote(price="25", deck_cost="14", pledges=sheet, product="Caves")
    assert (
        result["summary"][-1] == 'Other products were not counted: 3 copies of "Moon" and 1 copy of "Both".'
    )
