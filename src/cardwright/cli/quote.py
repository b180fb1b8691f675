"""`cardwright quote`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from cardwright.cli.output import console, grid, plain, print_json, warn
from cardwright.cli.sheet_flags import PANEL, Encoding, Header, Tabs, sheet_options
from cardwright.remedies import Notice
from cardwright.wording import counted


def _amount(meaning: str) -> Any:
    return typer.Option(metavar="AMOUNT", help=meaning)


def command(
    price: Annotated[str, _amount("What a buyer pays for one copy.")],
    deck_cost: Annotated[str | None, _amount("What the printer charges for a deck.")] = None,
    card_cost: Annotated[str | None, _amount("What the printer charges for a card. Needs --cards.")] = None,
    cards: Annotated[
        str | None, typer.Option(metavar="N|FILE|GAME", help="The cards in a deck, or where to count them.")
    ] = None,
    batch: Annotated[str, typer.Option(metavar="N", help="Decks are ordered this many at a time.")] = "1",
    setup: Annotated[str, _amount("One-off costs, such as layout.")] = "0",
    copies: Annotated[str | None, typer.Option(metavar="N", help="Show the profit on this many.")] = None,
    pledges: Annotated[Path | None, typer.Option(metavar="FILE", help="A sheet of names and copies.")] = None,
    product: Annotated[str | None, typer.Option(metavar="NAME", help="Which product's pledges.")] = None,
    column: Annotated[
        list[str] | None,
        typer.Option(
            metavar="ROLE=HEADER", help="Which column is name, copies or product.", rich_help_panel=PANEL
        ),
    ] = None,
    tab: Tabs = None,
    header: Header = None,
    encoding: Encoding = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
) -> None:
    """Work out whether a small print run pays."""
    from cardwright.quote.profit import quote

    deck_size, doubts = _count_cards(cards)
    result = quote(
        price=price,
        deck_cost=deck_cost,
        card_cost=card_cost,
        cards=deck_size,
        batch=batch,
        setup=setup,
        copies=copies,
        pledges=pledges,
        product=product,
        **sheet_options(column, tab, header, encoding),
    )
    result["warnings"] += doubts
    if as_json:
        print_json(result)
        return
    _show(result)
    for warning in result["warnings"]:
        warn(warning)


def _count_cards(cards: str | None) -> tuple[int | str | None, list[str]]:
    if cards is None or not any(char.isalpha() for char in cards):
        return cards, []
    from cardwright.library.boxes import read_list
    from cardwright.sheets.reader import SUFFIXES

    if Path(cards).is_file() or cards.lower().endswith(SUFFIXES):
        found = read_list(Path(cards), {})
    else:
        from cardwright.library.opening import find_game

        found = read_list(find_game(cards).sheet(), {})
    return found.total, [Notice(f"{found.path.name}: ", warning) for warning in found.warnings]


def _show(result: dict[str, Any]) -> None:
    from rich.table import Column, Table
    from rich.text import Text

    from cardwright.quote.money import with_currency

    def money(amount: str) -> Text:
        return Text(with_currency(amount, result["currency"]), style="red" if amount[0] == "-" else "")

    out, order = console(), result["order"]
    if pledges := result["pledges"]:
        running = grid("Name", "Copies", "So far", "Batches", "Profit")
        for row in pledges["rows"]:
            counts = (f"{row[key]:,}" for key in ("copies", "total", "batches"))
            running.add_row(plain(row["name"]) or f"(row {row['row']})", *counts, money(row["profit"]))
        out.print(
            plain(f"Pledges for {pledges['product']}" if pledges["product"] else "Pledges"), style="bold"
        )
        out.print(running, "")
    sums = Table(
        "", Column(justify="right"), Column(style="dim"), box=None, pad_edge=False, show_header=False
    )
    sums.add_row("Price", money(result["price"]))
    sums.add_row(
        "Cost a deck", money(result["deck_cost"]), counted(result["cards"], "card") if result["cards"] else ""
    )
    sums.add_row("Margin", money(result["margin"]), f"{result['margin_percent']:g}% of the price")
    if result["batch"] > 1:
        sums.add_row("Cost a batch", money(result["batch_cost"]), f"{result['batch']:,} decks")
    sums.add_row("One-off cost", money(result["setup"]))
    if order:
        sums.add_row()
        sums.add_row("Income", money(order["income"]), f"{order['copies']:,} sold")
        sums.add_row(
            "Outlay", money(order["outlay"]), f"{order['printed']:,} printed, {order['spare']:,} spare"
        )
        sums.add_row("Profit", money(order["profit"]))
    out.print(sums, "")
    out.print("\n".join(result["summary"]), style="bold")
