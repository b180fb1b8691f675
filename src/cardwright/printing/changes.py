"""What the owner of one printing must print, and take out of the box, to have a later one."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from typing import Any, Literal, NamedTuple

from cardwright.engine.card import Card
from cardwright.printing.appearance import Appearance, Difference, appearances
from cardwright.printing.order import Contents, Order

# What shows that a new card stands in for an old one, the surest first. The last finds one that was renamed.
_SIGNS: tuple[Callable[[Card], Hashable], ...] = (
    lambda card: card.key,
    lambda card: card.name,
    lambda card: (card.text or card.art) and (card.text, card.art, card.type, *card.figures.values()),
)


class Change(NamedTuple):
    kind: Literal["changed", "added", "removed", "copies"]
    old: Card | None
    new: Card | None
    to_print: int = 0
    to_remove: int = 0
    differences: tuple[Difference, ...] = ()

    def to_json(self) -> dict[str, Any]:
        card = self.new or self.old
        assert card
        return {
            "kind": self.kind,
            "name": card.key,
            "old_name": (self.old or card).key,
            "to_print": self.to_print,
            "to_remove": self.to_remove,
            "differences": [difference._asdict() for difference in self.differences],
        }


@dataclass(frozen=True)
class Changes:
    since: str  # the earlier printing, in words such as "version 3"
    cards: list[Change]
    rules: list[Difference]  # each under the heading of its part of the rules sheet
    sheets: list[str]  # which of "rules" and "tokens" are to be printed again

    def __bool__(self) -> bool:
        return bool(self.cards or self.sheets)

    def to_json(self) -> dict[str, Any]:
        return {
            "since": self.since,
            "cards": [change.to_json() for change in self.cards],
            "rules": [difference._asdict() for difference in self.rules],
            "sheets": self.sheets,
            "to_print": sum(change.to_print for change in self.cards),
            "to_remove": sum(change.to_remove for change in self.cards),
        }

    def only(self, contents: Contents) -> Contents:
        """The later printing, less what its owner has already."""
        cards = [each.new.but(count=each.to_print) for each in self.cards if each.new and each.to_print]
        return replace(contents, only=cards, again=self.sheets)


def changes_between(
    before: Contents, after: Contents, order: Order, since: str, ignore_look: bool = False
) -> Changes:
    # Rules with mistakes have no sheet, which is no reason to say that every rule has gone.
    rules = list(_rule_changes(before.rules, after.rules)) if before.rules and after.rules else []
    sheets = [
        name
        for name, was, now in (("rules", before.rules, after.rules), ("tokens", before.tokens, after.tokens))
        if now and list(was) != list(now)
    ]
    cards = list(_card_changes(*(appearances(each, order, ignore_look) for each in (before, after))))
    return Changes(since, cards, rules, sheets)


def _card_changes(before: dict[Card, Appearance], after: dict[Card, Appearance]) -> Iterator[Change]:
    spare, needed = _unmatched(before, after), _unmatched(after, before)
    had, has = _copies(before), _copies(after)
    gone = [card for card in spare if before[card].mark not in has]
    replaced = _pairs(gone, [card for card in needed if after[card].mark not in had])

    def recount(mark: str) -> tuple[Difference]:
        return (Difference("Copies", str(had[mark]), str(has[mark])),)

    for new, copies in needed.items():
        if old := replaced.get(new):
            differences = after[new].differences_from(before[old])
            if old.count != new.count:
                differences.append(Difference("Copies", str(old.count), str(new.count)))
            yield Change("changed", old, new, copies, spare.pop(old), tuple(differences))
        elif after[new].mark in had:
            yield Change("copies", new, new, copies, differences=recount(after[new].mark))
        else:
            yield Change("added", None, new, copies)
    for old, copies in spare.items():
        if before[old].mark in has:
            yield Change("copies", old, old, to_remove=copies, differences=recount(before[old].mark))
        else:
            yield Change("removed", old, None, to_remove=copies)


def _copies(cards: dict[Card, Appearance]) -> Counter[str]:
    copies: Counter[str] = Counter()
    for card, appearance in cards.items():
        copies[appearance.mark] += card.count
    return copies


def _unmatched(cards: dict[Card, Appearance], others: dict[Card, Appearance]) -> dict[Card, int]:
    """How many copies of each card have no double among the others."""
    doubles, left = _copies(others), {}
    for card, appearance in cards.items():
        matched = min(card.count, doubles[appearance.mark])
        doubles[appearance.mark] -= matched
        if matched < card.count:
            left[card] = card.count - matched
    return left


def _pairs(gone: list[Card], come: list[Card]) -> dict[Card, Card]:
    """The old card that each new one stands in for."""
    pairs: dict[Card, Card] = {}
    for sign in _SIGNS:
        taken, waiting = set(pairs.values()), defaultdict(list)
        for old in reversed(gone):
            if old not in taken and sign(old):
                waiting[sign(old)].append(old)
        for new in come:
            if new not in pairs and waiting[sign(new)]:
                pairs[new] = waiting[sign(new)].pop()
    return pairs


def _rule_changes(before: str, after: str) -> Iterator[Difference]:
    old, new = _lines(before), _lines(after)
    matcher = SequenceMatcher(None, [line for _, line in old], [line for _, line in new], autojunk=False)
    for kind, start, end, new_start, new_end in matcher.get_opcodes():
        if kind != "equal":
            was, now = old[start:end], new[new_start:new_end]
            yield Difference(
                (now or was)[0][0], *("\n".join(line for _, line in each) for each in (was, now))
            )


def _lines(markdown: str) -> list[tuple[str, str]]:
    """Each paragraph, item or row, with its heading. Not the table of cards, which would tell them twice."""
    from markdown_it import MarkdownIt

    lines: list[tuple[str, str, str]] = []
    heading, section, opened = "", "", ""
    for token in MarkdownIt("commonmark", {"html": False}).enable("table").parse(markdown):
        if token.type == "tr_open":
            lines.append((section, heading, ""))
        elif token.type == "inline":
            words = "".join(
                child.content or " " * child.type.endswith("break") for child in token.children or ()
            )
            if opened in ("td", "th"):
                words = " · ".join(filter(None, [lines.pop()[2], words]))
            elif opened.startswith("h"):
                heading, section = words, words if opened <= "h2" else section
            lines.append((section, heading, words))
        opened = token.tag
    return [(heading, words) for section, heading, words in lines if section != "The cards"]
