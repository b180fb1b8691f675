"""`cardwright new`"""

from pathlib import Path
from textwrap import fill
from typing import Annotated

import typer

from cardwright.cli.flags import Json, Trust
from cardwright.cli.output import console, plain, print_json
from cardwright.cli.shell import typed
from cardwright.library.folders import shipped
from cardwright.library.groups import in_order
from cardwright.library.opening import find_game
from cardwright.library.unfinished import HOW_TO_START, is_free

_PURPOSES = {
    "cards": "the cards: open it in any spreadsheet program",
    "rules.txt": "the rules: open it in any text editor",
    "rules.py": "the rules, for the computer",
    "rules.md": "the rules, for people",
    "bots.py": "its own bots",
    "look.toml": "the cards' colours and marks",
    "house-rules.toml": "named sets of options",
    "pack.toml": "the errata and skin that came with it",
    "test_rules.py": "its tests",
}


def command(
    folder: Annotated[Path, typer.Argument(metavar="NAME", help="The folder to make, such as night-boat.")],
    original: Annotated[
        str | None, typer.Option("--from", metavar="GAME", help="Start from a copy of this game.")
    ] = None,
    title: Annotated[str, typer.Option("--title", metavar="WORDS", help="If not the folder's name.")] = "",
    trust: Trust = False,
    as_json: Json = False,
) -> None:
    """Start a game of your own, in a folder that is ready to play, playtest and print."""
    from cardwright.library.new_game import start_game

    game = start_game(folder, None if original is None else find_game(original, trust=trust), title)
    files = sorted(path.name for path in game.folder.iterdir() if not path.name.startswith("__"))
    if as_json:
        print_json({"folder": str(folder), "title": game.title, "files": files})
        return
    purposes = {name: _PURPOSES.get(name) or _PURPOSES.get(Path(name).stem, "") for name in files}
    if game.rulebook and "rules.md" in purposes:
        purposes["rules.md"] += "; delete it, and they are made from rules.txt"
    lines = [f"Made {game.title} in the folder {folder}:"]
    lines += [f"  {name:<18}{purpose}".rstrip() for name, purpose in purposes.items()]
    lines += ["", "Try these:"]
    verbs = ("serve", "print") if is_free(game) else ("play", "check", "playtest", "print")
    lines += [f"  {typed(verb, folder)}" for verb in verbs]
    lines += [HOW_TO_START] * is_free(game)
    if game.folder.parent == Path.cwd().resolve():
        lines.append(f"Or type just `{typed()}` here, to play it in your browser.")
    if original is None and (rulebooks := in_order(shipped())):
        lines += [
            "",
            "Its rules are in Python. For rules in plain sentences, start from a game that has a rulebook:",
            f"  {typed('new', 'NAME', '--from', rulebooks[0])}",
            fill(f"These have one: {', '.join(rulebooks)}.", break_on_hyphens=False, width=90),
        ]
    console().print(plain("\n".join(lines)), soft_wrap=True)
