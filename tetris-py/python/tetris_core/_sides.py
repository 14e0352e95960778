"""What the versus environments share: a native match, and how each player sees it."""

from __future__ import annotations

import dataclasses
import itertools
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector.utils import batch_space

from ._games import Frame, Games, Options
from ._native import Bot, Versus

_REWARD = {"won": 1.0, "lost": -1.0}


def read_options(keywords: Mapping[str, Any], besides: Sequence[str]) -> Options:
    return Options.of({"reward": _REWARD, **keywords}, besides)


class Sides:
    """A native match that can be pickled and copied, with the spaces of one of its players."""

    def __init__(
        self, actions: str, options: Options, most_steps: int | None, opponent: Bot | str | None
    ) -> None:
        if actions not in ("drops", "keys"):
            raise ValueError(f"actions must be 'drops' or 'keys', not {actions!r}")
        self.is_drops = actions == "drops"
        self.versus = Versus(self.is_drops, options, most_steps, opponent)
        # One game alone, for its spaces and pictures.
        self.games = Games(self.is_drops, dataclasses.replace(options, ticks=self.versus.ticks))
        self._arguments = (actions, self.games.options, most_steps, opponent)

    def __reduce__(self) -> tuple[Any, ...]:
        return Sides, self._arguments, self.versus.state()

    def __setstate__(self, state: tuple[Any, str]) -> None:
        self.versus.restore(*state)

    def observation_space(self) -> spaces.Space[Any]:
        one = self.games.observation_space()
        if self.games.is_dict:
            return batch_space(one, 2)
        assert isinstance(one, spaces.Box)
        if one.dtype == np.float32:
            return one
        return spaces.Box(np.tile(one.low, 2), np.tile(one.high, 2), dtype=np.uint8)

    def observation(self, seen: Sequence[tuple[Any, dict[str, Any]]], player: int) -> Any:
        """A player's own game and then the other's. Afterstates are only of its own."""
        own, other = seen[player][0], seen[1 - player][0]
        if own.dtype == np.float32:
            return own
        both = np.concatenate([own, other])
        return self.games.cut(both.reshape(2, -1)) if self.games.is_dict else both

    def render(self) -> Frame | None:
        """Both games, side by side."""
        if self.games.options.render_mode is None:
            return None
        match = self.versus.match
        left, right = (self.games.render(match.game(player)) for player in (0, 1))
        if not isinstance(left, str) or not isinstance(right, str):
            return np.hstack([left, right])
        rows = itertools.zip_longest(left.splitlines(), right.splitlines(), fillvalue="")
        return "".join(f"{first:39} {second}".rstrip() + "\n" for first, second in rows)
