"""Many games between bots, in brief."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from cardwright.bots.seated import Seated
from cardwright.engine.box import Box
from cardwright.engine.replay.record import Record
from cardwright.lab.batches import Job
from cardwright.lab.crashes import results
from cardwright.lab.metrics import Totals
from cardwright.lab.players import Policies, bot_named
from cardwright.lab.stats import Sums
from cardwright.library.unfinished import need_rules
from cardwright.support.files import writing
from cardwright.support.outputs import outputs


def simulation(
    box: Box, bots: Sequence[str], seed: int, games: range, batch: int = 0, policies: Policies | None = None
) -> Job[Totals]:
    """The job of playing these games, with one named bot in each seat."""
    need_rules(box, "A simulation")
    return Job(partial(_play, tuple(bots), policies or {}), box, seed, games, batch)


def summary(totals: Totals) -> dict[str, Any]:
    """The figures as JSON, and under "intervals" the low and high end of each."""
    alone = {"mean_turns": totals.mean_turns(), "unfinished": totals.stalled(), "seat_gap": totals.seat_gap()}
    listed = {
        "win_rate": [totals.win_rate(seat) for seat in totals.seats],
        "winner_counts": [totals.won_by(count) for count in range(len(totals.seats) + 1)],
        "mean_scores": [totals.mean_score(seat) for seat in totals.seats],
    }
    return {
        "games": totals.games,
        "decisions": totals.decisions,
        **{name: figure.value for name, figure in alone.items()},
        **{name: [figure.value for figure in figures] for name, figures in listed.items()},
        "intervals": {
            **{name: [figure.low, figure.high] for name, figure in alone.items()},
            **{name: [[figure.low, figure.high] for figure in figures] for name, figures in listed.items()},
        },
    }


def keep_records(
    box: Box, bots: Sequence[str], seed: int, games: range, folder: Path, policies: Policies | None = None
) -> list[Path]:
    """Play these games again, and save each for `replay`."""
    seated = _seated(box, bots, policies or {})
    names = [f"{bot} {seat + 1}" for seat, bot in enumerate(bots)]
    paths = []
    with writing(f"the records in {folder}"), outputs(folder, "simulate") as drafts:
        for number in games:
            steps: list[str] = []
            seated.record(seed, number, steps)
            paths.append(folder / f"{box.name}-seed-{seed}-game-{number + 1}.json")
            text = Record.of(box, steps, names).to_text()
            (drafts / paths[-1].name).write_text(text, encoding="utf-8", errors="replace")
    return paths


def _seated(box: Box, bots: Sequence[str], policies: Policies) -> Seated:
    return Seated(box, [bot_named(box, name, policies) for name in bots])


def _play(bots: Sequence[str], policies: Policies, box: Box, seed: int, games: range) -> Totals:
    seated = _seated(box, bots, policies)
    table = seated.table
    # One line for each game, summed afterwards a column at a time: this loop is not compiled.
    lines = [
        (frozenset(result.winners), result.unfinished, table.turn, *result.scores)
        for result in results(seated, seed, games)
    ]
    winners, unfinished, turns, *scores = zip(*lines, strict=True)
    return Totals(
        Counter(winners), sum(unfinished), seated.decisions, _sums(turns), [_sums(each) for each in scores]
    )


def _sums(values: Sequence[int]) -> Sums:
    return Sums.of_values(Counter(values).items())
