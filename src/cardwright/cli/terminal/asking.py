"""Asks a person for a move, and helps them until they have made one."""

import time
from collections.abc import Callable

from cardwright.cli.output import plain
from cardwright.cli.terminal.menus import Menu, menu_for
from cardwright.cli.terminal.pages import show_rules
from cardwright.cli.terminal.screen import Screen
from cardwright.engine.box import Box
from cardwright.engine.present.picture import Json
from cardwright.errors import nearest

PASSING_SECONDS = 1.0  # the same whatever the hand holds, so that the wait tells nothing
_HELP = "or: b to go back, h for a hint, r for the rules, c NAME to read a card, q to stop."


class Quit(Exception):
    """The person has had enough."""


def read_line(prompt: str) -> str:
    try:
        return input(prompt).strip()
    except (EOFError, KeyboardInterrupt):
        print()
        raise Quit from None


def ask(screen: Screen, box: Box, question: Json, hint: Callable[[], str]) -> str:
    """The name of the move chosen. `hint` gives the name of a good one."""
    screen.out.print(plain(question["prompt"]), style="bold cyan")
    if screen.always_pass and "pass" in question:
        return _pass(screen, question)
    first_menu = menu = menu_for(box, question)
    _show(screen, menu, question)
    while True:
        typed = read_line("> ")
        word, _, rest = typed.lower().partition(" ")
        meant = menu.read(typed)
        if isinstance(meant, str):
            return meant
        if meant or word in ("b", "back"):
            menu = meant or first_menu
            _show(screen, menu, question)
        elif word in ("q", "quit"):
            raise Quit
        elif word in ("r", "rules"):
            show_rules(box)
            _show(screen, menu, question)
        elif word in ("h", "hint"):
            good = hint()
            labels = {move["name"]: move["label"] for move in question["moves"]}
            screen.out.print(plain(f"Hint: {first_menu.words_for(good) or labels.get(good, good)}"))
        elif word in ("a", "always") and (screen.always_pass or "pass" in question):
            screen.always_pass = not screen.always_pass
            if screen.always_pass:
                return _pass(screen, question)
            screen.out.print("You will be asked about reactions again.")
        elif word in ("c", "card") and rest:
            names = [card.name for card in box.cards]
            name = next((name for name in names if rest in name.lower()), None) or nearest(rest, names)
            screen.cards([card for card in box.cards if card.name == name], in_full=True)
        else:
            screen.out.print(f"{menu.help()}, {_HELP}")


def _pass(screen: Screen, question: Json) -> str:
    screen.out.print("Always pass is on. To switch it off, type a at your next move.", style="dim")
    time.sleep(PASSING_SECONDS)
    return str(question["pass"])


def _show(screen: Screen, menu: Menu, question: Json) -> None:
    for line in menu.lines():
        screen.out.print(plain(line))
    passing = "a stop always passing · " if screen.always_pass else "a always pass · " * ("pass" in question)
    screen.out.print(f"      {passing}b back · h hint · r rules · c NAME read a card · q stop", style="dim")
