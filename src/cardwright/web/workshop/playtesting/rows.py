"""A comparison's rows as the page draws them, with those that are one fact folded into one."""

from dataclasses import replace
from math import isclose

from cardwright.engine.box import Box
from cardwright.engine.table import Table
from cardwright.lab.compare import Difference
from cardwright.lab.playtest.yardstick import sides_at
from cardwright.web.workshop.jobs.tasks import Outcome
from cardwright.wording import listed

_OF_WINNING = ("win_rate", "seat_gap", "nobody_wins", "everybody_wins")
_VERBS = {"win_rate": "win", "score": "score"}  # of the metrics that each seat has


def rows_of(differences: list[Difference], before: Box, after: Box) -> list[Outcome]:
    named = {row.metric.name: row for row in differences}
    seats = max(before.players, after.players)
    is_team = all(len(sides_at(Table(box))) == 1 for box in (before, after))
    everyone = "The player" if seats == 1 else "The team" if is_team else "Everybody"
    rows = [row for row in differences if any(_figures(row)) and not _is_only_a_win(row, named)]
    wins = named["win_rate"]
    if _alike(wins, named["everybody_wins"]) and (is_team or any(_figures(wins))):  # all won, or none did
        together = _labelled(wins, f"{everyone} wins")
        rows = [together, *(row for row in rows if _kind(row) not in _OF_WINNING)]

    groups: dict[object, list[Difference]] = {}
    for row in rows:
        groups.setdefault((_kind(row), _figures(row)) if _seat(row) else row.metric.name, []).append(row)
    return [
        {"label": _label(group, seats, everyone), "share": group[0].metric.is_share, **group[0].to_json()}
        for group in groups.values()
    ]


def _is_only_a_win(row: Difference, named: dict[str, Difference]) -> bool:
    """A game with no score of its own gives 1 for a win."""
    return _kind(row) == "score" and _alike(row, named[f"win_rate:{_seat(row)}"])


def _label(group: list[Difference], seats: int, everyone: str) -> str:
    first = group[0]
    if not _seat(first) or len(group) == 1 < seats:
        return first.metric.label
    verb = _VERBS[_kind(first)]
    if len(group) < seats:
        return f"Seats {listed([_seat(row) for row in group])} each {verb}"
    return f"{'Each seat' if everyone == 'Everybody' else everyone} {verb}s"


def _labelled(row: Difference, label: str) -> Difference:
    return replace(row, metric=replace(row.metric, label=label))


def _alike(one: Difference, other: Difference) -> bool:
    return all(map(isclose, _figures(one), _figures(other)))


def _figures(row: Difference) -> tuple[float, float]:
    return row.first.value, row.second.value


def _kind(row: Difference) -> str:
    return row.metric.name.partition(":")[0]


def _seat(row: Difference) -> str:
    return row.metric.name.partition(":")[2]
