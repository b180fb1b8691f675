import pytest

from cardwright.sheets.reader import read_cards


@pytest.fixture
def read(tmp_path):
    """Reads a list given as bytes, or as text with " / " for the end of a line."""

    def read(contents, name="cards.csv", **flags):
        path = tmp_path / name
        path.write_bytes(contents.replace(" / ", "\n").encode() if isinstance(contents, str) else contents)
        return read_cards(path, **flags)

    return read
