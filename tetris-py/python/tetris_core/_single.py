"""The environments, one game at a time."""

from __future__ import annotations

import os
from typing import Any, ClassVar

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray
from typing_extensions import Unpack

from ._games import RENDER_MODES, BotOrStyle, EnvOptions, Games, Options
from ._native import Game
from ._resetting import episode_seed, read_game, read_seed


class _SingleEnv(gymnasium.Env[Any, Any]):
    metadata = {"render_modes": RENDER_MODES, "render_fps": 10}  # noqa: RUF012
    _is_drops: ClassVar[bool]

    def __init__(self, **options: Unpack[EnvOptions]) -> None:
        self._games = Games(self._is_drops, Options.of(options))
        self._has_begun = False
        self.action_space = self._games.action_space()
        self.observation_space = self._games.observation_space()
        self.render_mode = self._games.options.render_mode
        self.metadata = {**self.metadata, "render_fps": self._games.frames_a_second()}

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """Starts the game that has this seed. With none, the seed follows from the last one, or
        is drawn from a generator that was assigned to `np_random`.

        With `options={"game": game}` it starts from a copy of a `Game` instead, and the seed
        decides only the episodes after it.
        """
        game = read_game(options or {}, ["game"])
        seed = None if seed is None else read_seed(seed)
        start = episode_seed(self, seed, self._has_begun)
        observation, info = self._games.batch.reset_one(start, game)
        super().reset(seed=seed)
        self._has_begun = True
        return self._games.cut(observation) if self._games.is_dict else observation, info

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        """Plays one action. After the game has ended it changes nothing."""
        if not self._has_begun:
            raise ResetNeeded("call reset before step")
        result = self._games.batch.step_one(action)
        if self._games.is_dict:
            return self._games.cut(result[0]), *result[1:]
        return result

    def render(self) -> Any:
        """Text, a picture or None, by `render_mode`."""
        return None if self.render_mode is None else self._games.render(self.game)

    @property
    def game(self) -> Game:
        """A copy of the game as it is now."""
        return self._games.batch.game(0)

    def bot_action(self, bot: BotOrStyle) -> int:
        """The action that a bot would take now. It chooses among the moves that actions can play.

        `bot` is a `Bot` with no `hz`, or a style's name.
        """
        return self._games.batch.bot_actions(bot)[0]

    def save_replay(self, path: str | os.PathLike[str], *, force: bool = False) -> None:
        """As `Game.save_replay`, for the episode so far. It needs `record=True`."""
        self.game.save_replay(path, force=force)


class KeysEnv(_SingleEnv):
    """`tetris_core/Keys-v0`. An action is one of `KEYS`, and then `ticks` ticks pass.

    The options are `rules`, `mode`, `goal`, `level`, `reward`, `observation`, `ticks`, `record`
    and `render_mode`.
    """

    _is_drops = False


class DropsEnv(_SingleEnv):
    """`tetris_core/Drops-v0`. An action is `(hold * 4 + state) * width + column`.

    `info["action_mask"]` has a 1 for each legal action. A masked one plays the nearest legal one,
    and sets `info["was_masked"]`. The options are those of `KeysEnv`.
    """

    _is_drops = True

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, under the name and the type that sb3-contrib looks for."""
        mask: NDArray[np.int8] = self._games.batch.observe_one()[1]["action_mask"]
        return mask.astype(np.bool_)
