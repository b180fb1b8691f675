"""Does a playtest find the flaws that are planted in games with no bot?

    python benchmarks/flaws.py                  every flaw, each in a default run
    python benchmarks/flaws.py first/stall-*    only these
    python benchmarks/flaws.py --effort 0.1     with a tenth of the training, and of the time to play
    python benchmarks/flaws.py --plant DIR      only write the flawed games there, to look at or to measure

benchmarks/flaws/README.md says how to add one.
"""

import argparse
import json
import os
import shutil
import time
import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from cardwright import open_box
from cardwright.lab.batches import Workers
from cardwright.lab.playtest.report import write_report
from cardwright.lab.playtest.study import SECONDS_IF_LEARNED, playtest
from cardwright.library.policies import USUAL_BUDGET

ROOT = Path(__file__).parents[1]
FLAWS = ROOT / "benchmarks" / "flaws"


@dataclass(frozen=True)
class Flaw:
    name: str
    game: str
    kind: str
    subject: str
    small: bool
    why: str
    players: int | None = None
    options: dict[str, Any] = field(default_factory=dict)
    edit: list[dict[str, str]] = field(default_factory=list)

    @classmethod
    def read(cls, file: Path) -> "Flaw":
        name = file.relative_to(FLAWS).with_suffix("").as_posix()
        try:
            return cls(name, **tomllib.loads(file.read_text(encoding="utf-8")))
        except (TypeError, tomllib.TOMLDecodeError) as error:
            raise SystemExit(f"{file}: {error}") from None

    def plant(self, within: Path) -> Path:
        """A copy of the game, without its bots and with the edits made."""
        folder = within / self.name.replace("/", "-")
        ignored = shutil.ignore_patterns("bots.py", "test_*.py", "__pycache__")
        shutil.copytree(ROOT / self.game, folder, ignore=ignored, dirs_exist_ok=True)
        for edit in self.edit:
            file = folder / edit["file"]
            text = file.read_text(encoding="utf-8")
            if text.count(edit["old"]) != 1:
                raise SystemExit(f"{self.name}: {edit['file']} must hold this exactly once: {edit['old']}")
            file.write_text(text.replace(edit["old"], edit["new"]), encoding="utf-8")
        return folder

    def among(self, verdicts: list[dict[str, Any]]) -> dict[str, Any] | None:
        for verdict in verdicts:
            if verdict["kind"] == self.kind and self.subject.casefold() in verdict["subject"].casefold():
                return verdict
        return None


def report_on(flaw: Flaw, within: Path, seed: int, jobs: int, effort: float) -> dict[str, Any]:
    folder = flaw.plant(within)
    with Workers(jobs) as workers:
        box = open_box(folder, flaw.players, flaw.options)
        study = playtest(box, workers, seed, seconds=effort * SECONDS_IF_LEARNED)
    write_report(study, folder / "report")
    report = study.to_json()
    (folder / "report" / "report.json").write_text(json.dumps(report, indent=1), encoding="utf-8")
    if report["bots"] not in (["learned"], ["random"]):
        raise SystemExit(f"{flaw.name}: the game must have no bot of its own, and has {report['bots']}.")
    return report


def show(flaw: Flaw, report: dict[str, Any], seconds: float, cpu: float) -> None:
    finding = flaw.among(report["findings"])
    outcome = f"found, of size {finding['size']:.2f}" if finding else "MISSED"
    effort = f"{report['games']:,} games, {seconds:.0f} s, {cpu:.0f} CPU s"
    lines = [f"{flaw.name}{' (small)' * flaw.small}: {outcome}; {effort}"]
    for other in report["findings"]:
        if other is not finding:
            lines.append(f"also {other['kind']}: {other['subject']} ({other['size']:.2f})")
    if not finding:
        lines.append(report["verdict"])
        for status in "sound", "unsure", "unchecked":
            lines += [f"{status}: {each['summary']}" for each in report[status] if each["kind"] == flaw.kind]
    print(*lines, sep="\n    ", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("patterns", nargs="*", default=["*/*"])
    parser.add_argument("--plant", type=Path, metavar="DIR")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="for the games, reports and trained bots")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--effort", type=float, default=1, help="as a share of a default run's")
    given = parser.parse_args()
    flaws = [Flaw.read(file) for each in given.patterns for file in sorted(FLAWS.glob(f"{each}.toml"))]
    if given.plant:
        print(*(flaw.plant(given.plant) for flaw in flaws), sep="\n")
        return

    found = []
    with TemporaryDirectory() as scratch:
        within = given.keep or Path(scratch)
        os.environ["CARDWRIGHT_DATA"] = str(within)  # so that the time includes training
        os.environ["CARDWRIGHT_TRAINING"] = str(max(1, round(given.effort * USUAL_BUDGET)))
        for flaw in flaws:
            started, before = time.monotonic(), sum(os.times()[:4])
            report = report_on(flaw, within, given.seed, given.jobs, given.effort)
            show(flaw, report, time.monotonic() - started, sum(os.times()[:4]) - before)
            found += [flaw] * bool(flaw.among(report["findings"]))
    small = [flaw in found for flaw in flaws if flaw.small]
    print(f"Found {len(found)} of {len(flaws)}, and {sum(small)} of the {len(small)} small ones.")


if __name__ == "__main__":
    main()
