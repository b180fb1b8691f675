import json
import os

import pytest

from cardwright.support.files import NotWritten
from cardwright.support.outputs import Run, during, outputs, write_output


@pytest.fixture
def out(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


@pytest.fixture
def command(tmp_path, out):
    """Writes these files as a new run would, and returns what it told the user."""

    def run(files, job="job", receipt=""):
        told = []
        with during(Run(told.append, lambda: tmp_path / "receipts")), outputs(out, job, receipt) as drafts:
            for name, text in files.items():
                (drafts / name).write_text(text)
        return told

    return run


def texts(folder):
    return {path.name: path.read_text() for path in folder.iterdir() if path.name != ".receipt"}


def test_a_file_that_is_the_same_as_the_new_one_is_not_worth_keeping(command, out):
    (out / "a.txt").write_text("same")
    assert (command({"a.txt": "same"}), texts(out)) == ([], {"a.txt": "same"})


def test_a_kept_file_takes_the_place_of_nothing(command, out):
    for name in ("a.txt", "a.kept.txt"):
        (out / name).write_text(name)
    command({"a.txt": "new", "a.kept-2.txt": "new"})
    assert texts(out) == {
        "a.txt": "new",
        "a.kept.txt": "a.kept.txt",
        "a.kept-2.txt": "new",
        "a.kept-3.txt": "a.txt",
    }


@pytest.mark.parametrize(
    "damage", ["", "{", "[]", '{"format": 1, "files": {"a.txt": 3}}', "[" * 100_000], ids=len
)
def test_with_a_damaged_receipt_nothing_is_taken_for_our_own(command, out, tmp_path, damage):
    command({"a.txt": "first"})
    next((tmp_path / "receipts").iterdir()).write_text(damage)
    command({"a.txt": "second"})
    assert texts(out) == {"a.txt": "second", "a.kept.txt": "first"}


def test_a_receipt_reaches_no_further_than_its_folder(command, out, tmp_path):
    command({"a.txt": "text"}, receipt=".receipt")
    receipt = json.loads((out / ".receipt").read_text())
    (outside := tmp_path / "outside.txt").write_text("text")
    receipt["files"] |= dict.fromkeys(["../outside.txt", str(outside), "a\0b"], receipt["files"]["a.txt"])
    (out / ".receipt").write_text(json.dumps(receipt))
    command({"b.txt": "new"}, receipt=".receipt")
    assert (texts(out), outside.read_text()) == ({"b.txt": "new"}, "text")


def test_a_link_is_kept_and_what_it_leads_to_is_untouched(command, out, tmp_path):
    (tmp_path / "elsewhere.txt").write_text("mine")
    (out / "a.txt").symlink_to(tmp_path / "elsewhere.txt")
    command({"a.txt": "new"})
    assert (out / "a.kept.txt").is_symlink()
    assert texts(out) == {"a.txt": "new", "a.kept.txt": "mine"}


def test_a_rename_that_fails_puts_everything_back(command, out):
    longest = "z" * (os.pathconf(out, "PC_NAME_MAX") if hasattr(os, "pathconf") else 255)
    for name in ("a.txt", longest):
        (out / name).write_text("mine")
    with pytest.raises(OSError):
        command({"a.txt": "new", longest: "new"})
    assert texts(out) == {"a.txt": "mine", longest: "mine"}


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="Windows has no such files")
def test_a_device_or_a_pipe_is_never_moved(out):
    os.mkfifo(out / "pipe")
    with pytest.raises(NotWritten, match="not an ordinary file"):
        write_output(out / "pipe", "text")
    assert [path.is_fifo() for path in out.iterdir()] == [True]


def test_drafts_left_by_a_hard_kill_go_once_nobody_can_be_using_them(command, out):
    for name in ("old", "fresh"):
        (out / f".cardwright-draft-{name}").mkdir()
    os.utime(out / ".cardwright-draft-old", (0, 0))
    command({"a.txt": "new"})
    assert sorted(path.name for path in out.iterdir()) == [".cardwright-draft-fresh", "a.txt"]
