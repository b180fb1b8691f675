"""Uploads last from one run to the next, within a limit on their total size."""

import asyncio
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from cardwright.web.refusal import Refusal
from cardwright.web.workshop import uploads
from cardwright.web.workshop.uploads import Uploads
from tests.web.workshop.designer import CARDS, Designer

SAMPLES = Path(__file__).parent / "samples"


def add(kept, content=b"name\nBat\n"):
    async def chunks():
        yield content

    with ThreadPoolExecutor(1) as thread:  # an open browser has this thread's event loop
        return thread.submit(asyncio.run, kept.add("cards.csv", chunks())).result()


def test_many_uploads_outlast_each_other_and_a_restart(tmp_path):
    kept = Uploads(tmp_path)
    ids = [add(kept, b"%d" % number) for number in range(30)]
    again = Uploads(tmp_path)
    assert [int(again.use(id).read_bytes()) for id in ids] == list(range(30))


def test_a_server_keeps_them_where_the_next_one_will_look(server):
    sent = Designer(server).upload("cave.csv", CARDS)
    assert Uploads(server.data).use(sent["id"]).read_bytes() == CARDS


def test_the_first_format_is_read(tmp_path):
    kept = Uploads(shutil.copytree(SAMPLES, tmp_path / "data"))
    (file,) = map(kept.use, kept.ids)
    assert (file.name, file.read_text().split()) == ("cave.csv", ["name,count", "Lantern,2"])


def test_past_the_total_those_unused_for_longest_go_and_an_unpacked_zip_counts(tmp_path, monkeypatch):
    monkeypatch.setattr(uploads, "MOST_BYTES", 5000)
    kept = Uploads(tmp_path)
    first, second, third = (add(kept, bytes(1000)) for _ in range(3))
    for age, id in enumerate([third, second, first], 1):
        os.utime(tmp_path / "uploads" / id / "upload.json", (1000 - age,) * 2)
    kept.use(first).parent.with_name("unpacked").write_bytes(bytes(1500))

    kept = Uploads(tmp_path)
    fourth = add(kept, bytes(1000))
    assert kept.ids == [third, first, fourth]
    assert not (tmp_path / "uploads" / second).exists()
    with pytest.raises(Refusal, match="no longer has that file"):
        kept.use(second)


def test_half_an_upload_is_swept_away_but_nothing_that_is_not_ours(tmp_path):
    folder = tmp_path / "uploads"
    records = {"a" * 24: None, "b" * 24: '{"format": 2}', "c" * 24: "[", "holiday photos": None}
    for name, record in records.items():
        (folder / name / "sent").mkdir(parents=True)
        if record:
            (folder / name / "upload.json").write_text(record)
    assert Uploads(tmp_path).ids == []
    assert sorted(each.name for each in folder.iterdir()) == list(records)[1:]
