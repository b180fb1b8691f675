"""`cardwright replay`"""

import sys
from pathlib import Path
from typing import Annotated

import typer

from cardwright.cli.flags import Json, Trust
from cardwright.cli.output import print_json
from cardwright.engine.present.picture import seat_names
from cardwright.engine.replay.record import Record
from cardwright.engine.seats import REFEREE
from cardwright.errors import InputError
from cardwright.library.opening import find_game
from cardwright.support.stopping import quitting_by_ctrl_c
from cardwright.wording import counted

File = Annotated[Path, typer.Argument(metavar="FILE", help="A game's record.")]
Rules = Annotated[
    str | None,
    typer.Option("--game", metavar="GAME", help="The game's folder or pack, if it is not on the shelf."),
]
FromSeat = Annotated[
    int | None, typer.Option("--seat", metavar="N", min=1, help="See only what this seat saw, not all hands.")
]


def command(
    file: File, game: Rules = None, seat: FromSeat = None, trust: Trust = False, as_json: Json = False
) -> None:
    """Step through a recorded game."""
    from cardwright.cli.terminal.replaying import step_through, summary
    from cardwright.library.specs import reopen

    record = Record.load(file)
    box = reopen(record.spec, None if game is None else find_game(game, trust=trust))
    if seat is not None and seat > box.players:
        raise InputError(f"That game had {counted(box.players, 'seat')}, so there is no seat {seat}.")
    viewer = REFEREE if seat is None else seat - 1
    names = record.names or seat_names(box.players)
    if as_json:
        print_json(summary(box, record.steps, viewer, names))
        return
    with quitting_by_ctrl_c():
        step_through(box, record.steps, viewer, names, pausing=sys.stdin.isatty() and sys.stdout.isatty())
