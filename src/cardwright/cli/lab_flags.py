"""The flags that the playtesting commands share."""

from typing import Annotated

import typer

Games = Annotated[int, typer.Option("--games", metavar="N", min=1, max=2**31, help="How many games to play.")]
Scheduler = Annotated[
    str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Play the games on this Dask cluster.")
]
