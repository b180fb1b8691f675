"""From a lobby's choices to a box, and from a box to its stored form and back. These run a game's code."""

import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from cardwright.engine.box import Box
from cardwright.engine.card import Card
from cardwright.engine.spec import BoxSpec
from cardwright.engine.table import Table
from cardwright.errors import unknown
from cardwright.library.folders import ShelvedGame
from cardwright.library.opening import PLAYING_CARDS, dress, find_game
from cardwright.library.roster import bots_of, seat_bots
from cardwright.library.specs import reopen
from cardwright.library.unfinished import is_free
from cardwright.remedies import worded_within
from cardwright.sheets.columns import DOES
from cardwright.sheets.headers import fold
from cardwright.sheets.skins import StandIn
from cardwright.web import keys, limits
from cardwright.web.games.guard import guarded
from cardwright.web.remedies import by_editing
from cardwright.web.storage.plan import StoredBox


class Packed(NamedTuple):
    """A box as plain data."""

    kit: StoredBox
    cards: str  # as JSON
    rulebook: str = ""

    @classmethod
    def from_store(cls, kit: StoredBox, deck: str) -> "Packed":
        if deck.startswith("["):
            return cls(kit, deck)
        both = json.loads(deck)
        return cls(kit, json.dumps(both["cards"]), both["rulebook"])

    @property
    def deck(self) -> str:
        return deck_of(self.cards, self.rulebook)

    @property
    def spec(self) -> BoxSpec:
        return replace(self.kit.spec(self.cards), rulebook=self.rulebook)


class Prepared(NamedTuple):
    packed: Packed
    bots: list[str]  # one for each seat
    warnings: list[str]


class Shared:
    """Tables that are set up alike share one box, for as long as any of them holds this."""

    def __init__(self, box: Box) -> None:
        self.box = box


_shared: WeakValueDictionary[tuple[object, ...], Shared] = WeakValueDictionary()


def deck_of(cards: str, rulebook: str) -> str:
    """What a table keeps its own copy of, as the store has it."""
    return f'{{"rulebook": {json.dumps(rulebook)}, "cards": {cards}}}' if rulebook else cards


def pack(box: Box, id: str, source: str) -> Packed:
    cards = BoxSpec.of(box).cards
    kit = StoredBox(
        game=id,
        title=box.title,
        source=source,
        rules_version=box.rules.version,
        players=box.players,
        options=box.options,
        free=is_free(box),
        deck=keys.digest(deck_of(cards, box.rulebook)),
        art="" if box.cards_folder in (None, box.folder) else str(box.cards_folder),
    )
    return Packed(kit, cards, box.rulebook)


def unpack(packed: Packed) -> Shared:
    """The box, with its own rulebook, or with its Python as that was last saved."""
    kit = packed.kit
    with guarded(limits.OPENING_SECONDS):
        game = None if packed.rulebook else find_game(kit.source)
    rules = game.rules if game else kit.source
    key = rules, kit.rules_version, kit.deck, kit.players, repr(kit.options), kit.title, kit.art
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


def adopt(spec: BoxSpec, usual: StoredBox | None, bots: list[str] | None) -> Prepared:
    """The box of a record. A game on offer lends its look, and its rules if the record has none."""
    source = usual.source if usual else ""
    with guarded(limits.OPENING_SECONDS):
        box = reopen(spec, source if spec.rulebook else find_game(source))
    box.title = usual.title if usual else box.title
    packed = pack(box, usual.game if usual else box.name, source)
    return Prepared(packed, bots_for(box, bots, []), warnings_of(box))


def runs_only(spec: BoxSpec, usual: Packed) -> bool:
    """Whether a record has this box's rulebook, and no Does cell that the box has not."""

    def effects(cards: list[Card]) -> set[str]:
        return {
            cell for card in cards for header, cell in card.cells.items() if cell and fold(header) == DOES
        }

    return spec.rulebook == usual.rulebook and effects(spec.card_list()) <= effects(usual.spec.card_list())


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


def _opened(packed: Packed, game: ShelvedGame | None) -> Box:
    kit = packed.kit
    box = reopen(packed.spec, game)
    box.title, box.cards_folder = kit.title, Path(kit.art) if kit.art else box.folder
    bots_of(box)  # imported now, so that they belong with these rules whatever is saved later
    return box
