"""`cardwright games`"""

from pathlib import Path

from cardwright.cli.flags import Json
from cardwright.cli.output import console, plain, print_json, warn
from cardwright.cli.shell import typed
from cardwright.engine.box import options_of, seats_allowed
from cardwright.library.shelf import all_games


def command(as_json: Json = False) -> None:
    """List the games that you can play here."""
    from rich.padding import Padding
    from rich.text import Text

    games, problems = all_games(here=Path.cwd())
    for problem in problems:
        warn(problem)
    if as_json:
        listing = [
            {
                "name": game.name,
                "title": game.title,
                "summary": game.rules.summary,
                "min_players": game.rules.min_players,
                "max_players": game.rules.max_players,
                "options": [option.to_json() for option in options_of(game.rules)],
            }
            for game in games
        ]
        print_json({"games": listing})
        return
    out = console()
    for game in games:
        about = f"  {game.title}, for {seats_allowed(game.rules)} player{'s' * (game.rules.max_players > 1)}"
        out.print(Text.assemble((plain(game.name), "bold yellow"), plain(about)))
        out.print(Padding(plain(game.rules.summary), (0, 0, 1, 2), expand=False))
    advice = f"Read one with `{typed('rules', 'GAME')}`, and play it with `{typed('play', 'GAME')}`."
    out.print(plain(advice), style="dim")
