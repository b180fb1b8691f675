"""From a lobby's choices to a box, and from a box to its stored form and back."""

from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from cardwright.engine.box import Box
from cardwright.engine.spec import BoxSpec
from cardwright.engine.table import Table
from cardwright.errors import unknown
from cardwright.library.folders import ShelvedGame
from cardwright.library.house_rules import find_house_rules
from cardwright.library.opening import PLAYING_CARDS, dress, find_game
from cardwright.library.roster import seat_bots
from cardwright.library.specs import reopen
from cardwright.sheets.skins import StandIn
from cardwright.web import keys
from cardwright.web.storage.plan import StoredBox
from cardwright.web.storage.store import Store, damaged
from cardwright.web.tables.catalogue import Catalogue, Offer
from cardwright.web.tables.guard import guarded
from cardwright.web.tables.incoming import Choices


class Prepared(NamedTuple):
    kit: StoredBox
    cards: str
    box: Box


def choose(catalogue: Catalogue, offer: Offer, choices: Choices, before: StoredBox | None = None) -> Prepared:
    """The box that these choices make, starting from a lobby's earlier ones or from the server's."""
    box = offer.box
    options: dict[str, Any] = dict(before.options) if before else {}
    if choices.house_rules is not None:
        name = choices.house_rules
        options = dict(find_house_rules(offer.game, name, catalogue.data).options) if name else {}
    players = before.players if before and choices.players is None else choices.players
    skin = (before.skin if before else "") if choices.skin is None else choices.skin
    legend: list[StandIn] = []
    if skin:
        if skin not in skins_of(catalogue, offer):  # `dress` would take a path too
            raise unknown("skin", skin, skins_of(catalogue, offer))
        box, legend = dress(box, PLAYING_CARDS if skin == PLAYING_CARDS else catalogue[skin].game)
    with guarded():
        prepared = prepare(offer, box.but(players=players, options={**options, **choices.options}))
    prepared.kit.skin = skin
    prepared.kit.legend = [{"name": each.name, "stands_for": each.stands_for} for each in legend]
    return prepared


def bots_for(box: Box, chosen: list[str] | None, otherwise: list[str]) -> list[str]:
    """A bot for each seat. Only the command line may set a budget, since it is the host's CPU."""
    for name in chosen or ():
        if ":" in name and name not in otherwise:
            raise unknown("bot", name, [])
    with guarded():
        return seat_bots(box, chosen or (otherwise * box.players)[: box.players])


def skins_of(catalogue: Catalogue, offer: Offer) -> dict[str, str]:
    others = {other.id: other.game.title for other in catalogue.offers.values() if other.id != offer.id}
    return {PLAYING_CARDS: "Ordinary playing cards", **others}


def prepare(offer: Offer, box: Box) -> Prepared:
    Table(box)  # rules object to a card list here, if they are going to
    cards = BoxSpec.of(box).cards
    kit = StoredBox(
        game=offer.id,
        title=offer.game.title,
        source=offer.source,
        rules_version=box.rules.version,
        players=box.players,
        options=box.options,
        deck=keys.digest(cards),
        art="" if box.cards_folder in (None, box.folder) else str(box.cards_folder),
    )
    return Prepared(kit, cards, _box(offer.game.base or offer.game, kit.spec(cards), kit.title, kit.art))


def restore(kit: StoredBox, store: Store) -> Prepared:
    cards, game = store.deck(kit.deck), find_game(kit.source)
    if keys.digest(cards) != kit.deck:
        raise damaged("its cards have been altered")
    with guarded():
        return Prepared(kit, cards, _box(game, kit.spec(cards), kit.title, kit.art))


@lru_cache(maxsize=32)
def _box(game: ShelvedGame, spec: BoxSpec, title: str, art: str) -> Box:
    """Tables that are set up alike share one box."""
    box = reopen(spec, game)
    box.title, box.cards_folder = title, Path(art) if art else box.folder
    return box
