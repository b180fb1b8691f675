"""Bots by name, on any worker. A learned bot's policy travels with the work: a cluster has no cache."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from cardwright.bots.bot import Bot
from cardwright.engine.box import Box
from cardwright.lab.batches import Workers
from cardwright.lab.training import trained
from cardwright.library.policies import cached_policy
from cardwright.library.roster import make_bot, seat_bots, training_budget
from cardwright.support.workers import Progress

if TYPE_CHECKING:
    from cardwright.bots.learned.policy import Policy

Policies = Mapping[str, "Policy"]  # by the bot's name
SHORTENED = 5  # a short training has one part in so many of the budget


def named_for_seats(box: Box, names: str | Sequence[str] | None) -> list[str]:
    """`seat_bots`, but it trains nothing."""
    return seat_bots(box, names)


def policies_for(
    box: Box, names: Sequence[str], workers: Workers, progress: Progress | None = None, *, short: bool = False
) -> Policies:
    """Trains those that learn, unless that has been done before."""
    budgets = {name: training_budget(box, name) for name in names}
    return {
        name: trained(
            box, workers, budget=max(1, budget // SHORTENED) if short else budget, progress=progress
        )
        for name, budget in budgets.items()
        if budget
    }


def needs_training(box: Box, names: Sequence[str]) -> bool:
    """Whether any of these would have to wait for its full training."""
    budgets = {training_budget(box, name) for name in names}
    return any(budget and cached_policy(box, budget=budget) is None for budget in budgets)


def bot_named(box: Box, name: str, policies: Policies) -> Bot:
    return make_bot(box, name, policies.get(name))
