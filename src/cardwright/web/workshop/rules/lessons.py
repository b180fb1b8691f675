"""All that the page teaches the language with, from the same sources as the docs."""

import re
from functools import cache
from typing import Any

from markdown_it import MarkdownIt

from cardwright.library.folders import load_folder, shipped
from cardwright.library.groups import grouping, in_order
from cardwright.rulebook.manual.recipes import Chapter, Recipe, chapters, first_steps, skeleton
from cardwright.rulebook.manual.reference import basics, sections, synonyms
from cardwright.rulebook.problems import RULEBOOK
from cardwright.rulebook.reading.front import front_of
from cardwright.sheets.reader import read_cards
from cardwright.web.workshop.rules.drafting import entries_of, part_of

_COLUMNS = {"Rank": "number", "Cost": "number", "Suit": "word"}  # which a recipe with no cards may read
_MEANINGS = {"Rank": "how much a card is worth", "Cost": "what a card costs", "Suit": "what sort a card is"}
_PARTS_OF_LINES = ("title", "test", "number", "cards", "players")


@cache
def lessons() -> dict[str, Any]:
    return {
        "guide": [_chapter(chapter) for chapter in first_steps()],
        "recipes": [_chapter(chapter) for chapter in chapters()],
        "phrases": [
            {
                "title": section.title,
                "html": _html("\n\n".join(section.prose)),
                "is_line": section.setting not in _PARTS_OF_LINES,
                "is_heading": section.setting in ("heading", "rule"),
                "examples": [{"text": text, "html": _html(meaning)} for text, meaning in section.examples],
            }
            for section in sections()
        ],
        "synonyms": [_html(group) for group in synonyms()],
        "basics": _html(basics()),
        "games": [_game(name) for name in in_order(shipped())],
    }


def _html(markdown: str) -> str:
    """Less its links, which lead to other pages of the docs."""
    html: str = _markdown().render(re.sub(r"\[([^\]]+)\]\([^)]+\)", r"\1", markdown))
    return html


@cache
def _markdown() -> MarkdownIt:
    return MarkdownIt("js-default")


def _chapter(chapter: Chapter) -> dict[str, Any]:
    title, prose, _, _ = chapter.opening
    return {"title": title, "html": _html(prose), "recipes": [_recipe(each) for each in chapter.recipes]}


def _recipe(recipe: Recipe) -> dict[str, Any]:
    words = set() if recipe.cards else set(re.findall(r"\w+", recipe.rules))
    suits = {row[skeleton().cards[0].index("Suit")] for row in skeleton().cards[1:]}
    columns = {name: kind for name, kind in _COLUMNS.items() if name in words}
    return {
        "title": recipe.title,
        "html": _html(recipe.prose),
        "rules": recipe.rules,
        "cards": recipe.cards,
        "columns": columns,
        "meanings": {name: _MEANINGS[name] for name in columns},
        "words": sorted(words & suits),
        "parts": sorted({part_of(entry) for entry in entries_of(recipe.rules)}),
    }


def _game(name: str) -> dict[str, Any]:
    folder = shipped()[name]
    text = (folder / RULEBOOK).read_text(encoding="utf-8")
    cards = read_cards(folder / "cards.csv", encoding="utf-8", with_rulebook=True).cards
    does = {card.cells["does"]: card.name for card in reversed(cards) if card.cells.get("does")}
    return {
        "title": front_of(text).title,
        "kind": grouping(load_folder(folder)).kind,
        "rules": text,
        "does": [[card, cell] for cell, card in reversed(does.items())],
    }
