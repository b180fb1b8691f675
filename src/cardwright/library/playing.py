"""A game in play, by its rules or at the free table. What shows or replays one need not know which."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

from cardwright.engine.box import Box
from cardwright.engine.driver import Driver
from cardwright.engine.events import Event
from cardwright.engine.present.picture import Json, layout, picture
from cardwright.engine.replay.live import LiveGame
from cardwright.engine.replay.steps import Playback, read_move
from cardwright.engine.seats import Seat
from cardwright.engine.table import Table
from cardwright.free.game import FreeGame
from cardwright.free.picture import picture as free_picture
from cardwright.library.backs import printed_backs
from cardwright.library.unfinished import is_free

InPlay: TypeAlias = LiveGame | FreeGame


def in_play(box: Box, steps: Sequence[str] = (), chance: Driver | None = None) -> InPlay:
    if is_free(box):
        return FreeGame(box, steps, chance, printed_backs(box.cards))
    return LiveGame(box, steps, chance)


def replayed(box: Box, steps: list[str]) -> Iterator[InPlay]:
    """After the deal and after each move. It is one object, further on each time."""
    game = in_play(box, chance=Playback([step for step in steps if read_move(step) is None], Driver()))
    yield game
    for move in map(read_move, steps):
        if move is not None:
            game.answer(*move)
            yield game


def events_of(game: InPlay) -> list[Event]:
    return game.events if isinstance(game, FreeGame) else game.table.events


def turn_of(game: InPlay) -> int:
    return game.turn if isinstance(game, FreeGame) else game.table.turn


def picture_of(game: InPlay, seat: Seat, names: Sequence[str]) -> Json:
    if isinstance(game, FreeGame):
        return free_picture(game, seat)
    return picture(game.table, seat, game.questions, names)


def layout_of(box: Box) -> Json:
    """A free table's piles come and go, so they are in its pictures."""
    laid_out = ruled_layout(box)
    return laid_out | {"zones": [], "counters": [], "free": True} if is_free(box) else laid_out


def ruled_layout(box: Box) -> Json:
    """The places and numbers that the rules have, even if they have no turn yet."""
    laid_out = layout(table := Table(box))
    if len({card.tab for card in box.cards}) > 1:
        backs = _backs_by_zone(table)
        laid_out["zones"] = [zone | backs.get(zone["id"], {}) for zone in laid_out["zones"]]
    return laid_out


def _backs_by_zone(table: Table) -> dict[str, Json]:
    """The tab's back for each zone that starts with one tab's cards. Before the deal, that is no secret."""
    printed = printed_backs(table.box.cards)
    held = {zone.id: {printed[card] for card in zone.cards if not card.back} for zone in table.all_zones}
    return {id: {"back": backs.pop()} for id, backs in held.items() if len(backs) == 1}
