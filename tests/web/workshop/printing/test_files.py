"""The files that the Print page hands over."""

import json
import re
import zipfile

import pytest

from cardwright.errors import InputError
from cardwright.web.workshop.jobs.tasks import JobFiles
from cardwright.web.workshop.printing.tasks import Choices, Printing
from cardwright.web.workshop.printing.work import make_files
from tests.web.workshop.designer import CARDS


def for_tabletop(folder, place):
    (folder / "cards.csv").write_bytes(CARDS)
    task = Printing("print", cards="sent", order=Choices(target="tts", base_url=place))
    made = make_files(task, JobFiles(folder, folder, {"sent": folder / "cards.csv"}), lambda *_: None)
    return zipfile.ZipFile(folder / made["download"])


@pytest.mark.parametrize(
    ("place", "address"),
    [
        ("https://cards.example/cave/", "https://cards.example/cave"),
        ('"C:\\My Games\\Cave"', "file:///C:/My%20Games/Cave"),
        ("/games/cave", "file:///games/cave"),
    ],
)
def test_a_tabletop_deck_looks_for_its_pictures_where_the_user_will_put_them(tmp_path, place, address):
    with for_tabletop(tmp_path, place) as archive:
        names = archive.namelist()
        saved = json.loads(archive.read(next(name for name in names if name.endswith(".json"))))
    sought = set(re.findall(r'"(?:Face|Back)URL": "(.*?)"', json.dumps(saved)))
    assert sought == {f"{address}/{name}" for name in names if name.endswith((".png", ".jpg"))} != set()


@pytest.mark.parametrize("place", ["", "Downloads"])
def test_a_tabletop_deck_is_not_made_without_a_place_for_its_pictures(tmp_path, place):
    with pytest.raises(InputError, match="Say where the pictures will be"):
        for_tabletop(tmp_path, place)
