"""The `cardwright` command."""

import atexit
import gc
import sys
from contextlib import nullcontext
from importlib import import_module
from typing import Annotated

import typer

from cardwright import compiled
from cardwright.cli.help import PlainCommand, PlainGroup
from cardwright.cli.output import only_json, plain
from cardwright.cli.safeguards import safeguards
from cardwright.errors import InputError
from cardwright.library.faults import as_mistake
from cardwright.support.files import reason

COMMANDS = {
    "Play": ["serve", "games", "rules", "play", "replay"],
    "Playtest": ["simulate", "odds", "playtest", "tune", "compare"],
    "Print": ["cards", "print", "quote"],
    "Make and share": ["new", "check", "house-rules", "pack", "unpack"],
}


def show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"cardwright {version('cardwright')} ({'compiled' if compiled.in_use() else 'pure Python'})")
        raise typer.Exit


Version = Annotated[
    bool,
    typer.Option("--version", callback=show_version, is_eager=True, help="Show the version and its form."),
]


def start(context: typer.Context, version: Version = False) -> None:
    """Play, playtest and print small card games. With no command, opens the tables in your browser."""
    if context.invoked_subcommand is None:
        import_module("cardwright.cli.serve").command()


def make_app(first_word: str) -> typer.Typer:
    """With only the command that was named, if one was: building the rest would slow every start."""
    app = typer.Typer(cls=PlainGroup, add_completion=False, pretty_exceptions_enable=False)
    app.callback(invoke_without_command=True)(start)
    panels = {name: panel for panel, names in COMMANDS.items() for name in names}
    for name in [first_word] if first_word in panels else panels:
        module = import_module(f"cardwright.cli.{name.replace('-', '_')}")
        app.command(name, cls=PlainCommand, rich_help_panel=panels[name])(module.command)
    return app


def main() -> None:
    first_word = "".join(sys.argv[1:2])
    atexit.register(gc.freeze)  # nothing is gained by collecting garbage on the way out
    with safeguards(serving=first_word in ("", "serve")):
        try:
            with only_json() if "--json" in sys.argv else nullcontext():
                make_app(first_word)(prog_name="cardwright")
        except Exception as error:
            if not (message := _for_the_user(error)):
                raise
            print(f"cardwright: {plain(message)}", file=sys.stderr)
            sys.exit(2)


def _for_the_user(error: Exception) -> InputError | None:
    mistake = as_mistake(error)
    if mistake is None and isinstance(error, OSError):
        return InputError(
            f"Cannot {f'use {error.filename}' if error.filename else 'go on'}: {reason(error)}."
        )
    return mistake
