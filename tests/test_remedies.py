import ast
import pickle
import re

from typer.main import get_command

from cardwright import compiled
from cardwright.cli.app import make_app
from cardwright.cli.remedies import as_flag
from cardwright.errors import InputError
from cardwright.remedies import Notice, Remedy, worded
from cardwright.web.remedies import by_editing, with_controls

COMMANDS = get_command(make_app("")).commands
FLAGS = {flag for command in COMMANDS.values() for each in command.params for flag in each.opts}
BELOW_THE_CLI = {
    path: list(ast.walk(ast.parse(path.read_text("utf-8"))))
    for path in compiled.PACKAGE.rglob("*.py")
    if path.relative_to(compiled.PACKAGE).parts[0] != "cli"
}


def test_each_front_end_words_a_remedy_that_has_been_wrapped_and_sent_from_a_worker():
    warning = Notice("It is not printed.", Remedy("If it is the text", "column", "text", "My notes"))
    error = pickle.loads(pickle.dumps(InputError("Tab 2: ", InputError(warning))))
    opening = "Tab 2: It is not printed."
    assert str(error) == worded(error, lambda _: "") == opening
    assert worded(error, as_flag) == f"{opening} If it is the text, pass --column 'text=My notes'."
    assert worded(error, with_controls) == f"{opening} If it is the text, set it to Rules text under Columns."
    assert worded(error, by_editing) == f'{opening} If it is the text, head it "Text".'


def test_only_the_space_before_a_dropped_remedy_is_lost():
    assert worded(" played ", as_flag) == " played "
    assert worded(Notice("It failed.\n", Remedy("To see it", "replay")), lambda _: "") == "It failed."


def test_a_designers_own_kind_of_error_keeps_its_words():
    class TooFew(InputError):
        def __str__(self):
            return f"Only {self.args[0]} cards."

    assert worded(TooFew(3), as_flag) == "Only 3 cards."


def test_only_the_cli_names_a_flag():
    named = [
        (path.name, word)
        for path, nodes in BELOW_THE_CLI.items()
        for node in nodes
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
        for word in re.findall(r"--[a-z-]+", node.value)
        if word in FLAGS
    ]
    assert len(BELOW_THE_CLI) > 100 and named == []


def test_every_remedy_is_for_a_real_flag():
    settings = {
        node.args[1].value
        for nodes in BELOW_THE_CLI.values()
        for node in nodes
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "Remedy"
        if isinstance(node.args[1], ast.Constant)
    }
    commands = {"replay", "serve"}
    assert {each for each in settings if f"--{each.replace('_', '-')}" not in FLAGS} == commands
