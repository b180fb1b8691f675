"""The `cardwright` command."""

import sys
from importlib import import_module
from importlib.util import find_spec
from typing import Annotated

import typer

from cardwright import compiled
from cardwright.errors import InputError

COMMANDS = {
    "Play": ["serve", "games", "rules", "play", "replay"],
    "Playtest": ["simulate", "odds", "playtest", "tune", "compare"],
    "Print": ["cards", "print", "quote"],
    "Make and share": ["new", "check", "house-rules", "pack", "unpack"],
}

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)

for panel, names in COMMANDS.items():
    for name in names:
        module = f"cardwright.cli.{name.replace('-', '_')}"
        if find_spec(module):
            app.command(name, rich_help_panel=panel)(import_module(module).command)


def show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"cardwright {version('cardwright')} ({'compiled' if compiled.in_use() else 'pure Python'})")
        raise typer.Exit


Version = Annotated[
    bool,
    typer.Option("--version", callback=show_version, is_eager=True, help="Show the version and its form."),
]


@app.callback(invoke_without_command=True)
def start(context: typer.Context, version: Version = False) -> None:
    """Play, playtest and print small card games. With no command, opens the tables in your browser."""
    if context.invoked_subcommand is None:
        import_module("cardwright.cli.serve").command()


def main() -> None:
    try:
        app(prog_name="cardwright")
    except InputError as mistake:
        print(f"cardwright: {mistake}", file=sys.stderr)
        sys.exit(2)
