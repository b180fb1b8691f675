"""What a server finds of the jobs of earlier ones, and which it clears away."""

import shutil
from pathlib import Path

import pytest

from cardwright.web.refusal import Refusal
from cardwright.web.workshop.jobs import queue
from cardwright.web.workshop.jobs.job import Job
from cardwright.web.workshop.jobs.queue import Jobs, lane_of
from cardwright.web.workshop.jobs.records import Record

SAMPLES = Path(__file__).parent / "samples"


@pytest.fixture
def results(tmp_path):
    return shutil.copytree(SAMPLES, tmp_path / "results")


def test_a_job_stored_in_the_first_format_is_found_by_its_owner_alone(results, tmp_path):
    jobs = Jobs(tmp_path / "scratch", results)
    assert [job.to_json() for job in jobs.listed("cave")] == [
        {
            "id": "job-1",
            "kind": "print",
            "title": "Cave",
            "asked": 1798711200.5,
            "version": 3,
            "state": "done",
            "result": {"download": "cave-home.pdf", "cards": 3},
            "files": ["cave-home.pdf"],
        }
    ]
    assert jobs.listed("") == []
    with pytest.raises(Refusal):
        jobs.find("job-1", "")


@pytest.mark.parametrize(
    ("was", "now"), [('"format": 1', '"format": 2'), ("}}", ""), ('"print"', '"engrave"'), ("3,", "[],")]
)
def test_a_record_that_cannot_be_read_is_left_as_it_is(results, tmp_path, was, now):
    record = results / "job-1" / "job.json"
    record.write_text(record.read_text().replace(was, now))
    assert Jobs(tmp_path / "scratch", results).listed("cave") == []
    assert (results / "job-1" / "out" / "cave-home.pdf").exists()


def test_one_projects_files_displace_anothers_only_when_many_have_printed_since():
    def displaced(new, *newest_first):
        jobs = [
            Job(Path(str(at)), Record("print", "", by), lane_of("print"))
            for at, by in enumerate(newest_first)
        ]
        return [
            job.id for job in queue._surplus(Job(Path(), Record("print", "", new), lane_of("print")), jobs)
        ]

    assert displaced("a", "a", "b", "a", "", "a") == ["4"]
    assert displaced("a", "b", "c", "d", "e", "f", "") == ["4"]
