"""Asks a person for a move: by number, with the card first when the list would be long."""

from collections.abc import Callable

from cardwright.cli.output import plain
from cardwright.cli.terminal.pages import show_rules
from cardwright.cli.terminal.screen import Screen
from cardwright.engine.box import Box
from cardwright.engine.present.picture import Json
from cardwright.errors import nearest

_LONGEST_LIST = 9
_HELP = "Type a number, or: b to go back, h for a hint, r for the rules, c NAME to read a card, q to stop."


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
    moves: list[Json] = question["moves"]
    screen.out.print(plain(question["prompt"]), style="bold cyan")
    first_menu = menu = _by_card(box, moves) if len(moves) > _LONGEST_LIST else _one_each(moves)
    _show(screen, menu)
    while True:
        typed = read_line("> ") or ("1" if len(menu) == 1 else "")
        word, _, rest = typed.lower().partition(" ")
        picked = [move for move in moves if typed.lower() in (move["name"].lower(), move["label"].lower())]
        if typed.isdecimal() and len(typed) < 9 and 1 <= int(typed) <= len(menu):
            picked = menu[int(typed) - 1][1]
        if len(picked) == 1:
            return str(picked[0]["name"])
        if picked or word in ("b", "back"):
            menu = _one_each(picked) if picked else first_menu
            _show(screen, menu)
        elif word in ("q", "quit"):
            raise Quit
        elif word in ("r", "rules"):
            show_rules(box)
            _show(screen, menu)
        elif word in ("h", "hint"):
            good = hint()
            screen.out.print(plain(f"Hint: {next(move['label'] for move in moves if move['name'] == good)}"))
        elif word in ("c", "card") and rest:
            names = [card.name for card in box.cards]
            name = next((name for name in names if rest in name.lower()), None) or nearest(rest, names)
            screen.cards([card for card in box.cards if card.name == name], in_full=True)
        else:
            screen.out.print(f"The choices run from 1 to {len(menu)}. {_HELP}")


def _one_each(moves: list[Json]) -> list[tuple[str, list[Json]]]:
    return [(move["label"], [move]) for move in moves]


def _by_card(box: Box, moves: list[Json]) -> list[tuple[str, list[Json]]]:
    groups: dict[str, list[Json]] = {}
    for move in moves:
        groups.setdefault(box.card(move["card"]).name if "card" in move else move["verb"], []).append(move)
    if len(groups) == 1:
        return _one_each(moves)
    return [(f"{name}…" if len(group) > 1 else group[0]["label"], group) for name, group in groups.items()]


def _show(screen: Screen, menu: list[tuple[str, list[Json]]]) -> None:
    for number, (label, _) in enumerate(menu, 1):
        screen.out.print(plain(f"{number:>4}  {label}"))
    screen.out.print("      b back · h hint · r rules · c NAME read a card · q stop", style="dim")
