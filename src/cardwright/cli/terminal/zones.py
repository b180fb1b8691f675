"""Zones as text: a stack in a few words, and a row, a grid, fans or a trick laid out place by place."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from rich import box as borders
from rich.columns import Columns
from rich.console import RenderableType
from rich.table import Table as Grid
from rich.text import Text

from cardwright.cli.output import plain
from cardwright.engine.box import Box
from cardwright.engine.present.picture import Json

_EMPTY: Json = {"cards": [], "backs": {}}
_HIDDEN = "??"
_MOST_NAMED = 6
_LEAST_IN_A_MARKET = 4


class Zones:
    """The zones of one picture."""

    def __init__(self, box: Box, names: Sequence[str], picture: Json) -> None:
        self._box = box
        self._names = names
        self._picture = picture

    def drawn(self, zones: list[Json]) -> tuple[list[tuple[str, str]], list[RenderableType]]:
        """Names and summaries of the zones that share a line, and a drawing of each that needs its own."""
        brief: list[tuple[str, str]] = []
        drawings: list[RenderableType] = []
        showing = [zone for zone in zones if not zone["fleeting"] or zone["id"] in self._picture["zones"]]
        for kind, together in groupby(showing, self._kind):
            run = list(together)
            if kind[0] == "fan":
                drawings.append(self._fans(run))
            elif kind[0] == "stall" and len(run) >= _LEAST_IN_A_MARKET:
                drawings.append(Columns([self._stall(zone) for zone in run], padding=(0, 3)))
            elif kind[0] == "grid":
                drawings += [self._grid(zone) for zone in run]
            elif kind[0] == "places":
                drawings += [self.row(zone) for zone in run if self._places(zone)]
            elif kind[1]:
                summaries = [(zone["name"], self._summary(zone) or "empty") for zone in run]
                drawings.append(Text.assemble((plain(f"{kind[1]}:"), "dim"), " ", on_one_line(summaries)))
            else:
                brief += [(zone["name"], self._summary(zone)) for zone in run]
        return brief, drawings

    def row(self, zone: Json) -> Text:
        """Each place under the number that moves call it by, or in a trick under the name of its player."""
        line = Text.assemble((plain(zone["name"]), "dim"))
        for place in self._places(zone):
            by_seat = zone["look"] == "trick" and place["seat"] is not None
            mark = f"{self._names[place['seat']]}:" if by_seat else f"[{_number(place)}]"
            line.append(f"  {plain(mark)} ", "cyan").append(plain(self._place(zone, place)))
        return line

    def _kind(self, zone: Json) -> tuple[str, str]:
        if zone["look"] in ("fan", "grid"):
            return zone["look"], zone["group"]
        if zone["places"]:
            return "places", ""
        is_stall = zone["look"] == "pile" and any(card.name == zone["name"] for card in self._box.cards)
        return "stall" if is_stall else "stack", zone["group"]

    def _places(self, zone: Json) -> list[Json]:
        places: list[Json] = self._picture["zones"].get(zone["id"], _EMPTY).get("places", [])
        return places

    def _fans(self, zones: list[Json]) -> Grid:
        grid = Grid(box=borders.SIMPLE_HEAD, show_edge=False, pad_edge=False, header_style="dim")
        for zone in zones:
            grid.add_column(plain(zone["name"]), overflow="fold")
        fans = [[self._place(zone, place) for place in self._places(zone)] for zone in zones]
        grid.add_row(*[plain("\n".join(fan) or "empty") for fan in fans])
        return grid

    def _grid(self, zone: Json) -> Grid:
        title = Text(plain(zone["name"]), "dim")
        grid = Grid(box=borders.SQUARE, show_header=False, show_lines=True, title=title, title_justify="left")
        for _ in range(zone["columns"]):
            grid.add_column(overflow="fold")
        cells = [Text(f"[{number + 1}]", "dim") for number in range(zone["rows"] * zone["columns"])]
        for place in self._places(zone):
            top = place["cards"][-1]
            price = self._price(top["card"]) if top["up"] else ""
            words = self._place(zone, place) + (price and f"\n{price}")
            cells[_number(place) - 1] = Text.assemble((f"[{_number(place)}] ", "cyan"), plain(words))
        for start in range(0, len(cells), zone["columns"]):
            grid.add_row(*cells[start : start + zone["columns"]])
        return grid

    def _stall(self, zone: Json) -> Text:
        """A pile that is named after its card."""
        keys = self._picture["zones"].get(zone["id"], _EMPTY)["cards"]
        if {self._box.card(key).name for key in keys} != {zone["name"]}:
            return on_one_line([(zone["name"], self._summary(zone) or "empty")])
        return Text.assemble(
            plain(f"{zone['name']} ×{len(keys)}"), " ", (plain(self._price(keys[-1])), "dim")
        )

    def _price(self, key: str) -> str:
        figures = self._box.card(key).figures.items()
        return next((f"cost {value}" for label, value in figures if label.lower() in ("cost", "price")), "")

    def _place(self, zone: Json, place: Json) -> str:
        def name(laid: Json) -> str:
            if laid["card"] is None:
                return _HIDDEN
            is_down = not laid["up"] and zone["look"] != "hand"
            return self._box.card(laid["card"]).name + (" (face down)" if is_down else "")

        top, *under = [name(laid) for laid in reversed(place["cards"])]
        if set(under) == {top}:
            top, under = several(top, len(under) + 1), []
        notes = ["turned"] if place["turned"] else []
        notes += [f"{counter}: {count}" for counter, count in place["counts"].items()]
        notes += [f"over {_counted(under)}"] if under else []
        return f"{top} ({', '.join(notes)})" if notes else top

    def _summary(self, zone: Json) -> str:
        contents = self._picture["zones"].get(zone["id"], _EMPTY)
        names = [self._box.card(key).name for key in contents["cards"]]
        size = len(names) + sum(contents["backs"].values())
        if zone["look"] == "tally":
            return f"{size}/{zone['goal']}" if zone["goal"] else str(size)
        if not size:
            return ""
        if order := contents.get("order"):
            known = [f"{each['depth'] + 1}. {self._box.card(each['card']).name}" for each in order]
            return f"{size} (from the top: {', '.join(known)})"
        if size == len(names) and zone["look"] != "deck":
            return f"{size} (top: {names[-1]})" if zone["look"] == "pile" else _counted(names)
        return f"{size} (known: {_counted(names)})" if 0 < len(set(names)) <= _MOST_NAMED else str(size)


def on_one_line(things: list[tuple[str, str]]) -> Text:
    """Each name with its value. One with no value is left out."""
    items = [
        Text.assemble((plain(name), "dim"), " " * bool(name), plain(value)) for name, value in things if value
    ]
    return Text(" · ", "dim").join(items)


def several(name: str, copies: int) -> str:
    return name if copies == 1 else f"{name} ×{copies}"


def _counted(names: list[str]) -> str:
    return ", ".join(several(name, copies) for name, copies in Counter(names).items())


def _number(place: Json) -> int:
    return int(place["id"].rpartition("#")[2])
