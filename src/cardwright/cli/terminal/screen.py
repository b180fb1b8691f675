"""Draws the table, the log and the ending as text."""

from collections import Counter
from collections.abc import Sequence

from rich import box as borders
from rich.table import Table as Grid
from rich.text import Text

from cardwright.cli.output import console, plain
from cardwright.engine.card import Card
from cardwright.engine.present.picture import Json, layout
from cardwright.engine.seats import Seat
from cardwright.engine.table import Table
from cardwright.faces.look import Look
from cardwright.faces.markup import parse
from cardwright.wording import listed


class Screen:
    def __init__(self, table: Table, names: Sequence[str]) -> None:
        self.out = console()
        self._box = table.box
        self._layout = layout(table)
        self._names = names

    def log(self, reports: list[Json]) -> None:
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
            grid.add_row("Table", middle, end_section=True)
        for seat, name in enumerate(self._names):
            mark = "▶ " if seat == picture["active"] else "  "
            grid.add_row(plain(mark + name), self._contents(picture, seat, viewer))
        self.out.print(grid)

    def hands(self, picture: Json, viewer: Seat) -> None:
        for zone in self._layout["zones"]:
            if _held_by(zone, viewer) and zone["id"] in picture["zones"]:
                self.out.print(plain(f"{zone['name']}:"), style="bold")
                self.cards([self._box.card(key) for key in picture["zones"][zone["id"]]["cards"]])

    def cards(self, cards: list[Card], in_full: bool = False) -> None:
        grid = Grid.grid(padding=(0, 2), pad_edge=True)
        for card, copies in Counter(cards).items():
            about = _marked_up(card.text)
            details = [f"{label} {value}" for label, value in card.figures.items() if label]
            about.append(plain(f" ({', '.join(details)})" if details else ""), "dim")
            if in_full and card.flavour:
                about.append("\n").append(_marked_up(card.flavour, "italic dim"))
            grid.add_row(Text(plain(_several(card.name, copies)), "yellow"), about)
        self.out.print(grid)

    def ending(self, result: Json) -> None:
        winners = [self._names[seat] for seat in result["winners"]]
        self.out.rule(plain(f"{listed(winners, most=12) or 'Nobody'} won"), style="yellow")
        self.out.print(plain(result["story"]))
        grid = Grid("", "Score", "", box=borders.SIMPLE_HEAD)
        for seat, name in enumerate(self._names):
            mark = "★ " if seat in result["winners"] else "  "
            grid.add_row(plain(mark + name), str(result["scores"][seat]), plain(result["epilogues"][seat]))
        self.out.print(grid)

    def _contents(self, picture: Json, owner: Seat | None, viewer: Seat) -> Text:
        zones = [z for z in self._layout["zones"] if z["owner"] == owner and not _held_by(z, viewer)]
        counters = [counter for counter in self._layout["counters"] if counter["owner"] == owner]
        shown = [(zone["name"], self._zone(zone, picture)) for zone in zones]
        shown += [(counter["name"], _counter(counter, picture)) for counter in counters]
        items = [Text.assemble((plain(f"{name} "), "dim"), plain(value)) for name, value in shown if value]
        return Text(" · ", "dim").join(items)

    def _zone(self, zone: Json, picture: Json) -> str:
        contents = picture["zones"].get(zone["id"], {"cards": [], "backs": {}})
        names = [self._box.card(key).name for key in contents["cards"]]
        size = len(names) + sum(contents["backs"].values())
        if zone["look"] == "tally":
            return f"{size}/{zone['goal']}" if zone["goal"] else str(size)
        if not size:
            return ""
        if zone["look"] == "pile":
            return f"{size} (top: {names[-1]})"
        known = ", ".join(_several(name, copies) for name, copies in Counter(names).items())
        if size == len(names) and zone["look"] != "deck":
            return known
        return f"{size} (known: {known})" if 0 < len(set(names)) <= 6 else str(size)


def _counter(counter: Json, picture: Json) -> str:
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


def _several(name: str, copies: int) -> str:
    return name if copies == 1 else f"{name} ×{copies}"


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
