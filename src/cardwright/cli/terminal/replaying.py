"""A record, told move by move."""

from cardwright.cli.output import plain
from cardwright.cli.terminal.asking import Quit, read_line
from cardwright.cli.terminal.screen import Screen
from cardwright.engine.box import Box
from cardwright.engine.present.picture import Json, picture, reports
from cardwright.engine.present.sentences import text_of
from cardwright.engine.replay.live import LiveGame, retell
from cardwright.engine.seats import Seat
from cardwright.engine.table import Table
from cardwright.library.playing import events_of, in_play, picture_of, turn_of
from cardwright.library.unfinished import is_free

_KEYS = "Enter: next move · a number: go on to that turn · e: the end · q: stop > "


def step_through(box: Box, steps: list[str], viewer: Seat, names: list[str], pausing: bool) -> None:
    screen = Screen(Table(box), names)
    screen.out.rule(plain(box.title), style="yellow")
    if is_free(box):  # only a browser draws a free table
        screen.log(reports(events_of(in_play(box, steps)), viewer, names))
        return
    told = wanted_turn = 0
    for live in retell(box, steps):
        screen.log(reports(live.table.events[told:], viewer, names))
        told = len(live.table.events)
        if pausing and live.questions and live.table.turn >= wanted_turn:
            _draw(screen, live, viewer, names)
            try:
                typed = read_line(_KEYS).lower()
            except Quit:
                return
            if typed == "q":
                return
            pausing = typed != "e"
            wanted_turn = int(typed) if typed.isdecimal() and len(typed) < 9 else 0
    if result := _draw(screen, live, viewer, names)["result"]:
        screen.ending(result)
    else:
        screen.out.print(f"The record stops here, in turn {live.table.turn}.")


def summary(box: Box, steps: list[str], viewer: Seat, names: list[str]) -> Json:
    game = in_play(box, steps)
    told = reports(events_of(game), viewer, names)
    return {
        "game": box.name,
        "names": names,
        "turns": turn_of(game),
        "result": picture_of(game, viewer, names)["result"],
        "log": [text_of(report["words"]) for report in told if "words" in report],
    }


def _draw(screen: Screen, live: LiveGame, viewer: Seat, names: list[str]) -> Json:
    seen = picture(live.table, viewer, live.questions, names)
    screen.table(seen, viewer)
    screen.hands(seen, viewer)
    return seen
