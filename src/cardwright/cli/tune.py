"""`cardwright tune`"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any

import typer

from cardwright.cli.flags import Bots, BoxFlags, Jobs, Json, Out, Seed, with_box_flags
from cardwright.cli.lab_flags import Scheduler
from cardwright.cli.lab_output import TRAINING, described, heading, stages, with_margin
from cardwright.cli.output import console, grid, plain, print_json, warn
from cardwright.wording import counted, spelled

if TYPE_CHECKING:
    from cardwright.lab.knobs import Goal, Knob
    from cardwright.lab.metrics import Totals
    from cardwright.lab.tune import Tuning

SHOWN = 10

Vary = Annotated[
    list[str],
    typer.Option(
        "--vary",
        metavar="KEY=A..B",
        help='What may change: coins=5..15, payout=equal,by_stake, "count:Card Name=0..4" or, '
        'for any column, "cost:Card Name=2..6". Repeats.',
    ),
]
Goals = Annotated[
    list[str],
    typer.Option(
        "--goal",
        metavar="METRIC=X",
        help="What to aim for, with =, < or >: win_rate, win_rate:SEAT, seat_gap, mean_turns, unfinished, "
        "nobody_wins, everybody_wins or score:SEAT. Repeats.",
    ),
]
Games = Annotated[
    int, typer.Option("--games", metavar="N", min=10, max=10**9, help="Games for each serious candidate.")
]


@with_box_flags
def command(
    flags: BoxFlags,
    vary: Vary,
    goal: Goals,
    games: Games = 5000,
    bots: Bots = None,
    seed: Seed = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    out: Out = None,
    as_json: Json = False,
) -> None:
    """Find the smallest change to options or cards that meets your goals."""
    from cardwright.lab.batches import Workers, seed_from
    from cardwright.lab.knobs import read_goal, read_knobs
    from cardwright.lab.players import named_for_seats
    from cardwright.lab.tune import Tuner

    box, seed = flags.open_for("Tuning"), seed_from(seed)
    seated, knobs, goals = (
        named_for_seats(box, bots),
        read_knobs(box, vary),
        [read_goal(box, each) for each in goal],
    )
    with Workers(jobs, scheduler, out) as workers, stages() as stage:
        tuning = Tuner(
            box, seated, knobs, goals, seed, games, workers, stage("Tuning"), stage(TRAINING)
        ).tune()
    if as_json:
        print_json({**described(box, seated), "seed": seed, "games": games, **_to_json(tuning, goals)})
    else:
        heading(
            box, seated, f"{len(tuning.trials):,} of {counted(tuning.possible, 'setting')} tried, seed {seed}"
        )
        _show_trials(tuning, knobs, goals)
        _show_verdict(tuning, knobs, goals)
    if tuning.refused:
        warn(f"Settings that the rules would not take: {len(tuning.refused)}. {tuning.refused[0][1]}")
    for warning in tuning.best.box.warnings:
        if warning not in box.warnings:
            warn(f"With that change: {warning}")


def _to_json(tuning: Tuning, goals: Sequence[Goal]) -> dict[str, Any]:
    def figures(totals: Totals) -> dict[str, Any]:
        return {goal.metric.name: goal.metric.of(totals).to_json() for goal in goals}

    return {
        "goals": [str(goal) for goal in goals],
        "best": tuning.best.values,
        "met": tuning.met,
        "before": figures(tuning.before),
        "after": figures(tuning.after),
        "tried": [
            {"values": trial.values, "games": trial.totals.games, "metrics": figures(trial.totals)}
            for trial in tuning.trials
        ],
        "refused": [{"values": values, "why": why} for values, why in tuning.refused],
    }


def _show_trials(tuning: Tuning, knobs: Sequence[Knob], goals: Sequence[Goal]) -> None:
    metrics = {goal.metric.name: goal.metric for goal in goals}
    table = grid(*(knob.name for knob in knobs), *metrics, "Games", "", left=range(len(knobs)))
    for trial in sorted(tuning.trials[:SHOWN], key=lambda trial: list(trial.values.values())):
        best = trial is tuning.best
        table.add_row(
            *(plain(spelled(value)) for value in trial.values.values()),
            *(with_margin(metric.of(trial.totals), metric.is_share) for metric in metrics.values()),
            f"{trial.totals.games:,}",
            "best" if best else "" if trial.size[0] else "now",
            style="bold" if best else "",
        )
    console().print(table, "")


def _show_verdict(tuning: Tuning, knobs: Sequence[Knob], goals: Sequence[Goal]) -> None:
    table = grid(f"On {tuning.after.games:,} fresh deals", "Now", "Best", "", left=(0, 3))
    close = False
    for goal in goals:
        before, after = goal.metric.of(tuning.before), goal.metric.of(tuning.after)
        doubtful = goal.sign != "=" and (goal.miss(after.low, after.low) or goal.miss(after.high, after.high))
        close = close or bool(doubtful)
        verdict = "missed" if not goal.met_by(after) else "met, within error" if doubtful else "met"
        table.add_row(
            str(goal), *(with_margin(each, goal.metric.is_share) for each in (before, after)), verdict
        )
    console().print(table, "")

    best = tuning.best.values
    change = " and ".join(
        f"{knob.name} from {spelled(knob.now)} to {spelled(best[knob.name])}"
        for knob in knobs
        if best[knob.name] != knob.now
    )
    if tuning.met:
        advice = f"Change {change}." if change else "Change nothing."
        advice += " It is a close call, which more --games would settle." if close else ""
    else:
        nearest = f"to change {change}" if change else "the game as it is"
        advice = f"No setting was confirmed. The nearest is {nearest}. Try wider ranges, or more --games."
    console().print(plain(advice), style="bold")
