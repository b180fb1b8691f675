"""New tables: freshly dealt, taken over from an earlier game, or a rematch."""

import asyncio
from functools import partial

from cardwright.engine.box import Box
from cardwright.engine.replay.live import LiveGame
from cardwright.engine.replay.record import Record
from cardwright.engine.replay.takeover import skipping, up_to_turn
from cardwright.errors import InputError, RecordError
from cardwright.library.roster import bots_of, make_bot, usual_bot
from cardwright.library.specs import reopen
from cardwright.web import keys, limits
from cardwright.web.refusal import Refusal
from cardwright.web.storage.plan import Chair, Plan
from cardwright.web.storage.store import Write, deck_writes, move_writes, plan_writes
from cardwright.web.tables import boxes, seating
from cardwright.web.tables.bot_pool import decide
from cardwright.web.tables.catalogue import Offer
from cardwright.web.tables.guard import guarded, last_of
from cardwright.web.tables.incoming import NewTable
from cardwright.web.tables.registry import Registry
from cardwright.web.tables.room import Room


async def new_table(registry: Registry, wish: NewTable, key: str) -> dict[str, str]:
    if [wish.game, wish.table, wish.record].count(None) != 2:
        raise InputError('Give one of "game", "table" and "record".')
    record = await _record(registry, wish)
    usual_bots = []
    if record is None:
        offer = registry.catalogue[wish.game or ""]
        (kit, cards, box), usual_bots = boxes.choose(registry.catalogue, offer, wish), offer.bots
    elif wish.table is not None:
        kit, cards, box = boxes.restore(registry.store.plan(wish.table).kit, registry.store)
    else:
        offer = _offer_for(registry, record)
        with guarded():
            kit, cards, box = boxes.prepare(offer, reopen(record.spec, offer.game))
    plan = Plan(kit=kit, chairs=[], host=key, invitation=keys.new_secret(), skip=wish.skip)
    plan.pace, plan.clock, plan.started = wish.pace, wish.clock, not wish.lobby
    seating.lay_chairs(plan, boxes.bots_for(box, wish.bots, usual_bots))

    live = None if record is None else await _inherit(plan, box, record, wish.turn)
    over = live is not None and not live.questions
    plan.started |= over
    if not (wish.watch or over):
        seating.chair_at(plan, wish.seat).holder = key
        seating.rename(plan, wish.seat, wish.name)
    if live is None and plan.started:
        seating.choose_first(plan, box, wish.first)
        live = await deal(box, plan.skip)

    id = keys.new_table_id()
    await registry.store.save([*deck_writes(kit.deck, cards), *_table_writes(id, plan, live)])
    registry.store.tables += 1
    return {"id": id, "status": plan.status(live.questions if live else [])}


async def rematch(registry: Registry, room: Room) -> None:
    """Everyone keeps their seat at a new table. However many ask, there is one."""
    if room.status != "finished":
        raise InputError("A rematch is for when the game is over.")
    if room.plan.rematch:
        return
    check_for_space(registry, guest=False)  # having to finish a game first is limit enough
    old = room.plan.model_copy(deep=True)
    old.rematch = keys.new_table_id()
    chairs = [
        Chair(name=chair.name, bot=chair.bot, holder=chair.holder, lent=chair.lent) for chair in old.chairs
    ]
    fresh = {"chairs": chairs, "invitation": keys.new_secret(), "inherited": False, "rematch": None}
    plan = old.model_copy(update=fresh)
    seating.choose_first(plan, room.box, 0)  # whoever was tallest still is
    live = await deal(room.box, plan.skip)
    await room.change(old, also=_table_writes(old.rematch, plan, live))
    registry.store.tables += 1


async def deal(box: Box, skip: int) -> LiveGame:
    """A new game, with the first `skip` turns played by bots."""
    with guarded():
        bot = make_bot(box, "random" if bots_of(box)[usual_bot(box)].listens else usual_bot(box))
    return await last_of(skipping(box, skip, partial(decide, bot)))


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
        return Record.of(room.box, list(room.game.steps), room.plan.names)


async def _record(registry: Registry, wish: NewTable) -> Record | None:
    if wish.table is not None:
        return await finished_record(registry.room(wish.table))
    if wish.record is None:
        return None
    record = Record.from_json(wish.record)
    if len(record.steps) > limits.MOST_STEPS or len(record.spec.card_list()) > limits.MOST_DISTINCT_CARDS:
        raise RecordError(
            f"This record is too long for a table, which takes {limits.MOST_STEPS:,} steps "
            f"and {limits.MOST_DISTINCT_CARDS:,} different cards."
        )
    return record


def _offer_for(registry: Registry, record: Record) -> Offer:
    """A record can only name a game that the host has already put on offer."""
    for offer in registry.catalogue.offers.values():
        if offer.game.name == record.spec.game and offer.game.base is None:
            return offer
    raise RecordError(f'This is a record of "{record.spec.game[:100]}", which this server does not have.')


async def _inherit(plan: Plan, box: Box, record: Record, turn: int | None) -> LiveGame:
    plan.inherited, plan.skip = True, 0
    for chair in plan.chairs[: len(record.names)]:
        chair.name = ""
    for seat, name in enumerate(record.names):
        seating.rename(plan, seat, name)
    steps = record.steps if turn is None else (await last_of(up_to_turn(box, record.steps, turn))).steps
    with guarded():
        return LiveGame(box, steps)


def _table_writes(id: str, plan: Plan, live: LiveGame | None) -> list[Write]:
    return plan_writes(id, plan) + (move_writes(id, live, 0) if live else [])
