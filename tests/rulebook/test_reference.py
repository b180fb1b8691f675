"""The reference page is made from the grammar, shows all of it, and each of its examples plays."""

import pytest

from cardwright import check
from cardwright.rulebook.checker import rules
from cardwright.rulebook.checker.pieces import OWNERS
from cardwright.rulebook.reading import understanding
from cardwright.rulebook.reading.front import front_of
from cardwright.rulebook.reading.grammar import grammar
from cardwright.rulebook.reading.parser import parse
from tests.rulebook.specimen import box_of, cards, with_line
from tools import reference

EXAMPLES = [(section.setting, line) for section in reference.sections() for line, _ in section.examples]


def test_the_page_is_up_to_date():
    assert reference.PAGE.read_text(encoding="utf-8") == reference.page(), "Run tools/reference.py."


@pytest.mark.slow
@pytest.mark.parametrize(("setting", "line"), EXAMPLES)
def test_an_example_plays_replays_and_keeps_secrets(setting, line):
    box = box_of(*with_line(setting, line))
    assert box.warnings == []
    check(box, games=1)


def test_every_phrase_of_the_grammar_has_an_example(monkeypatch):
    shown = set()

    def noting(entry, start, names):
        phrase = parse(entry, start, names)
        shown.update(part.kind for part in phrase.walk())
        return phrase

    monkeypatch.setattr(understanding, "parse", noting)
    front_of.cache_clear()
    for setting, line in EXAMPLES:
        text, does = with_line(setting, line)
        rules.check(text, cards(does))
    kinds = {each.kind for each in grammar().reductions if not each.passes_through and each.kind[0] != "_"}
    kinds -= set(OWNERS)  # whole lines, which are known without parsing
    assert not kinds - shown, " ".join(sorted(kinds - shown))
