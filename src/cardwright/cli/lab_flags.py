"""The flags that the playtesting commands share."""

from __future__ import annotations

import secrets
from typing import Annotated

import typer

Games = Annotated[int, typer.Option("--games", metavar="N", min=1, help="How many games to play.")]
Scheduler = Annotated[
    str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Play the games on this Dask cluster.")
]


def seed_from(seed: int | None) -> int:
    """The seed given, or a new one short enough to type again."""
    return secrets.randbelow(1_000_000) if seed is None else seed
