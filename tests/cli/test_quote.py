import json


def test_a_quote_shows_the_pledges_the_sums_and_the_answer(cli, tmp_path):
    (tmp_path / "pledges.csv").write_text("name,copies,product\nAda,6,Gold Hat\nBo,1,Other\nCy,4,Gold Hat\n")
    figures = ["--price", "$25", "--deck-cost", 14, "--batch", 5, "--setup", 80]
    shown = cli("quote", *figures, "--pledges", tmp_path / "pledges.csv", "--product", "gold-hat").stdout
    assert {
        "Cy 4 10 2 $30.00",
        "Margin $11.00 44% of the price",
        "It breaks even at 9 copies.",
        "For 10 copies, order 2 batches of 5: a profit of $30.00.",
    } <= {" ".join(line.split()) for line in shown.splitlines()}


def test_the_cards_can_be_counted_in_a_game_or_a_list(cli, tmp_path):
    (tmp_path / "cards.csv").write_text("name,count\nRope,50\n")
    for source, cost in (("gold-hat", "14.00"), (tmp_path / "cards.csv", "4.00")):
        done = cli("quote", "--price", 25, "--card-cost", "0.08", "--cards", source, "--json")
        assert json.loads(done.stdout)["deck_cost"] == cost
