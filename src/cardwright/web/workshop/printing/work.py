"""The Print page's work: previews, files and quotes."""

import shutil
import tempfile
import urllib.parse
import zipfile
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Any

from cardwright.engine.card import Card
from cardwright.errors import InputError
from cardwright.faces.face import Designer
from cardwright.library.boxes import fill_box
from cardwright.printing.job import preview, print_cards
from cardwright.printing.order import Contents, Order
from cardwright.printing.preflight import subject_of
from cardwright.quote.pledges import SeveralProducts
from cardwright.quote.profit import quote
from cardwright.remedies import Notice
from cardwright.support.names import file_slug
from cardwright.support.workers import Progress
from cardwright.web.workshop.jobs.tasks import JobFiles, Outcome
from cardwright.web.workshop.printing.tasks import Choices, Printing, Quoting
from cardwright.web.workshop.sheets import Upload

ON_A_PAGE = 18
PIXELS = 500  # across a previewed card


def show_cards(task: Printing, files: JobFiles, _: Progress) -> Outcome:
    """How the list was read, and one page of its cards as they will be cut."""
    if task.game:
        contents = _game(files)
        shown: Outcome = {"reading": None, "warnings": list(contents.warnings)}
    else:
        upload = Upload(files.uploads[task.cards], task.corrections)
        try:
            found = upload.read()
        except InputError as refusal:
            return {"reading": upload.account(None, Notice(refusal))}
        contents = _titled(Contents.of_list(found), task)
        shown = {"reading": upload.account(found), "warnings": []}
    cards = [card for card in contents.cards if card.count > 0]
    shown |= {"title": contents.title, "total": sum(card.count for card in cards), "different": len(cards)}
    try:
        return shown | _page(contents, _order(task.order, files), task.page, files.out)
    except InputError as mistake:
        return shown | {"problem": Notice(mistake)}


def make_files(task: Printing, files: JobFiles, progress: Progress) -> Outcome:
    """Leaves one file to download: the only one printed, or a zip of them all."""
    unzipped = _unzipped_at(task.order)
    order = replace(
        _order(replace(task.order, base_url="") if unzipped else task.order, files), folder_url=unzipped
    )
    if task.game:
        contents = _game(files)
    else:
        contents = _titled(Contents.of_list(Upload(files.uploads[task.cards], task.corrections).read()), task)
    with tempfile.TemporaryDirectory() as folder:
        printed = print_cards(contents, order, Path(folder), progress)
        stem = f"{file_slug(contents.title, 'cards')}-{order.target}"
        download = files.out / (stem + (printed.files[0].suffix if len(printed.files) == 1 else ".zip"))
        if len(printed.files) == 1:
            shutil.move(printed.files[0], download)
        else:
            with zipfile.ZipFile(download, "w") as archive:  # stored: the files are compressed already
                for file in printed.files:
                    archive.write(file, file.name)
    return {
        "download": download.name,
        "bytes": download.stat().st_size,
        "holds": [file.name for file in printed.files],
        "cards": printed.cards,
        "size": str(order.trim),
        "advice": Notice(f"Unzip it into {task.order.base_url}. " if unzipped else "", order.advice),
        **_by_card(printed.warnings, _in_order(contents)),
    }


def work_out_quote(task: Quoting, files: JobFiles, _: Progress) -> Outcome:
    typed = {name: value.strip() for name, value in asdict(task).items() if name not in ("kind", "pledges")}
    given: dict[str, Any] = {name: value for name, value in typed.items() if value or name == "price"}
    try:
        return quote(**given, pledges=files.uploads.get(task.pledges))
    except SeveralProducts as several:
        return {"products": several.products}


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


def _game(files: JobFiles) -> Contents:

    return Contents.of_box(fill_box(files.game(), data=files.data))


def _titled(contents: Contents, task: Printing) -> Contents:
    return contents if task.title is None else replace(contents, title=task.title.strip())


def _in_order(contents: Contents) -> list[Card]:
    """Deck by deck, as they are printed."""
    decks = Designer(contents.cards, contents.folder, contents.title).by_deck(contents.cards)
    return [card for deck in decks.values() for card in deck if card.count > 0]


def _page(contents: Contents, order: Order, page: int, out: Path) -> Outcome:
    every = _in_order(contents)
    pages = -(-len(every) // ON_A_PAGE)
    page = max(0, min(page, pages - 1))
    cards = every[page * ON_A_PAGE :][:ON_A_PAGE]
    drawn = preview(replace(contents, only=cards), order, ON_A_PAGE, PIXELS)
    sides = []
    for number, ((name, png), cut) in enumerate(zip([*drawn.faces, *drawn.backs], drawn.cuts, strict=True)):
        (out / f"{number}.png").write_bytes(png)
        sides.append({"name": name, "picture": f"{number}.png", **cut.size._asdict(), "round": cut.is_round})
    found = _by_card(drawn.warnings, cards)
    faults = {flagged["place"]: flagged["faults"] for flagged in found["flagged"]}
    return {
        "page": page,
        "pages": pages,
        "first": page * ON_A_PAGE,
        "size": {"words": str(order.trim), **order.trim._asdict(), "safe": order.safe},
        "faces": [
            {**sides[place], "count": card.count, "faults": faults.get(place, [])}
            for place, card in enumerate(cards)
        ],
        "backs": sides[len(cards) :],
        "general": found["general"],
    }


def _by_card(warnings: Sequence[str], cards: Sequence[Card]) -> Outcome:
    """Sorts warnings into those that name a card, and the rest."""
    places = {f"{subject_of(card)}: ": place for place, card in enumerate(cards)}
    flagged: dict[int, dict[str, Any]] = {}
    general = []
    for warning in warnings:
        # A card's name may itself hold a colon, so each one is tried.
        starts = (warning[: at + 2] for at in range(len(warning)) if warning.startswith(": ", at))
        if subject := next((start for start in starts if start in places), ""):
            place = places[subject]
            card = {
                "card": subject.removesuffix(": "),
                "place": place,
                "page": place // ON_A_PAGE,
                "faults": [],
            }
            flagged.setdefault(place, card)["faults"].append(warning.removeprefix(subject))
        else:
            general.append(warning)
    return {"flagged": [flagged[place] for place in sorted(flagged)], "general": general}
