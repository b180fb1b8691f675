"""Draws the table, the log and the ending as text."""

from collections import Counter
from collections.abc import Sequence

from rich import box as borders
from rich.console import Group, RenderableType
from rich.table import Table as Grid
from rich.text import Text

from cardwright.cli.output import console, plain
from cardwright.cli.terminal.zones import Zones, on_one_line, several
from cardwright.engine.card import Card
from cardwright.engine.present.picture import Json, layout
from cardwright.engine.seats import Seat
from cardwright.engine.table import Table
from cardwright.faces.look import Look
from cardwright.faces.markup import parse
from cardwright.wording import counted, listed


class Screen:
    def __init__(self, table: Table, names: Sequence[str]) -> None:
        self.out = console()
        self._box = table.box
        self._layout = layout(table)
        self._names = names
        self._goal = self._layout["goal"]  # until it has been told
        self.always_pass = False  # for whoever is at this keyboard

    def log(self, reports: list[Json]) -> None:
        self._tell_goal()
        for report in reports:
            if report["kind"] == "turn" and report["amount"]:
                self.out.print(plain(f"Turn {report['amount']}: {self._names[report['seat']]}"), style="dim")
            elif "words" in report:
                parts = [(plain(part["text"]), _style(part)) for part in report["words"]]
                self.out.print(Text.assemble("  ", *parts))

    def table(self, picture: Json, viewer: Seat) -> None:
        """Everything but the viewer's own hands, which `hands` spells out."""
        grid = Grid(box=borders.ROUNDED, show_header=False)
        grid.add_column(style="bold", max_width=20)
        grid.add_column()
        if middle := self._contents(picture, None, viewer):
            grid.add_row("Table", Group(*middle), end_section=True)
        for seat, name in enumerate(self._names):
            mark = "▶ " if seat == picture["active"] else "  "
            grid.add_row(plain(mark + name + self._team(seat)), Group(*self._contents(picture, seat, viewer)))
        self.out.print(grid)

    def hands(self, picture: Json, viewer: Seat) -> None:
        for zone in self._layout["zones"]:
            if not _held_by(zone, viewer) or (held := picture["zones"].get(zone["id"])) is None:
                continue
            if zone["places"]:
                self.out.print(Zones(self._box, self._names, picture).row(zone))
            else:
                self.out.print(plain(f"{zone['name']}:"), style="bold")
                if unseen := sum(held["backs"].values()):
                    self.out.print(f"  {counted(unseen, 'card')} that you cannot see")
            if held["cards"]:
                self.cards([self._box.card(key) for key in held["cards"]])

    def cards(self, cards: list[Card], in_full: bool = False) -> None:
        grid = Grid.grid(padding=(0, 2), pad_edge=True)
        for card, copies in Counter(cards).items():
            about = _marked_up(card.text)
            details = [f"{label} {value}" for label, value in card.figures.items() if label]
            about.append(f"{' ' * bool(about)}({plain(', '.join(details))})" if details else "", "dim")
            if in_full and card.flavour:
                about.append("\n").append(_marked_up(card.flavour, "italic dim"))
            grid.add_row(Text(plain(several(card.name, copies)), "yellow"), about)
        self.out.print(grid)

    def ending(self, result: Json) -> None:
        winners = [self._names[seat] for seat in result["winners"]]
        self.out.rule(plain(f"{listed(winners, most=12) or 'Nobody'} won"), style="yellow")
        self.out.print(plain(result["story"]))
        grid = Grid("", "Score", "", box=borders.SIMPLE_HEAD)
        for seat, name in enumerate(self._names):
            mark = "★ " if seat in result["winners"] else "  "
            grid.add_row(
                plain(mark + name), str(result["shown_scores"][seat]), plain(result["epilogues"][seat])
            )
        self.out.print(grid)

    def _tell_goal(self) -> None:
        if self._goal:
            self.out.print(Text.assemble(("The goal: ", "bold"), plain(self._goal)))
            self._goal = ""

    def _contents(self, picture: Json, owner: Seat | None, viewer: Seat) -> list[RenderableType]:
        zones = [z for z in self._layout["zones"] if z["owner"] == owner and not _held_by(z, viewer)]
        counters = [counter for counter in self._layout["counters"] if counter["owner"] == owner]
        brief, drawings = Zones(self._box, self._names, picture).drawn(zones)
        line = on_one_line([*brief, *[_named_counter(counter, picture) for counter in counters]])
        return [line, *drawings] if line else drawings

    def _team(self, seat: Seat) -> str:
        teams = self._layout["teams"]
        letters = [chr(ord("A") + team) for team, seats in enumerate(teams) if seat in seats]
        return f" (team {letters[0]})" if letters and len(teams) > 1 else ""


def _named_counter(counter: Json, picture: Json) -> tuple[str, str]:
    """ "Protected" says more than "Protected yes"."""
    reading = _counter(counter, picture)
    return ("", counter["name"]) if counter["fleeting"] and reading == "yes" else (counter["name"], reading)


def _counter(counter: Json, picture: Json) -> str:
    if counter["id"] not in picture["counters"]:
        return "" if counter["fleeting"] else "?"
    value, pull = picture["counters"][counter["id"]], picture["pulls"].get(counter["id"], 0)
    if counter["fleeting"] and not value:
        return ""
    if 0 < value <= len(counter["words"]):
        return str(counter["words"][value - 1])
    if (track := counter["track"]) is None:
        return str(value)
    dragged = f" less {pull} {track['pull'].lower()} = {value - pull:+}" if pull else ""
    return f"{value:+}{dragged} of ±{track['reach']}"


def _held_by(zone: Json, viewer: Seat) -> bool:
    return bool(zone["look"] == "hand" and zone["owner"] == viewer)


def _style(part: Json) -> str:
    return "yellow" if "card" in part else "bold" if "seat" in part else ""


def _marked_up(text: str, style: str = "") -> Text:
    lines = [
        Text.assemble(
            *[
                (plain(run["text"]), " ".join(key for key in ("bold", "italic") if run.get(key)))
                for run in runs
            ]
        )
        for runs in parse(text, Look().icon_for)
    ]
    return Text("\n", style).join(lines)
