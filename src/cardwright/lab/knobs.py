"""What `tune` is asked: the things that it may change, and the goals to reach."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from cardwright.engine.box import Box, options_of
from cardwright.engine.options import Option, Value, option_name
from cardwright.errors import InputError, unknown
from cardwright.lab.metrics import Metric, metric_named
from cardwright.lab.stats import Estimate
from cardwright.remedies import Remedy

COUNT = "count:"
MOST_COPIES = 1000
MOST_VALUES = 10_000
NEAR_ENOUGH = 0.01  # of the target, for a goal with "="

_GOAL = re.compile(r"([^<>=]+)(<=?|>=?|==?)\s*([-+]?(?:\d{1,12}(?:\.\d*)?|\.\d+))\s*(%?)")


@dataclass(frozen=True)
class Knob:
    """An option, or `count:` and a card's name, with the values to try."""

    name: str
    values: list[Value]
    now: Value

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


def changed(box: Box, values: dict[str, Value]) -> Box:
    """The box with each knob, by name, at this value."""
    cards = [card.but(count=values.get(COUNT + card.key, card.count)) for card in box.cards]
    options = {name: value for name, value in values.items() if not name.startswith(COUNT)}
    return box.but(cards=cards, options=options)


def _knob(box: Box, typed: str) -> Knob:
    name, _, values = (part.strip() for part in (typed.rpartition("=") if "=" in typed else (typed, "", "")))
    if name.lower().startswith(COUNT):
        wanted = name[len(COUNT) :].strip()
        alike = [card for card in box.cards if card.key.casefold() == wanted.casefold()]
        card = alike[0] if len(alike) == 1 else box.card(wanted)
        option, now = Option(COUNT + card.key, card.count, high=MOST_COPIES), card.count
    else:
        options = {option.name: option for option in options_of(box.rules)}
        known = name if name in options else option_name(name)
        if known not in options:
            raise InputError(f'{unknown("option", name, options)} For a card, write "count:NAME=0..3".')
        option, now = options[known], box.options[known]
    return Knob(option.name, _values(option, values), now)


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
        raise InputError(
            f"Say which values of {option.name} to try.",
            Remedy("For example", "vary", option.name, f"{option.low}..{option.low + 4}"),
        )
    numbers: set[int] = set()
    for part in typed.split(","):
        ends = [int(option.read(end)) for end in part.split("..", 1)]
        if len(numbers) + max(ends) - min(ends) >= MOST_VALUES:
            raise InputError(f"Give {option.name} at most {MOST_VALUES:,} values to try.")
        numbers.update(range(min(ends), max(ends) + 1))
    return [*sorted(numbers)]
