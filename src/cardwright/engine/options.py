"""A game's options, and the twists that every game has."""

from collections.abc import Mapping, Sequence
from typing import Any, Final, TypeAlias

from cardwright.errors import InputError, unknown

Value: TypeAlias = bool | int | str

_YES: Final = ("true", "yes", "on", "1")
_NO: Final = ("false", "no", "off", "0")


class Option:
    """A setting: yes or no, a whole number from `low` to `high`, or one of `choices`, as its default is."""

    def __init__(
        self,
        name: str,
        default: Value,
        help: str = "",
        *,
        choices: Sequence[str] = (),
        low: int = 0,
        high: int = 100,
    ) -> None:
        self.name = name
        self.default = default
        self.help = help
        self.choices = list(choices)
        self.low = low
        self.high = high

    def read(self, given: object) -> Value:
        """The value that someone meant, whether it came typed or from JSON."""
        text = str(given).strip().lower()
        if isinstance(self.default, bool):
            if text not in _YES + _NO:
                raise InputError(f'The option {self.name} is true or false, not "{given}".')
            return text in _YES
        if isinstance(self.default, int):
            digits = text[1:] if text[:1] in ("+", "-") else text
            if not (digits.isdecimal() and len(digits) < 19 and self.low <= int(text) <= self.high):
                raise InputError(
                    f'The option {self.name} is a whole number from {self.low} to {self.high}, not "{given}".'
                )
            return int(text)
        for choice in self.choices or [self.default]:
            if choice.lower() == text:
                return choice
        raise unknown(f"{self.name} setting", str(given), self.choices or [self.default])

    def to_json(self) -> dict[str, Any]:
        described: dict[str, Any] = {"name": self.name, "default": self.default, "help": self.help}
        if isinstance(self.default, bool):
            return {**described, "kind": "flag"}
        if isinstance(self.default, int):
            return {**described, "kind": "number", "low": self.low, "high": self.high}
        return {**described, "kind": "choice", "choices": self.choices}


TWISTS: Final = [
    Option("losers_win", False, "Whoever would have lost wins, and whoever would have won loses."),
    Option("open_hands", False, "Everyone sees every hand."),
    Option("reverse", False, "Play passes to the right."),
]


def settle(options: Sequence[Option], given: Mapping[str, object]) -> dict[str, Any]:
    """A value for every option: the one given, or its default."""
    by_name = {option.name: option for option in options}
    values: dict[str, Any] = {option.name: option.default for option in options}
    for name, value in given.items():
        option = by_name.get(name) or by_name.get(option_name(name))
        if option is None:
            raise unknown("option", name, by_name)
        values[option.name] = option.read(value)
    return values


def option_name(typed: str) -> str:
    return "_".join(typed.lower().replace("-", "_").split())
