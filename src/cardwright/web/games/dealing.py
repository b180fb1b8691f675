"""The long jobs on a game: dealing it, taking over an earlier one, and making the frames of a replay."""

import time
from functools import partial
from typing import NamedTuple

from cardwright.engine.box import Box
from cardwright.engine.present.picture import Json, reports
from cardwright.engine.replay.takeover import skipping, up_to_turn
from cardwright.engine.seats import Seat
from cardwright.errors import InputError
from cardwright.library.playing import InPlay, events_of, in_play, picture_of, turn_of
from cardwright.library.roster import bots_of, make_bot, usual_bot
from cardwright.library.unfinished import is_free
from cardwright.web import limits
from cardwright.web.games.bot_pool import decide
from cardwright.web.games.boxes import Packed, unpack
from cardwright.web.games.display import as_json
from cardwright.web.games.ending import Ending, ending_of, progress_of
from cardwright.web.games.guard import guarded
from cardwright.web.games.replaying import Misfit, last_of, move_by_move, rules_for
from cardwright.web.games.stamps import CODE, Stamp
from cardwright.web.storage.plan import Progress


class Dealt(NamedTuple):
    steps: list[str]
    progress: Progress
    ending: str
    code: str  # the stamp of the rules


def deal(packed: Packed, skip: int) -> Dealt:
    """A new game, with the first `skip` turns played by bots."""
    box = unpack(packed).box
    if is_free(box):
        with guarded():
            free = in_play(box)
        return _dealt(free)
    with guarded():
        bot = make_bot(box, "random" if bots_of(box)[usual_bot(box)].listens else usual_bot(box))
    games, live = skipping(box, skip, partial(decide, bot)), None
    began = time.monotonic()
    while True:
        # After a game's last move, `skipping` replays it all in one go to take back the last turn.
        with guarded(limits.RULES_SECONDS + time.monotonic() - began):
            if (further := next(games, None)) is None:
                break
        live = further
    assert live
    return _dealt(live)


def inherit(packed: Packed, steps: list[str], turn: int | None) -> Dealt:
    """A recorded game as it stood at the start of a turn, or at its end."""
    box, moves = unpack(packed).box, 0
    try:
        for live in move_by_move(box, steps):
            moves += 1
            if turn is not None and turn_of(live) >= turn and live.questions:
                return _dealt(live)
        if turn is None and live.steps[: len(steps)] == steps:
            return _dealt(live)
    except Misfit:
        pass
    # No question of it runs for ever, so the engine can be left to say just what is wrong.
    with guarded(limits.RULES_SECONDS * (moves + 1)):
        live = in_play(box, steps) if turn is None or is_free(box) else last_of(up_to_turn(box, steps, turn))
    if turn is not None and is_free(box):
        raise InputError(f"That game has no action {turn} to take over at: it reached {turn_of(live) - 1}.")
    return _dealt(live)


def frames(packed: Packed, steps: list[str], seat: Seat, names: list[str], ending: str) -> str:
    """A finished game's replay, as a JSON list."""
    made, told = [], 0
    piles: dict[int, Json] = {}
    for live in move_by_move(rules_for(packed).box, steps):
        with guarded():
            seen = reports(events_of(live)[told:], seat, names)
            made.append(
                as_json({"reports": seen, "picture": _abridged(picture_of(live, seat, names), piles)})
            )
        told = len(events_of(live))
    with guarded():
        now = ending_of(live)
    if ending and not (
        now and Ending.model_validate_json(now).agrees_with(Ending.model_validate_json(ending))
    ):
        raise Misfit(
            "It would end otherwise now.", f"A finished game of {packed.kit.title} would end otherwise now."
        )
    return f"[{','.join(made)}]"


def code_of(box: Box) -> str:
    """Empty where the rules cannot change."""
    return Stamp.of(box.folder, CODE).digest if box.folder and not box.rulebook else ""


def _abridged(picture: Json, last_told: dict[int, Json]) -> Json:
    """A free table's pile that is as it was last told goes by its id alone."""
    if free := picture.get("free"):
        piles = free["piles"]
        free["piles"] = [pile["id"] if last_told.get(pile["id"]) == pile else pile for pile in piles]
        last_told.update((pile["id"], pile) for pile in piles)
    return picture


def _dealt(live: InPlay) -> Dealt:
    with guarded():
        return Dealt(live.steps, progress_of(live), ending_of(live), code_of(live.box))
