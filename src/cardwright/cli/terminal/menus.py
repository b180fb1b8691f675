"""What a person can type at a question: a move's number, several cards' numbers, or an amount."""

import re
from typing import Protocol

from cardwright.engine.box import Box
from cardwright.engine.present.picture import Json
from cardwright.wording import listed

_LONGEST_LIST = 9
_WHOLE_NUMBER = re.compile(r"[-+]?\d{1,10}")


class Menu(Protocol):
    def lines(self) -> list[str]:
        """What to show before the person types."""

    def read(self, typed: str) -> "str | Menu | None":
        """The name of the move meant, or a shorter menu to choose it from, or None if it means nothing."""

    def help(self) -> str:
        """What would have meant something."""

    def words_for(self, name: str) -> str | None:
        """A move, as a hint would put it."""


def menu_for(box: Box, question: Json) -> Menu:
    if "pick" not in question:
        return _Moves(box, question["moves"], in_groups=len(question["moves"]) > _LONGEST_LIST)
    pick = question["pick"]
    return _Number(pick) if pick["kind"] == "number" else _Cards(box, pick)


class _Moves:
    """With the card first, when the list would be long."""

    def __init__(self, box: Box, moves: list[Json], in_groups: bool) -> None:
        self._box = box
        self._moves = moves
        groups: dict[tuple[str, str], list[Json]] = {}
        for move in moves:
            start = (move["verb"].capitalize(), "")
            if "card" in move:
                start = (box.card(move["card"]).name, move.get("at", ""))
            groups.setdefault(start, []).append(move)
        if in_groups and len(groups) > 1:
            titles = [name for name, _ in groups]
            self._items = [
                (f"{name} ({_where(at)})" if at and titles.count(name) > 1 else name, group)
                for (name, at), group in groups.items()
            ]
        else:
            self._items = [("", [move]) for move in moves]

    def lines(self) -> list[str]:
        return _numbered(
            [f"{name}…" if len(each) > 1 else self._label(each[0]) for name, each in self._items]
        )

    def read(self, typed: str) -> "str | Menu | None":
        typed = typed or ("1" if len(self._items) == 1 else "")
        picked = [
            move for move in self._moves if typed.lower() in (move["name"].lower(), move["label"].lower())
        ]
        if _WHOLE_NUMBER.fullmatch(typed) and 1 <= int(typed) <= len(self._items):
            picked = self._items[int(typed) - 1][1]
        if len(picked) == 1:
            return str(picked[0]["name"])
        return _Moves(self._box, picked, in_groups=False) if picked else None

    def help(self) -> str:
        return f"The choices run from 1 to {len(self._items)}. Type a number"

    def words_for(self, name: str) -> str | None:
        return next((self._label(move) for move in self._moves if move["name"] == name), None)

    def _label(self, move: Json) -> str:
        """A second card is named with the number that it bears, as in "Late Night (2)"."""
        label: str = move["label"]
        if "other" in move and (size := (other := self._box.card(move["other"])).figures.get("")):
            before, _, after = label.rpartition(other.name)
            return f"{before}{other.name} ({size}){after}"
        return label


class _Cards:
    def __init__(self, box: Box, pick: Json) -> None:
        self._pick = pick
        self._names = [box.card(key).name for key in pick["cards"]]

    def lines(self) -> list[str]:
        return [*_numbered(self._names), f"      {self.help()}."]

    def read(self, typed: str) -> str | None:
        words = [] if typed.lower() in ("0", "none") else typed.replace(",", " ").split() or [""]
        if not all(_WHOLE_NUMBER.fullmatch(word) and 1 <= int(word) <= len(self._names) for word in words):
            return None
        numbers = [int(word) for word in words]
        if len(set(numbers)) < len(numbers) or not self._pick["least"] <= len(numbers) <= self._pick["most"]:
            return None
        return f"{self._pick['verb']}{''.join(self._written(number) for number in numbers)}"

    def help(self) -> str:
        least, most = self._pick["least"], self._pick["most"]
        if self._pick["kind"] == "order":
            return f"Type all {most} numbers on one line, first to last"
        amount = str(most) if least == most else f"{least} to {most}" if least else f"up to {most}"
        return f"Type {amount} of these numbers{' on one line' * (most > 1)}{', or 0 for none' * (not least)}"

    def words_for(self, name: str) -> str | None:
        rest, numbers = name.removeprefix(self._pick["verb"]), list[int]()
        while rest:
            left = [number for number in range(1, len(self._names) + 1) if number not in numbers]
            fitting = [number for number in left if rest.startswith(self._written(number))]
            if not fitting:
                return None
            numbers.append(max(fitting, key=lambda number: len(self._written(number))))
            rest = rest.removeprefix(self._written(numbers[-1]))
        names = listed([self._names[number - 1] for number in numbers], most=len(numbers))
        return f"{' '.join(map(str, numbers))} ({names})" if numbers else "0 (none)"

    def _written(self, number: int) -> str:
        return f" [{self._pick['cards'][number - 1]}]"


class _Number:
    def __init__(self, pick: Json) -> None:
        self._pick = pick

    def lines(self) -> list[str]:
        return [f"      {self.help()}."]

    def read(self, typed: str) -> str | None:
        if _WHOLE_NUMBER.fullmatch(typed) and self._pick["least"] <= int(typed) <= self._pick["most"]:
            return f"{self._pick['verb']} {int(typed)}"
        return None

    def help(self) -> str:
        return f"Type a number from {self._pick['least']} to {self._pick['most']}"

    def words_for(self, name: str) -> str | None:
        amount = name.removeprefix(self._pick["verb"]).strip()
        return amount if _WHOLE_NUMBER.fullmatch(amount) else None


def _numbered(labels: list[str]) -> list[str]:
    return [f"{number:>4}  {label}" for number, label in enumerate(labels, 1)]


def _where(at: str) -> str:
    """Enough of an id such as "Board:0#2" to tell two copies apart."""
    return re.sub(r"(:\d+)?(#(\d+))?$", r" \3", at, count=1).strip()
