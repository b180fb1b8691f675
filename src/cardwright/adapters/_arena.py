"""What both adapters stand on: a box with its actions, observations and rewards."""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, SupportsIndex

from cardwright.adapters._actions import Actions
from cardwright.adapters._position import Origin, Position
from cardwright.adapters._recipe import Recipe, write_recipe
from cardwright.adapters._sight import Sight
from cardwright.adapters._stage import Stage
from cardwright.adapters._survey import Survey
from cardwright.engine.box import Box
from cardwright.engine.card import Card
from cardwright.engine.game import Result
from cardwright.engine.replay.steps import move_step
from cardwright.engine.spec import BoxSpec
from cardwright.errors import IllegalMove, InputError, RecordError, too_new, unknown

VERSION = 1  # of a saved `Node`
MOST_PROMPTS = 64

REWARDS: dict[str, Callable[[Result], list[float]]] = {
    "scores": lambda result: [float(score) for score in result.scores],
    "wins": lambda result: [float(seat in result.winners) for seat in range(len(result.scores))],
}


class Arena:
    def __init__(self, recipe: Recipe, box: Box) -> None:
        self.recipe = recipe
        self.box = box
        self.stage = Stage(box)
        self.survey = Survey(self.stage)
        self.actions = Actions(box, self.survey, None if recipe.spare_actions < 0 else recipe.spare_actions)
        prompts = sorted(prompt for prompt, _ in self.survey.prompts.most_common(MOST_PROMPTS))
        self.sight = Sight(self.stage.table, prompts, self.survey.ordered_decks, self.survey.has_choices)
        self.root = Node(self, Position.first(self.stage))

    def __reduce__(self) -> tuple[Any, ...]:
        return arena_for, (self.recipe._asdict(),)


@dataclass(frozen=True)
class Node:
    """A position whose ways on have ids."""

    arena: Arena
    position: Position

    def legal(self) -> dict[int, str]:
        """The name of each move, or of each outcome of chance, by rising id."""
        if self.position.questions:
            return self.arena.actions.legal(self.position.questions[0])
        return {action: outcome.step for action, outcome in self.position.outcomes.items()}

    def after(self, action: SupportsIndex) -> Node:
        legal = self.legal()
        try:
            name = legal[operator.index(action)]
        except (KeyError, TypeError):
            raise self._refusal(action, legal) from None
        questions = self.position.questions
        return Node(
            self.arena, self.position.after(move_step(questions[0].seat, name) if questions else name)
        )

    def _refusal(self, action: object, legal: dict[int, str]) -> IllegalMove:
        if not legal:
            return IllegalMove("The game is over.")
        offered = [f"{id_} ({name})" for id_, name in legal.items()]
        more = f" and {len(offered) - 10} more" if len(offered) > 10 else ""
        return IllegalMove(
            f"Action {action!r} is not legal now. Choose from: {', '.join(offered[:10])}{more}."
        )

    def __deepcopy__(self, memo: object) -> Node:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        origin = self.position.origin
        return restore, (VERSION, self.arena, origin and tuple(origin), self.position.steps)


_opened: dict[Recipe, Arena] = {}


def open_arena(
    game: str | Path | Box,
    players: int | None,
    options: Mapping[str, object] | None,
    cards: str | Path | list[Card] | None,
    spare_actions: int | None,
) -> Arena:
    """The survey is made once, unless the rules or the cards have been edited since."""
    recipe, box = write_recipe(game, players, options, cards)
    if spare_actions is not None:
        if spare_actions < 0:
            raise InputError(f"spare_actions must be 0 or more, not {spare_actions}.")
        recipe = recipe._replace(spare_actions=spare_actions)
    known = _opened.get(recipe)
    if known is None or _contents(known.box) != _contents(box):
        _opened[recipe] = Arena(recipe, box)
    return _opened[recipe]


def reward_named(name: str) -> Callable[[Result], list[float]]:
    if name not in REWARDS:
        raise unknown("kind of reward", name, REWARDS)
    return REWARDS[name]


def _contents(box: Box) -> tuple[object, BoxSpec]:
    return box.rules, BoxSpec.of(box)


# Users' pickles name the next two functions, so they must keep their names and their module.


def arena_for(fields: dict[str, Any]) -> Arena:
    recipe = Recipe(**fields)
    if recipe not in _opened:
        _opened[recipe] = Arena(recipe, recipe.open())
    return _opened[recipe]


def restore(version: int, *saved: Any) -> Node:
    if version > VERSION:
        raise RecordError(too_new("This state", version, VERSION))
    arena, origin, steps = saved
    return Node(arena, Position.first(arena.stage, origin and Origin(*origin), steps))
