"""New tables: freshly dealt, taken over from an earlier game, or a rematch."""

import asyncio
from contextlib import suppress
from typing import Any

from cardwright.engine.replay.record import Record
from cardwright.engine.spec import BoxSpec
from cardwright.errors import InputError, RecordError, unknown
from cardwright.library.folders import shipped
from cardwright.library.house_rules import called
from cardwright.library.opening import PLAYING_CARDS
from cardwright.web import keys, limits
from cardwright.web.games import boxes, dealing
from cardwright.web.games.boxes import Packed, Prepared
from cardwright.web.games.catalogue import Catalogue
from cardwright.web.games.dealing import Dealt
from cardwright.web.games.offers import Offer
from cardwright.web.games.runners import Runners, is_light
from cardwright.web.refusal import Refusal
from cardwright.web.storage.plan import Chair, Plan, StoredBox
from cardwright.web.tables import incoming, seating
from cardwright.web.tables.incoming import Choices, NewTable
from cardwright.web.tables.registry import Registry
from cardwright.web.tables.room import Room, box_writes, table_writes


async def new_table(registry: Registry, body: bytes, key: str, by_host: bool) -> dict[str, str]:
    runners, small = registry.runners, len(body) <= limits.LARGEST_BODY
    wish, record = await runners.chore("records", incoming.read_wish, body, light=small)
    (packed, bots, _), record = await _prepare(registry, wish, record, by_host)
    plan = Plan(kit=packed.kit, chairs=[], host=key, invitation=keys.new_secret(), skip=wish.skip)
    plan.pace, plan.clock, plan.started = wish.pace, wish.clock, not wish.lobby
    seating.lay_chairs(plan, bots)

    dealt = None
    if record:
        _inherit_names(plan, record.names)
        dealt = await runners.chore(packed.kit.source, dealing.inherit, packed, record.steps, wish.turn)
    over = dealt is not None and not dealt.progress.waiting
    if dealt and over and (known := _already_kept(registry, plan, dealt)):
        return {"id": known, "status": "finished"}
    plan.started |= over
    if not (wish.watch or over):
        seating.seat_first_comer(plan, wish.seat, key, wish.name)
    if dealt is None and plan.started:
        who_starts = registry.catalogue[packed.kit.game].entry["who_starts"]
        seating.choose_first(plan, who_starts, wish.first)
        dealt = await deal(runners, packed, plan.skip)

    id = keys.new_table_id()
    await registry.store.save([*box_writes(packed), *table_writes(id, plan, dealt)])
    registry.store.tables += 1
    return {"id": id, "status": plan.status(dealt.progress.waiting if dealt else [])}


async def choose(
    catalogue: Catalogue, offer: Offer, choices: Choices, bots: list[str], before: StoredBox | None = None
) -> Prepared:
    """The box that these choices make, starting from a lobby's earlier ones or from the server's."""
    options: dict[str, Any] = dict(before.options) if before else {}
    if choices.house_rules is not None:
        rules = called(choices.house_rules, offer.house_rules)
        if choices.house_rules and not rules:
            raise unknown(
                "set of house rules called", choices.house_rules, [r.name for r in offer.house_rules]
            )
        options = dict(rules.options) if rules else {}
    players = before.players if before and choices.players is None else choices.players
    skin = (before.skin if before else "") if choices.skin is None else choices.skin
    if skin and skin not in catalogue.skins_for(offer):
        await catalogue.refresh()
    if skin and skin not in catalogue.skins_for(offer):
        raise unknown("skin", skin, catalogue.skins_for(offer))
    lender = "" if skin in ("", PLAYING_CARDS) else str(catalogue[skin].source)
    usual = offer.usual
    given = usual, players, {**options, **choices.options}, (skin, lender), choices.bots, bots
    light = not lender and is_light(usual.kit.source, usual.cards)
    return await catalogue.runners.chore(usual.kit.source, boxes.choose, *given, light=light)


async def deal(runners: Runners, packed: Packed, skip: int) -> Dealt:
    light = not skip and is_light(packed.kit.source, packed.cards)
    return await runners.chore(packed.kit.source, dealing.deal, packed, skip, light=light)


async def rematch(registry: Registry, room: Room) -> None:
    """Everyone has their own seat again, at a new table. However many ask, there is one."""
    if room.status != "finished":
        raise InputError("A rematch is for when the game is over.")
    if room.plan.rematch:
        return
    check_for_space(registry, guest=False)  # having to finish a game first is limit enough
    dealt = await deal(registry.runners, room.session.packed, room.plan.skip)
    old = room.plan.model_copy(deep=True)
    old.rematch = keys.new_table_id()
    kept = old.model_dump(include={"kit", "host", "started", "skip", "pace", "clock", "counter"})
    plan = Plan(chairs=[_again(chair, old) for chair in old.chairs], invitation=keys.new_secret(), **kept)
    seating.choose_first(plan, room.who_starts, 0)  # whoever was tallest still is
    await room.change(old, also=table_writes(old.rematch, plan, dealt))
    registry.store.tables += 1


def check_for_space(registry: Registry, *, guest: bool) -> None:
    if registry.store.tables >= limits.MOST_STORED_TABLES:
        raise Refusal(507, f"This server holds {limits.MOST_STORED_TABLES:,} tables. Delete some first.")
    if guest and registry.guests_tables.take(asyncio.get_running_loop().time()):
        raise Refusal(429, "Too many tables are being made at once. Try again in a moment.")


async def finished_record(room: Room) -> Record:
    """A record shows every hand, so there is none until the end."""
    async with room.lock:  # a last move counts only once it is saved
        if room.status != "finished":
            raise Refusal(409, "This game is not over yet, and its record would give away hidden cards.")
        return room.record()


async def _prepare(
    registry: Registry, wish: NewTable, record: Record | None, by_host: bool
) -> tuple[Prepared, Record | None]:
    catalogue, chore = registry.catalogue, registry.runners.chore
    if wish.game is not None:
        offer = await catalogue.find(wish.game)
        return await choose(catalogue, offer, wish, offer.bots), None
    if record is not None:
        await catalogue.refresh()
        if record.spec.rulebook:
            usual = await _lender_for(registry, record.spec, by_host)
        else:
            usual = _offer_for(catalogue, record).usual.kit
        return await chore(usual and usual.source, boxes.adopt, record.spec, usual, wish.bots), record
    room = await registry.room(wish.table or "")
    record, kit = await finished_record(room), room.session.packed.kit.model_copy()
    return await chore(kit.source, boxes.reuse, room.session.packed._replace(kit=kit), wish.bots), record


async def _lender_for(registry: Registry, spec: BoxSpec, by_host: bool) -> StoredBox | None:
    """The game on offer, if any, that a record with a rulebook takes its look and its bots from."""
    written = [offer.usual for offer in registry.catalogue.offers.values() if offer.usual.rulebook]
    named = [usual for usual in written if usual.kit.rules_name == spec.game]
    for usual in [*named, *written]:
        if usual.rulebook == spec.rulebook and await registry.runners.chore(
            "records", boxes.runs_only, spec, usual
        ):
            return usual.kit
    if not (by_host or registry.store.has_deck(keys.digest(boxes.deck_of(spec.cards, spec.rulebook)))):
        raise Refusal(
            403, "This record has rules that are new to this server. Only the host can open it here."
        )
    return named[0].kit if named else None


def _offer_for(catalogue: Catalogue, record: Record) -> Offer:
    """A record with no rulebook can only name a game that the host has put on offer, and no shipped one."""
    for offer in catalogue.offers.values():
        is_shipped = offer.game.home in shipped().values()
        if offer.game.name == record.spec.game and not (offer.game.is_edition or is_shipped):
            return offer
    raise RecordError(f'This is a record of "{record.spec.game[:100]}", which this server does not have.')


def _inherit_names(plan: Plan, names: list[str]) -> None:
    plan.inherited, plan.skip = True, 0
    for chair in plan.chairs[: len(names)]:
        chair.name = ""
    for seat, name in enumerate(names):
        seating.rename(plan, seat, name)


def _already_kept(registry: Registry, plan: Plan, dealt: Dealt) -> str:
    """The id of this very game, if it is among its host's tables."""
    for table in registry.store.tables_of(plan.host, limits.MOST_LISTED):
        kit = table.plan.kit
        alike = (kit.source, kit.deck, kit.options) == (plan.kit.source, plan.kit.deck, plan.kit.options)
        if alike and table.plan.names == plan.names and table.turn == dealt.progress.turn:
            with suppress(Refusal):  # a damaged one will not do
                if registry.store.steps(table.id) == dealt.steps:
                    return table.id
    return ""


def _again(chair: Chair, old: Plan) -> Chair:
    """A link to a seat that nobody has used yet is good for the rematch too."""
    waits = bool(old.clock and (chair.holder or chair.claim))
    return chair.model_copy(update={"lent": chair.lent and not chair.holder, "expected": waits})
