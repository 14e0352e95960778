"""Versus between two agents, as a PettingZoo parallel environment. It needs `pettingzoo`."""

from __future__ import annotations

import os
import secrets
from typing import Any, Literal

from gymnasium import spaces
from gymnasium.error import ResetNeeded
from pettingzoo import ParallelEnv
from typing_extensions import Unpack

from ._games import RENDER_MODES, BotOrStyle, EnvOptions, read_step_limit
from ._native import Match
from ._resetting import game_seed, read_game, read_seed
from ._sides import Sides, read_options

__all__ = ["VersusParallelEnv", "parallel_env"]

_AGENTS = ("player_0", "player_1")
_Infos = dict[str, dict[str, Any]]


class VersusParallelEnv(ParallelEnv[str, Any, Any]):
    """Both players of a match, "player_0" and "player_1", who act at once.

    It takes the options of `VersusEnv` but `opponent`, and `max_episode_steps`.
    """

    metadata: dict[str, Any] = {"name": "versus_v0", "render_modes": RENDER_MODES}  # noqa: RUF012

    def __init__(
        self,
        *,
        actions: Literal["drops", "keys"] = "drops",
        max_episode_steps: int | None = None,
        **options: Unpack[EnvOptions],
    ) -> None:
        checked = read_options(options, ["actions", "max_episode_steps"])
        sides = Sides(actions, checked, read_step_limit(max_episode_steps), None)
        self._sides, self._has_begun = sides, False
        self.possible_agents = list(_AGENTS)
        self.agents: list[str] = []
        self.action_spaces = {agent: sides.games.action_space() for agent in _AGENTS}
        self.observation_spaces = {agent: sides.observation_space() for agent in _AGENTS}
        self.render_mode = checked.render_mode
        self.metadata = {**self.metadata, "render_fps": sides.games.frames_a_second()}

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Any], _Infos]:
        """Starts the match that has this seed. With none, the seed follows from the last one.

        With `options={"game": game}` both start from a copy of a `Game`. Other options are
        ignored, as PettingZoo asks.
        """
        game = read_game({"game": (options or {}).get("game")}, ["game"])
        if seed is None and not self._has_begun:
            seed = secrets.randbits(64)
        seen = self._sides.versus.reset(None if seed is None else game_seed(read_seed(seed)), game)
        self.agents, self._has_begun = list(_AGENTS), True
        return self._by_agent(seen)

    def step(
        self, actions: dict[str, Any]
    ) -> tuple[dict[str, Any], dict[str, float], dict[str, bool], dict[str, bool], _Infos]:
        """Plays an action of each agent. If either is wrong, nothing changes."""
        if not self.agents:
            raise ResetNeeded("call reset before step, and after a match has ended")
        if set(actions) != set(_AGENTS):
            raise ValueError(f"actions must have the keys {list(_AGENTS)}, not {list(actions)}")
        rewards, seen, terminated, truncated = self._sides.versus.step(*map(actions.get, _AGENTS))
        if terminated or truncated:
            self.agents = []
        observations, infos = self._by_agent(seen)
        return (
            observations,
            dict(zip(_AGENTS, rewards, strict=True)),
            dict.fromkeys(_AGENTS, terminated),
            dict.fromkeys(_AGENTS, truncated),
            infos,
        )

    def _by_agent(self, seen: list[tuple[Any, dict[str, Any]]]) -> tuple[dict[str, Any], _Infos]:
        players = list(enumerate(_AGENTS))
        observations = {agent: self._sides.observation(seen, player) for player, agent in players}
        return observations, {agent: seen[player][1] for player, agent in players}

    def render(self) -> Any:
        """Both games as text or a picture, or None, by `render_mode`."""
        return self._sides.render()

    @property
    def match(self) -> Match:
        """A copy of the match as it is now."""
        return self._sides.versus.match

    def bot_action(self, bot: BotOrStyle, agent: str) -> int:
        """The action that a bot would take in an agent's place."""
        if agent not in _AGENTS:
            raise ValueError(f"agent must be one of {list(_AGENTS)}, not {agent!r}")
        return self._sides.versus.bot_action(bot, _AGENTS.index(agent))

    def save_replay(self, path: str | os.PathLike[str], *, force: bool = False) -> None:
        """As `Match.save_replay`, for the episode so far. It needs `record=True`."""
        self.match.save_replay(path, force=force)


parallel_env = VersusParallelEnv
