"""The table beside the editor. It stores nothing: each request plays the game again from its seed."""

import json
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import quote

from pydantic import Field

from cardwright.engine.box import Box, options_of
from cardwright.engine.present.picture import picture, reports, seat_names
from cardwright.engine.seats import MOST_PLAYERS, REFEREE
from cardwright.faces.face import Faces, faces
from cardwright.faces.served import with_urls
from cardwright.library.faults import describe, explain
from cardwright.library.playing import ruled_layout
from cardwright.library.unfinished import is_free
from cardwright.rulebook.problems import RULEBOOK, FaultInPlay, RulebookError
from cardwright.support.time_limit import TimedOut
from cardwright.web import keys, limits
from cardwright.web.games.stamps import LOOKS, Stamp
from cardwright.web.tables.incoming import Message, Word
from cardwright.web.workshop.rules.opening import box_of, game_stamp
from cardwright.web.workshop.rules.places import Places
from cardwright.web.workshop.rules.rehearsal import Rehearsal
from cardwright.web.workshop.rules.stand_ins import StandIns

MOST_MOVES = 5_000
MOST_LOGGED = 300  # entries, the latest

_OF_THE_CHECKER = (RULEBOOK, "Row ")  # how the warnings start that the editor shows already

AnySeat = Annotated[int, Field(ge=0, lt=MOST_PLAYERS)]


class Deal(Message):
    seed: Annotated[int, Field(ge=0, lt=2**53)]
    players: Annotated[int, Field(ge=1, le=MOST_PLAYERS)] | None = None
    options: dict[Word, bool | int | Word] = {}
    moves: Annotated[list[str], Field(max_length=MOST_MOVES)] = []
    bots: list[AnySeat] = []  # the seats that a bot then moves for,
    bot_moves: Annotated[int, Field(ge=0, le=MOST_MOVES)] = 0  # this many times at most
    seat: AnySeat = 0  # whose view to show,
    follow: bool = True  # unless it is not asked, and another is
    faces: Word = ""  # the stamp of those that the page has


def deal(folder: Path, data: Path, files_url: str, asked: Deal) -> dict[str, Any]:
    try:
        box = box_of(game_stamp(folder), data, asked.players, tuple(asked.options.items()))
        stand_ins = StandIns(box, asked.bots, min(asked.bot_moves, MOST_MOVES - len(asked.moves)))
        game = Rehearsal(box, asked.seed, asked.moves, stand_ins)
    except RulebookError as error:
        return {"mistakes": len(error.args), "first": str(error.args[0]).partition("\n")[0]}
    places, fault = Places(box.cards), None
    try:
        game.play()
    except (Exception, SystemExit) as error:  # a game in Python may raise anything
        fault = {"message": _what_went_wrong(error), **(places.of(game.line)._asdict() if game.line else {})}
    waiting = [question.seat for question in game.questions]
    seat = waiting[0] if asked.follow and waiting and asked.seat not in waiting else asked.seat % box.players
    asking = game.line if waiting else None
    return {
        **_fixtures(game, files_url, asked.faces),
        "seat": seat,
        "picture": picture(game.table, seat, game.questions, seat_names(box.players)),
        "log": _log(game, places),
        "moves": game.moves,
        "followed": game.followed,
        "asking": asking and places.of(asking)._asdict(),
        "ran": [place._asdict() for place in sorted(set(map(places.of, game.lines_run())))],
        "fault": fault,
        "bots_note": stand_ins.note,
    }


def _what_went_wrong(error: BaseException) -> str:
    if isinstance(error, FaultInPlay):
        return str(error.args[0])
    if isinstance(error, TimedOut):
        stuck = f"The game went on for {limits.RULES_SECONDS} seconds without a question."
        return f"{stuck} {explain(error)}".strip()
    return explain(error) or describe(error)


def _log(game: Rehearsal, places: Places) -> list[dict[str, Any]]:
    """As the referee saw it, since the designer plays every seat."""
    entries: list[dict[str, Any]] = []
    events, names = game.table.events, seat_names(len(game.table.seats))
    for at in reversed(range(len(events))):
        if events[at].kind == "turn" or events[at].text:
            line = game.told_by.get(at)
            about = {"place": line and places.of(line)._asdict(), "new": at >= game.events_before_move}
            entries += [report | about for report in reports([events[at]], REFEREE, names)]
        if len(entries) == MOST_LOGGED:
            break
    return entries[::-1]


def _fixtures(game: Rehearsal, files_url: str, known: str) -> dict[str, Any]:
    box = game.table.box
    cards = json.dumps([card.to_json() for card in box.cards])
    looks = Stamp.of(box.cards_folder, LOOKS) if box.cards_folder else None
    stamp = keys.digest(f"{box.title}{cards}{looks}")
    return {
        "free": is_free(box),
        "warnings": [each for each in game.table.game.warnings() if not each.startswith(_OF_THE_CHECKER)],
        "layout": ruled_layout(box),
        "players": [box.rules.min_players, min(box.rules.max_players, MOST_PLAYERS)],
        "options": [
            {**option.to_json(), "value": box.options[option.name]} for option in options_of(box.rules)
        ],
        "faces": {"stamp": stamp, **({} if stamp == known else _faces(box, looks, files_url))},
    }


@lru_cache(maxsize=2)
def _faces(box: Box, looks: Stamp | None, files_url: str) -> Faces:
    def url_for(path: Path) -> str:
        return files_url + quote(path.relative_to(box.cards_folder or "").as_posix())

    return with_urls(faces(box.cards, box.cards_folder, box.title), box.cards_folder, url_for)
