import pytest

from cardwright.lab.playtest.words import figure, listed


@pytest.mark.parametrize(
    ("share", "text"),
    [(0, "0"), (0.00016, "0.02"), (0.034, "3.4"), (0.08, "8"), (0.256, "26"), (0.99984, "99.98"), (1, "100")],
)
def test_a_share_is_never_rounded_to_none_or_all(share, text):
    assert figure(share) == text


def test_a_long_list_is_cut_short():
    assert listed(list("abc")) == "a, b and c"
    assert listed(list("abcdefgh")) == "a, b, c, d, e and 3 more"
