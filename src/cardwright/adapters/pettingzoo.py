"""Any game as a PettingZoo environment."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, SupportsIndex

import numpy as np

from cardwright.adapters._arena import Arena, Node, open_arena, reward_named
from cardwright.engine.box import Box
from cardwright.engine.card import Card
from cardwright.errors import needs_extra, unknown

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError(
        needs_extra("This adapter needs PettingZoo", "pettingzoo"), name=missing.name
    ) from missing

__all__ = ["env"]

_RENDER_MODES = ["ansi", "human"]
_MOVE_FORMS = ["dict", "list"]


def env(
    game: str | Path | Box,
    players: int | None = None,
    options: Mapping[str, object] | None = None,
    cards: str | Path | list[Card] | None = None,
    *,
    rewards: str = "scores",
    spare_actions: int | None = None,
    render_mode: str | None = None,
    moves: str = "dict",
) -> AECEnv:
    """A turn-by-turn (AEC) environment for a game's name, its folder or a `Box`.

    Rewards come at the end: each seat's score, or with `rewards="wins"` 1 for a winner and 0 for the rest.
    `action_names` and `observation_names` say what each id and each entry means.
    `info["moves"]` names the legal moves: in a dict by id, or with `moves="list"` in a list with an entry
    for every id, which Tianshou's batches can hold.
    """
    reward_named(rewards)
    if render_mode is not None and render_mode not in _RENDER_MODES:
        raise unknown("render mode", render_mode, _RENDER_MODES)
    if moves not in _MOVE_FORMS:
        raise unknown("form of moves", moves, _MOVE_FORMS)
    arena = open_arena(game, players, options, cards, spare_actions)
    return OrderEnforcingWrapper(_Env(arena, rewards, render_mode, moves))


class _Env(AECEnv):  # type: ignore[misc]
    _moves = "dict"  # for one pickled before there was a choice

    def __init__(self, arena: Arena, rewards: str, render_mode: str | None, moves: str) -> None:
        super().__init__()
        self.metadata = {"name": arena.box.name, "render_modes": _RENDER_MODES, "is_parallelizable": False}
        self.render_mode = render_mode
        self.action_names = arena.actions.names
        self.observation_names = tuple(arena.sight.names)
        self.possible_agents = [f"player_{seat}" for seat in range(arena.box.players)]
        self.action_spaces = {
            agent: spaces.Discrete(len(self.action_names)) for agent in self.possible_agents
        }
        self.observation_spaces = {agent: _observation_space(arena) for agent in self.possible_agents}
        self._node = arena.root
        self._rewards = rewards
        self._moves = moves
        self._chance = np.random.default_rng()

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._chance = np.random.default_rng(seed)
        self.agents = self.possible_agents.copy()
        self.agent_selection = self.agents[0]
        self._skip_agent_selection = None
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self._arrive(self._node.arena.root)

    def step(self, action: SupportsIndex) -> None:
        if self._node.position.result is None:
            self._arrive(self._node.after(action))
        else:
            self._was_dead_step(action)

    def observe(self, agent: str) -> dict[str, Any]:
        position, seat = self._node.position, self.possible_agents.index(agent)
        mask = np.zeros(len(self.action_names), np.int8)
        if agent == self.agent_selection:
            mask[list(self._node.legal())] = 1
        seen = self._node.arena.sight.vector(position.view(seat), position.question(seat))
        return {"observation": seen, "action_mask": mask}

    def render(self) -> str | None:
        """The table as the agent to move sees it."""
        position, seat = self._node.position, self.possible_agents.index(self.agent_selection)
        text = self._node.arena.sight.text(position.view(seat), position.question(seat))
        if self.render_mode == "human":
            print(text, end="\n\n")
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release, but PettingZoo expects this of whatever renders."""

    def _arrive(self, node: Node) -> None:
        while outcomes := node.position.outcomes:
            odds = [outcome.probability for outcome in outcomes.values()]
            node = node.after(self._chance.choice(list(outcomes), p=odds))
        legal, result = node.legal(), node.position.result
        self._node = node
        if result is None:
            self.agent_selection = self.agents[node.position.questions[0].seat]
        else:
            self.rewards = dict(zip(self.agents, reward_named(self._rewards)(result), strict=True))
            self.terminations = dict.fromkeys(self.agents, not result.unfinished)
            self.truncations = dict.fromkeys(self.agents, result.unfinished)
            self._accumulate_rewards()
        self.infos = {
            agent: {"moves": self._named(legal if agent == self.agent_selection else {})}
            for agent in self.agents
        }
        if self.render_mode == "human":
            self.render()

    def _named(self, legal: dict[int, str]) -> dict[int, str] | list[str]:
        if self._moves == "dict":
            return legal
        names = [""] * len(self.action_names)
        for action, name in legal.items():
            names[action] = name
        return names


def _observation_space(arena: Arena) -> spaces.Dict:
    low, high = np.array([arena.sight.low, arena.sight.high], np.float32)
    mask = spaces.Box(0, 1, (len(arena.actions.names),), np.int8)
    return spaces.Dict({"observation": spaces.Box(low, high), "action_mask": mask})
