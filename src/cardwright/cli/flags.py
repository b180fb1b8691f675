"""The flags that commands share, and the box that they describe."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer

from cardwright.cli.output import warn
from cardwright.cli.sheet_flags import Columns, Encoding, Header, Tabs, sheet_options
from cardwright.engine.box import Box
from cardwright.errors import InputError
from cardwright.library.boxes import fill_box
from cardwright.library.folders import ShelvedGame
from cardwright.library.opening import dress, find_game
from cardwright.library.unfinished import need_rules


def _changing(flag: str, metavar: str | None, help: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=help, rich_help_panel="Changing the game")


GameName = Annotated[str, typer.Argument(metavar="GAME", help="A game's name, its folder or its pack.")]
Players = Annotated[int | None, _changing("--players", "N", "How many seats.")]
Settings = Annotated[list[str] | None, _changing("--set", "KEY=VALUE", "Set one of its options. Repeats.")]
HouseRules = Annotated[str | None, _changing("--house-rules", "NAME", "Play by these house rules.")]
Cards = Annotated[Path | None, _changing("--cards", "FILE", "Use the cards of this sheet.")]
Errata = Annotated[Path | None, _changing("--errata", "FILE", "Change, add or ban cards by this sheet.")]
Skin = Annotated[
    str | None, _changing("--skin", "SKIN", "Use the names and art of a sheet, a game or playing-cards.")
]
Trust = Annotated[bool, typer.Option("--trust", help="Agree to run the code in a pack.")]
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


@dataclass(frozen=True)
class BoxFlags:
    """GAME, and every flag that changes its box. A field added here appears on every command."""

    game: GameName
    players: Players = None
    settings: Settings = None
    house_rules: HouseRules = None
    cards: Cards = None
    errata: Errata = None
    skin: Skin = None
    column: Columns = None
    tab: Tabs = None
    header: Header = None
    encoding: Encoding = None
    trust: Trust = False

    @property
    def reading(self) -> dict[str, Any]:
        """Keyword arguments for `read_cards`."""
        return sheet_options(self.column, self.tab, self.header, self.encoding)

    def find(self) -> ShelvedGame:

        return find_game(self.game, trust=self.trust)

    def open(self, quietly: bool = False) -> Box:
        """Open the box, and pass on its warnings."""

        box = fill_box(
            self.find(),
            self.players,
            pairs("--set", self.settings),
            self.cards,
            house_rules=self.house_rules,
            errata=self.errata,
            reading=self.reading,
        )
        if self.skin is not None:
            box, _ = dress(box, self.skin, self.trust)
        for warning in () if quietly else box.warnings:
            warn(warning)
        return box

    def open_for(self, purpose: str) -> Box:
        """The same, for a command that plays games to their end."""
        need_rules(box := self.open(), purpose)
        return box


def with_box_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command all the flags of `BoxFlags`, gathered into its first argument.

    A command that has its own parameter with a field's name describes that flag itself, and gets it too.
    """
    _, *own = inspect.signature(command, eval_str=True).parameters.values()
    own_names = {parameter.name for parameter in own}
    shared = inspect.signature(BoxFlags).parameters.values()
    hints = inspect.get_annotations(BoxFlags, eval_str=True)
    added = [each.replace(annotation=hints[each.name]) for each in shared if each.name not in own_names]
    every = [each.replace(kind=each.KEYWORD_ONLY) for each in (*added[:1], *own, *added[1:])]

    @wraps(command)
    def run(**given: Any) -> None:
        flags = BoxFlags(**{field.name: given[field.name] for field in fields(BoxFlags)})
        command(flags, **{name: given[name] for name in own_names})

    run.__signature__ = inspect.Signature(every)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in every}
    return run
