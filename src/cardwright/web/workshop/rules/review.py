"""What the editor shows of a rulebook as it is typed: its mistakes, its names, and its page for players."""

from pathlib import Path
from typing import Any

from cardwright.library.rulebooks import read_rulebook
from cardwright.rulebook.checker.book import Book
from cardwright.rulebook.checker.columns import DOES
from cardwright.rulebook.page import page_of
from cardwright.rulebook.problems import RULEBOOK, Problem, RulebookError
from cardwright.web.games.display import rules_html
from cardwright.web.workshop.rules.drafting import entries_of, part_of
from cardwright.web.workshop.rules.fixes import fixes_for
from cardwright.web.workshop.rules.names import columns_in, headers_in, names_in
from cardwright.web.workshop.rules.opening import book_of, box_of, game_stamp
from cardwright.web.workshop.rules.places import Places

_OF_A_MISSING_PART = ("The game never ends", "Nobody has a turn")
MOST_FIXED = 12  # problems that are given fixes: each reads the whole rulebook again


def review(folder: Path, text: str) -> dict[str, Any]:
    book = book_of(folder, text)
    places = Places(book.sheet.cards)
    found = [
        (problem, severity)
        for severity, problems in _findings(book, text).items()
        for problem in sorted(dict.fromkeys(problems), key=lambda problem: problem.order)
    ]
    return {
        "problems": [
            _described(problem, places)
            | {
                "severity": severity,
                "fixes": [fix._asdict() for fix in fixes_for(problem, text, book, places)]
                if at < MOST_FIXED
                else [],
            }
            for at, (problem, severity) in enumerate(found)
        ],
        "names": names_in(book),
        "columns": columns_in(book),
        "headers": headers_in(book),
        "parts": sorted({part_of(entry) for entry in entries_of(text)}),
        "cards": [
            {"row": card.row, "name": card.name, "key": card.key, "does": card.cells.get(DOES, "")}
            for card in book.sheet.cards
        ],
    }


def players_page(folder: Path, data: Path) -> dict[str, Any]:
    """It is made from the lines as they stand, so it can be read while they have mistakes."""
    try:
        page = box_of(game_stamp(folder), data).rules_page
    except RulebookError:
        page = _unchecked_page(folder)
    return {"html": rules_html(page), "own": (folder / "rules.md").is_file()}


def _unchecked_page(folder: Path) -> str:
    if (folder / "rules.md").is_file():
        return (folder / "rules.md").read_text(encoding="utf-8-sig", errors="replace")
    text = read_rulebook(folder / RULEBOOK).text
    book = book_of(folder, text)
    return page_of(text, book.front.title, book.sheet.cards)


def _findings(book: Book, text: str) -> dict[str, list[Problem]]:
    return {"error": book.report.problems, "warning": book.report.warnings} if text.strip() else {}


def _described(problem: Problem, places: Places) -> dict[str, Any]:
    line = problem.line
    if line is None:
        return {"message": problem.message, "unwritten": problem.message.startswith(_OF_A_MISSING_PART)}
    words = line.text[problem.start : problem.end] or line.text
    start = line.indent + (problem.start if problem.end else 0)
    return {"message": problem.message, **places.of(line)._asdict(), "start": start, "words": words}
