"""`cardwright compare`"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from cardwright.cli.flags import Bots, BoxFlags, Jobs, Json, Out, Seed, pairs, with_box_flags
from cardwright.cli.lab_flags import Games, Scheduler
from cardwright.cli.lab_output import TRAINING, described, heading, number, stages, with_margin
from cardwright.cli.output import console, grid, plain, print_json, warn
from cardwright.errors import InputError
from cardwright.remedies import Notice
from cardwright.wording import spelled

if TYPE_CHECKING:
    from cardwright.lab.compare import Difference


def _second(flag: str, metavar: str, help: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=help, rich_help_panel="The second version")


Other = Annotated[str | None, typer.Argument(metavar="[OTHER]", help="The second version, if another game.")]
WithSet = Annotated[list[str] | None, _second("--with-set", "KEY=VALUE", "It has this option. Repeats.")]
WithHouseRules = Annotated[str | None, _second("--with-house-rules", "NAME", "It has these house rules.")]
WithCards = Annotated[Path | None, _second("--with-cards", "FILE", "It has the cards of this sheet.")]
WithErrata = Annotated[Path | None, _second("--with-errata", "FILE", "It has these errata.")]
WithPlayers = Annotated[int | None, _second("--with-players", "N", "It has this many seats.")]
WithBots = Annotated[str | None, _second("--with-bots", "A[,B...]", "It has these bots.")]


@with_box_flags
def command(
    flags: BoxFlags,
    other: Other = None,
    with_set: WithSet = None,
    with_house_rules: WithHouseRules = None,
    with_cards: WithCards = None,
    with_errata: WithErrata = None,
    with_players: WithPlayers = None,
    with_bots: WithBots = None,
    games: Games = 10_000,
    bots: Bots = None,
    seed: Seed = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    out: Out = None,
    as_json: Json = False,
) -> None:
    """Play two versions of a game on the same deals, and see what really changes."""
    from cardwright.lab.batches import Workers, seed_from
    from cardwright.lab.compare import Version, changes, compare
    from cardwright.lab.players import named_for_seats

    pairs("--with-set", with_set)
    given: dict[str, Any] = {
        "game": other,
        "settings": with_set and [*(flags.settings or ()), *with_set],
        "house_rules": with_house_rules,
        "cards": with_cards,
        "errata": with_errata,
        "players": with_players,
    }
    overruled = {name: value for name, value in given.items() if value is not None}
    if not overruled and with_bots is None:
        raise InputError(
            "Say how the second version differs: give another GAME, or a flag such as --with-set KEY=VALUE, "
            "--with-cards FILE or --with-errata FILE."
        )
    old, new, seed = (
        flags.open_for("A comparison"),
        replace(flags, **overruled).open(quietly=True),
        seed_from(seed),
    )
    for warning in new.warnings:
        if warning not in old.warnings:
            warn(Notice("In the second version: ", warning))
    first, second = (
        Version(old, named_for_seats(old, bots)),
        Version(new, named_for_seats(new, with_bots or bots)),
    )
    with Workers(jobs, scheduler, out) as workers, stages() as stage:
        rows = compare(first, second, seed, games, workers, stage("Playing both"), stage(TRAINING))
    differences = changes(first, second, lambda name, was, now: f"{name}={spelled(now)}, not {spelled(was)}")
    if as_json:
        versions = {"first": described(*first), "second": described(*second), "changes": differences}
        metrics = {row.metric.name: row.to_json() for row in rows}
        print_json({**versions, "seed": seed, "games": games, "metrics": metrics})
        return
    heading(*first, f"{games:,} deals, each played twice, seed {seed}")
    console().print(plain(f"The second version has {'; '.join(differences) or 'no changes'}."), end="\n\n")
    _show(rows)


def _show(rows: Sequence[Difference]) -> None:
    out = console()
    table = grid("", "First", "Second", "Difference", "", left=(0, 4))
    for row in rows:
        is_share = row.metric.is_share
        if row.first.value or row.second.value:
            table.add_row(
                row.metric.label,
                number(row.first.value, is_share),
                number(row.second.value, is_share),
                with_margin(row.difference, is_share, sign="+"),
                ("higher" if row.difference.value > 0 else "lower") if row.clear else "",
                style="bold" if row.clear else "",
            )
    out.print(table, "")
    if any(row.clear for row in rows):
        out.print("The differences marked higher or lower are too big to be luck.", style="bold")
    else:
        out.print("No difference is big enough to tell from luck. More --games would show a smaller one.")
    out.print("The true differences all lie within their ± 19 times in 20.", style="dim")
