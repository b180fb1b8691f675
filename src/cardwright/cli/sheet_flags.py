"""The flags that overrule how a spreadsheet is read, shared by every command that reads one."""

from typing import Annotated, Any

import typer

from cardwright.errors import InputError

PANEL = "Reading the sheet"

Columns = Annotated[
    list[str] | None,
    typer.Option(
        "--column",
        metavar="ROLE=HEADER",
        help="Overrule a guess, as in count=Copies, text=Effect+Passive or art=none. Repeats.",
        rich_help_panel=PANEL,
    ),
]
Tabs = Annotated[
    list[str] | None,
    typer.Option("--tab", metavar="NAME", help="Read only this tab. Repeats.", rich_help_panel=PANEL),
]
Header = Annotated[
    str | None,
    typer.Option(
        "--header",
        metavar="A,B,...",
        help="Name the columns of a file with no header, in order.",
        rich_help_panel=PANEL,
    ),
]
Encoding = Annotated[
    str | None,
    typer.Option(
        "--encoding", metavar="NAME", help="A text file's encoding, such as cp1250.", rich_help_panel=PANEL
    ),
]


def sheet_options(
    columns: list[str] | None, tabs: list[str] | None, header: str | None, encoding: str | None = None
) -> dict[str, Any]:
    """The flags as keyword arguments for a reader."""
    chosen: dict[str, str] = {}
    for choice in columns or ():
        role, equals, column = (part.strip() for part in choice.partition("="))
        if not (role and equals and column):
            raise InputError(f'Write --column as ROLE=HEADER, such as count=Copies, not "{choice}".')
        chosen[role] = f"{chosen[role]}+{column}" if role in chosen else column
    names = [name.strip() for name in header.split(",")] if header else []
    return {"columns": chosen, "tabs": tabs or (), "header": names, "encoding": encoding or ""}
