"""The flags that the playtesting commands share."""

from pathlib import Path
from typing import Annotated

import typer

from cardwright.errors import InputError

Games = Annotated[int, typer.Option("--games", metavar="N", min=1, max=2**31, help="How many games to play.")]
Scheduler = Annotated[
    str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Play the games on this Dask cluster.")
]


def make_folder(out: Path | None) -> None:
    """Find out that --out cannot be used before the games are played, not after."""
    try:
        if out is not None:
            out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot use {out} as a folder: {error.strerror}.") from None
