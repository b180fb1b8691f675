"""A playtest, or a comparison of before and after, as a job's worker runs it."""

from dataclasses import asdict, replace
from functools import partial

from cardwright.engine.box import Box
from cardwright.engine.options import Value
from cardwright.errors import InputError
from cardwright.lab.batches import Workers, seed_from
from cardwright.lab.compare import Version, changed_cards, changes, compare
from cardwright.lab.players import named_for_seats, needs_training
from cardwright.library.boxes import fill_box
from cardwright.library.opening import find_game
from cardwright.library.roster import training_budget
from cardwright.library.unfinished import need_rules
from cardwright.remedies import Notice
from cardwright.support.workers import Progress
from cardwright.web.workshop.jobs.tasks import JobFiles, Outcome, Stages
from cardwright.web.workshop.playtesting.reports import FORMAT
from cardwright.web.workshop.playtesting.rows import rows_of
from cardwright.web.workshop.playtesting.tasks import Playtesting
from cardwright.web.workshop.sheets import sheets_in
from cardwright.wording import counted, listed

SECONDS = {"quick": 10, "thorough": 300}  # the usual effort is the lab's own
DEALS = {"quick": 2_000, "usual": 10_000, "thorough": 50_000}  # in a comparison
TITLES = {"quick": "Quick playtest", "usual": "Playtest", "thorough": "Thorough playtest"}
MOST_GAMES = 100_000_000

TRAINING = "A bot is teaching itself the game"
RETRAINING = "The bot is learning the changed game"


def run_playtest(task: Playtesting, files: JobFiles, tell: Stages) -> Outcome:
    from cardwright.lab.playtest.fixes import with_fixes
    from cardwright.lab.playtest.option_fixes import with_option_fixes
    from cardwright.lab.playtest.plan import careful_bots
    from cardwright.lab.playtest.report import write_report
    from cardwright.lab.playtest.study import playtest
    from cardwright.web.workshop.playtesting.findings import described

    box, seed, stage = _after(task, files), seed_from(task.seed), partial(_stage, tell)
    seconds, fixing = SECONDS.get(task.effort, 0), task.fixes or task.effort == "thorough"
    playing, training, bots = stage("Playing"), stage(TRAINING), task.bots or None
    short = _trains_briefly(task, [Version(box, careful_bots(box, bots))])
    with Workers(None, crashes=files.out) as workers:
        study = playtest(
            box, workers, seed, task.games, bots, playing, seconds, training=training, short_training=short
        )
        if fixing:
            study = with_fixes(study, workers, stage("Trying changes to cards"), stage(RETRAINING))
            study = with_option_fixes(study, workers, stage("Trying changes to options"), stage(RETRAINING))
    tell(0, 0, "Writing the report")
    task, uploads = replace(task, short_training=study.short_training), files.uploads
    study = study.made_with(
        house_rules=task.house_rules, cards=uploads.get(task.cards), errata=uploads.get(task.errata)
    )
    held = [fix.holds for fix in study.fixes] + [fix.holds for fix in study.option_fixes]
    return {
        "title": TITLES[task.effort] + (", with fixes" if any(held) else ", no fix found" if held else ""),
        "summary": study.headline,
        "report": write_report(study, files.out).name,
        **described(study, fixing),
        **_facts(task, files, _before(task, files, box), box, study.games, seed),
    }


def run_comparison(task: Playtesting, files: JobFiles, tell: Stages) -> Outcome:
    after, seed, games = _after(task, files), seed_from(task.seed), task.games or DEALS[task.effort]
    need_rules(after, "A comparison")
    before = _before(task, files, after)
    first, second = (Version(box, named_for_seats(box, task.bots or None)) for box in (before, after))
    short = _trains_briefly(task, [first, second])
    facts = _facts(replace(task, short_training=short), files, before, after, games, seed)
    if not facts["changes"]:
        raise InputError(
            "These two have the same cards, rules and seats, so there is nothing to compare."
            if files.against
            else "There is nothing to compare yet. Change the seats, an option, the house rules or the cards."
        )
    with Workers(None, crashes=files.out) as workers:
        playing, training = (
            _stage(tell, "Playing both"),
            _stage(tell, "A bot is teaching itself each version"),
        )
        rows = compare(first, second, seed, games, workers, playing, training, short)
    shown, changed = rows_of(rows, before, after), changed_cards(before, after)
    clear = sum(row["clear"] for row in shown)
    return {
        "title": f"Comparison with version {task.against}" if files.against else "Comparison",
        "summary": f"{counted(clear, 'difference is', 'differences are')} too big to be luck."
        if clear
        else "No difference is big enough to tell from luck.",
        "rows": shown,
        "cards": [card.key for card in after.cards if card.count and card.key in changed],
        **(_by_source(files, before, after) if files.against else {}),
        "among": f"{listed(list(dict.fromkeys(second.bots)))} players",
        **facts,
    }


def _trains_briefly(task: Playtesting, sides: list[Version]) -> bool:
    """Both sides of a comparison have the same training, or the difference would be the bot's."""
    if task.short_training is not None:
        return task.short_training and any(training_budget(box, bot) for box, bots in sides for bot in bots)
    return task.effort == "quick" and task.games is None and any(needs_training(*side) for side in sides)


def _stage(tell: Stages, stage: str) -> Progress:
    return lambda done, total: tell(done, total, stage if total else "Getting to know the game")


def _after(task: Playtesting, files: JobFiles) -> Box:
    """The game as the task changes it."""
    if not 1 <= (1 if task.games is None else task.games) <= MOST_GAMES:
        raise InputError(f"Play from 1 to {MOST_GAMES:,} games.")
    cards = next(iter(sheets_in(files.uploads[task.cards]).values())) if task.cards else None
    errata, house_rules = files.uploads.get(task.errata), task.house_rules
    return fill_box(
        files.game(),
        task.players,
        task.options,
        cards,
        house_rules=house_rules,
        errata=errata,
        data=files.data,
    )


def _before(task: Playtesting, files: JobFiles, after: Box) -> Box:
    players = task.players_before or after.players
    if files.against is None:
        return fill_box(files.game(), players, data=files.data)
    try:
        before = fill_box(find_game(files.against, data=files.data), players, data=files.data)
        need_rules(before, "A comparison")
    except InputError as mistake:
        raise InputError(Notice(f"Version {task.against} cannot be played. ", mistake)) from None
    return before


def _changes(before: Box, after: Box) -> list[str]:
    found = changes(Version(before, ()), Version(after, ()), _as_labelled, "other rules")
    is_python = not after.rulebook and not before.rulebook  # which is the same in each version of a project
    return [each for each in found if not (is_python and each == "other rules")]


def _by_source(files: JobFiles, before: Box, after: Box) -> Outcome:
    """The `edits` from one version to the other, and the `settings` that are only the form's."""
    saved = fill_box(files.game(), after.players, data=files.data)
    seats = [f"{counted(after.players, 'player')}, not {before.players}"] * (after.players != before.players)
    edits = [each for each in _changes(before, saved) if each not in seats]
    return {
        "edits": edits,
        "settings": seats + [each for each in _changes(saved, after) if each != "other rules"],
    }


def _facts(task: Playtesting, files: JobFiles, before: Box, box: Box, games: int, seed: int) -> Outcome:
    sources = {"house rules": task.house_rules} | {
        what: files.uploads[id].name for what, id in (("cards", task.cards), ("errata", task.errata)) if id
    }
    return {
        "format": FORMAT,
        "game": box.title,
        "players": box.players,
        "games": games,
        "seed": seed,
        "changes": _changes(before, box),
        "sources": {what: name for what, name in sources.items() if name},
        "warnings": box.warnings,
        "again": asdict(replace(task, players=box.players, games=games, seed=seed)),  # gives the same result
    }


def _as_labelled(option: str, was: Value, now: Value) -> str:
    """In the form's words: "survive above 13, not 10"."""
    change = ("on" if now else "off") if isinstance(now, bool) else f"{now}, not {was}"
    return f"{option} {change}".replace("_", " ")
