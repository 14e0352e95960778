"""What single and vector environments share: their options, spaces and native games."""

from __future__ import annotations

import dataclasses
import os
from collections.abc import Mapping, Sequence
from typing import Any, Literal

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from typing_extensions import TypedDict

from ._native import FEATURES, Batch, Bot, Game, Rules
from ._rendering import render_picture, render_text

RENDER_MODES = ["ansi", "rgb_array"]
# No feature can be greater, whatever the board and the rules.
HIGHEST_FEATURE = 1e6

Frame = str | NDArray[np.uint8]
BotOrStyle = Bot | Literal["survive", "attack", "strong", "perfect"]


class EnvOptions(TypedDict, total=False):
    """The keywords that every environment takes."""

    rules: str | os.PathLike[str] | Rules
    mode: Literal["endless", "sprint", "ultra", "marathon", "dig", "zen"]
    goal: int | None
    level: int | None
    reward: str | Mapping[str, float]
    observation: Literal["flat", "dict", "heights", "afterstates"]
    ticks: int | None
    record: bool
    render_mode: Literal["ansi", "rgb_array"] | None


@dataclasses.dataclass(frozen=True)
class Options:
    """`EnvOptions` with their defaults. The native side checks their values."""

    rules: str | os.PathLike[str] | Rules = "guideline"
    mode: str = "endless"
    goal: int | None = None
    level: int | None = None
    reward: str | Mapping[str, float] = "lines"
    observation: str = "flat"
    ticks: int | None = None
    record: bool = False
    render_mode: str | None = None

    @classmethod
    def of(cls, keywords: Mapping[str, Any], besides: Sequence[str] = ()) -> Options:
        """`besides` are the options that the caller has already taken, for an error to list."""
        known = [field.name for field in dataclasses.fields(cls)]
        for name in keywords:
            if name not in known:
                if name == "max_episode_steps":
                    raise TypeError("give max_episode_steps to gym.make, or wrap this in TimeLimit")
                names = ", ".join([*known, *besides])
                raise TypeError(f"unknown option {name!r}; the options are {names}")
        options = cls(**keywords)
        for name, kind in [("mode", str), ("observation", str), ("record", bool)]:
            if not isinstance(value := getattr(options, name), kind):
                raise TypeError(f"{name} must be a {kind.__name__}, not {value!r}")
        if options.render_mode not in [None, *RENDER_MODES]:
            raise ValueError(
                f"render_mode must be one of {RENDER_MODES} or None, not {options.render_mode!r}"
            )
        return options


class Games:
    """A native batch that can be pickled and copied, with the spaces of one of its games."""

    def __init__(
        self,
        is_drops: bool,
        options: Options,
        count: int = 1,
        threads: int = 1,
        most_steps: int | None = None,
    ) -> None:
        self.batch = Batch(is_drops, options, count, threads, most_steps)
        # A copy must not need the rules' file again.
        self.options = dataclasses.replace(options, rules=self.batch.rules)
        self._arguments = (is_drops, self.options, count, threads, most_steps)
        self._board_shape = (self.batch.rows, self.batch.rules.width)
        self._view = options.observation.strip().lower()
        self.is_dict = self._view == "dict"

    def __reduce__(self) -> tuple[Any, ...]:
        return Games, self._arguments, self.batch.state()

    def __setstate__(self, state: str) -> None:
        self.batch.restore(state)

    def action_space(self) -> spaces.Discrete[np.int64]:
        return spaces.Discrete(self.batch.actions)

    def observation_space(self) -> spaces.Space[Any]:
        if self._view == "afterstates":
            return spaces.Box(0, HIGHEST_FEATURE, (self.batch.actions, len(FEATURES)), np.float32)
        if not self.is_dict:
            return _bytes_up_to(self.batch.highest)
        parts = self.cut(self.batch.highest)
        return spaces.Dict({name: _bytes_up_to(highest) for name, highest in parts.items()})

    def cut(self, flat: NDArray[np.uint8]) -> dict[str, NDArray[np.uint8]]:
        """The parts of one flat observation, or of many.

        Gymnasium sorts the names, so they are chosen to sort in the order of the bytes.
        """
        games, cells = flat.shape[:-1], self._board_shape[0] * self._board_shape[1]
        return {
            "board": flat[..., :cells].reshape(*games, *self._board_shape),
            "pieces": flat[..., cells:-4].reshape(*games, -1, 7),
            "status": flat[..., -4:],
        }

    def frames_a_second(self) -> int:
        """For videos. Keys are shown at about the game's own speed."""
        is_drops, ticks = self._arguments[0], self.options.ticks
        if ticks:
            return max(1, round(self.batch.rules.ticks_per_second / ticks))
        return 4 if is_drops else 10

    def render(self, game: Game) -> Frame:
        if self.options.render_mode == "ansi":
            return render_text(game)
        return render_picture(game, previews=self.batch.previews)


def read_step_limit(max_episode_steps: int | None) -> int | None:
    """As in Gymnasium, -1 is no limit."""
    is_unlimited = isinstance(max_episode_steps, int | np.integer) and max_episode_steps == -1
    return None if is_unlimited else max_episode_steps


def _bytes_up_to(highest: NDArray[np.uint8]) -> spaces.Box:
    return spaces.Box(np.zeros_like(highest), highest.copy(), dtype=np.uint8)
