"""`cardwright house-rules`"""

from typing import Annotated

import typer

from cardwright.cli.flags import GameName, Json, Settings, Trust, pairs
from cardwright.cli.output import console, plain, print_json
from cardwright.cli.shell import typed
from cardwright.errors import InputError
from cardwright.library.house_rules import HouseRules, delete_house_rules, house_rules, save_house_rules
from cardwright.library.opening import find_game
from cardwright.wording import spelled


def command(
    game: GameName,
    save: Annotated[
        str | None, typer.Option("--save", metavar="NAME", help="Save the --set options under this name.")
    ] = None,
    settings: Settings = None,
    summary: Annotated[str, typer.Option("--summary", metavar="WORDS", help="A line for the lobby.")] = "",
    delete: Annotated[
        str | None, typer.Option("--delete", metavar="NAME", help="Delete house rules that you saved.")
    ] = None,
    trust: Trust = False,
    as_json: Json = False,
) -> None:
    """List, save or delete a game's house rules: sets of options with a name."""

    if save is not None and delete is not None:
        raise InputError("Give --save or --delete, not both.")
    if save is None and (settings or summary):
        raise InputError('Name these house rules, as in --save "Quick game".')
    shelved = find_game(game, trust=trust)
    if save is not None:
        if not settings:
            raise InputError(
                f"Say what to change, with --set KEY=VALUE. `{typed('rules', game)}` has the options."
            )
        saved = save_house_rules(shelved, save, pairs("--set", settings), summary)
        lines = [*_described(saved), "Saved. Choose it in the browser, or give any command its name:"]
        lines.append(f"  {typed('play', game, '--house-rules', saved.name)}")
    elif delete is not None:
        delete_house_rules(shelved, delete)
        lines = [f'Deleted "{delete}".']
    else:
        lines = [line for rules in house_rules(shelved) for line in _described(rules)]
        how = typed("house-rules", game, "--save", "Backwards", "--set", "losers_win=true")
        lines = lines or [f"{shelved.title} has no house rules yet. Save some like this:", f"  {how}"]
    if as_json:
        print_json({"game": shelved.name, "house_rules": [rules.to_json() for rules in house_rules(shelved)]})
    else:
        console().print(plain("\n".join(lines)), soft_wrap=True)


def _described(rules: HouseRules) -> list[str]:

    heading = f"{rules.name}{' (yours)' if rules.saved else ''}{': ' if rules.summary else ''}{rules.summary}"
    return [heading, "  " + ", ".join(f"{name}={spelled(value)}" for name, value in rules.options.items())]
