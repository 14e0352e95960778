"""Versus against a bot, as a Gymnasium environment."""

from __future__ import annotations

import os
from typing import Any, Literal

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray
from typing_extensions import Unpack

from ._games import RENDER_MODES, BotOrStyle, EnvOptions
from ._native import Match
from ._resetting import episode_seed, read_game, read_seed
from ._sides import Sides, read_options


class VersusEnv(gymnasium.Env[Any, Any]):
    """`tetris_core/Versus-v0`. The agent is player 0 of a match, and `opponent` is player 1.

    `opponent` is a `Bot` or a style's name. The `actions` are those of `DropsEnv` or `KeysEnv`,
    and so are the other options. The reward is 1 for a win and -1 for a loss, unless it is given.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 5}  # noqa: RUF012

    def __init__(
        self,
        *,
        opponent: BotOrStyle = "attack",
        actions: Literal["drops", "keys"] = "drops",
        **options: Unpack[EnvOptions],
    ) -> None:
        if opponent is None:
            raise TypeError("opponent must be a Bot or a style's name, not None")
        checked = read_options(options, ["opponent", "actions"])
        self._sides, self._has_begun = Sides(actions, checked, None, opponent), False
        self.action_space = self._sides.games.action_space()
        self.observation_space = self._sides.observation_space()
        self.render_mode = checked.render_mode
        self.metadata = {**self.metadata, "render_fps": self._sides.games.frames_a_second()}

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """As in `KeysEnv`. Both players start from the same game."""
        game = read_game(options or {}, ["game"])
        seed = None if seed is None else read_seed(seed)
        seen = self._sides.versus.reset(episode_seed(self, seed, self._has_begun), game)
        super().reset(seed=seed)
        self._has_begun = True
        return self._sides.observation(seen, 0), seen[0][1]

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        """Plays one action, and the bot plays its own. After the match it changes nothing."""
        if not self._has_begun:
            raise ResetNeeded("call reset before step")
        rewards, seen, terminated, truncated = self._sides.versus.step(action, None)
        return self._sides.observation(seen, 0), rewards[0], terminated, truncated, seen[0][1]

    def render(self) -> Any:
        """Both games as text or a picture, or None, by `render_mode`."""
        return self._sides.render()

    @property
    def match(self) -> Match:
        """A copy of the match as it is now."""
        return self._sides.versus.match

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, for sb3-contrib. Every key is legal."""
        if not self._sides.is_drops:
            return np.ones(self._sides.games.batch.actions, np.bool_)
        mask: NDArray[np.int8] = self._sides.versus.observe()[0][1]["action_mask"]
        return mask.astype(np.bool_)

    def bot_action(self, bot: BotOrStyle) -> int:
        """The action that a bot would take in the agent's place."""
        return self._sides.versus.bot_action(bot, 0)

    def save_replay(self, path: str | os.PathLike[str], *, force: bool = False) -> None:
        """As `Match.save_replay`, for the episode so far. It needs `record=True`."""
        self.match.save_replay(path, force=force)
