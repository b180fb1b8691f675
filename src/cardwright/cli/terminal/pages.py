"""A game's rules page and its list of bots, in a terminal."""

from rich.markdown import Markdown
from rich.table import Table as Grid

from cardwright.cli.output import console, plain
from cardwright.engine.box import Box
from cardwright.library.roster import bots_of

_WIDEST = 100


def show_rules(box: Box) -> None:
    out = console()
    out.print(Markdown(plain(box.rules_page)), width=min(out.width, _WIDEST))
    if renamed := [card for card in box.cards if card.name not in (card.key, card.key.rpartition(" #")[0])]:
        out.print("\nStand-ins", style="bold")
        for card in renamed:
            out.print(plain(f"{card.name} stands for {card.key} (×{card.count})"))


def show_bots(box: Box) -> None:
    grid = Grid.grid(padding=(0, 2))
    grid.add_column(style="yellow")
    for name, bot in bots_of(box).items():
        grid.add_row(plain(name), plain(bot.summary))
    console().print("\nBots, for --bots", style="bold")
    console().print(grid)
