"""From a finding to the cards, and the lines of the rulebook, that it is about."""

from collections.abc import Iterator

from cardwright.engine.box import Box
from cardwright.engine.card import Card
from cardwright.lab.playtest.findings import Verdict
from cardwright.rulebook.checker.columns import DOES
from cardwright.rulebook.problems import Report
from cardwright.rulebook.reading.outline import Entry, outline
from cardwright.rulebook.reading.words import Key, key_of
from cardwright.web.workshop.jobs.blame import link_to
from cardwright.web.workshop.jobs.tasks import Outcome

MOST_LINES = 3  # for one finding

_START, _TURN = ("when the game starts", "when a round starts"), ("on your turn",)
_END = ("the game ends", "when the game ends")
# A fault of the whole game has no one line to blame. These open the rules in which it is usually mended.
_RULES = {
    "seat_advantage": (_START, _TURN),
    "luck": (_TURN,),
    **dict.fromkeys(
        ("too_easy", "too_hard", "stall", "length", "runaway_leader", "locked_out"), (_END, _TURN)
    ),
}


class Links:
    def __init__(self, box: Box) -> None:
        self._box = box
        self._rules = outline(box.rulebook, Report())
        cells = [(card.cells.get(DOES, ""), card) for card in box.cards if box.rulebook]
        does = [top for text, card in cells for top in outline(text, Report(), card.row, card.name)]
        self._lines = [entry for top in (*self._rules, *does) for entry in top.and_all_under()]

    def of(self, finding: Verdict) -> list[Outcome]:
        cards = [{"label": card.name, "card": card.key} for card in self._cards(finding)]
        return cards + [link_to(entry.line) for entry in self._entries(finding)[:MOST_LINES]]

    def _cards(self, finding: Verdict) -> list[Card]:
        if key := finding.details.get("key"):
            return [self._box.card(key)]
        names = [finding.subject] if finding.kind == "dead_card" else finding.details.get("cards", [])
        # A particular move is called by its verb and its card's key.
        move = finding.subject.removeprefix(f"“{finding.details.get('verb')} ")
        return [card for card in self._box.cards if card.name in names or move == f"{card.key}”"]

    def _entries(self, finding: Verdict) -> list[Entry]:
        if finding.kind == "rules_gap":
            return [entry for entry in self._lines if finding.subject in _quoted(entry)]
        if verb := finding.details.get("verb"):
            return self._offering(key_of(verb.partition(": ")[0])) or self._opening(_TURN)
        return next(filter(None, map(self._opening, _RULES.get(finding.kind, ()))), [])

    def _opening(self, openings: tuple[str, ...]) -> list[Entry]:
        return [entry for entry in self._rules if any(_starts(entry, key_of(each)) for each in openings)]

    def _offering(self, verb: Key) -> list[Entry]:
        """The options of a choice that have this label. Failing that, the steps that ask for it."""
        asking = [entry for entry in self._lines if {"choose", "react"} & set(_stems(entry))]
        options = [option for entry in asking for option in entry.under if _starts(option, verb)]
        words = ("may",) if verb == ("pass",) else verb  # declining is a move too
        steps = [entry for entry in self._lines if entry not in self._rules and _has(entry, words)]
        return options or [entry for entry in steps if {"may", "either"} & set(_stems(entry))] or steps


def _stems(entry: Entry) -> Key:
    return key_of(entry.line.text)


def _starts(entry: Entry, words: Key) -> bool:
    return _stems(entry)[: len(words)] == words


def _has(entry: Entry, words: Key) -> bool:
    stems = _stems(entry)
    return any(stems[at : at + len(words)] == words for at in range(len(stems)))


def _quoted(entry: Entry) -> Iterator[str]:
    return (word.text[1:-1] for word in entry.words if word.kind == "quoted")
