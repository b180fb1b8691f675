"""The guide and the recipes make games that play, and the docs come from the same source."""

import csv
import io

import pytest

from cardwright.errors import InputError
from cardwright.library.folders import shipped
from cardwright.rulebook.manual.recipes import chapters, first_steps, skeleton
from cardwright.rulebook.reading.grammar import grammar
from cardwright.web.workshop.rules.drafting import with_rules
from cardwright.web.workshop.rules.inserting import insert
from cardwright.web.workshop.rules.lessons import lessons
from tests.web.workshop.rules.bugs import COLUMNS, RULES
from tools import reference


def test_the_docs_say_what_the_page_does():
    for path, text in reference.pages().items():
        assert path.read_text(encoding="utf-8") == text, "Edit rulebook/manual/, and run tools/reference.py."


def test_the_page_is_sent_every_phrase_and_every_shelved_rulebook():
    taught = lessons()
    assert [each["text"] for part in taught["phrases"] for each in part["examples"]] == grammar().examples
    assert len(taught["games"]) == len(shipped())
    assert "href" not in taught["basics"]


@pytest.mark.parametrize("path", range(max(len(step.recipes) for step in first_steps())))
def test_the_guide_is_sound_at_each_step_and_ends_in_a_game(bugs, path):
    text = ""
    for step in first_steps():
        text = insert(
            bugs.folder, text, step.recipes[path % len(step.recipes)].title, "Bugs", COLUMNS, "replace"
        )
        assert [each for each in bugs.problems(text) if each["severity"] == "error"] == []
    bugs.write(text)
    end = bugs.played_out()
    assert end["moves"]
    assert end["picture"]["result"]["winners"]


@pytest.mark.slow
@pytest.mark.parametrize("chapter", chapters(), ids=lambda chapter: chapter.opening.title)
def test_each_recipe_brings_all_that_it_needs_to_an_empty_rulebook(bugs, chapter):
    for recipe in chapter.recipes:
        csv.writer(sheet := io.StringIO(), lineterminator="\n").writerows(recipe.cards or skeleton().cards)
        bugs.write(cards=sheet.getvalue())
        assert bugs.problems(insert(bugs.folder, "", recipe.title, "Bugs", {}, "replace")) == [], recipe.title


def test_a_recipe_reads_the_designers_columns_and_adds_only_the_pieces_that_it_needs(bugs):
    text = insert(bugs.folder, RULES, "Costs", "Bugs", COLUMNS, "replace")
    assert "  Points\n  a Field row\n  Coins, starting at 3\n" in text
    assert "pay its Power in Coins" in text
    assert "Rest" not in text
    assert "Field" not in insert(bugs.folder, RULES, "A hand limit", "Bugs", {}, "replace")


def test_a_recipe_added_after_ones_own_rule_takes_its_indent_and_loses_no_line():
    mine = "Mine, for 2 players\n\n# why\nOn your turn\n\tdraw 1 card # one\n\nThe game ends after 2 turns\n"
    added = with_rules(mine, "On your turn\n  repeat\n    stop\nWhen your turn ends\n  stop\n", "extend")
    assert added == mine.replace("# one\n", "# one\n\trepeat\n\t  stop\n\nWhen your turn ends\n  stop\n")


def test_a_recipe_changes_the_seats_but_not_the_title(bugs):
    text = insert(bugs.folder, RULES, "Teams", "Other", COLUMNS, "replace")
    assert text.startswith("Bugs, for 4 players\nRulebook 1\n")
    assert text.count("The game ends") == 1


def test_a_second_deck_takes_one_sort_of_the_designers_cards_from_the_first(bugs):
    text = insert(bugs.folder, "", "One deck for everybody", "Bugs", COLUMNS, "replace")
    text = insert(bugs.folder, text, "Two decks", "Bugs", COLUMNS, "replace")
    assert "a Deck, face down, holding the cards whose Colour is not Blue\n" in text
    assert "Event deck, face down, holding the cards whose Colour is Blue," in text
    assert [each for each in bugs.problems(text) if each["severity"] == "error"] == []


def test_an_unknown_recipe_is_refused(bugs):
    with pytest.raises(InputError, match='Did you mean "Drafting"'):
        insert(bugs.folder, RULES, "Draftng", "Bugs", {}, "replace")
