"""The bots that can play a game: its own, and those that play anything."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from cardwright.bots.bot import Bot, RandomBot
from cardwright.bots.learned.bot import LearnedBot
from cardwright.bots.search import SearchBot
from cardwright.engine.box import Box
from cardwright.errors import InputError, unknown
from cardwright.library.folders import defined_in, module_of
from cardwright.library.policies import budget_from, cached_policy, policy_for, trains_unasked, usual_budget

if TYPE_CHECKING:
    from cardwright.bots.learned.policy import Policy

MOST_SIMULATIONS = 1_000_000


def bots_of(box: Box) -> dict[str, type[Bot]]:
    """By name, roughly from the weakest to the strongest. A game may have its own bot named `learned`."""
    simplest: list[type[Bot]] = [RandomBot, *_own_bots(box)]
    roster = {bot.name: bot for bot in simplest}
    roster.setdefault(LearnedBot.name, LearnedBot)
    return roster | {SearchBot.name: SearchBot}


def usual_bot(box: Box) -> str:
    """The one that plays when none is named."""
    return "sensible" if "sensible" in bots_of(box) else RandomBot.name


def first_opponent(box: Box) -> str:
    """The one that a person is offered first."""
    return LearnedBot.name if _relies_on_learning(box) else usual_bot(box)


def training_budget(box: Box, name: str) -> int | None:
    """That of the policy which this bot plays by, if it has one."""
    kind, budget = _read_name(box, name)
    if kind is LearnedBot:
        return budget or usual_budget()
    return usual_budget() if kind is SearchBot and _relies_on_learning(box) else None


def make_bot(box: Box, name: str, policy: Policy | None = None) -> Bot:
    """A bot by name. If it needs a policy and is given none, that is trained here unless it is cached.

    `search:500` makes that many simulations for each decision, and `learned:20` has that training budget.
    """
    kind, budget = _read_name(box, name)
    if training := training_budget(box, name):
        learned = LearnedBot(box, policy or policy_for(box, budget=training))
        if kind is LearnedBot:
            return learned
        if learned.policy.edge.beats_random:
            return SearchBot(box, lambda _: learned, budget)
    return _unlearned_search(box, budget) if kind is SearchBot else kind(box)


def bot_at_once(box: Box, name: str) -> tuple[Bot, int | None]:
    """For a table, which never waits: the bot, or else `search` and the budget of the missing training."""
    training = training_budget(box, name)
    policy = cached_policy(box, budget=training) if training else None
    if policy or not training:
        return make_bot(box, name, policy), None
    kind, budget = _read_name(box, name)
    return _unlearned_search(box, budget if kind is SearchBot else None), training


def kind_of(box: Box, name: str) -> type[Bot]:
    return _read_name(box, name)[0]


def is_slow(box: Box, name: str) -> bool:
    """Whether it, or the bot that stands in for it, may think for a while."""
    kind = kind_of(box, name)
    return kind.listens or kind is LearnedBot


def seat_bots(box: Box, names: str | Sequence[str] | None, seats: int | None = None) -> list[str]:
    """A bot's name for each seat, from one name for all or one for each, in a list or with commas."""
    seats = box.players if seats is None else seats
    given = names.split(",") if isinstance(names, str) else names or [usual_bot(box)]
    listed = [name.strip() for name in given]
    if len(listed) not in (1, seats):
        raise InputError(f"Name one bot for every seat, or {seats} bots, one for each: not {len(listed)}.")
    for name in listed:
        if not training_budget(box, name):
            make_bot(box, name)  # a game's own bot may object to the box
    return listed * seats if len(listed) == 1 else listed


def _own_bots(box: Box) -> list[type[Bot]]:
    modules = [module for name in ("rules", "bots") if (module := module_of(box, name))]
    return [bot for module in modules for bot in defined_in(module, Bot) if bot.name]


def _relies_on_learning(box: Box) -> bool:
    return trains_unasked() and not _own_bots(box)


def _unlearned_search(box: Box, budget: int | None) -> Bot:
    return SearchBot(box, bots_of(box)[usual_bot(box)], budget)


def _read_name(box: Box, name: str) -> tuple[type[Bot], int | None]:
    """The kind of bot, and the number after its colon."""
    roster = bots_of(box)
    word, colon, budget = name.strip().partition(":")
    kind = roster.get(word)
    if kind is None or (colon and kind not in (SearchBot, LearnedBot)):
        raise unknown(f"{box.title} bot", name, roster)
    if not colon:
        return kind, None
    if kind is LearnedBot:
        return kind, budget_from(budget)
    if not (budget.isdecimal() and len(budget) < 10 and 1 <= int(budget) <= MOST_SIMULATIONS):
        raise InputError(f'A search budget is from 1 to {MOST_SIMULATIONS:,} simulations, not "{budget}".')
    return kind, int(budget)
