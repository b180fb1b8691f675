"""What is known of a job, and the file beside its results in which that outlasts the server."""

import json
import time
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from cardwright.errors import InputError
from cardwright.support.files import NotWritten, write_whole
from cardwright.support.validation import from_json
from cardwright.web.workshop.jobs.tasks import Outcome

FORMAT = 1
FILE = "job.json"


@dataclass(frozen=True)
class Record:
    kind: str
    title: str
    owner: str = ""  # a project's id, or "" for the Print and Playtest pages
    version: int | None = None  # of that project
    asked: float = field(default_factory=time.time)
    outcome: Outcome = field(default_factory=dict)  # once it is over, a "result" or an "error"
    files: list[str] = field(default_factory=list)
    format: int = FORMAT

    def save(self, folder: Path) -> None:
        """On a full disk, the job is still there for as long as the server is."""
        with suppress(NotWritten):
            write_whole(folder / FILE, json.dumps(asdict(self)))

    @staticmethod
    def load(folder: Path) -> "Record | None":
        """None if it is damaged, or in a later format."""
        try:
            record = from_json(Record, (folder / FILE).read_bytes())
        except (OSError, InputError):
            return None
        return record if record.format == FORMAT else None
