"""The Playtest page's work: a playtest, or a comparison of before and after."""

from typing import Any

from cardwright.engine.box import Box
from cardwright.engine.options import Value
from cardwright.errors import InputError
from cardwright.lab.batches import Workers, seed_from
from cardwright.lab.compare import Version, changes, compare
from cardwright.lab.players import named_for_seats
from cardwright.library.boxes import fill_box
from cardwright.support.workers import Progress
from cardwright.web.workshop.jobs.tasks import JobFiles, Outcome
from cardwright.web.workshop.playtesting.tasks import Playtesting
from cardwright.web.workshop.sheets import sheets_in

SECONDS = {"quick": 10, "thorough": 300}  # the usual effort is the lab's own
DEALS = {"quick": 2_000, "usual": 10_000, "thorough": 50_000}  # in a comparison
MOST_GAMES = 100_000_000


def run_playtest(task: Playtesting, files: JobFiles, progress: Progress) -> Outcome:
    from cardwright.lab.playtest.fixes import with_fixes
    from cardwright.lab.playtest.report import write_report
    from cardwright.lab.playtest.study import playtest

    (before, box), seed, games, bots = (
        _boxes(task, files),
        seed_from(task.seed),
        task.games,
        task.bots or None,
    )
    with Workers(None, crashes=files.out) as workers:
        study = playtest(box, workers, seed, games, bots, progress, SECONDS.get(task.effort, 0))
        if task.effort == "thorough":
            study = with_fixes(study, workers, progress, progress)
    uploads = files.uploads
    study = study.made_with(
        house_rules=task.house_rules, cards=uploads.get(task.cards), errata=uploads.get(task.errata)
    )
    return {
        "report": write_report(study, files.out).name,
        "verdict": study.verdict,
        **_facts(before, box, study.games, seed),
    }


def run_comparison(task: Playtesting, files: JobFiles, progress: Progress) -> Outcome:
    (before, after), seed, games = _boxes(task, files), seed_from(task.seed), task.games or DEALS[task.effort]
    facts = _facts(before, after, games, seed)
    if not facts["changes"]:
        raise InputError("There is nothing to compare yet. Change an option, the house rules or the cards.")
    first, second = (Version(box, named_for_seats(box, task.bots or None)) for box in (before, after))
    with Workers(None, crashes=files.out) as workers:
        rows = compare(first, second, seed, games, workers, progress, progress)
    shown = [row for row in rows if row.first.value or row.second.value]
    return {
        "rows": [{"label": row.metric.label, "share": row.metric.is_share, **row.to_json()} for row in shown],
        **facts,
    }


def _boxes(task: Playtesting, files: JobFiles) -> tuple[Box, Box]:
    """The game as it is on the shelf, and as the task changes it, both with the task's seats."""
    if not 1 <= (1 if task.games is None else task.games) <= MOST_GAMES:
        raise InputError(f"Play from 1 to {MOST_GAMES:,} games.")
    game = files.game()
    cards = next(iter(sheets_in(files.uploads[task.cards]).values())) if task.cards else None
    errata = files.uploads.get(task.errata)
    changed = fill_box(
        game, task.players, task.options, cards, house_rules=task.house_rules, errata=errata, data=files.data
    )
    return fill_box(game, changed.players, data=files.data), changed


def _facts(before: Box, box: Box, games: int, seed: int) -> dict[str, Any]:
    return {
        "players": box.players,
        "games": games,
        "seed": seed,
        "changes": changes(Version(before, ()), Version(box, ()), _as_labelled),
        "warnings": box.warnings,
    }


def _as_labelled(option: str, was: Value, now: Value) -> str:
    """In the form's words: "survive above 13, not 10"."""
    change = ("on" if now else "off") if isinstance(now, bool) else f"{now}, not {was}"
    return f"{option} {change}".replace("_", " ")
