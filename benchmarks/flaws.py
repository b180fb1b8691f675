"""Does a playtest find the flaws that are planted in games with no bot?

    python benchmarks/flaws.py                  every flaw, each in a default run
    python benchmarks/flaws.py first/stall-*    only these
    python benchmarks/flaws.py --plant DIR      only write the flawed games there, to look at or to measure

benchmarks/flaws/README.md says how to add one.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import time
import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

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
    flags: list[str] = field(default_factory=list)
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


def playtest(flaw: Flaw, folder: Path, flags: list[str]) -> dict[str, Any]:
    command = [
        sys.executable,
        "-m",
        "cardwright",
        "playtest",
        str(folder),
        "--json",
        "--out",
        str(folder / "out"),
    ]
    done = subprocess.run([*command, *flaw.flags, *flags], capture_output=True, text=True, check=False)
    if done.returncode:
        raise SystemExit(f"{flaw.name}: {done.stderr}")
    report: dict[str, Any] = json.loads(done.stdout)
    if report["bots"] not in (["learned"], ["random"]):
        raise SystemExit(f"{flaw.name}: the game must have no bot of its own, and has {report['bots']}.")
    return report


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("patterns", nargs="*", default=["*/*"])
    parser.add_argument("--plant", type=Path, metavar="DIR")
    parser.add_argument("--seed", default="1")
    parser.add_argument("--jobs", default="2")
    parser.add_argument("--games", help="in place of the default effort")
    given = parser.parse_args()
    flaws = [Flaw.read(file) for each in given.patterns for file in sorted(FLAWS.glob(f"{each}.toml"))]
    if given.plant:
        print(*(flaw.plant(given.plant) for flaw in flaws), sep="\n")
        return

    flags = ["--seed", given.seed, "--jobs", given.jobs, *(["--games", given.games] if given.games else [])]
    found = []
    with TemporaryDirectory() as scratch:
        os.environ.setdefault("CARDWRIGHT_DATA", scratch)  # so that the time includes training
        for flaw in flaws:
            started, before = time.monotonic(), sum(os.times()[2:4])
            report = playtest(flaw, flaw.plant(Path(scratch)), flags)
            seconds, cpu = time.monotonic() - started, sum(os.times()[2:4]) - before
            finding = flaw.among(report["findings"])
            found += [flaw] * bool(finding)
            outcome = f"found, of size {finding['size']:.2f}" if finding else "MISSED"
            print(f"{flaw.name}{' (small)' * flaw.small}: {outcome}; {seconds:.0f} s, {cpu:.0f} CPU s")
            for other in [each for each in report["findings"] if each is not finding]:
                print(f"    also {other['kind']}: {other['subject']} ({other['size']:.2f})")
            if not finding:
                print(f"    {report['verdict']}")
            sys.stdout.flush()
    small = [flaw in found for flaw in flaws if flaw.small]
    print(f"Found {len(found)} of {len(flaws)}, and {sum(small)} of the {len(small)} small ones.")


if __name__ == "__main__":
    main()
