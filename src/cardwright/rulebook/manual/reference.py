"""Every phrase of the language, from the lines of the grammar that start with three slashes."""

import re
from pathlib import Path
from typing import NamedTuple

from cardwright.rulebook.reading.grammar import GRAMMAR, grammar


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


def synonyms() -> list[str]:
    """Each group of words that mean the same, in Markdown."""
    words = [[each for each in spellings if each[0].isalpha()] for spellings in grammar().phrases.values()]
    return sorted({", ".join(f"`{each}`" for each in sorted(group)) for group in words if len(group) > 1})


def basics() -> str:
    """What a list of phrases does not explain, in Markdown."""
    return Path(__file__).with_name("basics.md").read_text(encoding="utf-8")
