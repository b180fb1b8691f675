import tomllib

import pytest

from cardwright.adapters import _actions, _arena, _survey
from tests.docs.manual import CHECKOUT, blocks, page


@pytest.mark.slow
def test_the_code_on_the_page_runs_and_prints_what_it_shows(capsys, monkeypatch):
    monkeypatch.chdir(CHECKOUT)
    extras = tomllib.loads((CHECKOUT / "pyproject.toml").read_text("utf-8"))["project"][
        "optional-dependencies"
    ]
    printed = []
    for block in blocks("research.md"):
        if block.language == "python":
            exec(block.text, {})
            printed.append(capsys.readouterr().out)
        elif block.language == "text":
            assert printed[-1] == block.text
        else:
            assert set(block.text.splitlines()) <= {f'pip install ".[{extra}]"' for extra in extras}
    assert printed[0].count("lived") + printed[0].count("died") == 3
    assert printed[-1].startswith("put down [")


def test_the_limits_on_the_page_are_the_real_ones():
    text = page("research.md")
    assert f"{_survey.MOST_GAMES} games, or fewer once {_survey.MOST_QUESTIONS:,} questions" in text
    assert f"up to {_survey.LARGEST_TREE:,} positions" in text
    assert f"more than {_actions.LARGEST_FAMILY:,} combinations" in text
    assert f"at least {_actions.FEWEST_SPARES}." in text
    assert f"the {_arena.MOST_PROMPTS} commonest" in text
