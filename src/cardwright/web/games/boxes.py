"""From a lobby's choices to a box, and from a box to its stored form and back. These run a game's code."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from cardwright.engine.box import Box
from cardwright.engine.spec import BoxSpec
from cardwright.engine.table import Table
from cardwright.errors import unknown
from cardwright.library.folders import ShelvedGame
from cardwright.library.opening import PLAYING_CARDS, dress, find_game
from cardwright.library.roster import bots_of, seat_bots
from cardwright.library.specs import reopen
from cardwright.remedies import worded_within
from cardwright.sheets.skins import StandIn
from cardwright.web import keys, limits
from cardwright.web.games.guard import guarded
from cardwright.web.remedies import by_editing
from cardwright.web.storage.plan import StoredBox


class Packed(NamedTuple):
    """A box as plain data."""

    kit: StoredBox
    cards: str  # as JSON


class Prepared(NamedTuple):
    packed: Packed
    bots: list[str]  # one for each seat
    warnings: list[str]


class Shared:
    """Tables that are set up alike share one box, for as long as any of them holds this."""

    def __init__(self, box: Box) -> None:
        self.box = box


_shared: WeakValueDictionary[tuple[object, ...], Shared] = WeakValueDictionary()


def pack(box: Box, id: str, source: str) -> Packed:
    cards = BoxSpec.of(box).cards
    kit = StoredBox(
        game=id,
        title=box.title,
        source=source,
        rules_version=box.rules.version,
        players=box.players,
        options=box.options,
        deck=keys.digest(cards),
        art="" if box.cards_folder in (None, box.folder) else str(box.cards_folder),
    )
    return Packed(kit, cards)


def unpack(packed: Packed) -> Shared:
    """The box, with its rules as they were last saved."""
    kit = packed.kit
    with guarded(limits.OPENING_SECONDS):
        game = find_game(kit.source)
    key = game.rules, kit.rules_version, kit.deck, kit.players, repr(kit.options), kit.title, kit.art
    shared = _shared.get(key)
    if shared is None:
        with guarded(limits.OPENING_SECONDS):
            shared = _shared[key] = Shared(_opened(packed, game))
    return shared


def choose(
    usual: Packed,
    players: int | None,
    options: dict[str, Any],
    skin: tuple[str, str],
    bots: list[str] | None,
    usual_bots: list[str],
) -> Prepared:
    """The box that these choices make of the usual one. `skin` is an id and where to find it, if any."""
    box = unpack(usual).box
    legend: list[StandIn] = []
    if skin[0]:
        with guarded(limits.READING_SECONDS):
            box, legend = dress(box, PLAYING_CARDS if skin[0] == PLAYING_CARDS else find_game(skin[1]))
    with guarded():
        box = box.but(players=players, options=options)
    packed = pack(box, usual.kit.game, usual.kit.source)
    packed.kit.skin = skin[0]
    packed.kit.legend = [{"name": each.name, "stands_for": each.stands_for} for each in legend]
    return Prepared(packed, bots_for(box, bots, usual_bots), warnings_of(box))


def adopt(spec: BoxSpec, usual: StoredBox, bots: list[str] | None) -> Prepared:
    """The box of a record, with the rules of a game that is on offer."""
    with guarded(limits.OPENING_SECONDS):
        box = reopen(spec, find_game(usual.source))
    box.title = usual.title
    return Prepared(pack(box, usual.game, usual.source), bots_for(box, bots, []), warnings_of(box))


def reuse(packed: Packed, bots: list[str] | None, usual_bots: Sequence[str] = ()) -> Prepared:
    box = unpack(packed).box
    return Prepared(packed, bots_for(box, bots, usual_bots), warnings_of(box))


def bots_for(box: Box, chosen: list[str] | None, otherwise: Sequence[str]) -> list[str]:
    """A bot for each seat. Only the command line may set a budget, since it is the host's CPU."""
    for name in chosen or ():
        if ":" in name and name not in otherwise:
            raise unknown("bot", name, [])
    with guarded():
        return [
            str(name) for name in seat_bots(box, chosen or (list(otherwise) * box.players)[: box.players])
        ]


def warnings_of(box: Box, table: Table | None = None) -> list[str]:
    with guarded():  # rules object to a card list here, if they are going to
        return [str(warning) for warning in worded_within((table or Table(box)).game.warnings(), by_editing)]


def _opened(packed: Packed, game: ShelvedGame) -> Box:
    kit = packed.kit
    box = reopen(kit.spec(packed.cards), game)
    box.title, box.cards_folder = kit.title, Path(kit.art) if kit.art else box.folder
    bots_of(box)  # imported now, so that they belong with these rules whatever is saved later
    return box
