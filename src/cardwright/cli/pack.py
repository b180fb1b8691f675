"""`cardwright pack`"""

from pathlib import Path
from typing import Annotated

import typer

from cardwright.cli.flags import BoxFlags, Json, Out, with_box_flags
from cardwright.cli.output import console, plain, print_json, warn
from cardwright.cli.shell import typed_anywhere
from cardwright.errors import InputError
from cardwright.wording import listed


@with_box_flags
def command(
    flags: BoxFlags,
    name: Annotated[str, typer.Option("--name", metavar="WORDS", help="What to call the pack.")] = "",
    no_code: Annotated[
        bool, typer.Option("--no-code", help="Leave out the Python, for a friend who has the game already.")
    ] = False,
    out: Out = None,
    as_json: Json = False,
) -> None:
    """Put a game, or your changes to one, into one file to give away."""
    from cardwright.library.packs.writing import Sources, make_pack

    if flags.players is not None:
        raise InputError("A pack leaves the number of seats to its players. Leave out --players.")
    sources = Sources(flags.cards, flags.errata, flags.reading, skinned=flags.skin is not None)
    packed = make_pack(flags.find(), flags.open(), out or Path(), sources, name, with_code=not no_code)
    for warning in packed.warnings:
        warn(warning)
    if as_json:
        described = {"title": packed.manifest.title, "based_on": packed.manifest.based_on or None}
        contents = {"files": packed.files, "code": packed.code, "warnings": packed.warnings}
        print_json({"file": str(packed.file), **described, **contents})
        return
    lines = [f"Wrote {packed.file}, with {listed(packed.files, most=12)}."]
    if packed.code:
        lines.append("It holds code, so a friend must agree to run it:")
        lines.append(f"  {typed_anywhere('unpack', packed.file.name, '--shelf', '--trust')}")
    else:
        lines.append(
            "It holds no code, and is safe to open. A friend can give it to any command, or keep it:"
        )
        lines.append(f"  {typed_anywhere('unpack', packed.file.name, '--shelf')}")
    console().print(plain("\n".join(lines)), soft_wrap=True)
