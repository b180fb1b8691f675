import stat
import zipfile

import pytest

from cardwright.errors import InputError
from cardwright.support.zips import Limits, unpack


@pytest.fixture
def zip_of(tmp_path):
    def write(files, method=zipfile.ZIP_DEFLATED):
        with zipfile.ZipFile(tmp_path / "game.zip", "w", method) as archive:
            for name, contents in files.items():
                archive.writestr(name, contents)
        return tmp_path / "game.zip"

    return write


def link(name):
    member = zipfile.ZipInfo(name)
    member.external_attr = stat.S_IFLNK << 16
    return member


def test_files_are_unpacked_without_the_litter(zip_of, tmp_path):
    files = {
        "cards.csv": "name",
        "art/": "",
        "art\\cafe\u0301.png": "png",
        "__MACOSX/._x": "",
        ".DS_Store": "",
    }
    written = unpack(zip_of(files), tmp_path / "out")
    assert {path.relative_to(tmp_path).as_posix(): path.read_text() for path in written} == {
        "out/cards.csv": "name",
        "out/art/café.png": "png",
    }


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"../escaped": ""}, "outside its folder"),
        ({"art\\..\\..\\escaped": ""}, "outside its folder"),
        ({"/escaped": ""}, "outside its folder"),
        ({"C:escaped": ""}, "outside its folder"),
        ({"nul.txt": ""}, "outside its folder"),
        ({link("art"): ".."}, "a link"),
        ({"CARDS.csv": ""}, "two files"),
        ({"cards.csv/inside": ""}, "Cannot unpack"),
        ({"a/b/c/d": ""}, "3 deep"),
        ({"a": "", "b": "", "c": ""}, "4 files"),
        ({"big": 21_000_000}, "limit is 20 MB"),
        ({"dense": 11_000_000}, "times its size"),
    ],
)
def test_a_refused_zip_writes_nothing(zip_of, tmp_path, files, cause):
    files = {name: bytes(body) if isinstance(body, int) else body for name, body in files.items()}
    archive = zip_of({"cards.csv": "name", **files})
    with pytest.raises(InputError, match=cause):
        unpack(archive, tmp_path / "out", Limits(files=3, size=20_000_000, depth=2))
    assert list(tmp_path.iterdir()) == [archive]


def test_damage_found_part_way_writes_nothing(zip_of, tmp_path):
    archive = zip_of({"first": "sound", "second": "spoil me"}, zipfile.ZIP_STORED)
    archive.write_bytes(archive.read_bytes().replace(b"spoil me", b"spoiled!"))
    with pytest.raises(InputError, match="damaged"):
        unpack(archive, tmp_path / "out")
    assert list(tmp_path.iterdir()) == [archive]


def test_a_file_that_is_already_there_is_kept(zip_of, tmp_path):
    (tmp_path / "cards.csv").write_text("mine")
    with pytest.raises(InputError, match="would overwrite"):
        unpack(zip_of({"cards.csv": "theirs"}), tmp_path)
    assert (tmp_path / "cards.csv").read_text() == "mine"


def test_compression_that_cannot_be_bounded_is_refused(zip_of, tmp_path):
    with pytest.raises(InputError, match="unusual kind of compression"):
        unpack(zip_of({"cards.csv": "name"}, zipfile.ZIP_BZIP2), tmp_path / "out")
