"""What a task asks to have printed, and the earlier printing that it is to be set beside."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from cardwright.engine.card import Card
from cardwright.engine.game import WrittenGame
from cardwright.errors import InputError
from cardwright.library.boxes import fill_box, with_errata
from cardwright.library.folders import ShelvedGame
from cardwright.library.opening import find_game
from cardwright.library.projects.finding import manifest_of, rules_of, title_of
from cardwright.library.projects.project import Project
from cardwright.printing.order import Contents
from cardwright.rulebook.game import with_its_text
from cardwright.rulebook.problems import RULEBOOK
from cardwright.sheets.card_list import CardList
from cardwright.web.workshop.jobs.tasks import JobFiles
from cardwright.web.workshop.printing.tasks import Printing
from cardwright.web.workshop.sheets import Upload

FAULTY_RULES = "The rules have mistakes, so the cards are printed without the rules sheet and tokens."


class _NoRules(WrittenGame):
    """Stands in for rules that cannot be used, so that the cards are read as they would have been."""

    @classmethod
    def page(cls, title: str, cards: list[Card]) -> str:
        return ""


class _NoRulebook(_NoRules):
    rulebook = "# Any text at all has the Does column read as rules."

    @classmethod
    def prepare(cls, cards: list[Card]) -> list[Card]:
        return [with_its_text(card) for card in cards]


def wanted(task: Printing, files: JobFiles, found: CardList | None = None) -> Contents:
    """`found` is the task's card list, if it has been read already."""
    errata = files.uploads.get(task.errata)
    if not task.cards:
        return of_game(files.shelved, errata, files.data)
    return _of_list(found or Upload(files.uploads[task.cards], task.corrections).read(), errata, task.title)


def earlier(task: Printing, files: JobFiles) -> tuple[Contents, str]:
    """With its name, as it follows "since". If no other is named, it is the same cards without the errata."""
    errata = files.uploads.get(task.earlier_errata)
    if files.against:
        name = f"version {task.against}" + (f" with {errata.name}" if errata else "")
    elif task.earlier:
        name = files.uploads[task.earlier].name
    elif task.errata:
        name = "the original cards"
    else:
        raise InputError("To print only what changed, choose the earlier cards or give an errata sheet.")
    try:
        if files.against:
            return of_game(files.against, errata, files.data), name
        if task.earlier:
            task = replace(task, cards=task.earlier, title=task.earlier_title)
        return wanted(replace(task, errata=task.earlier_errata), files), name
    except InputError as mistake:
        raise InputError(f"What has changed since {name} cannot be told. ", mistake) from None


def of_game(source: str | Path, errata: Path | None, data: Path) -> Contents:
    """The whole box, or just the cards if the rules are not written yet or have mistakes."""
    if isinstance(source, str):  # a plug-in
        return _whole_box(source, errata, data)
    project = Project(source.name, source)
    if not (project.sheet or manifest_of(project).based_on):
        raise InputError("There are no cards yet.")
    if has_rules := _has_rules(project):
        with suppress(InputError):  # one that is not the rules' fault comes up again below
            return _whole_box(source, errata, data)
    contents = Contents.of_box(fill_box(_without_rules(project, data), errata=errata, data=data))
    return replace(contents, warnings=[FAULTY_RULES] * has_rules + [*contents.warnings])


def _whole_box(source: str | Path, errata: Path | None, data: Path) -> Contents:
    return Contents.of_box(fill_box(find_game(source, data=data), errata=errata, data=data))


def _has_rules(project: Project) -> bool:
    if rules_of(project) != "rulebook":
        return rules_of(project) == "python"
    book = project.read(RULEBOOK)
    lines = [line for line in str(book.content).splitlines() if line.strip()[:1] not in ("", "#")]
    return len(lines) > 1 or bool(book.problem)


def _without_rules(project: Project, data: Path) -> ShelvedGame:
    folder, rules = project.folder, _NoRules if rules_of(project) == "python" else _NoRulebook
    game = ShelvedGame(folder.name, folder, rules, folder, title_of(project))
    with suppress(InputError):  # if they load, they have the last word on the title, and may lend a sheet
        game = find_game(folder, data=data)
    return replace(game, rules=rules, manifest=replace(manifest_of(project), house_rules=""))


def _of_list(found: CardList, errata: Path | None, title: str | None) -> Contents:
    contents = Contents.of_list(found)
    if errata:
        cards, doubts = with_errata(found.cards, found.printed, errata)
        contents = replace(contents, cards=cards, warnings=[*found.warnings, *doubts])
    return contents if title is None else replace(contents, title=title.strip(), title_over_tabs=True)
