"""Writes the docs that come from `rulebook/manual/`: the reference, the recipes and part of the tutorial."""

import re
from collections.abc import Iterator
from pathlib import Path

from cardwright.rulebook.manual import recipes
from cardwright.rulebook.manual.reference import basics, sections, synonyms

DOCS = Path(__file__).parents[1] / "docs"
PAGE = DOCS / "rulebook-reference.md"

_OPENING = """\
# The rulebook language

Everything that `rules.txt` and a `Does` cell can say. [Write a game](rulebook.md) is the way in, and
[Recipes](rulebook-recipes.md) puts these together. Names with capitals stand for your own.

This page is made from the grammar, by `tools/reference.py`.
"""
_RECIPES_OPENING = """\
# Recipes

Ways to say what card games often need, in [the rulebook language](rulebook.md). For whole games, read the \
rulebooks on the shelf: `cardwright new my-game --from hearts` makes a copy of one.

This page is made from `src/cardwright/rulebook/manual/recipes.md`, by `tools/reference.py`.
"""


def _paragraphs() -> Iterator[str]:
    for title, _, prose, examples in sections():
        yield f"## {title}"
        yield from prose
        yield "\n".join(["| Write | Meaning |", "|---|---|", *(f"| `{a}` | {b} |" for a, b in examples)])
    yield "## Words that mean the same"
    yield "\n".join(f"- {group}" for group in synonyms())


def page() -> str:
    return "\n\n".join([_OPENING.strip(), *_paragraphs()]) + "\n"


def _recipes_page() -> str:
    def link(title: str) -> str:
        return f"[{title.lower()}](#{title.lower().replace(',', '').replace(' ', '-')})"

    contents = [
        f"- **{opening.title}:** {' · '.join(link(recipe.title) for recipe in members)}"
        for opening, members in recipes.chapters()
    ]
    return "\n".join([_RECIPES_OPENING, *contents, "", recipes.source()])


def _with_basics(tutorial: str) -> str:
    return re.sub(r"(?ms)^## How lines are read.*?(?=\n## Faults in play)", lambda _: basics(), tutorial)


def pages() -> dict[Path, str]:
    tutorial = DOCS / "rulebook.md"
    return {
        PAGE: page(),
        DOCS / "rulebook-recipes.md": _recipes_page(),
        tutorial: _with_basics(tutorial.read_text(encoding="utf-8")),
    }


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")
