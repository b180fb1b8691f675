"""`cardwright games`"""

from itertools import groupby
from pathlib import Path

from cardwright.cli.flags import Json
from cardwright.cli.output import console, plain, print_json, warn
from cardwright.cli.shell import typed
from cardwright.engine.box import options_of, seats_allowed
from cardwright.library.groups import grouping
from cardwright.library.shelf import all_games
from cardwright.library.unfinished import is_free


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
                "free": is_free(game),
                **grouping(game)._asdict(),
                "min_players": game.rules.min_players,
                "max_players": game.rules.max_players,
                "options": [option.to_json() for option in options_of(game.rules)],
            }
            for game in games
        ]
        print_json({"games": listing})
        return
    out = console()
    for group, members in groupby(games, lambda game: grouping(game).group):
        out.print(group, style="bold")
        for game in members:
            seats = f"{seats_allowed(game.rules)} player{'s' * (game.rules.max_players > 1)}"
            kind = f" ({kind.lower()})" if (kind := grouping(game).kind) else ""
            kind += " (a free table: no rules yet)" * is_free(game)
            out.print(
                Text.assemble(
                    "  ", (plain(game.name), "bold yellow"), plain(f"  {game.title}, for {seats}{kind}")
                )
            )
            if game.rules.summary:
                out.print(Padding(plain(game.rules.summary), (0, 0, 0, 4), expand=False))
        out.print()
    advice = f"Read one with `{typed('rules', 'GAME')}`, and play it with `{typed('play', 'GAME')}`."
    out.print(plain(advice), style="dim")
