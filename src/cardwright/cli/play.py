"""`cardwright play`"""

from pathlib import Path
from typing import Annotated

import typer

from cardwright.cli.flags import BoxFlags, Out, Seed, with_box_flags
from cardwright.errors import InputError
from cardwright.library.unfinished import need_turns

Rivals = Annotated[
    str | None,
    typer.Option(
        "--bots",
        metavar="A[,B...]",
        help='One bot for all your rivals, or one for each seat. "human" is a friend at this keyboard.',
    ),
]
OwnSeat = Annotated[int, typer.Option("--seat", metavar="N", min=1, help="Your seat. Seat 1 moves first.")]
Skip = Annotated[int, typer.Option("--skip", metavar="N", min=0, help="Let bots play the first N turns.")]
Resume = Annotated[Path | None, typer.Option("--from", metavar="RECORD", help="Take over a recorded game.")]
SaveAs = Annotated[
    Path | None, typer.Option("--record", metavar="FILE", help="Save the record as this file.")
]
Turn = Annotated[
    int | None,
    typer.Option("--turn", metavar="N", min=1, help="With --from: the turn at which to take over."),
]


@with_box_flags
def command(
    flags: BoxFlags,
    bots: Rivals = None,
    seat: OwnSeat = 1,
    seed: Seed = None,
    skip: Skip = 0,
    earlier: Resume = None,
    turn: Turn = None,
    record: SaveAs = None,
    out: Out = None,
) -> None:
    """Play in this terminal. The game's record is saved when you stop."""
    from cardwright.cli.terminal.playing import TerminalGame, players_of, record_file, resumed

    if earlier is not None:
        box, steps = resumed(flags, earlier, turn)
    elif turn is not None:
        raise InputError("--turn says where to take over a record, so give --from RECORD too.")
    else:
        box, steps = flags.open(), []
    need_turns(box, "Play in a terminal")
    TerminalGame(box, players_of(box, bots, seat), steps, seed, skip).play(
        record or record_file(box, out), flags.game
    )
