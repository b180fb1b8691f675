"""Ready-made rules: the recipes in recipes.md, and the first steps towards a game in guide.md."""

import csv
import io
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

_FENCE = re.compile(r"(?ms)^```(\w+)\n(.*?)^```\n")
_SECTION = re.compile(r"(?ms)^(#{2,3}) (.*?)\n(.*?)(?=^#{2,3} |\Z)")


class Recipe(NamedTuple):
    title: str
    prose: str  # in Markdown
    rules: str
    cards: list[list[str]]  # with a header row, if it has cards of its own


class Chapter(NamedTuple):
    opening: Recipe
    recipes: list[Recipe]


def source(name: str = "recipes") -> str:
    return Path(__file__).with_name(f"{name}.md").read_text(encoding="utf-8")


def skeleton() -> Recipe:
    """The small game whose places, numbers and columns the recipes take for granted."""
    return _read("recipes")[0].opening


def chapters() -> list[Chapter]:
    return _read("recipes")[1:]


def first_steps() -> list[Chapter]:
    """One recipe from each, in order, makes a whole game."""
    return _read("guide")


@cache
def _read(name: str) -> list[Chapter]:
    found: list[Chapter] = []
    for level, title, body in _SECTION.findall(source(name)):
        blocks = dict(_FENCE.findall(body))
        cards = list(csv.reader(io.StringIO(blocks.get("csv", ""))))
        recipe = Recipe(title, _FENCE.sub("", body).strip(), blocks.get("text", ""), cards)
        if level == "##":
            found.append(Chapter(recipe, []))
        else:
            found[-1].recipes.append(recipe)
    return found
