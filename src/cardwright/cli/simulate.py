"""`cardwright simulate`"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from cardwright.cli.flags import Bots, BoxFlags, Jobs, Json, Out, Seed, with_box_flags
from cardwright.cli.lab_flags import Games, Scheduler
from cardwright.cli.lab_output import (
    TRAINING,
    described,
    heading,
    number,
    show_endings,
    show_seats,
    stages,
    with_margin,
)
from cardwright.cli.output import console, plain, print_json
from cardwright.support.outputs import check_folder
from cardwright.wording import counted

if TYPE_CHECKING:
    from cardwright.lab.metrics import Totals

FEW_GAMES = 30

Keep = Annotated[
    int,
    typer.Option("--keep", metavar="N", min=0, max=1000, help="How many games' records to save in --out."),
]


@with_box_flags
def command(
    flags: BoxFlags,
    games: Games = 10_000,
    bots: Bots = None,
    seed: Seed = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    out: Out = None,
    keep: Keep = 5,
    as_json: Json = False,
) -> None:
    """Have bots play many games, and see who wins and how long it takes."""
    from cardwright.lab.batches import Workers, seed_from
    from cardwright.lab.players import named_for_seats, policies_for
    from cardwright.lab.simulate import keep_records, simulation, summary

    box, seed = flags.open_for("A simulation"), seed_from(seed)
    seated = named_for_seats(box, bots)
    if out is not None:
        check_folder(out)
    with Workers(jobs, scheduler, out) as workers, stages() as stage:
        policies = policies_for(box, seated, workers, stage(TRAINING))
        totals = workers.run(simulation(box, seated, seed, range(games), policies=policies), stage("Playing"))
    records = [] if out is None else keep_records(box, seated, seed, range(min(keep, games)), out, policies)
    if as_json:
        saved = [str(path) for path in records]
        print_json({**described(box, seated), "seed": seed, **summary(totals), "records": saved})
        return
    heading(box, seated, f"{counted(games, 'game')}, seed {seed}")
    _show(totals, seated)
    if records:
        console().print(plain(f"Records for `cardwright replay` are in {out}."), soft_wrap=True)


def _show(totals: Totals, bots: Sequence[str]) -> None:
    out = console()
    scores = [with_margin(totals.mean_score(seat), is_share=False) for seat in totals.seats]
    show_seats(bots, [(wins.value, with_margin(wins)) for wins in map(totals.win_rate, totals.seats)], scores)
    show_endings([(share.value, with_margin(share)) for share in map(totals.won_by, range(len(bots) + 1))])
    turns, decisions = totals.mean_turns(), totals.decisions / totals.games
    length = with_margin(turns, is_share=False).plain if totals.turns.spread else f"{turns.value:g}"
    out.print(f"A game takes {length} turn{'s' * (length != '1')} and {decisions:,.1f} decisions on average.")
    if totals.unfinished:
        stalled = f"{totals.unfinished:,} ({number(totals.stalled().value)})"
        out.print(f"Games stopped unfinished at the turn limit: {stalled}.", style="yellow")
    if totals.games < FEW_GAMES:
        out.print("These are too few games to trust, even within each ± or range.", style="yellow")
    else:
        out.print("The true figure lies within each ± or range 19 times in 20.", style="dim")
