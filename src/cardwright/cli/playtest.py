"""`cardwright playtest`"""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cardwright.cli.flags import Bots, BoxFlags, Jobs, Json, Seed, with_box_flags
from cardwright.cli.lab_flags import Scheduler
from cardwright.cli.output import console, plain, print_json, progress
from cardwright.cli.shell import typed, typed_anywhere
from cardwright.support.outputs import check_folder

if TYPE_CHECKING:
    from cardwright.lab.playtest.conclusions import Study

Effort = Annotated[
    int | None,
    typer.Option(
        "--games",
        metavar="N",
        min=1,
        max=100_000_000,
        help="Games in the main run; the other experiments grow with it. By default, a minute's worth.",
    ),
]
Folder = Annotated[Path, typer.Option("--out", metavar="DIR", help="The folder for report.html.")]
_STYLES = {"serious": "bold red", "notable": "bold yellow", "minor": "bold blue"}


@with_box_flags
def command(
    flags: BoxFlags,
    games: Effort = None,
    bots: Bots = None,
    seed: Seed = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    out: Folder = Path(),
    as_json: Json = False,
) -> None:
    """Find out whether a game is broken, and write a report."""
    from cardwright.lab.batches import Workers, seed_from
    from cardwright.lab.playtest.report import write_report
    from cardwright.lab.playtest.study import playtest

    box, chosen = flags.open(), seed_from(seed)
    check_folder(out)
    with Workers(jobs, scheduler, out) as workers, progress("Playtesting") as report:
        study = playtest(box, workers, chosen, games, bots, report)
    again = _again(sys.argv[1:], {"--games": study.games, "--seed": chosen})
    path = write_report(study, out, typed_anywhere(*again))
    if as_json:
        print_json({**study.to_json(), "report": str(path), "command": typed_anywhere(*again)})
        return
    _show(study)
    console().print(plain(f"The report is {path.resolve()}\nTo repeat it: {typed(*again)}"), soft_wrap=True)


def _again(given: list[str], settled: dict[str, int]) -> list[str]:
    """The arguments as typed, with the effort and seed made plain, less what cannot change the report."""
    kept, words = [], iter(given)
    for word in words:
        flag, equals, _ = word.partition("=")
        if flag in (*settled, "--jobs", "--scheduler", "--out"):
            if not equals:
                next(words, None)
        elif word != "--json":
            kept.append(word)
    return [*kept, *(str(part) for pair in settled.items() for part in pair)]


def _show(study: Study) -> None:
    from rich.table import Table

    from cardwright.lab.playtest.report import topics

    out, table = console(), Table.grid(padding=(0, 2))
    out.print(plain(study.verdict), style="bold", end="\n\n")
    for topic in topics(study):
        text = out.render_str(plain(topic.headline), style="bold")
        text.append("\n" + plain(" ".join(topic.sentences)) + "\n", style="not bold")
        table.add_row(out.render_str(topic.severity, style=_STYLES[topic.severity]), text)
    if table.rows:
        out.print(table)
    sound, unsure, unchecked = (len(study.having(status)) for status in ("sound", "unsure", "unchecked"))
    out.print(f"Found sound: {sound}. Too few games to tell: {unsure}. Could not be checked: {unchecked}.")
