"""`cardwright cards`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cardwright.cli.output import console, grid, plain, print_json, warn
from cardwright.cli.sheet_flags import Columns, Encoding, Header, Tabs, sheet_options
from cardwright.engine.card import Card
from cardwright.wording import counted

if TYPE_CHECKING:
    from cardwright.sheets.card_list import CardList, TabAccount

SHOWN = 20  # rows of a list, without --all


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A card list, or the folder of one.")],
    show_all: Annotated[bool, typer.Option("--all", help="List every card, skipped row and score.")] = False,
    column: Columns = None,
    tab: Tabs = None,
    header: Header = None,
    encoding: Encoding = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the cards and the account as JSON.")] = False,
) -> None:
    """Show how a card list is read: which column became what, and what was skipped."""
    from cardwright.library.boxes import read_list

    found = read_list(file, sheet_options(column, tab, header, encoding))
    found.warnings.extend(_missing_art(found))
    if as_json:
        print_json(found.to_json())
        return
    out, most = console(), None if show_all else SHOWN
    headline = f"{found.path.name}: {counted(found.total, 'card')}, {len(found.cards):,} different"
    out.print(plain(headline), style="bold")
    for account in found.tabs:
        if account.used:
            _show_tab(account, [card for card in found.cards if card.tab == account.name], most)
        else:
            out.print(plain(f'\nTab "{account.name}" is left out: {account.why}.'), style="dim")
            if show_all and account.score:
                out.print(plain(f"Score: {account.score}."), style="dim")
    out.print()
    for warning in found.warnings:
        warn(warning)
    out.print("To change what a column is, pass --column ROLE=HEADER or --column ROLE=none.", style="dim")


def _missing_art(found: CardList) -> list[str]:
    """Printing has its own check, and games do without art, so the reader leaves this to the command."""
    from cardwright.faces.art import ArtFolder
    from cardwright.sheets.grid import brief
    from cardwright.wording import listed

    folder = ArtFolder(found.path.parent)
    lost = [
        f'{brief(card.name or card.key)} ("{brief(card.art)}")'
        for card in found.cards
        if card.art and not folder.find(card.art)
    ]
    return [f"The list's folder has no picture for {listed(lost)}."] if lost else []


def _show_tab(account: TabAccount, cards: list[Card], most: int | None) -> None:
    out = console()
    if account.name:
        out.print(plain(f'\nTab "{account.name}": {counted(account.total, "card")}'), style="bold")
    if account.score and not most:
        out.print(plain(f"Score: {account.score}."), style="dim")
    columns = grid(
        "",
        "Header" + f" (row {account.header_row})" * bool(account.header_row),
        "Read as",
        "Why",
        left=range(4),
    )
    for each in account.columns:
        role = {"figures": "a figure", "ignore": "not printed", "does": "what it does"}.get(
            each.role, each.role
        )
        style = "dim" if each.role == "ignore" else "yellow" if "guess" in each.why else None
        columns.add_row(
            each.letter, _line(each.header, 30), role, each.why if most else each.score, style=style
        )
    out.print("", columns)
    fields = [field for field in ("type", "text") if any(getattr(card, field) for card in cards)]
    listed = grid("Row", "Copies", "Name", *(field.title() for field in fields), left=range(2, 5))
    for card in cards[:most]:
        room = {"type": 16, "text": max(20, out.width - 58)}
        wording = (_line(_words(getattr(card, field)), room[field]) for field in fields)
        listed.add_row(str(card.row), str(card.count), _line(card.name, 24), *wording)
    skipped = grid("Row", "Skipped", "Why", left=(1, 2))
    for row in account.skipped[:most]:
        skipped.add_row(str(row.row), _line(row.text, 40), row.why)
    for table, length in ((listed, len(cards)), (skipped, len(account.skipped))):
        if length:
            out.print("", table)
        if length > table.row_count:
            out.print(f"...and {length - table.row_count:,} more. Pass --all to list them.", style="dim")


def _words(text: str) -> str:
    """As it will be printed, but with icons as they were typed."""
    from cardwright.faces.markup import parse

    return " ".join("".join(run["text"] for run in runs) for runs in parse(text, lambda _: ""))


def _line(text: str, room: int) -> str:
    from cardwright.sheets.grid import brief

    return brief(plain(text), room)
