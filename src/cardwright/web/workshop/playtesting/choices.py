"""What a project offers to whoever sets up its playtest: seats, bots, options and house rules."""

import tempfile
from pathlib import Path

from cardwright.engine.box import Box, options_of
from cardwright.errors import InputError
from cardwright.library.boxes import fill_box
from cardwright.library.house_rules import house_rules
from cardwright.library.opening import find_game
from cardwright.library.projects.project import Project
from cardwright.library.roster import bots_of
from cardwright.library.unfinished import NeedsRules, is_free, need_rules
from cardwright.remedies import worded
from cardwright.web.remedies import by_editing
from cardwright.web.workshop.jobs.blame import links_for
from cardwright.web.workshop.jobs.tasks import Outcome


def choices_then(folder: Path, data: Path, version: int) -> Outcome:
    """Those of an earlier version, whatever state the project is in today."""
    with tempfile.TemporaryDirectory() as temp:
        return choices_in(Project(folder.name, folder).check_out(version, Path(temp)), data)


def choices_in(folder: Path, data: Path) -> Outcome:
    """The `game`, as the shelf lists one; or what it `lacks`; or the `problem` that keeps it shut."""
    try:
        game = find_game(folder, data=data)
        if is_free(game):
            return {"lacks": "rules"}
        need_rules(box := fill_box(game, data=data), "A playtest")
        return {"game": _offered(box) | {"house_rules": [each.to_json() for each in house_rules(game, data)]}}
    except NeedsRules:
        return {"lacks": "ending"}
    except InputError as mistake:
        return {"problem": worded(mistake, by_editing), "links": links_for(mistake)}


def _offered(box: Box) -> Outcome:
    return {
        "players": box.players,
        "min_players": box.rules.min_players,
        "max_players": box.rules.max_players,
        "bots": [{"name": name, "summary": bot.summary} for name, bot in bots_of(box).items()],
        "options": [
            each.to_json() | {"default": box.options[each.name], "twist": each not in box.rules.options}
            for each in options_of(box.rules)
        ],
    }
