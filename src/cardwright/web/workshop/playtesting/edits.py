"""A fix as an edit to a project as it now stands. The page makes the edit, so that it can be undone."""

import re
from functools import cached_property
from pathlib import Path

from cardwright.engine.options import Value
from cardwright.errors import InputError
from cardwright.library.projects.documents import CARDS
from cardwright.library.projects.finding import manifest_of, rules_of
from cardwright.library.projects.project import Project
from cardwright.rulebook.problems import RULEBOOK, Report
from cardwright.rulebook.reading.front import front_of, heading_kind
from cardwright.rulebook.reading.outline import outline
from cardwright.rulebook.reading.parser import Phrase
from cardwright.rulebook.reading.understanding import understand
from cardwright.rulebook.reading.words import Vocabulary, key_of
from cardwright.sheets.card_list import CardList, Origin
from cardwright.sheets.reader import read_cards
from cardwright.web.workshop.jobs.tasks import Outcome

COUNT = "count"  # what a fix calls the number of copies, whatever heads its column
_APPLIED = {"state": "applied"}


def edits_for(folder: Path, changes: list[Outcome]) -> list[Outcome]:
    """For each, a `state`: "applied"; "refused", and `why`; or "ready", and the `cells` or `lines` to set."""
    editor, edits = _Editor(Project(folder.name, folder)), []
    for change in changes:
        try:
            edits.append(editor.option(**change) if "option" in change else editor.cell(**change))
        except InputError as refusal:
            edits.append({"state": "refused", "why": str(refusal)})
    return edits


class _Editor:
    def __init__(self, project: Project) -> None:
        self._project = project

    @cached_property
    def _list(self) -> CardList:
        if self._project.sheet != CARDS:
            source = self._project.sheet or "another game"
            raise InputError(
                f"The cards come from {source}, which is never rewritten. Import them under Cards."
            )
        reading, ruled = manifest_of(self._project).reading.given(), rules_of(self._project) == "rulebook"
        return read_cards(self._project.folder / CARDS, **reading, with_rulebook=ruled)

    def cell(self, card: str, column: str, was: str, now: str) -> Outcome:
        origins = [origin for origin in self._list.origins if origin.card.key == card and origin.copies]
        if not origins:
            raise InputError(f"There is no longer a card called {card}.")
        found = origins[0].card
        stands = str(found.count) if column == COUNT else found.cells.get(column)
        if stands == now:
            return _APPLIED
        if stands is None:
            raise InputError(f"There is no longer a column called “{column}”.")
        if stands != was:
            raise InputError(_changed(f"The “{column}” of {card}", was, stands))
        place = _place(origins[0], column)
        if place is None or (column == COUNT and len(origins) > 1):
            raise InputError(f"The “{column}” of {card} is not in a cell of its own. Change it under Cards.")
        rows = self._project.read(CARDS).content
        cells = [
            {"row": origin.row.number, "column": place, "was": rows[origin.row.number - 1][place], "now": now}
            for origin in origins
        ]
        return {"state": "ready", "cells": cells, "note": _repeats(found.text, found.cells, was, now, column)}

    def option(self, option: str, was: Value, now: Value) -> Outcome:
        label = f"“{option.replace('_', ' ')}”"
        if rules_of(self._project) == "python":
            raise InputError(f"These rules are in Python. Set {label} under Options when you play or test.")
        if house_rules := manifest_of(self._project).house_rules:
            raise InputError(f"This game is played by the house rules “{house_rules}”. Set {label} there.")
        text = str(self._project.read(RULEBOOK).content)
        name, known = next(
            (each for each in front_of(text).options.items() if each[1].name == option), ("", None)
        )
        if known is None:
            raise InputError(f"The rules no longer have the option {label}, or its line has a mistake.")
        if known.default == now:
            return _APPLIED
        if known.default != was:
            raise InputError(_changed(f"The option {label}", _spoken(was), _spoken(known.default)))
        line = _with_usual(text, name, now)
        edited = text.split("\n")
        edited[line["line"] - 1] = line["now"]
        if getattr(front_of("\n".join(edited)).options.get(name), "default", None) != now:
            raise InputError(f"The option {label} can no longer be {_spoken(now)}. Change it under Rules.")
        return {"state": "ready", "lines": [line], "note": ""}


def _changed(what: str, was: str, stands: str) -> str:
    return f"{what} was {was} in the playtest, and is now {stands or 'empty'}. Playtest it again."


def _place(origin: Origin, column: str) -> int | None:
    """Of a column, as rules call it."""
    headings = list(enumerate(origin.headings))
    if column == COUNT:
        return next((place for place, heading in headings if heading.role == COUNT), None)
    return next((place for place, heading in headings if heading.header.lower() == column), None)


def _repeats(text: str, cells: dict[str, str], was: str, now: str, column: str) -> str:
    """Words that only repeat a number are the designer's to change."""
    gone = set(re.findall(r"\d+", was)) - set(re.findall(r"\d+", now))
    if column == COUNT or text == cells[column] or not gone & set(re.findall(r"\d+", text)):
        return ""
    return f"Its text still says “{text}”. Change that to match, if it means the same number."


def _with_usual(text: str, name: str, value: Value) -> Outcome:
    """The option's line, as it is and with this as its usual value. All else on the line stays."""
    for entry in outline(text, Report()):
        if heading_kind(entry) == "setting" and key_of(entry.line.text.partition(",")[0])[2:] == key_of(name):
            was, indent = text.split("\n")[entry.line.number - 1], entry.line.indent
            now = was
            for part, words in _rewritten(understand(entry, "heading", Vocabulary()), value):
                now = now[: indent + part.words[0].start] + words + now[indent + part.words[-1].end :]
            return {"line": entry.line.number, "was": was, "now": now}
    raise InputError(f"The line of the option “{name}” could not be found. Change it under Rules.")


def _rewritten(option: Phrase, value: Value) -> list[tuple[Phrase, str]]:
    """From right to left. Of a list of words the first is the usual one, so two change places."""
    if listed := option.part("one_of"):
        first, *others = listed.parts[0].parts
        return [*((item, first.text) for item in others if item.text == value), (first, str(value))]
    return [(usually.parts[0], _spoken(value)) for usually in [option.part("usually")] if usually]


def _spoken(value: Value) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)
