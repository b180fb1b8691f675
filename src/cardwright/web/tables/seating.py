"""Who sits where. Each function changes a plan, or refuses to."""

import secrets
import unicodedata
from collections.abc import Sequence
from typing import Any

from cardwright.engine.box import Box
from cardwright.engine.seats import SPECTATOR, Seat
from cardwright.errors import InputError
from cardwright.web import keys, limits
from cardwright.web.storage.plan import Chair, Plan

BOT_NAMES = (
    *("Magpie", "Heron", "Wren", "Puffin", "Kestrel", "Dodo"),
    *("Raven", "Finch", "Toucan", "Egret", "Lark", "Ibis"),
)
_JOINERS = "\u200c\u200d"  # invisible, but some scripts and emoji need them


def tidy_name(typed: str) -> str:
    """One short line, with nothing in it that could reorder or hide the text around it."""
    line = unicodedata.normalize("NFC", " ".join(typed.split()))
    kept = (sign for sign in line if sign in _JOINERS or unicodedata.category(sign) not in ("Cc", "Cf", "Cs"))
    return "".join(kept)[: limits.LONGEST_NAME].strip(" " + _JOINERS)


def chair_at(plan: Plan, seat: Seat) -> Chair:
    if not 0 <= seat < len(plan.chairs):
        raise InputError(f"There is no seat {seat}: they run from 0 to {len(plan.chairs) - 1}.")
    return plan.chairs[seat]


def lay_chairs(plan: Plan, bots: Sequence[str]) -> None:
    """Have a chair for each of these bots, adding or taking away empty ones."""
    while len(plan.chairs) > len(bots):
        empty = [seat for seat, chair in enumerate(plan.chairs) if not chair.holder]
        if not empty:
            raise InputError(f"{len(plan.chairs)} people are seated, so {len(bots)} seats are too few.")
        del plan.chairs[empty[-1]]
    while len(plan.chairs) < len(bots):
        plan.chairs.append(Chair(name=_bot_name(plan), bot=""))
    for chair, bot in zip(plan.chairs, bots, strict=True):
        chair.bot = bot


def sit(plan: Plan, key: str, name: str, wanted: Seat | None = None) -> None:
    """Take an empty chair, move to another, or just change one's name."""
    seat = plan.seat_of(key)
    if seat == SPECTATOR or wanted not in (None, seat):
        if plan.started:
            raise InputError("The game has begun. The host can send you a link to a seat.")
        empty = [place for place, chair in enumerate(plan.chairs) if not chair.holder]
        if not empty or (wanted is not None and chair_at(plan, wanted).holder):
            raise InputError("That seat is taken." if empty else "Every seat is taken, but you can watch.")
        if seat != SPECTATOR:
            vacate(plan, seat)
        seat = empty[0] if wanted is None else wanted
        plan.chairs[seat].holder = key
    rename(plan, seat, name)


def rename(plan: Plan, seat: Seat, typed: str) -> None:
    """Namesakes get a number, so that the log is never in doubt."""
    taken = {"you", *(name.casefold() for other, name in enumerate(plan.names) if other != seat)}
    name = stem = tidy_name(typed) or "Player"
    namesakes = 1
    while name.casefold() in taken:
        namesakes += 1
        name = f"{stem} {namesakes}"
    plan.chairs[seat].name = name


def vacate(plan: Plan, seat: Seat) -> None:
    plan.chairs[seat] = Chair(name=_bot_name(plan), bot=chair_at(plan, seat).bot)


def offer(plan: Plan, seat: Seat, secret: str, *, evict: bool) -> None:
    """Promise a seat to whoever brings this secret. Any earlier promise lapses."""
    chair = chair_at(plan, seat)
    chair.claim = keys.digest(secret)
    if evict:
        chair.lent = chair.by_bot if chair.holder else True
        chair.holder = ""


def claim(plan: Plan, key: str, secret: str) -> None:
    promised = [chair for chair in plan.chairs if chair.claim == keys.digest(secret)]
    if not promised:
        raise InputError("That link to a seat has been used or replaced. Ask for a new one.")
    if plan.seat_of(key) != SPECTATOR:
        raise InputError("You already have a seat at this table. Open that link on the other device.")
    chair = promised[0]
    if chair.holder == plan.host:
        plan.host = key
    chair.holder, chair.claim, chair.lent = key, "", False


def choose_first(plan: Plan, box: Box, answer: Seat | None) -> None:
    """Settle who plays first, and renumber the chairs so that it is seat 0."""
    players = len(plan.chairs)
    if box.rules.who_starts:
        first = max(plan.seat_of(plan.host), 0) if answer is None else answer
        chair_at(plan, first)
        plan.seating = {"question": box.rules.who_starts, "first": 0}
    else:
        rounds, dealer = roll_for_dealer(players)
        first = (dealer + (-1 if box.options["reverse"] else 1)) % players
        for throw in (throw for throws in rounds for throw in throws):
            throw["seat"] = (throw["seat"] - first) % players
        plan.seating = {"rounds": rounds, "dealer": (dealer - first) % players, "first": 0}
    plan.chairs = plan.chairs[first:] + plan.chairs[:first]


def roll_for_dealer(players: int) -> tuple[list[list[dict[str, Any]]], Seat]:
    """Everyone rolls two dice, and those who tie for the highest roll again."""
    rounds = []
    rolling = list(range(players))
    while len(rolling) > 1:
        dice = {seat: [1 + secrets.randbelow(6), 1 + secrets.randbelow(6)] for seat in rolling}
        rounds.append([{"seat": seat, "dice": pips} for seat, pips in dice.items()])
        highest = max(map(sum, dice.values()))
        rolling = [seat for seat in rolling if sum(dice[seat]) == highest]
    return rounds, rolling[0]


def _bot_name(plan: Plan) -> str:
    taken = {name.casefold() for name in plan.names}
    return next((name for name in BOT_NAMES if name.casefold() not in taken), "Bot")
