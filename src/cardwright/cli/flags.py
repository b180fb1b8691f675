"""The flags that commands share, and the box that they describe."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cardwright.cli.output import warn
from cardwright.errors import InputError

if TYPE_CHECKING:
    from cardwright.engine.box import Box

GameName = Annotated[str, typer.Argument(metavar="GAME", help="A built-in game's name, or a game's folder.")]
Players = Annotated[int | None, typer.Option("--players", metavar="N", help="How many seats.")]
Settings = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="Set one of the game's options. Repeats."),
]
Cards = Annotated[Path | None, typer.Option("--cards", metavar="FILE", help="Use the cards of this sheet.")]
Bots = Annotated[
    str | None, typer.Option("--bots", metavar="A[,B...]", help="One bot for all seats, or one for each.")
]
Seed = Annotated[
    int | None, typer.Option("--seed", metavar="N", min=0, help="The same seed gives the same games.")
]
Jobs = Annotated[
    int | None, typer.Option("--jobs", metavar="N", min=1, max=256, help="How many processes to use.")
]
Out = Annotated[Path | None, typer.Option("--out", metavar="DIR", help="The folder to write to.")]
Json = Annotated[bool, typer.Option("--json", help="Print the result as JSON, and nothing else.")]


def pairs(flag: str, given: list[str] | None) -> dict[str, str]:
    """Repeated KEY=VALUE flags."""
    found: dict[str, str] = {}
    for pair in given or ():
        key, equals, value = (part.strip() for part in pair.partition("="))
        if not (key and equals and value):
            raise InputError(f'Write {flag} as KEY=VALUE, not "{pair}".')
        found[key] = value
    return found


def box_from(game: str, players: int | None, settings: list[str] | None, cards: Path | None) -> Box:
    """Open the box, and pass on its warnings."""
    from cardwright.games.shelf import open_box

    box = open_box(game, players, pairs("--set", settings), cards)
    for warning in box.warnings:
        warn(warning)
    return box
