"""From choices to a box, and from a box to the kit that stores it and back."""

from __future__ import annotations

import json
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from cardwright.cards.card import Card
from cardwright.cards.reskin import Reskin, playing_cards, reskin
from cardwright.engine.box import Box
from cardwright.engine.record import Record
from cardwright.errors import unknown
from cardwright.games.roster import seat_bots
from cardwright.games.shelf import reopen
from cardwright.web import keys
from cardwright.web.library import Library, Offer, house_rules_of
from cardwright.web.messages import Choices
from cardwright.web.plan import Kit
from cardwright.web.store import Store, damaged

PLAYING_CARDS = "playing-cards"


class Packed(NamedTuple):
    kit: Kit
    cards: str
    box: Box


def choose(library: Library, offer: Offer, choices: Choices, before: Kit | None = None) -> Packed:
    """The box that these choices make, starting from a lobby's earlier ones or from the server's."""
    box = offer.box
    options: dict[str, Any] = dict(before.options) if before else {}
    if choices.house_rules is not None:
        named = {rules["name"]: rules["options"] for rules in house_rules_of(box)}
        if choices.house_rules and choices.house_rules not in named:
            raise unknown("set of house rules", choices.house_rules, named)
        options = dict(named.get(choices.house_rules, {}))
    players = before.players if before and choices.players is None else choices.players
    skin = (before.skin if before else "") if choices.skin is None else choices.skin
    dressed, art = _dress(library, offer, skin)
    box = box.but(cards=dressed.cards, players=players, options={**options, **choices.options})
    box.cards_folder = art
    packed = pack(offer, box)
    packed.kit.skin = skin
    packed.kit.legend = [{"name": each.name, "stands_for": each.stands_for} for each in dressed.legend]
    return packed


def bots_for(box: Box, chosen: list[str] | None, otherwise: list[str]) -> list[str]:
    """A bot for each seat. Only the command line may set a budget, since it is the host's CPU."""
    for name in chosen or ():
        if ":" in name and name not in otherwise:
            raise unknown("bot", name, [])
    return seat_bots(box, chosen or (otherwise * box.players)[: box.players])


def skins_of(library: Library, offer: Offer) -> dict[str, str]:
    others = {other.id: other.title for other in library.offers.values() if other is not offer}
    return {PLAYING_CARDS: "Ordinary playing cards", **others}


def pack(offer: Offer, box: Box) -> Packed:
    cards = json.dumps([card.to_json() for card in box.cards])
    kit = Kit(
        game=offer.id,
        title=box.title,
        source=offer.source,
        rules_version=box.rules.version,
        players=box.players,
        options=box.options,
        deck=keys.digest(cards),
        art="" if box.cards_folder in (None, box.folder) else str(box.cards_folder),
    )
    return Packed(kit, cards, _box(kit.model_dump_json(include=_IN_THE_BOX), cards))


def unpack(kit: Kit, store: Store) -> Box:
    cards = store.deck(kit.deck)
    if keys.digest(cards) != kit.deck:
        raise damaged("its cards have been altered")
    return _box(kit.model_dump_json(include=_IN_THE_BOX), cards)


_IN_THE_BOX = {"game", "source", "rules_version", "players", "options", "art"}


@lru_cache(maxsize=32)
def _box(fields: str, cards: str) -> Box:
    """Tables that are set up alike share one box."""
    kit = json.loads(fields)
    listed = [Card(**card) for card in json.loads(cards)]
    box = reopen(
        Record(kit["game"], kit["rules_version"], kit["players"], kit["options"], listed, []), kit["source"]
    )
    box.cards_folder = Path(kit["art"]) if kit["art"] else box.folder
    return box


def _dress(library: Library, offer: Offer, skin: str) -> tuple[Reskin, Path | None]:
    """The cards in another skin, and the folder of their art."""
    box = offer.box
    if not skin:
        return Reskin(box.cards, [], []), box.cards_folder
    if skin == PLAYING_CARDS:
        return playing_cards(box.cards), box.cards_folder
    if skin not in skins_of(library, offer):
        raise unknown("skin", skin, skins_of(library, offer))
    lender = library[skin].box
    return reskin(box.cards, lender.cards), lender.cards_folder
