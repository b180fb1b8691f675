"""Bots by name, on any worker. A learned bot's policy travels with the work: a cluster has no cache."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from cardwright.bots.bot import Bot, RandomBot
from cardwright.bots.learned.bot import LearnedBot
from cardwright.engine.box import Box
from cardwright.lab.batches import Workers
from cardwright.lab.training import trained
from cardwright.library.policies import budget_from
from cardwright.library.roster import bots_of, make_bot, seat_bots
from cardwright.support.workers import Progress

if TYPE_CHECKING:
    from cardwright.bots.learned.policy import Policy

Policies = Mapping[str, "Policy"]  # by the bot's name


def named_for_seats(box: Box, names: str | Sequence[str] | None) -> list[str]:
    """`seat_bots`, but it trains nothing."""
    if not names:
        return seat_bots(box, names)
    given = [name.strip() for name in (names.split(",") if isinstance(names, str) else names)]
    seat_bots(box, [RandomBot.name if _learns(box, name) else name for name in given])
    return given * box.players if len(given) == 1 else given


def policies_for(
    box: Box, names: Sequence[str], workers: Workers, progress: Progress | None = None
) -> Policies:
    """Trains those that learn, unless that has been done before."""
    return {
        name: trained(box, workers, budget=budget_from(budget) if colon else None, progress=progress)
        for name in dict.fromkeys(names)
        for _, colon, budget in [name.partition(":")]
        if _learns(box, name)
    }


def bot_named(box: Box, name: str, policies: Policies) -> Bot:
    return LearnedBot(box, policies[name]) if name in policies else make_bot(box, name)


def _learns(box: Box, name: str) -> bool:
    """A game may have given the name to a bot of its own."""
    kind = name.partition(":")[0]
    return kind == LearnedBot.name and bots_of(box).get(kind, LearnedBot) is LearnedBot
