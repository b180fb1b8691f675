"""The bots that can play a game: its own, and those that play anything."""

from collections.abc import Sequence

from cardwright.bots.bot import Bot, RandomBot
from cardwright.bots.learned.bot import LearnedBot
from cardwright.bots.search import SearchBot
from cardwright.engine.box import Box
from cardwright.errors import InputError, unknown
from cardwright.library.folders import defined_in, module_of
from cardwright.library.policies import budget_from, policy_for

MOST_SIMULATIONS = 1_000_000


def bots_of(box: Box) -> dict[str, type[Bot]]:
    """By name, roughly from the weakest to the strongest."""
    modules = [module for name in ("rules", "bots") if (module := module_of(box, name))]
    own = [bot for module in modules for bot in defined_in(module, Bot) if bot.name]
    roster: list[type[Bot]] = [RandomBot, *own, SearchBot]
    return {bot.name: bot for bot in roster}


def usual_bot(box: Box) -> str:
    return "sensible" if "sensible" in bots_of(box) else RandomBot.name


def make_bot(box: Box, name: str) -> Bot:
    """A bot by name. `search:500` gives the search bot that many simulations for each decision."""
    roster = bots_of(box)
    kind, colon, budget = name.strip().partition(":")
    if kind == LearnedBot.name and kind not in roster:
        return LearnedBot(box, policy_for(box, budget=budget_from(budget) if colon else None))
    if kind not in roster or (colon and kind != SearchBot.name):
        raise unknown(f"{box.title} bot", name, roster)
    if kind != SearchBot.name:
        return roster[kind](box)
    if colon and not (budget.isdecimal() and len(budget) < 10 and 1 <= int(budget) <= MOST_SIMULATIONS):
        raise InputError(f'A search budget is from 1 to {MOST_SIMULATIONS:,} simulations, not "{budget}".')
    return SearchBot(box, roster[usual_bot(box)], int(budget) if colon else None)


def seat_bots(box: Box, names: str | Sequence[str] | None, seats: int | None = None) -> list[str]:
    """A bot's name for each seat, from one name for all or one for each, in a list or with commas."""
    seats = box.players if seats is None else seats
    given = names.split(",") if isinstance(names, str) else names or [usual_bot(box)]
    listed = [name.strip() for name in given]
    if len(listed) not in (1, seats):
        raise InputError(f"Name one bot for every seat, or {seats} bots, one for each: not {len(listed)}.")
    for name in listed:
        make_bot(box, name)
    return listed * seats if len(listed) == 1 else listed
