"""Writes docs/rulebook-reference.md from the grammar."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from cardwright.rulebook.reading.grammar import GRAMMAR, grammar

PAGE = Path(__file__).parents[1] / "docs" / "rulebook-reference.md"

_OPENING = """\
# The rulebook language

Everything that `rules.txt` and a `Does` cell can say. [Write a game](rulebook.md) is the way in, and
[Recipes](rulebook-recipes.md) puts these together. Names with capitals stand for your own.

This page is made from the grammar, by `tools/reference.py`.
"""


class Section(NamedTuple):
    title: str
    setting: str  # where its examples belong in a rulebook
    prose: list[str]
    examples: list[tuple[str, str]]


def sections() -> list[Section]:
    found: list[Section] = []
    for line in re.findall(r"(?m)^/// (.*)", GRAMMAR.read_text(encoding="utf-8")):
        example, is_example, meaning = line.partition(" :: ")
        if heading := re.fullmatch(r"# (.*) \[(.*)\]", line):
            found.append(Section(heading[1], heading[2], [], []))
        elif is_example:
            found[-1].examples.append((example, meaning))
        else:
            found[-1].prose.append(line)
    return found


def _paragraphs() -> Iterator[str]:
    for title, _, prose, examples in sections():
        yield f"## {title}"
        yield from prose
        yield "\n".join(["| Write | Meaning |", "|---|---|", *(f"| `{a}` | {b} |" for a, b in examples)])
    yield "## Words that mean the same"
    words = [[each for each in spellings if each[0].isalpha()] for spellings in grammar().phrases.values()]
    groups = sorted({", ".join(f"`{each}`" for each in sorted(group)) for group in words if len(group) > 1})
    yield "\n".join(f"- {group}" for group in groups)


def page() -> str:
    return "\n\n".join([_OPENING.strip(), *_paragraphs()]) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
