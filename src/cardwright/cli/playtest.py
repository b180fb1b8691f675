"""`cardwright playtest`"""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cardwright.cli.flags import Bots, BoxFlags, Jobs, Json, Seed, with_box_flags
from cardwright.cli.lab_flags import Scheduler
from cardwright.cli.lab_output import TRAINING, stages
from cardwright.cli.output import console, plain, print_json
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
        help="Games in the main run; the other experiments grow with it. By default, what fits the time.",
    ),
]
Folder = Annotated[Path, typer.Option("--out", metavar="DIR", help="The folder for report.html.")]
Fixing = Annotated[
    bool,
    typer.Option(
        "--fix",
        help="Look for the smallest change to a card or an option that is out of line. It takes longer.",
    ),
]
_STYLES = {"serious": "bold red", "notable": "bold yellow", "minor": "bold blue"}


@with_box_flags
def command(
    flags: BoxFlags,
    games: Effort = None,
    fix: Fixing = False,
    bots: Bots = None,
    seed: Seed = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    out: Folder = Path(),
    as_json: Json = False,
) -> None:
    """Find out whether a game is broken, and write a report."""
    from cardwright.lab.batches import Workers, seed_from
    from cardwright.lab.playtest.fixes import with_fixes
    from cardwright.lab.playtest.option_fixes import with_option_fixes
    from cardwright.lab.playtest.report import write_report
    from cardwright.lab.playtest.study import playtest

    box, chosen = flags.open_for("A playtest"), seed_from(seed)
    check_folder(out)
    with Workers(jobs, scheduler, out) as workers, stages() as stage:
        study = playtest(box, workers, chosen, games, bots, stage("Playtesting"), training=stage(TRAINING))
        if fix:
            study = with_fixes(study, workers, stage("Trying changes"), stage(TRAINING))
            study = with_option_fixes(study, workers, stage("Trying options"), stage(TRAINING))
    study = study.made_with(house_rules=flags.house_rules, cards=flags.cards, errata=flags.errata)
    again = _again(sys.argv[1:], {"--games": study.games, "--seed": chosen})
    path = write_report(study, out, typed_anywhere(*again))
    if as_json:
        print_json({**study.to_json(), "report": str(path), "command": typed_anywhere(*again)})
        return
    _show(study, fix, out)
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


def _show(study: Study, fixing: bool, folder: Path) -> None:
    from rich.table import Table

    from cardwright.lab.playtest.report import ERRATA, fixes_told, topics

    out, table = console(), Table.grid(padding=(0, 2))
    out.print(plain(study.verdict), style="bold", end="\n\n")
    for topic in topics(study):
        text = out.render_str(plain(topic.headline), style="bold")
        text.append("\n" + plain(" ".join(topic.sentences)) + "\n", style="not bold")
        table.add_row(out.render_str(topic.severity, style=_STYLES[topic.severity]), text)
    if table.rows:
        out.print(table)
    for told in fixes_told(study):
        out.print(plain(told), end="\n\n")
    if any(fix.holds for fix in study.fixes):
        out.print(plain(f"The changes are in {folder / ERRATA}, for --errata."), soft_wrap=True)
    elif not fixing and any("key" in finding.details for finding in study.findings):
        out.print("To look for the smallest change that brings a card into line, pass --fix.")
    sound, unsure, unchecked = (len(study.having(status)) for status in ("sound", "unsure", "unchecked"))
    out.print(f"Found sound: {sound}. Too few games to tell: {unsure}. Could not be checked: {unchecked}.")
