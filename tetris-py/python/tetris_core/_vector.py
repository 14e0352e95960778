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
from typing_extensions import Unpack

from ._games import RENDER_MODES, BotOrStyle, EnvOptions, Games, Options, read_step_limit
from ._native import Game
from ._resetting import ASSIGNED_GENERATOR, game_seed, read_game, read_seed


class _VectorEnv(VectorEnv[Any, Any, Any]):
    metadata = {"render_modes": RENDER_MODES, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012
    # The first release's pickles have none of their own.
    autoreset_mode = AutoresetMode.NEXT_STEP
    _is_drops: ClassVar[bool]

    def __init__(
        self,
        num_envs: int = 1,
        *,
        threads: int = 1,
        max_episode_steps: int | None = None,
        autoreset_mode: str | AutoresetMode = AutoresetMode.NEXT_STEP,
        **options: Unpack[EnvOptions],
    ) -> None:
        checked = Options.of(options, besides=["threads", "max_episode_steps", "autoreset_mode"])
        try:
            self.autoreset_mode = AutoresetMode(autoreset_mode)
        except ValueError:
            names = [mode.value for mode in AutoresetMode]
            raise ValueError(
                f"autoreset_mode must be an AutoresetMode or one of {names}, not {autoreset_mode!r}"
            ) from None
        most_steps = read_step_limit(max_episode_steps)
        games = Games(self._is_drops, checked, num_envs, threads, most_steps)
        self._games, self._has_begun = games, False
        self.num_envs = int(num_envs)
        self.single_action_space = games.action_space()
        self.single_observation_space = games.observation_space()
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.render_mode = games.options.render_mode
        self.metadata = {
            **self.metadata,
            "render_fps": games.frames_a_second(),
            "autoreset_mode": self.autoreset_mode,
        }

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Any, dict[str, Any]]:
        """Starts every game again. Game i gets `seed + i`, or `seed[i]` from a list.

        With no seed, each game's follows from its last, or is drawn from a generator that was
        assigned to `np_random`. The option `reset_mask` has a bool for each game, and starts only
        those that are true. With the option `game`, each starts from a copy of that `Game`.
        """
        game = read_game(options or {}, ["game", "reset_mask"])
        mask = self._read_mask((options or {}).get("reset_mask"))
        chosen = mask.tolist()
        seeds = [one if on else None for one, on in zip(self._spread(seed), chosen, strict=True)]
        starts = seeds
        if None in seeds and self.np_random_seed == ASSIGNED_GENERATOR:
            starts = _or_else(seeds, self._draw_seeds())
        elif None in seeds and not self._has_begun:
            starts = _or_else(seeds, self._spread(self.np_random_seed))
        observations, infos = self._games.batch.reset(list(map(game_seed, starts)), chosen, game)
        self._remember(seeds)
        self._has_begun = True
        if not mask.all():
            infos = _only(infos, mask)
        return self._games.cut(observations) if self._games.is_dict else observations, infos

    def _read_mask(self, given: Any) -> NDArray[np.bool_]:
        mask = np.ones(self.num_envs, np.bool_) if given is None else np.asarray(given)
        if mask.dtype != np.bool_:
            raise TypeError(f"reset_mask must hold bools, not {mask.dtype}")
        if mask.shape != (self.num_envs,):
            raise ValueError(f"reset_mask must have the shape ({self.num_envs},), not {mask.shape}")
        if not mask.any():
            raise ValueError("reset_mask must be true for at least one game")
        if not self._has_begun and not mask.all():
            raise ResetNeeded("reset every game before only some")
        return mask

    def _spread(self, seed: Any) -> list[int | None]:
        """A seed or None for each game."""
        if seed is None:
            return [None] * self.num_envs
        if not isinstance(seed, Sequence) and np.ndim(seed) == 0:
            return list(range(first := read_seed(seed), first + self.num_envs))
        if len(seed) != self.num_envs:
            raise ValueError(f"there must be {self.num_envs} seeds, not {len(seed)}")
        return [None if one is None else read_seed(one) for one in seed]

    def _draw_seeds(self) -> list[int]:
        seeds: list[int] = self.np_random.integers(2**63, size=self.num_envs).tolist()
        return seeds

    def _remember(self, seeds: list[int | None]) -> None:
        """Seeds `np_random`, and makes `np_random_seed` what gives each game its last seed."""
        if None in seeds:
            if seeds.count(None) == self.num_envs or self.np_random_seed == ASSIGNED_GENERATOR:
                return
            seeds = _or_else(seeds, self._spread(self.np_random_seed))
        super().reset(seed=seeds[0])
        if seeds != self._spread(seeds[0]):
            # Gymnasium's own vectors have a tuple here too.
            self._np_random_seed = tuple(seeds)  # type: ignore[assignment]

    def step(
        self, actions: Any
    ) -> tuple[Any, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], dict[str, Any]]:
        """Plays one action in each game. One that ends starts again as `autoreset_mode` says.

        If any action is wrong, no game changes.
        """
        if not self._has_begun:
            raise ResetNeeded("call reset before step")
        array = np.asarray(actions)
        if array.dtype.kind not in "iu":
            raise TypeError(f"actions must be integers, not {array.dtype}")
        if array.shape != (self.num_envs,):
            raise ValueError(f"actions must have the shape ({self.num_envs},), not {array.shape}")
        batch, mode = self._games.batch, self.autoreset_mode
        if mode is AutoresetMode.DISABLED and (ended := batch.ended()):
            raise ResetNeeded(f"game {ended[0]} has ended; reset it with the option reset_mask")
        if self._np_random_seed == ASSIGNED_GENERATOR:
            batch.reseed(self._draw_seeds())
        result = batch.step(array)
        if mode is AutoresetMode.SAME_STEP:
            self._restart(result[2] | result[3], result[0], result[4])
        if self._games.is_dict:
            return self._games.cut(result[0]), *result[1:]
        return result

    def _restart(self, ended: NDArray[np.bool_], observations: Any, infos: dict[str, Any]) -> None:
        """Starts games again within a step, and moves their last results to the `final_` infos."""
        if not ended.any():
            return
        last = np.full(self.num_envs, None, object)
        for index in np.flatnonzero(ended):
            seen = observations[index].copy()
            last[index] = self._games.cut(seen) if self._games.is_dict else seen
        last_infos = _only(infos, ended)
        observations[ended], first_infos = self._games.batch.restart_ended()
        for key, values in first_infos.items():
            infos[key][ended] = values
        infos.update(final_obs=last, final_info=last_infos)
        infos.update(_final_obs=ended, _final_info=ended.copy())

    def render(self) -> tuple[Any, ...] | None:
        """Text or a picture of each game, or None, by `render_mode`."""
        if self.render_mode is None:
            return None
        return tuple(self._games.render(self.game(index)) for index in range(self.num_envs))

    def close_extras(self, **kwargs: Any) -> None:
        """Ends the threads."""
        # Some versions of Gymnasium call this from `__del__`, even after `__init__` has failed.
        if hasattr(self, "_games"):
            self._games.batch.close()

    def game(self, index: int) -> Game:
        """A copy of one game as it is now."""
        return self._games.batch.game(index)

    def bot_actions(self, bot: BotOrStyle) -> NDArray[np.int64]:
        """As the single environments' `bot_action`, for each game. It thinks on `threads`."""
        return np.array(self._games.batch.bot_actions(bot), np.int64)

    def save_replay(self, path: str | os.PathLike[str], index: int, *, force: bool = False) -> None:
        """As `Game.save_replay`, for one game's episode so far. It needs `record=True`.

        An episode that has just ended can be saved until its game starts again.
        """
        self.game(index).save_replay(path, force=force)


def _or_else(seeds: Sequence[int | None], others: Sequence[int | None]) -> list[int | None]:
    return [other if seed is None else seed for seed, other in zip(seeds, others, strict=True)]


def _only(infos: dict[str, Any], mask: NDArray[np.bool_]) -> dict[str, Any]:
    """The infos of some games. As in Gymnasium's own vectors, the others have zeros and False."""
    kept = {key: values.copy() for key, values in infos.items()}
    for values in kept.values():
        values[~mask] = 0
    return kept


class KeysVectorEnv(_VectorEnv):
    """Many games of `KeysEnv`, stepped in Rust without the GIL.

    Besides its options, it takes `num_envs`, `threads`, `max_episode_steps` and `autoreset_mode`.
    The results do not depend on the number of threads.
    """

    _is_drops = False


class DropsVectorEnv(_VectorEnv):
    """Many games of `DropsEnv`. It takes the options of `KeysVectorEnv`."""

    _is_drops = True
