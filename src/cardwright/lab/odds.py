"""Exact odds, for games small enough to walk."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from cardwright.bots.bot import Bot, RandomBot
from cardwright.bots.search import SearchBot
from cardwright.engine.box import Box
from cardwright.errors import InputError
from cardwright.lab.crashes import blaming, crash, filed
from cardwright.lab.walker import Walker
from cardwright.library.faults import Fault
from cardwright.library.roster import kind_of, make_bot
from cardwright.library.unfinished import need_rules
from cardwright.remedies import Remedy
from cardwright.support.workers import Progress

USUAL_LIMIT = 3_000_000


@dataclass(frozen=True)
class Odds:
    win_rate: list[float]
    winner_counts: list[float]
    mean_scores: list[float]
    mean_turns: float
    unfinished: float
    rulings: dict[str, float]  # the share of turns that reach each, commonest first
    branches: int

    def to_json(self) -> dict[str, Any]:
        rulings = [{"text": text, "share_of_turns": share} for text, share in self.rulings.items()]
        return {**asdict(self), "rulings": rulings}


def exact_odds(
    box: Box,
    bots: Sequence[str],
    limit: int = USUAL_LIMIT,
    progress: Progress | None = None,
    crashes: Path | None = None,
) -> Odds:
    """The odds with one named bot in each seat. Raises `TooBig`, early, past `limit` branches."""
    need_rules(box, "Working out the odds")
    try:
        with blaming(box):
            walker = Walker(box, [_weighing(box, name) for name in bots], limit, progress or _quiet)
        _walk(walker, box)
    except Fault as fault:
        raise filed(fault, box, crashes or Path()) from None
    commonest = sorted(walker.rulings.items(), key=lambda ruling: -ruling[1])
    return Odds(
        win_rate=walker.wins,
        winner_counts=walker.winner_counts,
        mean_scores=walker.scores,
        mean_turns=walker.turns,
        unfinished=walker.unfinished,
        rulings={text: turns / walker.turns for text, turns in commonest},
        branches=walker.branches,
    )


def _walk(walker: Walker, box: Box) -> None:
    try:
        walker.walk()
    except (Exception, SystemExit) as error:
        if isinstance(error, InputError) and not Fault.of(error).place:
            raise
        raise crash(error, box, steps=walker.steps_to_here()) from None


def _weighing(box: Box, name: str) -> Bot:
    """The bot, if its `weights` say how it chooses: an overridden `choose` could do anything."""
    decider = next(kind for kind in kind_of(box, name).__mro__ if {"weights", "choose"} & set(vars(kind)))
    # The search bot's weights are one sample of its choice, not its chances.
    if decider is SearchBot or ("weights" not in vars(decider) and decider is not RandomBot):
        raise InputError(
            f"Exact odds need to know how likely each move is, and the {name} bot has no exact `weights`. "
            "`cardwright simulate` takes any bot.",
            Remedy("To choose others", "bots"),
        )
    return make_bot(box, name)


def _quiet(done: int, in_all: int) -> None:
    """Progress that nobody watches."""
