"""What `tune` is asked: the things that it may change, and the goals to reach."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from cardwright.engine.box import Box, options_of
from cardwright.engine.card import Card
from cardwright.engine.options import Option, Value, option_name
from cardwright.errors import InputError, unknown
from cardwright.lab.cells import Number, numbers_in, with_number
from cardwright.lab.metrics import Metric, metric_named
from cardwright.lab.stats import Estimate
from cardwright.remedies import Remedy
from cardwright.wording import counted

COUNT = "count"
MOST_COPIES = 1000
LARGEST = 10**9 - 1  # of a number in a cell
MOST_VALUES = 10_000
NEAR_ENOUGH = 0.01  # of the target, for a goal with "="

_GOAL = re.compile(r"([^<>=]+)(<=?|>=?|==?)\s*([-+]?(?:\d{1,12}(?:\.\d*)?|\.\d+))\s*(%?)")


@dataclass(frozen=True)
class Knob:
    """An option, a card's count or a number in one of its cells, with the values to try."""

    name: str
    values: list[Value]
    now: Value
    card: str = ""  # its key
    number: Number | None = None  # on that card, or None for its count

    @property
    def is_number(self) -> bool:
        return not isinstance(self.now, bool | str)

    def distance(self, value: Value) -> float:
        """How big a change this is, with 1 for a doubling or a different choice."""
        if not self.is_number:
            return float(value != self.now)
        return abs(int(value) - int(self.now)) / max(1, abs(int(self.now)))

    def nearest(self) -> Value:
        return min(self.values, key=self.distance)

    def around(self, value: Value) -> list[Value]:
        """Values to try next: any other choice, or numbers 1, 2, 4, 8... places away, and both ends."""
        if not self.is_number:
            return self.values
        place, last = self.values.index(value), len(self.values) - 1
        steps = [sign * 2**power for power in range(last.bit_length() + 1) for sign in (-1, 1)]
        return [self.nearest(), *(self.values[min(max(place + step, 0), last)] for step in steps)]


@dataclass(frozen=True)
class Goal:
    metric: Metric
    sign: str  # "=", "<" or ">"
    target: float

    def __str__(self) -> str:
        return f"{self.metric.name}{self.sign}{self.target:g}"

    def miss(self, low: float, high: float) -> float:
        """How far all of this span is from the goal. A share's scale is 1; anything else's is its target."""
        slack = NEAR_ENOUGH * abs(self.target) if self.sign == "=" else 0.0
        over = 0.0 if self.sign == ">" else low - self.target - slack
        under = 0.0 if self.sign == "<" else self.target - slack - high
        return max(0.0, over, under) / (1 if self.metric.is_share else max(1, abs(self.target)))

    def met_by(self, figure: Estimate) -> bool:
        """Within the error of the estimate."""
        return not self.miss(figure.low, figure.high)


def read_knobs(box: Box, typed: Sequence[str]) -> list[Knob]:
    knobs = [_knob(box, text) for text in typed]
    for place, knob in enumerate(knobs):
        if knob.name in [earlier.name for earlier in knobs[:place]]:
            raise InputError(
                f"{knob.name} is to vary twice.",
                Remedy("To give all its values at once", "vary", knob.name, "A,B"),
            )
    return knobs


def read_goal(box: Box, typed: str) -> Goal:
    match = _GOAL.fullmatch(typed.strip())
    if match is None:
        raise InputError(f'Write a goal like win_rate=0.55, "mean_turns<80" or "seat_gap<3%", not "{typed}".')
    name, sign, number, percent = match.groups()
    metric, target = metric_named(name, box.players), float(number) / (100 if percent else 1)
    if metric.is_share and not 0 <= target <= 1:
        raise InputError(f"{metric.name} is a share: from 0 to 1, or from 0% to 100%. Not {number}{percent}.")
    if percent and not metric.is_share:
        raise InputError(f"{metric.name} is a plain number. Leave out the %.")
    return Goal(metric, sign[0], target)


def changed(box: Box, knobs: Sequence[Knob], values: Sequence[Value]) -> Box:
    """The box with each knob at its value."""
    cards, options = {card.key: card for card in box.cards}, {}
    for knob, value in zip(knobs, values, strict=True):
        if not knob.card:
            options[knob.name] = value
        elif knob.number is None:
            cards[knob.card] = cards[knob.card].but(count=value)
        else:
            cards[knob.card] = with_number(cards[knob.card], knob.number, int(value), box.rulebook)
    return box.but(cards=list(cards.values()), options=options)


def _knob(box: Box, typed: str) -> Knob:
    name, _, values = (part.strip() for part in (typed.rpartition("=") if "=" in typed else (typed, "", "")))
    options = {option.name: option for option in options_of(box.rules)}
    known = name if name in options else option_name(name)
    if known in options:
        return Knob(known, _values(options[known], values), box.options[known])
    column, colon, wanted = (part.strip() for part in name.partition(":"))
    if not colon:
        raise InputError(
            f'{unknown("option", name, options)} For a card, write "count:NAME=0..3" or "cost:NAME=2..5".'
        )
    alike = [card for card in box.cards if card.key.casefold() == wanted.casefold()]
    card = alike[0] if len(alike) == 1 else box.card(wanted)
    if column.lower() == COUNT:
        option = Option(f"{COUNT}:{card.key}", card.count, high=MOST_COPIES)
        return Knob(option.name, _values(option, values), card.count, card.key)
    name, number = _number(card, column.lower())
    option = Option(name, number.value, low=-LARGEST, high=LARGEST)
    return Knob(name, _values(option, values), number.value, card.key, number)


def _number(card: Card, typed: str) -> tuple[str, Number]:
    """The knob's name, and the number that it means. `does#2` is the second in the cell "does"."""
    column, _, which = (typed, "", "") if typed in card.cells else typed.partition("#")
    cell, numbers = card[column], numbers_in(card, column)
    where = f'The cell "{column}" of {card.name}'
    if not numbers:
        raise InputError(f'{where} has no whole number to vary: it is "{cell}".')
    if len(numbers) == 1 and which in ("", "1"):
        return f"{column}:{card.key}", numbers[0]
    for number in numbers:
        if which == str(number.place + 1):
            return f"{column}#{which}:{card.key}", number
    raise InputError(
        f'{where} has {counted(len(numbers), "number")}: it is "{cell}".',
        Remedy("To vary the first", "vary", f"{column}#1:{card.key}", "A..B"),
    )


def _values(option: Option, typed: str) -> list[Value]:
    if isinstance(option.default, bool | str):
        every: list[Value] = [False, True] if isinstance(option.default, bool) else [*option.choices]
        every = every or [option.default]
        listed = []
        for part in typed.split(",") if typed else ():
            places = [every.index(option.read(end)) for end in part.split("..", 1)]
            listed += every[min(places) : max(places) + 1]
        return list(dict.fromkeys(listed or every))
    if not typed:
        first = max(option.low, 0)
        raise InputError(
            f"Say which values of {option.name} to try.",
            Remedy("For example", "vary", option.name, f"{first}..{first + 4}"),
        )
    numbers: set[int] = set()
    for part in typed.split(","):
        ends = [int(option.read(end)) for end in part.split("..", 1)]
        if len(numbers) + max(ends) - min(ends) >= MOST_VALUES:
            raise InputError(f"Give {option.name} at most {MOST_VALUES:,} values to try.")
        numbers.update(range(min(ends), max(ends) + 1))
    return [*sorted(numbers)]
