"""Any game as an OpenSpiel game. Importing this also lets `pyspiel.load_game` open "cardwright"."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from cardwright.adapters._arena import Arena, Node, arena_for, open_arena, reward_named
from cardwright.adapters._guessing import guess
from cardwright.adapters._position import Position
from cardwright.adapters._recipe import Recipe
from cardwright.engine.box import Box
from cardwright.engine.card import Card
from cardwright.engine.replay.steps import read_move
from cardwright.engine.rng import Luck
from cardwright.engine.seats import MOST_PLAYERS, SPECTATOR
from cardwright.engine.table import LONGEST_TURN
from cardwright.errors import InputError, needs_extra

try:
    import pyspiel
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError(
        needs_extra("This adapter needs OpenSpiel", "openspiel"), name=missing.name
    ) from missing

__all__ = ["game"]

_PARAMETERS = {**Recipe()._asdict(), "rewards": "scores"}
_LARGEST_UNSEEN_DIE = 100
_LONGEST_GAME = 10**9  # twice this must fit a C++ int
_Utility = pyspiel.GameType.Utility


def game(
    game: str | Path | Box,
    players: int | None = None,
    options: Mapping[str, object] | None = None,
    cards: str | Path | list[Card] | None = None,
    *,
    rewards: str = "scores",
    spare_actions: int | None = None,
) -> pyspiel.Game:
    """A sequential game with explicit chance, for a game's name, its folder or a `Box`.

    Returns are each seat's score, or with `rewards="wins"` 1 for a winner and 0 for the rest.
    `action_names` and `observation_names` say what each id and each entry of the tensor means.
    """
    reward_named(rewards)
    arena = open_arena(game, players, options, cards, spare_actions)
    return _Game({**arena.recipe._asdict(), "rewards": rewards})


class _Game(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, parameters: dict[str, Any]) -> None:
        fields = {**_PARAMETERS, **parameters}
        rewards = fields.pop("rewards")
        arena = arena_for(fields)
        chosen = {name: value for name, value in parameters.items() if value != _PARAMETERS[name]}
        super().__init__(*_describe(arena, rewards), {**chosen, "game": arena.recipe.game})
        self._arena = arena
        self._rewards = reward_named(rewards)
        self.action_names = arena.actions.names
        self.observation_names = tuple(arena.sight.names)

    def new_initial_state(self) -> _State:
        return _State(self, self._arena.root)

    def max_chance_nodes_in_history(self) -> int:
        survey = self._arena.survey
        return survey.most_chances if survey.complete else int(self.max_game_length())

    def make_py_observer(
        self, iig_obs_type: Any = None, params: object = None
    ) -> _Observer | _PrivateObserver | None:
        if isinstance(iig_obs_type, dict):  # C++ leaves the type out when it wants the usual one
            iig_obs_type, params = None, iig_obs_type
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        if params:
            raise InputError(f"These observers take no parameters, but were given {params}.")
        public = kind.private_info == pyspiel.PrivateInfoType.NONE
        if kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
            return None  # how OpenSpiel is told that a kind of observer is not offered
        if kind.public_info:
            return _Observer(self._arena, kind.perfect_recall, public)
        return None if public or kind.perfect_recall else _PrivateObserver(self._arena)

    def __reduce__(self) -> tuple[Any, ...]:
        return _Game, (self.get_parameters(),)


class _State(pyspiel.State):  # type: ignore[misc]
    """OpenSpiel clones a state by deep-copying its attributes, and serialises it by pickling them."""

    def __init__(self, game: _Game, node: Node) -> None:
        super().__init__(game)
        self._node = node

    def current_player(self) -> int:
        position = self._node.position
        if position.questions:
            return position.questions[0].seat
        return int(pyspiel.PlayerId.CHANCE if position.outcomes else pyspiel.PlayerId.TERMINAL)

    def is_terminal(self) -> bool:
        return self._node.position.result is not None

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return [(action, outcome.probability) for action, outcome in self._node.position.outcomes.items()]

    def returns(self) -> list[float]:
        result = self._node.position.result
        return (
            [0.0] * self._node.arena.box.players if result is None else list(self.get_game()._rewards(result))
        )

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> _State:
        arena = self._node.arena
        origin, steps = guess(arena, self._node.position, int(player), Luck(int(sampler() * 2**53)))
        state = _State(self.get_game(), Node(arena, Position.first(arena.stage, origin)))
        for step in steps:
            move = read_move(step)
            ids = {name: action for action, name in state._node.legal().items()}
            state.apply_action(ids[step if move is None else move[1]])
        return state

    def _legal_actions(self, player: int) -> list[int]:
        return list(self._node.legal())

    def _apply_action(self, action: int) -> None:
        self._node = self._node.after(action)

    def _action_to_string(self, player: int, action: int) -> str:
        if player == self.current_player() and action in (legal := self._node.legal()):
            return legal[action]
        arena = self._node.arena
        if player != pyspiel.PlayerId.CHANCE:
            return arena.actions.names[action] if 0 <= action < len(arena.actions.names) else "no such move"
        cards = arena.box.cards
        return f"deal: {cards[action].key}" if action < len(cards) else f"roll: {action - len(cards) + 1}"

    def __str__(self) -> str:
        return "\n".join(self._node.position.steps)

    def __reduce__(self) -> tuple[Any, ...]:
        return _deserialise, (self.get_game(), self.serialize())


class _Observer:
    def __init__(self, arena: Arena, perfect_recall: bool, public: bool) -> None:
        self._sight = arena.sight
        self._perfect_recall = perfect_recall
        self._public = public
        self.tensor = None if perfect_recall else np.zeros(len(arena.sight.names), np.float32)
        self.dict = {} if self.tensor is None else {"observation": self.tensor}

    def set_from(self, state: _State, player: int) -> None:
        position, seat = state._node.position, SPECTATOR if self._public else int(player)
        if self.tensor is not None:
            self.tensor[:] = self._sight.vector(position.view(seat), position.question(seat))

    def string_from(self, state: _State, player: int) -> str:
        position, seat = state._node.position, SPECTATOR if self._public else int(player)
        if self._perfect_recall:
            return position.recall(seat)
        return self._sight.text(position.view(seat), position.question(seat))


class _PrivateObserver:
    """The lines of a player's observation that an onlooker's lacks. It has no tensor."""

    def __init__(self, arena: Arena) -> None:
        self._own = _Observer(arena, perfect_recall=False, public=False)
        self._public = _Observer(arena, perfect_recall=False, public=True)
        self.tensor = None
        self.dict: dict[str, Any] = {}

    def set_from(self, state: _State, player: int) -> None:
        pass

    def string_from(self, state: _State, player: int) -> str:
        public = self._public.string_from(state, player).splitlines()
        _, *lines = self._own.string_from(state, player).splitlines()
        return "\n".join(line for line in lines if line not in public)


def _deserialise(game: _Game, text: str) -> Any:
    return game.deserialize_state(text)


def _describe(arena: Arena, rewards: str) -> tuple[pyspiel.GameType, pyspiel.GameInfo]:
    """Exact for a game that was walked in full. For any other, no more is claimed than is safe."""
    box, survey = arena.box, arena.survey
    returns = [reward_named(rewards)(result) for result in survey.results]
    low, high = min(map(min, returns)), max(map(max, returns))
    if rewards == "wins":
        low, high = 0.0, 1.0
    elif not survey.complete or low == high:
        margin = 2 * max(high - low, 1)
        low, high = low - margin, high + margin
    sums = set(map(sum, returns))
    total = sums.pop() if survey.complete and len(sums) == 1 else None
    utility = _Utility.GENERAL_SUM if total is None else _Utility.CONSTANT_SUM if total else _Utility.ZERO_SUM
    longest = min((box.rules.max_turns + 1) * LONGEST_TURN, _LONGEST_GAME)
    largest_die = max(survey.largest_die, 0 if survey.complete else _LARGEST_UNSEEN_DIE)
    return _game_type(box.title, utility, box.players, box.players), pyspiel.GameInfo(
        num_distinct_actions=len(arena.actions.names),
        max_chance_outcomes=len(box.cards) + largest_die,
        num_players=box.players,
        min_utility=low,
        max_utility=high,
        utility_sum=total,
        max_game_length=survey.most_moves if survey.complete else longest,
    )


def _game_type(title: str, utility: Any, fewest: int, most: int) -> pyspiel.GameType:
    return pyspiel.GameType(
        short_name="cardwright",
        long_name=title,
        dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
        chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
        information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
        utility=utility,
        reward_model=pyspiel.GameType.RewardModel.TERMINAL,
        min_num_players=fewest,
        max_num_players=most,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_PARAMETERS,
    )


pyspiel.register_game(_game_type("Any Cardwright game", _Utility.GENERAL_SUM, 1, MOST_PLAYERS), _Game)
