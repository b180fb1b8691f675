"""How the playtesting commands show their figures."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any

from cardwright.cli.output import console, grid, plain, progress
from cardwright.engine.box import Box, options_of
from cardwright.wording import counted, spelled

if TYPE_CHECKING:
    from rich.text import Text

    from cardwright.lab.stats import Estimate

Share = tuple[float, "str | Text"]  # and how it is written
BAR = 20  # characters for 100%
TRAINING = "Teaching the bot"

Report = Callable[[int, int], None]


@contextmanager
def stages() -> Iterator[Callable[[str], Report]]:
    """Progress bars by their labels. Each shows from when it is first told of any work until another is."""
    with ExitStack() as shown:
        current: dict[str, Report] = {}

        def report(label: str, done: int, in_all: int) -> None:
            if label not in current:
                shown.close()
                current.clear()
                current[label] = shown.enter_context(progress(label))
            current[label](done, in_all)

        yield lambda label: partial(report, label)


def described(box: Box, bots: Sequence[str]) -> dict[str, Any]:
    """What was played, for --json."""
    return {"game": box.name, "players": box.players, "options": box.options, "bots": list(bots)}


def heading(box: Box, bots: Sequence[str], how: str) -> None:
    unusual = [option.name for option in options_of(box.rules) if box.options[option.name] != option.default]
    who = counted(box.players, f"{bots[0]} bot") if len(set(bots)) == 1 else ", ".join(bots)
    facts = [who, *(f"{name}={spelled(box.options[name])}" for name in unusual)]
    console().print(plain(f"{box.title}: {how}"), style="bold")
    console().print(plain(", ".join(facts)), end="\n\n", style="dim")


def bar(share: float) -> Text:
    from rich.text import Text

    mark = "■" if console().encoding.startswith("utf") else "#"
    return Text(mark * round(share * BAR), style="cyan")


def number(value: float, is_share: bool = True, places: int | None = None, sign: str = "") -> str:
    if is_share:
        return f"{100 * value:{sign}z.{1 if places is None else places}f}%"
    return f"{value:{sign}z,.{2 if places is None else places}f}"


def with_margin(figure: Estimate, is_share: bool = True, sign: str = "") -> Text:
    """Where a ± would reach past what a share can be, as in 96.7% ± 13.3, the two ends are given instead."""
    from rich.text import Text

    def bare(value: float, sign: str = "") -> str:
        return number(value, is_share, sign=sign).removesuffix("%")

    least = -1 if sign else 0  # a difference of shares has a sign
    doubt = f" ± {bare(figure.margin)}"
    if is_share and not least <= figure.value - figure.margin <= figure.value + figure.margin <= 1:
        doubt = f" ({bare(max(figure.low, least), sign)} to {bare(min(figure.high, 1), sign)})"
    return Text.assemble(number(figure.value, is_share, sign=sign), (doubt, "dim"))


def show_seats(bots: Sequence[str], wins: Sequence[Share], scores: Sequence[str | Text]) -> None:
    seats = grid("Seat", "Bot", "Wins", "", "Mean score", left=(0, 1, 3))
    for seat, (share, shown) in enumerate(wins):
        seats.add_row(str(seat + 1), plain(bots[seat]), shown, bar(share), scores[seat])
    console().print(seats, "")


def show_endings(by_winners: Sequence[Share]) -> None:
    """Unless every game has one winner."""
    endings = {count: each for count, each in enumerate(by_winners) if each[0]}
    if list(endings) != [1]:
        table = grid("Ending", "Games", "", left=(0, 2))
        for count, (share, shown) in endings.items():
            table.add_row(counted(count, "winner") if count else "No winner", shown, bar(share))
        console().print(table, "")
