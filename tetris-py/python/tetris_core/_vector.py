"""The environments, many games at a time."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ._games import RENDER_MODES, Games, Options
from ._native import Game


class _VectorEnv(VectorEnv[Any, Any, Any]):
    metadata = {"render_modes": RENDER_MODES, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012
    _is_drops: ClassVar[bool]

    def __init__(
        self,
        num_envs: int = 1,
        *,
        threads: int = 1,
        max_episode_steps: int | None = None,
        **options: Any,
    ) -> None:
        checked = Options.of(options, besides=["threads", "max_episode_steps"])
        games = Games(self._is_drops, checked, num_envs, threads, max_episode_steps)
        self._games, self._has_begun = games, False
        self.num_envs = int(num_envs)
        self.single_action_space = games.action_space()
        self.single_observation_space = games.observation_space()
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.render_mode = games.options.render_mode
        self.metadata = {**self.metadata, "render_fps": games.frames_a_second()}

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Any, dict[str, Any]]:
        """Starts every game again. Game i gets `seed + i`, or `seed[i]` from a list.

        With no seed, each game's follows from its last.
        """
        if options:
            raise ValueError(f"unknown option {next(iter(options))!r}; a vector's reset takes none")
        seeds: list[int | None]
        if isinstance(seed, int | np.integer):
            seeds = list(range(int(seed), int(seed) + self.num_envs))
        elif isinstance(seed, Sequence | np.ndarray):
            seeds = list(seed)
        elif seed is None:
            seeds = [None] * self.num_envs
        else:
            raise TypeError(f"seed must be an integer, a list or None, not {seed!r}")
        if not self._has_begun:
            seeds = [int(self.np_random.integers(2**63)) if one is None else one for one in seeds]
        observations, infos = self._games.batch.reset(seeds)
        super().reset(seed=None if seeds[0] is None else int(seeds[0]))
        self._has_begun = True
        return self._games.cut(observations) if self._games.is_dict else observations, infos

    def step(
        self, actions: Any
    ) -> tuple[Any, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], dict[str, Any]]:
        """Plays one action in each game. A game that ended on the last step starts again instead.

        If any action is wrong, no game changes.
        """
        if not self._has_begun:
            raise ResetNeeded("call reset before step")
        array = np.asarray(actions)
        if array.dtype.kind not in "iu":
            raise TypeError(f"actions must be integers, not {array.dtype}")
        if array.shape != (self.num_envs,):
            raise ValueError(f"actions must have the shape ({self.num_envs},), not {array.shape}")
        result = self._games.batch.step(array.astype(np.int64, copy=False))
        if self._games.is_dict:
            return self._games.cut(result[0]), *result[1:]
        return result

    def render(self) -> tuple[Any, ...] | None:
        """Text or a picture of each game, or None, by `render_mode`."""
        if self.render_mode is None:
            return None
        return tuple(self._games.render(index) for index in range(self.num_envs))

    def close_extras(self, **kwargs: Any) -> None:
        """Ends the threads."""
        self._games.batch.close()

    def game(self, index: int) -> Game:
        """A copy of one game as it is now."""
        return self._games.batch.game(index)

    def save_replay(self, path: str | os.PathLike[str], index: int) -> None:
        """Writes one game's episode so far as a replay. It needs `record=True`.

        An episode that has just ended can be saved until the next step.
        """
        self.game(index).save_replay(path)


class KeysVectorEnv(_VectorEnv):
    """Many games of `KeysEnv`, stepped in Rust without the GIL.

    Besides its options, it takes `num_envs`, `threads` and `max_episode_steps`. The results do not
    depend on the number of threads.
    """

    _is_drops = False


class DropsVectorEnv(_VectorEnv):
    """Many games of `DropsEnv`. It takes the options of `KeysVectorEnv`."""

    _is_drops = True
