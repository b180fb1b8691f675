import pytest
from PIL import Image

from cardwright.printing.job import print_cards
from cardwright.printing.order import Contents, Order


@pytest.fixture
def press(tmp_path):
    """Prints cards whose folder is tmp_path, into tmp_path/out."""

    def run(cards, title="", **choices):
        return print_cards(Contents(cards, tmp_path, title), Order(**choices), tmp_path / "out")

    return run


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def paint(tmp_path):
    """Saves a picture of one colour beside the cards, and gives its name."""

    def save(name, colour, size=(900, 600), mode="RGB", **how):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        Image.new(mode, size, colour).save(tmp_path / name, **how)
        return name

    return save
