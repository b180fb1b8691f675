"""Who sits where. Each function changes a plan, or refuses to."""

import secrets
import unicodedata
from collections.abc import Sequence
from typing import Any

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


def open_seats(plan: Plan) -> list[Seat]:
    """Those that anyone with the invitation may take. A free table keeps them open for latecomers."""
    if plan.started and not plan.kit.free:
        return []
    return [seat for seat, chair in enumerate(plan.chairs) if not (chair.holder or chair.claim)]


def sit(plan: Plan, key: str, name: str, wanted: Seat | None = None) -> None:
    """Take an empty chair, move to another, or just change one's name."""
    seat = plan.seat_of(key)
    if seat == SPECTATOR or wanted not in (None, seat):
        if plan.started and not (plan.kit.free and seat == SPECTATOR):
            raise InputError("The game has begun. The host can send you a link to a seat.")
        if wanted is not None:
            chair_at(plan, wanted)
        empty = open_seats(plan)
        if not empty or (wanted is not None and wanted not in empty):
            raise InputError("That seat is taken." if empty else "Every seat is taken, but you can watch.")
        who = plan.next_number() if seat == SPECTATOR else plan.chairs[seat].who
        if seat != SPECTATOR:
            vacate(plan, seat)
        seat = empty[0] if wanted is None else wanted
        plan.chairs[seat].holder, plan.chairs[seat].who = key, who
        plan.notices.pop(key, None)
    if not plan.started:
        _take_name_from_bots(plan, seat, name)
    rename(plan, seat, name)


def seat_first_comer(plan: Plan, seat: Seat, key: str, name: str) -> None:
    """At a table that is being made."""
    chair = chair_at(plan, seat)
    chair.holder, chair.who = key, plan.next_number()
    _take_name_from_bots(plan, seat, name)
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


def remove(plan: Plan, seat: Seat, by: str) -> None:
    """From a lobby."""
    if chair_at(plan, seat).holder not in ("", by):
        plan.tell(plan.chairs[seat].holder, "The host has taken you out of your seat. You can still watch.")
    vacate(plan, seat)


def offer(plan: Plan, seat: Seat, secret: str, *, evict: bool) -> None:
    """Promise a seat to whoever brings this secret. Any earlier promise lapses. A bot in it plays on."""
    chair = chair_at(plan, seat)
    chair.lent, chair.claim = chair.by_bot, keys.digest(secret)
    if evict and chair.holder:
        plan.tell(chair.holder, "The host has made a new link to your seat, so you are now watching.")
        chair.holder = ""


def claim(plan: Plan, key: str, secret: str) -> None:
    promised = [chair for chair in plan.chairs if chair.claim == keys.digest(secret)]
    if not promised:
        raise InputError("That link to a seat has been used or replaced. Ask for a new one.")
    chair = promised[0]
    if plan.seat_of(key) != SPECTATOR:
        raise InputError("You already have a seat at this table. Open that link on the other device.")
    if chair.holder:
        plan.tell(chair.holder, "Your seat has been taken up on another device, so this one is now watching.")
    if chair.holder == plan.host:
        plan.host = key
    plan.notices.pop(key, None)
    chair.holder, chair.claim, chair.lent = key, "", False


def lend(plan: Plan, seat: Seat, lent: bool, by: str) -> None:
    """To the seat's bot, or back again."""
    chair = chair_at(plan, seat)
    if chair.holder not in ("", by) and chair.lent != lent:
        handed = "The host has handed your seat to a bot. You can take it back at any time."
        plan.tell(chair.holder, handed if lent else "The host has given you your seat back from the bot.")
    chair.lent = lent and bool(chair.holder or chair.claim)


def hand_on(plan: Plan, seat: Seat) -> None:
    heir = chair_at(plan, seat).holder
    if not heir:
        raise InputError("Only a person can host a table, and nobody holds that seat.")
    if heir != plan.host:
        plan.host = heir
        plan.tell(heir, "You are now the host of this table.")


def rescue(plan: Plan, key: str) -> None:
    """For the server's owner."""
    if key != plan.host:
        plan.tell(plan.host, "Whoever runs this server has taken over from you as this table's host.")
        plan.host = key


def choose_first(plan: Plan, who_starts: str, answer: Seat | None) -> None:
    """Settle who plays first, and renumber the chairs so that it is seat 0."""
    players = len(plan.chairs)
    if plan.kit.free and not who_starts:
        return
    if who_starts:
        first = max(plan.seat_of(plan.host), 0) if answer is None else answer
        chair_at(plan, first)
        plan.seating = {"question": who_starts, "first": 0}
    else:
        rounds, dealer = roll_for_dealer(players)
        first = (dealer + (-1 if plan.kit.options["reverse"] else 1)) % players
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


def _take_name_from_bots(plan: Plan, seat: Seat, typed: str) -> None:
    """Until play begins, a person has the better right to a name."""
    for other, chair in enumerate(plan.chairs):
        if other != seat and not chair.holder and chair.name.casefold() == tidy_name(typed).casefold():
            chair.name = _bot_name(plan)


def _bot_name(plan: Plan) -> str:
    taken = {name.casefold() for name in plan.names}
    return next((name for name in BOT_NAMES if name.casefold() not in taken), "Bot")
