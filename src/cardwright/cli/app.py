"""The `cardwright` command."""

import atexit
import gc
import io
import sys
from contextlib import nullcontext
from importlib import import_module
from typing import Annotated

import typer

from cardwright import compiled
from cardwright.cli.output import only_json, plain
from cardwright.errors import InputError
from cardwright.library.faults import as_mistake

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
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    app.callback(invoke_without_command=True)(start)
    panels = {name: panel for panel, names in COMMANDS.items() for name in names}
    for name in [first_word] if first_word in panels else panels:
        module = import_module(f"cardwright.cli.{name.replace('-', '_')}")
        app.command(name, rich_help_panel=panels[name])(module.command)
    return app


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a console that lacks a card's letters still gets the rest
    atexit.register(gc.freeze)  # nothing is gained by collecting garbage on the way out
    try:
        with only_json() if "--json" in sys.argv else nullcontext():
            make_app("".join(sys.argv[1:2]))(prog_name="cardwright")
    except Exception as error:
        if not (message := _for_the_user(error)):
            raise
        print(f"cardwright: {plain(message)}", file=sys.stderr)
        sys.exit(2)


def _for_the_user(error: Exception) -> InputError | None:

    mistake = as_mistake(error)
    if mistake is None and isinstance(error, OSError) and error.filename:
        return InputError(f"Cannot use {error.filename}: {error.strerror}.")
    return mistake
