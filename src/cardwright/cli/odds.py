"""`cardwright odds`"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from cardwright.cli.flags import Bots, BoxFlags, Json, Out, with_box_flags
from cardwright.cli.lab_output import TRAINING, described, heading, number, show_endings, show_seats, stages
from cardwright.cli.output import console, grid, plain, print_json
from cardwright.wording import counted

if TYPE_CHECKING:
    from cardwright.lab.odds import Odds

Limit = Annotated[
    int | None,
    typer.Option(
        "--limit", metavar="N", min=1, max=10**12, help="The most branches to walk: 3 million unless set."
    ),
]
# Taken, and of no effect, so that `simulate` and `odds` can be given the same flags.
AnySeed = Annotated[int | None, typer.Option("--seed", hidden=True)]
AnyJobs = Annotated[int | None, typer.Option("--jobs", hidden=True)]


@with_box_flags
def command(
    flags: BoxFlags,
    bots: Bots = None,
    limit: Limit = None,
    seed: AnySeed = None,
    jobs: AnyJobs = None,
    out: Out = None,
    as_json: Json = False,
) -> None:
    """Work out the exact odds of a small game, from every way that it can go."""
    from cardwright.bots.learned.bot import LearnedBot
    from cardwright.lab.batches import Workers
    from cardwright.lab.odds import USUAL_LIMIT, exact_odds
    from cardwright.lab.players import policies_for
    from cardwright.library.roster import kind_of, seat_bots

    box = flags.open_for("Working out the odds")
    seated = seat_bots(box, bots)
    with Workers(None) as workers, stages() as stage:
        policies_for(
            box, [name for name in seated if kind_of(box, name) is LearnedBot], workers, stage(TRAINING)
        )
        odds = exact_odds(box, seated, limit or USUAL_LIMIT, stage("Walking every branch"), out)
    if as_json:
        print_json({**described(box, seated), **odds.to_json()})
        return
    heading(box, seated, f"exact odds, from {counted(odds.branches, 'branch', 'branches')}")
    _show(odds, seated)


def _show(odds: Odds, bots: Sequence[str]) -> None:
    out = console()
    scores = [number(score, is_share=False, places=6) for score in odds.mean_scores]
    show_seats(bots, [(share, number(share, places=4)) for share in odds.win_rate], scores)
    show_endings([(share, number(share, places=4)) for share in odds.winner_counts])
    if odds.rulings:
        rulings = grid("Ruling", "Share of turns")
        for text, share in odds.rulings.items():
            rulings.add_row(plain(text), number(share, places=4))
        out.print(rulings, "")

    length = f"{odds.mean_turns:g}"
    out.print(f"A game takes {length} turn{'s' * (length != '1')} on average.")
    if odds.unfinished:
        out.print(
            f"Games stopped unfinished at the turn limit: {number(odds.unfinished, places=4)}.",
            style="yellow",
        )
