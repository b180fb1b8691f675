"""The Print page's work: previews, files and quotes."""

import shutil
import tempfile
import urllib.parse
import zipfile
from dataclasses import asdict, replace
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Any

from cardwright.errors import InputError
from cardwright.printing.changes import Changes, changes_between
from cardwright.printing.job import print_cards, print_extras
from cardwright.printing.order import Contents, Order
from cardwright.quote.pledges import SeveralProducts
from cardwright.quote.profit import quote
from cardwright.remedies import Notice
from cardwright.support.names import file_slug
from cardwright.support.workers import Progress
from cardwright.web.workshop.jobs.tasks import JobFiles, Outcome
from cardwright.web.workshop.printing.contents import earlier, wanted
from cardwright.web.workshop.printing.kinds import is_errata
from cardwright.web.workshop.printing.proofs import by_card, draw_page, in_order
from cardwright.web.workshop.printing.tasks import Choices, Printing, Quoting
from cardwright.web.workshop.sheets import Upload


def show_cards(task: Printing, files: JobFiles, _: Progress) -> Outcome:
    """How the list was read, what has changed, and one page of the cards as they will be cut."""
    shown: Outcome = {"reading": None}
    found = None
    if task.cards:
        upload = Upload(files.uploads[task.cards], task.corrections)
        shown["is_errata"] = is_errata(files.uploads[task.cards])
        try:
            found = upload.read()
        except InputError as refusal:
            return shown | {"reading": upload.account(None, Notice(refusal))}
        shown["reading"] = upload.account(found)
    try:
        contents = wanted(task, files, found)
    except InputError as mistake:
        if not task.errata:
            raise
        # The cards stay on show, or there would be nowhere to take the errata away again.
        contents, shown["problem"] = wanted(replace(task, errata=""), files, found), Notice(mistake)
    cards = [card for card in contents.cards if card.count > 0]
    shown |= {
        "warnings": [each for each in contents.warnings if not found or each not in found.warnings],
        "title": contents.title,
        "named_by_tab": len({card.tab for card in contents.cards}) > 1,
        "total": sum(card.count for card in cards),
        "different": len(cards),
        "extras": bool(contents.rules or contents.tokens),
    }
    try:
        return shown if "problem" in shown else shown | _proofs(task, files, contents)
    except InputError as mistake:
        return shown | {"problem": Notice(mistake)}


def make_files(task: Printing, files: JobFiles, progress: Progress) -> Outcome:
    """Leaves one file to download: the only one printed, or a zip of them all."""
    unzipped = _unzipped_at(task.order)
    order = replace(
        _order(replace(task.order, base_url="") if unzipped else task.order, files), folder_url=unzipped
    )
    contents = wanted(task, files)
    changes = _changes(task, files, contents, order) if task.changed_only else None
    if changes is not None:
        if not changes:
            raise InputError(f"Nothing has changed since {changes.since}, so there is nothing to print.")
        contents = replace(changes.only(contents), slip=changes.to_json())
    with tempfile.TemporaryDirectory() as folder:
        if contents.only == []:
            printed, advice = print_extras(contents, order, Path(folder)), "There are no cards to print."
        else:
            printed, advice = print_cards(contents, order, Path(folder), progress), order.advice
        stem = f"{file_slug(contents.title, 'cards')}-{'changes-' * task.changed_only}{order.target}"
        download = _as_one_file(printed.files, files.out / stem)
    return {
        "download": download.name,
        "bytes": download.stat().st_size,
        "holds": [file.name for file in printed.files],
        "cards": printed.cards,
        "size": str(order.trim),
        "target": order.target,
        "since": changes.since if changes else "",
        "errata": task.errata,
        "advice": Notice(f"Unzip it into {task.order.base_url}. " if unzipped else "", advice),
        **by_card(printed.warnings, in_order(contents)),
    }


def work_out_quote(task: Quoting, files: JobFiles, _: Progress) -> Outcome:
    typed = {name: value.strip() for name, value in asdict(task).items() if name not in ("kind", "pledges")}
    given: dict[str, Any] = {name: value for name, value in typed.items() if value or name == "price"}
    try:
        return quote(**given, pledges=files.uploads.get(task.pledges))
    except SeveralProducts as several:
        return {"products": several.products}


def _proofs(task: Printing, files: JobFiles, contents: Contents) -> Outcome:
    """Leaves the pictures, and the errata slip if anything has changed."""
    order = _order(task.order, files)
    if not (task.changed_only or task.errata):
        return draw_page(contents, order, task.page, files.out)
    changes = _changes(task, files, contents, order)
    if changes:
        print_extras(replace(contents, only=[], slip=changes.to_json()), order, files.out)
    chosen = changes.only(contents) if task.changed_only else contents
    return {"changes": changes.to_json(), **draw_page(chosen, order, task.page, files.out)}


def _changes(task: Printing, files: JobFiles, contents: Contents, order: Order) -> Changes:
    before, name = earlier(task, files)
    return changes_between(before, contents, order, name, task.ignore_look)


def _as_one_file(made: list[Path], stem: Path) -> Path:
    download = stem.with_name(stem.name + (made[0].suffix if len(made) == 1 else ".zip"))
    if len(made) == 1:
        shutil.move(made[0], download)
    else:
        with zipfile.ZipFile(download, "w") as archive:  # stored: the files are compressed already
            for file in made:
                archive.write(file, file.name)
    return download


def _order(choices: Choices, files: JobFiles) -> Order:
    given = asdict(choices)
    upload = given.pop("own_profile")
    if choices.profile == "own":
        if not upload:
            raise InputError("Choose the file of your shop's profile, or one of the usual presses.")
        given["profile"] = files.uploads[upload]
    return Order(**given)


def _unzipped_at(choices: Choices) -> str:
    """The folder where a Tabletop Simulator deck will seek its pictures, unless they go on the web."""
    place = choices.base_url.strip().strip('"')
    if choices.target != "tts" or place.lower().startswith(("http://", "https://")):
        return ""
    for folder in (PureWindowsPath(place), PurePosixPath(place)):
        if folder.is_absolute():
            path = urllib.parse.quote(folder.as_posix(), safe="/:").rstrip("/")
            return f"file:{path}" if path.startswith("//") else f"file:///{path.lstrip('/')}"
    raise InputError("Say where the pictures will be: a web address with https://, or a folder's full path.")
