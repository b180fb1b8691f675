import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from cardwright import InputError, open_box
from cardwright.library.data_folder import data_folder
from cardwright.library.house_rules import house_rules, save_house_rules
from cardwright.library.opening import find_game
from tests.library.workbench import SAMPLES, answer, bench, edit, run, starter, write  # noqa: F401


def saved_file():
    (data_folder() / "house-rules").mkdir(parents=True, exist_ok=True)
    return data_folder() / "house-rules" / "run-fire.toml"


def test_saved_house_rules_are_listed_used_and_deleted():
    run("house-rules", "run-fire", "--save", "High stakes", "--set", "coins=30", "--set", "Losers-Win=yes")
    (listed,) = answer("house-rules", "run-fire")["house_rules"]
    assert listed["options"] == {"coins": 30, "losers_win": True}
    assert open_box("run-fire", house_rules="high-stakes").options["coins"] == 30
    assert answer("house-rules", "run-fire", "--delete", "High stakes")["house_rules"] == []


def test_an_option_given_as_well_overrules_them():
    save_house_rules(find_game("run-fire"), "Rich", {"coins": 30, "payout": "by_stake"})
    options = open_box("run-fire", options={"coins": 5}, house_rules="Rich").options
    assert (options["coins"], options["payout"]) == (5, "by_stake")


def test_your_own_hide_those_that_came_with_the_game_which_cannot_be_deleted():
    folder = starter()
    run("house-rules", folder, "--save", "leaky boat", "--set", "room=1")
    assert open_box(folder, house_rules="Leaky boat").options["room"] == 1
    run("house-rules", folder, "--delete", "Leaky boat")
    assert open_box(folder, house_rules="Leaky boat").options["room"] == 2
    with pytest.raises(InputError, match="came with the game"):
        run("house-rules", folder, "--delete", "Leaky boat")


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["--save", "X", "--set", "coin=3"], 'Did you mean "coins"'),
        (["--save", "X", "--set", "coins=lots"], "whole number"),
        (["--save", "X"], "Say what to change"),
        (["--save", " ", "--set", "coins=3"], "need a name"),
        (["--set", "coins=3"], "Name these house rules"),
        (["--delete", "X"], "has none"),
    ],
)
def test_a_mistake_saves_nothing(flags, said):
    with pytest.raises(InputError, match=said):
        run("house-rules", "run-fire", *flags)
    assert not saved_file().exists()


def test_house_rules_that_the_game_has_outgrown_say_so():
    folder = starter()
    edit(folder / "house-rules.toml", "options.room", "options.space")
    with pytest.raises(InputError, match='"Leaky boat" do not fit Boat'):
        open_box(folder, house_rules="Leaky boat")


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=15)
@example("👩\u200d🚀 night")
@given(st.text(min_size=1, max_size=40).filter(lambda text: text.isprintable() and text.strip()))
def test_any_name_comes_back_as_it_was_typed(name):
    game = find_game("run-fire")
    saved = save_house_rules(game, name, {"coins": 4}, summary=name)
    assert saved.name == " ".join(name.split())
    assert saved in house_rules(game)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_of_the_first_format_still_opens_however_an_editor_saves_it(encoding):
    text = (SAMPLES / "house-rules-1.toml").read_text(encoding="utf-8")
    saved_file().write_text(text, encoding=encoding, newline="\r\n")
    options = open_box("run-fire", house_rules="Café rules").options
    assert (options["coins"], options["betting"], options["open_hands"]) == (5, "together", True)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("format = 2", "Update Cardwright"),
        ("[[rules]\n", "cannot be read"),
        ("[Quick]\ncoins = 3", "Start each set"),
        ('[[rules]]\nname = "Quick"\ncoins = 3', "options.coins = 5"),
        ('[[rules]]\nname = "Quick"\noptions.coins = [3]', "whole number or text"),
    ],
)
def test_a_file_that_cannot_be_read_is_never_overwritten(text, said):
    write(saved_file(), text)
    with pytest.raises(InputError, match=said):
        save_house_rules(find_game("run-fire"), "New", {"coins": 3})
    assert saved_file().read_text() == text
