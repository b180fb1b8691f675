"""The rulebook, the Does cells and the look as they would be if they followed a rename."""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from cardwright.errors import InputError
from cardwright.faces.look_editing import LookText
from cardwright.faces.renaming import rename_card, rename_column
from cardwright.rulebook.game import check_rulebook, with_its_text
from cardwright.rulebook.limits import LONGEST_NAME
from cardwright.rulebook.reading.words import Key, key_of, words_of
from cardwright.sheets.columns import DOES
from cardwright.sheets.draft import read_draft
from cardwright.sheets.headers import stated_role
from cardwright.support.validation import Exact
from cardwright.web.tables import incoming
from cardwright.web.workshop.cards.reconciling import Rows
from cardwright.web.workshop.cards.renames import Rename, renames

MOST_RENAMES = 200
MOST_TRIED = 12  # mentions that are each put to the checker, when changing them all will not do
MOST_QUOTED = 20


@dataclass(frozen=True)
class Question(Exact):
    before: Rows
    rows: Rows
    rules: str = ""
    look: str = ""
    earlier: Annotated[list[Rename], Field(max_length=MOST_RENAMES)] = field(default_factory=list)


class _Mention(NamedTuple):
    row: int  # of its Does cell, or 0 for the rulebook
    start: int
    end: int
    new: str
    rename: Rename


def answer(body: bytes) -> dict[str, Any]:
    return followed(incoming.read(Question, body))


def followed(question: Question) -> dict[str, Any]:
    """`renames` are those that something has yet to follow. The rest is what would change, and to what."""
    found = renames(question.before, question.rows, question.earlier)[:MOST_RENAMES]
    named = [each for each in found if each.new]
    rules = _Rules(question.rules, question.rows)
    mentions = rules.meant(rules.mentions(named)) if named else []
    look, in_look = _look(question.look, named)
    texts = rules.changed(mentions)
    wanted = {*in_look, *(each.rename for each in mentions)}
    lines = [
        {"before": was.strip(), "after": now.strip()}
        for row, text in texts.items()
        for was, now in zip(rules.texts[row].splitlines(), text.splitlines(), strict=False)
        if was != now
    ]
    return {
        "renames": [asdict(each) for each in found if each in wanted or not each.new],
        "rules": texts.get(0),
        "cells": [[row, rules.does, text] for row, text in texts.items() if row],
        "look": look if in_look else None,
        "lines": lines[:MOST_QUOTED],
    }


def _look(text: str, found: Sequence[Rename]) -> tuple[str, list[Rename]]:
    needed = []
    for each in found:
        with suppress(InputError):  # a look that is already broken is the Look view's to explain
            look = LookText(text)
            (rename_card if each.kind == "card" else rename_column)(look, each.old, each.new)
            needed += [each] * (look.text != text)
            text = look.text
    return text, needed


class _Rules:
    def __init__(self, rulebook: str, rows: Rows) -> None:
        self._rows = rows
        headers = [stated_role(each)[0].strip().lower() for each in (rows or [[]])[0]]
        self.does = headers.index(DOES) if DOES in headers else -1
        cells = {at: row[self.does] for at, row in enumerate(rows) if at and 0 <= self.does < len(row)}
        self.texts = {0: rulebook} | {at: cell for at, cell in cells.items() if cell}

    @cached_property
    def _names(self) -> set[Key]:
        """All that the sheet has a name for."""
        cells = {cell for row in self._rows for at, cell in enumerate(row) if at != self.does}
        return {key_of(stated_role(cell)[0]) for cell in cells if cell.count(" ") < LONGEST_NAME}

    def mentions(self, found: Sequence[Rename]) -> list[_Mention]:
        wanted = {key_of(each.old): each for each in found if key_of(each.old) != key_of(each.new)}
        keys = {key for key in self._names if any(set(old) < set(key) for old in wanted)}
        return [
            _Mention(row, start, end, _in_the_same_number(text[start:end], wanted[key]), wanted[key])
            for row, text in self.texts.items()
            for key, start, end in _phrases(text, (keys | wanted.keys()) - {()})
            if key in wanted and (row or "\n" in text[:start].lstrip())  # the first line is the title
        ]

    def meant(self, mentions: list[_Mention]) -> list[_Mention]:
        """The same word may be a verb, a type or a pile as well, and only the checker can tell."""
        if not mentions:
            return []
        chosen, left = self._improved([], mentions, self._mistakes([]))
        if left:  # a line with two mentions is mended only by both
            most, least = self._improved(mentions, mentions, self._mistakes(mentions))
            if least < left:
                return most
        # "The Coins in the Chest" still reads, as a counter, once the column Coins is gone.
        for each in mentions[:MOST_TRIED]:
            if each not in chosen and key_of(each.rename.old) not in self._names:
                more = sorted([*chosen, each], key=mentions.index)
                chosen = more if self._mistakes(more) <= left else chosen
        return chosen

    def _improved(
        self, chosen: list[_Mention], every: list[_Mention], least: int
    ) -> tuple[list[_Mention], int]:
        """Puts each mention in, or takes it out, wherever that leaves fewer mistakes."""
        for each in every[:MOST_TRIED]:
            tried = sorted({*chosen} ^ {each}, key=every.index)
            if least and (mistakes := self._mistakes(tried)) < least:
                chosen, least = tried, mistakes
        return chosen, least

    def changed(self, mentions: Sequence[_Mention]) -> dict[int, str]:
        texts = {each.row: self.texts[each.row] for each in mentions}
        for row, start, end, new, _ in reversed(mentions):
            texts[row] = texts[row][:start] + new + texts[row][end:]
        return texts

    def _mistakes(self, mentions: Sequence[_Mention]) -> int:
        texts, rows = self.changed(mentions), list(self._rows)
        for at in texts.keys() - {0}:
            rows[at] = [*rows[at][: self.does], texts[at], *rows[at][self.does + 1 :]]
        cards = [with_its_text(card) for card in read_draft(rows, None, with_rulebook=True).cards]
        report = check_rulebook(texts.get(0, self.texts[0]), cards)
        # At the free table, a Does cell that is not understood is only a warning.
        return len(report.problems) + sum(bool(each.line and each.line.card) for each in report.warnings)


def _phrases(text: str, keys: Collection[Key], offset: int = 0) -> Iterator[tuple[Key, int, int]]:
    """The longest wins, so Black Pearl is no mention of Pearl. In quotation marks, only {this} is read."""
    lengths = sorted({len(key) for key in keys}, reverse=True)
    for line in re.finditer(r".+", text):
        words, start, at = words_of(line[0]), offset + line.start(), 0
        stems = tuple(word.stem for word in words)
        while at < len(words):
            word = words[at]
            for inner in re.finditer(r"(?<=\{)[^{}]+(?=\})", word.text) if word.kind == "quoted" else ():
                yield from _phrases(inner[0], keys, start + word.start + inner.start())
            key = next((stems[at : at + n] for n in lengths if stems[at : at + n] in keys), ())
            if key:
                yield key, start + word.start, start + words[at + len(key) - 1].end
            at += len(key) or 1


def _in_the_same_number(written: str, rename: Rename) -> str:
    """Storm Crows become Storm Ravens."""
    new = rename.new
    if not written.casefold().endswith("s") or rename.old.casefold().endswith("s") or new.endswith("s"):
        return new
    plural = re.sub(r"(?<=[^aeiou])y$", "ie", re.sub(r"(x|ch|sh)$", r"\1e", new)) + "s"
    return plural if key_of(plural) == key_of(new) else new
