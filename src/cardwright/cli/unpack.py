"""`cardwright unpack`"""

from pathlib import Path
from typing import Annotated

import typer

from cardwright.cli.flags import Json, Trust
from cardwright.cli.output import console, plain, print_json
from cardwright.cli.shell import typed
from cardwright.errors import InputError


def command(
    pack: Annotated[Path, typer.Argument(metavar="PACK", help="A file that `cardwright pack` made.")],
    out: Annotated[
        Path | None, typer.Option("--out", metavar="DIR", help="The folder to make, if not the pack's name.")
    ] = None,
    shelf: Annotated[
        bool, typer.Option("--shelf", help="Add it to your games, to open by name anywhere.")
    ] = False,
    show: Annotated[bool, typer.Option("--list", help="Only say what is in it. Nothing runs.")] = False,
    remove: Annotated[
        bool, typer.Option("--remove", help="Take the game named PACK off your shelf.")
    ] = False,
    trust: Trust = False,
    as_json: Json = False,
) -> None:
    """Open a pack into a folder, or add it to your shelf of games."""
    from cardwright.library.packs import installing

    if sum([out is not None, shelf, show, remove]) > 1:
        raise InputError("Give only one of --out, --shelf, --list and --remove.")
    if show:
        result, words = _contents(pack)
    elif remove:
        installing.unshelve(str(pack))
        result, words = {"removed": str(pack)}, f"Took {pack} off the shelf."
    elif shelf:
        game = installing.shelve_pack(pack, trust=trust)
        result = {"game": game.name, "folder": str(game.home)}
        words = (
            f"{game.title} is on your shelf. Find it in the browser, or try:\n  {typed('play', game.name)}"
        )
    else:
        folder = installing.unpack_pack(pack, out, trust=trust)
        result = {"game": str(folder), "folder": str(folder)}
        words = f"Unpacked it into the folder {folder}. Try:\n  {typed('play', folder)}"
    if as_json:
        print_json(result)
    else:
        console().print(plain(words), soft_wrap=True)


def _contents(file: Path) -> tuple[dict[str, object], str]:
    from cardwright.library.packs.reading import look_inside

    with look_inside(file) as pack:
        title, base, code = pack.manifest.title or pack.manifest.name, pack.manifest.based_on, pack.code
    lines = [f"{title}, played by the rules of {base}" if base else title]
    lines += [f"  {name}  (code)" if name in code else f"  {name}" for name in pack.files]
    lines.append(
        "It is a zip file: you can read its code before you trust it." if code else "It holds no code."
    )
    return {"title": title, "based_on": base or None, "files": pack.files, "code": code}, "\n".join(lines)
