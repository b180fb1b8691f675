"""The games in play in this process, be it the server or a worker. A `Session` calls these by its token."""

import gc
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from cardwright.engine.events import Event
from cardwright.engine.present.picture import reports
from cardwright.engine.replay.live import LiveGame
from cardwright.engine.seats import Seat
from cardwright.errors import InputError
from cardwright.library.playing import InPlay, events_of, layout_of, picture_of
from cardwright.library.roster import is_slow, make_bot
from cardwright.web.games import boxes
from cardwright.web.games.bot_pool import decide, forced
from cardwright.web.games.boxes import Packed, Shared
from cardwright.web.games.dealing import code_of
from cardwright.web.games.display import as_json, rules_html
from cardwright.web.games.ending import ending_of, progress_of
from cardwright.web.games.guard import RulesFailed, failure_of, guarded
from cardwright.web.games.replaying import Misfit, catching_up, rules_for
from cardwright.web.storage.plan import Progress

SLICE_SECONDS = 0.05  # of replaying, after which the game's other tables have their turn


class NotOpen(InputError):
    """This process has no such game: it has been started afresh."""


class Opened(NamedTuple):
    progress: Progress
    ending: str
    warnings: list[str]
    who_starts: str
    art: Path | None
    code: str


class Audience(NamedTuple):
    names: list[str]
    numbers: dict[Seat, int]  # the seats that are to be told, and the number of each one's next move
    moves: int  # made by everyone, which tells one race from the next


class Moved(NamedTuple):
    steps: list[str]  # the new ones
    progress: Progress
    ending: str
    was_race: bool  # so that the others' questions have closed too
    events_before: int
    sights: int  # how many of the new events take a moment to watch
    views: dict[Seat, str]


@dataclass
class _Game:
    shared: Shared
    replay: Iterator[InPlay]
    code: str
    live: InPlay | None = None


_games: dict[int, _Game] = {}


def begin(token: int, packed: Packed, steps: list[str] | None) -> Opened | None:
    """With no steps it is a lobby's box. None means that there is more to replay: call `catch_up`."""
    shared = rules_for(packed)
    replay = iter(()) if steps is None else catching_up(packed, shared.box, list(steps))
    _games[token] = _Game(shared, replay, code_of(shared.box))
    return catch_up(token)


def catch_up(token: int) -> Opened | None:
    game, until = _game(token), time.monotonic() + SLICE_SECONDS
    try:
        for live in game.replay:
            game.live = live
            if time.monotonic() > until:
                return None
    except Misfit as misfit:
        misfit.code = game.code
        raise
    box, warnings = (
        game.shared.box,
        boxes.warnings_of(game.shared.box, game.live.table if isinstance(game.live, LiveGame) else None),
    )
    with guarded():
        progress, ending = (
            (progress_of(game.live), ending_of(game.live)) if game.live else (Progress(0, []), "")
        )
    return Opened(progress, ending, warnings, str(box.rules.who_starts), box.cards_folder, game.code)


def forget(token: int, collect: bool = False) -> None:
    _games.pop(token, None)
    if collect:
        gc.collect()  # a table and its zones refer to each other


def answer(token: int, seat: Seat, name: str, audience: Audience, by_the_clock: bool) -> Moved:
    """A move that is refused changes nothing. After RulesFailed, the game must be begun again."""
    live = _live(token)
    saved, told = len(live.steps), len(events_of(live))
    was_race = any(question.race for question in live.questions)
    with guarded():
        try:
            events = live.answer(seat, name)
        except InputError as error:
            if len(live.steps) == saved:
                raise
            raise failure_of(error) from None
    with guarded(excusing=RulesFailed):
        sights = sum(event.kind in ("say", "announce", "roll", "flip") for event in events)
        seen = _views(live, events, audience, [(0, seat)] if by_the_clock else [])
        return Moved(live.steps[saved:], progress_of(live), ending_of(live), was_race, told, sights, seen)


def views(token: int, audience: Audience, timeouts: list[tuple[int, Seat]]) -> dict[Seat, str]:
    """The whole game so far, as each seat has seen it."""
    live = _live(token)
    with guarded(excusing=RulesFailed):
        return _views(live, events_of(live), audience, timeouts)


def quick_choice(token: int, seat: Seat, bot: str) -> str | None:
    """The bot's move, or None if it is one that must think in the pool."""
    live = _live(token)
    assert isinstance(live, LiveGame)  # no bot acts at a free table
    with guarded(excusing=RulesFailed):
        question = live.question(seat)
        if question and is_slow(live.box, bot):
            return forced(question)
        return decide(make_bot(live.box, bot), live, seat)


def bots_for(token: int, chosen: list[str] | None, otherwise: list[str]) -> list[str]:
    return boxes.bots_for(_game(token).shared.box, chosen, otherwise)


def fixtures(token: int) -> str:
    """What never changes in play, but for the faces."""
    box = _game(token).shared.box
    with guarded():
        return as_json({"layout": layout_of(box), "rules": rules_html(box.rules_page)})


def _game(token: int) -> _Game:
    if token not in _games:
        raise NotOpen("The game's process keeps being started afresh. Try again in a moment.")
    return _games[token]


def _live(token: int) -> InPlay:
    live = _game(token).live
    if live is None:
        raise InputError("The game has not begun.")
    return live


def _views(
    live: InPlay, events: list[Event], audience: Audience, timeouts: Sequence[tuple[int, Seat]]
) -> dict[Seat, str]:
    """All that is said of a game comes from here, and so from that seat's own view."""
    names, found = audience.names, {}
    for seat, number in audience.numbers.items():
        seen = picture_of(live, seat, names)
        if seen["question"]:
            seen["question"]["number"] = number
            if any(question.race for question in live.questions):
                seen["question"]["asked"] = audience.moves
        told: list[dict[str, Any]] = []
        start = 0
        for place, late in timeouts:
            told += [*reports(events[start:place], seat, names), _timed_out(late, seat, names)]
            start = place
        found[seat] = as_json({"reports": told + reports(events[start:], seat, names), "picture": seen})
    return found


def _timed_out(late: Seat, reader: Seat, names: list[str]) -> dict[str, Any]:
    who = {"text": "you" if late == reader else names[late], "seat": late}
    return {"kind": "say", "words": [{"text": "Time ran out, so a bot moved for "}, who, {"text": "."}]}
