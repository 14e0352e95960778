"""Reads the seeds and options that `reset` is given."""

from __future__ import annotations

import operator
from collections.abc import Mapping, Sequence
from typing import Any

import gymnasium

from ._native import Game

# Gymnasium's `np_random_seed` once a generator has been assigned to `np_random`.
ASSIGNED_GENERATOR = -1


def read_seed(seed: Any) -> int:
    try:
        number = operator.index(seed)
    except TypeError:
        raise TypeError(f"seed must be an integer, not {seed!r}") from None
    if number < 0:
        raise ValueError(f"seed must be 0 or more, not {number}")
    return number


def game_seed(seed: int | None) -> int | None:
    """A game's seed has 64 bits, and those that Gymnasium draws have 128."""
    if seed is None or seed < 2**64:
        return seed
    # A prime, so that every bit counts.
    return seed % (2**64 - 59)


def episode_seed(env: gymnasium.Env[Any, Any], seed: int | None, has_begun: bool) -> int | None:
    """The seed of the game that a reset starts. None is the one that follows from the last."""
    if seed is not None:
        return game_seed(seed)
    if env.np_random_seed == ASSIGNED_GENERATOR:
        return int(env.np_random.integers(2**63))
    return None if has_begun else game_seed(env.np_random_seed)


def read_game(options: Mapping[str, Any], known: Sequence[str]) -> Game | None:
    """The option `game`. Any option that is not `known` is refused."""
    for name in options:
        if name not in known:
            raise ValueError(f"unknown option {name!r}; reset takes only {' and '.join(known)}")
    game = options.get("game")
    if game is not None and not isinstance(game, Game):
        raise TypeError(f"the option 'game' must be a Game, not {game!r}")
    return game
