"""A project's playtests and comparisons, each stored with the version that it was run on."""

import json
from pathlib import Path

from cardwright.errors import InputError, too_new
from cardwright.faces.art import SUFFIXES as PICTURES
from cardwright.faces.look import FONT_SUFFIXES, LOOK_FILE
from cardwright.library.folders import SHEET_SUFFIXES
from cardwright.library.projects.history import Version
from cardwright.library.projects.project import Project
from cardwright.support.files import reason
from cardwright.web.refusal import Refusal
from cardwright.web.workshop.jobs.tasks import Outcome

FORMAT = 1  # of a result
RESULT = "result.json"
KINDS = ("playtest", "compare")


def store(project: Project, version: Version, kind: str, out: Path, result: Outcome) -> Outcome:
    """The `report`'s id; or else why it is `unstored`, and so only the job has it."""
    try:
        if project.history.version(version.number).began != version.began:
            raise InputError("Its project has been deleted.")
        about = {"kind": kind, "title": result["title"], "summary": result["summary"]}
        files = {file.name: file.read_bytes() for file in out.iterdir()}
        files[RESULT] = json.dumps(result).encode()
        return {"report": project.history.add_report(version.number, about, files)}
    except InputError as refusal:
        return {"unstored": str(refusal)}
    except OSError as error:
        return {"unstored": f"It could not be read back: {reason(error)}."}


def listed(project: Project) -> list[Outcome]:
    """Newest first, each with what has `changed` since: of "cards" and "rules"."""
    reports = [report for report in project.history.reports() if report.get("kind") in KINDS]
    versions = {version.number: version for version in project.history.versions()} if reports else {}
    now = _now(project) if reports else None
    return [
        {**report, "changed": _changed(versions[report["version"]], now) if now else []} for report in reports
    ]


def result_of(project: Project, id: int) -> Outcome:
    stored = project.history.report_file(id, RESULT)
    if stored is None:
        raise Refusal(404, "This project has no such report.")
    result: Outcome = json.loads(stored)
    if result["format"] > FORMAT:
        raise InputError(too_new("This report", result["format"], FORMAT))
    return result


def _now(project: Project) -> Version:
    """On a full disk, the last version that could be recorded."""
    try:
        return project.record("outside")
    except InputError:
        return project.history.versions(1)[0]


def _changed(then: Version, now: Version) -> list[str]:
    """How the cards look is no part of how they play."""
    paths = {path for path in {*then.files, *now.files} if then.files.get(path) != now.files.get(path)}
    looks = (*PICTURES, *FONT_SUFFIXES, LOOK_FILE, ".md")
    played = [path.lower() for path in paths if not path.lower().endswith(looks)]
    return sorted({"cards" if path.endswith(SHEET_SUFFIXES) else "rules" for path in played})
