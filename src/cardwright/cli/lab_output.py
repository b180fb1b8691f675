"""How the playtesting commands show their figures."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from cardwright.cli.output import console, plain

if TYPE_CHECKING:
    from rich.table import Table
    from rich.text import Text

    from cardwright.engine.box import Box
    from cardwright.lab.stats import Estimate

BAR = 20  # characters for 100%


def described(box: Box, bots: Sequence[str]) -> dict[str, Any]:
    """What was played, for --json."""
    return {"game": box.name, "players": box.players, "options": box.options, "bots": list(bots)}


def heading(box: Box, bots: Sequence[str], how: str) -> None:
    from cardwright.engine.box import options_of
    from cardwright.wording import spelled

    unusual = [option.name for option in options_of(box.rules) if box.options[option.name] != option.default]
    who = f"{box.players} {bots[0]} bots" if len(set(bots)) == 1 else ", ".join(bots)
    facts = [who, *(f"{name}={spelled(box.options[name])}" for name in unusual)]
    console().print(plain(f"{box.title}: {how}"), style="bold")
    console().print(plain(", ".join(facts)), end="\n\n", style="dim")


def grid(*headers: str, left: Sequence[int] = (0,)) -> Table:
    """A table with no lines, aligned to the right but for the columns in `left`."""
    from rich.table import Column, Table

    columns = [
        Column(plain(header), justify="left" if place in left else "right", overflow="fold")
        for place, header in enumerate(headers)
    ]
    return Table(*columns, box=None, pad_edge=False, header_style="dim")


def bar(share: float) -> Text:
    from rich.text import Text

    mark = "■" if console().encoding.startswith("utf") else "#"
    return Text(mark * round(share * BAR), style="cyan")


def number(value: float, is_share: bool = True, places: int | None = None, sign: str = "") -> str:
    if is_share:
        return f"{100 * value:{sign}z.{1 if places is None else places}f}%"
    return f"{value:{sign}z,.{2 if places is None else places}f}"


def with_margin(figure: Estimate, is_share: bool = True, sign: str = "") -> Text:
    from rich.text import Text

    margin = number(figure.margin, is_share).removesuffix("%")
    return Text.assemble(number(figure.value, is_share, sign=sign), (f" ± {margin}", "dim"))


def winners(count: int) -> str:
    return {0: "No winner", 1: "1 winner"}.get(count, f"{count} winners")
