"""Playing a stored game again. The time limit is for one question, never for its whole history."""

from collections import deque
from collections.abc import Iterator

from cardwright.engine.box import Box
from cardwright.errors import IllegalMove, InputError, MalformedMove, RecordError
from cardwright.library.playing import InPlay, in_play, replayed
from cardwright.web.games.boxes import Packed, Shared, unpack
from cardwright.web.games.guard import RulesFailed, guarded
from cardwright.web.games.runners import is_light


class Unopenable(RulesFailed):
    """The rules cannot be loaded as they stand."""


class Misfit(Unopenable):
    """They can, but the stored steps or cards do not fit them."""

    code: str | None = None  # the stamp of the rules that were tried, unless they are of another version


def rules_for(packed: Packed) -> Shared:
    """The box of a table that has been stored."""
    try:
        return unpack(packed)
    except RecordError as error:
        raise Misfit(str(error), str(error)) from None
    except InputError as error:
        details = error.details if isinstance(error, RulesFailed) else str(error)
        reason = "Its game's rules cannot be opened just now. The details are in the host's terminal."
        raise Unopenable(reason, f"{packed.kit.title} cannot be opened. {details}") from None


def move_by_move(box: Box, steps: list[str]) -> Iterator[InPlay]:
    """The game after the deal and after each move. It is one object, further on each time."""
    try:
        yield from _each_guarded(replayed(box, steps))
    except (RecordError, IllegalMove, MalformedMove) as error:
        raise _misfit(error) from None


def catching_up(packed: Packed, box: Box, steps: list[str]) -> Iterator[InPlay]:
    """The same, for a caller who wants only the last, which has taken exactly these steps."""
    games = (
        _at_once(box, steps)
        if is_light(packed.kit.source, packed.cards, len(steps))
        else move_by_move(box, steps)
    )
    for live in games:
        yield live
    if len(live.steps) != len(steps):
        raise _misfit("The rules take other steps than those that are stored.")


def _each_guarded(games: Iterator[InPlay]) -> Iterator[InPlay]:
    while True:
        with guarded():
            live = next(games, None)
        if live is None:
            return
        yield live


def last_of(games: Iterator[InPlay]) -> InPlay:
    return deque(games, maxlen=1)[0]


def _at_once(box: Box, steps: list[str]) -> Iterator[InPlay]:
    """Several times quicker, since each turn runs once."""
    try:
        with guarded():
            live = in_play(box, steps)
    except RecordError as error:
        raise _misfit(error) from None
    yield live


def _misfit(why: object) -> Misfit:
    """The step that does not fit may name a hidden card."""
    return Misfit("Its moves no longer fit them.", f"A table's moves do not fit its game's rules. {why}")
